#include "classfile/debug.h"

#include "base/bisect.h"
#include "classfile/line_map.h"
#include "classfile/skim.h"

#include <stdlib.h>

typedef struct {
    uint16_t start_pc, number;
    uint32_t position; /* in the file: of rows with one start, the last counts */
} Line;

/* One block with its arrays. */
struct DebugInfo {
    const ClassFile *cls;
    LocalName *locals; /* by slot, then by start */
    Line *lines;       /* by start */
    uint32_t local_count, line_count;
};

static uint32_t key_of(const LocalName *local)
{
    return (uint32_t)local->slot << 16 | local->start_pc;
}

static int compare_lines(const void *first, const void *second)
{
    const Line *const a = first, *const b = second;
    return a->start_pc != b->start_pc ? a->start_pc - b->start_pc
                                      : (int)a->position - (int)b->position;
}

static int compare_locals(const void *first, const void *second)
{
    const LocalName *const a = first, *const b = second;
    if (key_of(a) != key_of(b))
        return key_of(a) < key_of(b) ? -1 : 1;
    return (int)a->position - (int)b->position;
}

/* Compilers write most tables in order. */
static inline void sort(void *rows, uint32_t count, size_t size, GCompareFunc compare)
{
    for (uint32_t i = 1; i < count; i++) {
        if (compare((char *)rows + (i - 1) * size, (char *)rows + i * size) > 0) {
            qsort(rows, count, size, compare);
            return;
        }
    }
}

/* The last variable that starts at or before `pc` in that slot, or NULL. */
static LocalName *find_local(const DebugInfo *debug, uint32_t slot, uint32_t pc)
{
    uint32_t at = 0;
    BISECT(at, debug->local_count, key_of(&debug->locals[at]) <= (slot << 16 | pc));
    return at > 0 && debug->locals[at - 1].slot == slot ? &debug->locals[at - 1] : NULL;
}

static Slice rows_of(const ClassFile *cls, const Node *attribute, uint32_t row_size)
{
    const Slice bytes = attribute ? node_bytes(cls, attribute) : slice_of("");
    return skim_rows(slice_after(bytes, MIN(bytes.length, ATTRIBUTE_HEADER_SIZE)), row_size);
}

static void add_lines(DebugInfo *debug, Slice rows)
{
    for (uint32_t at = 0; at < rows.length; at += LINE_ROW_SIZE) {
        const Line line = {read_u2(rows.data + at), read_u2(rows.data + at + LINE_NUMBER_AT),
                           debug->line_count};
        if (line.number != 0)
            debug->lines[debug->line_count++] = line;
    }
}

static void add_locals(DebugInfo *debug, Slice rows)
{
    for (uint32_t at = 0; at < rows.length; at += VARIABLE_ROW_SIZE) {
        const uint8_t *const row = rows.data + at;
        const LocalName local = {read_u2(row + VARIABLE_SLOT_AT),
                                 read_u2(row),
                                 (uint32_t)read_u2(row) + read_u2(row + VARIABLE_LENGTH_AT),
                                 pool_utf8(debug->cls, read_u2(row + VARIABLE_NAME_AT)),
                                 pool_utf8(debug->cls, read_u2(row + VARIABLE_TYPE_AT)),
                                 .position = debug->local_count};
        if (local.name.data)
            debug->locals[debug->local_count++] = local;
    }
}

static void add_signatures(const DebugInfo *debug, Slice rows)
{
    for (uint32_t at = 0; at < rows.length; at += VARIABLE_ROW_SIZE) {
        const uint8_t *const row = rows.data + at;
        LocalName *const local = find_local(debug, read_u2(row + VARIABLE_SLOT_AT), read_u2(row));
        if (local && local->start_pc == read_u2(row))
            local->signature = pool_utf8(debug->cls, read_u2(row + VARIABLE_TYPE_AT));
    }
}

/* With room for the rows of these attributes. */
static DebugInfo *make_empty(const ClassFile *cls, const Node *attributes)
{
    size_t lines = 0, locals = 0;
    NODE_FOR_EACH (attribute, cls, attributes) {
        lines += attribute->field == F_LINE_NUMBER_TABLE ? attribute->length / LINE_ROW_SIZE : 0;
        locals +=
            attribute->field == F_LOCAL_VARIABLE_TABLE ? attribute->length / VARIABLE_ROW_SIZE : 0;
    }
    DebugInfo *const debug =
        g_malloc(sizeof *debug + locals * sizeof(LocalName) + lines * sizeof(Line));
    LocalName *const first = (LocalName *)(debug + 1);
    *debug = (DebugInfo){cls, first, (Line *)(first + locals)};
    return debug;
}

DebugInfo *debug_info_new(const ClassFile *cls, const Code *code)
{
    const Node *const attributes = node_child(cls, code->attribute, F_ATTRIBUTES);
    DebugInfo *const debug = make_empty(cls, attributes);
    NODE_FOR_EACH (attribute, cls, attributes) {
        if (attribute->field == F_LINE_NUMBER_TABLE)
            add_lines(debug, rows_of(cls, attribute, LINE_ROW_SIZE));
        else if (attribute->field == F_LOCAL_VARIABLE_TABLE)
            add_locals(debug, rows_of(cls, attribute, VARIABLE_ROW_SIZE));
    }
    sort(debug->lines, debug->line_count, sizeof(Line), compare_lines);
    sort(debug->locals, debug->local_count, sizeof(LocalName), compare_locals);
    for (uint32_t i = 0; i < debug->local_count; i++)
        debug->locals[i].position = i;
    add_signatures(debug, rows_of(cls, node_child(cls, attributes, F_LOCAL_VARIABLE_TYPE_TABLE),
                                  VARIABLE_ROW_SIZE));
    return debug;
}

void debug_info_free(DebugInfo *debug)
{
    g_free(debug);
}

uint16_t debug_info_traced_line(const DebugInfo *debug, uint32_t pc)
{
    uint32_t at = 0;
    BISECT(at, debug->line_count, debug->lines[at].start_pc <= pc);
    return at > 0 ? debug->lines[at - 1].number : 0;
}

uint16_t debug_info_line(const DebugInfo *debug, uint32_t pc)
{
    const uint16_t number = debug_info_traced_line(debug, pc);
    return number ? line_map_apply(debug->cls, number) : 0;
}

uint32_t debug_info_local_count(const DebugInfo *debug)
{
    return debug->local_count;
}

const LocalName *debug_info_nth(const DebugInfo *debug, uint32_t position)
{
    return position < debug->local_count ? &debug->locals[position] : NULL;
}

const LocalName *debug_info_local(const DebugInfo *debug, uint32_t slot, uint32_t pc)
{
    if (slot > UINT16_MAX || pc > UINT16_MAX)
        return NULL;
    const LocalName *const local = find_local(debug, slot, pc);
    return local && pc < local->end_pc ? local : NULL;
}

const LocalName *debug_info_operand(const DebugInfo *debug, const Instruction *instruction)
{
    const LocalUse use = OPCODES[instruction->opcode].local;
    if (use == LOCAL_NONE)
        return NULL;
    const uint32_t slot = (uint32_t)instruction->operand;
    /* A variable's range starts only after the store that gives it its first value. */
    const LocalName *const stored =
        use == LOCAL_STORE ? debug_info_local(debug, slot, instruction->pc + instruction->length)
                           : NULL;
    return stored ? stored : debug_info_local(debug, slot, instruction->pc);
}
