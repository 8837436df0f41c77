#include "classfile/debug.h"

#include "base/bisect.h"
#include "classfile/line_map.h"

/* Both are sorted by `key`: a line's start pc; a variable's slot, then its start pc. */
typedef struct {
    uint32_t key;
    uint16_t number, in_source;
} Line;

typedef struct {
    uint32_t key;
    LocalName name;
} Local;

struct DebugInfo {
    GArray *lines;
    GArray *locals;
};

static int compare_keys(const void *a, const void *b)
{
    const uint32_t first = *(const uint32_t *)a;
    const uint32_t second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

/* The last row whose key is at most `key`, or NULL. */
static const void *find_floor(GArray *rows, uint32_t key)
{
    const size_t size = g_array_get_element_size(rows);
    uint32_t at = 0;
    BISECT(at, rows->len, compare_keys(rows->data + at * size, &key) <= 0);
    return at > 0 ? rows->data + (at - 1) * size : NULL;
}

static void add_lines(DebugInfo *debug, const ClassFile *cls, const Node *attribute)
{
    NODE_FOR_EACH (row, cls, node_child(cls, attribute, F_LINES)) {
        const uint16_t number = node_u2(cls, row, F_LINE_NUMBER);
        const Line line = {node_u2(cls, row, F_LINE_START), number, line_map_apply(cls, number)};
        if (line.number != 0)
            g_array_append_val(debug->lines, line);
    }
}

static void add_locals(DebugInfo *debug, const ClassFile *cls, const Node *attribute)
{
    NODE_FOR_EACH (row, cls, node_child(cls, attribute, F_VARIABLES)) {
        const uint16_t start = node_u2(cls, row, F_RANGE_START);
        const uint16_t slot = node_u2(cls, row, F_VARIABLE_SLOT);
        const Local local = {(uint32_t)slot << 16 | start,
                             {slot, start, (uint32_t)start + node_u2(cls, row, F_RANGE_LENGTH),
                              node_utf8(cls, row, F_MEMBER_NAME),
                              node_utf8(cls, row, F_FIELD_DESCRIPTOR)}};
        if (local.name.name.data && node_child(cls, row, F_VARIABLE_SLOT))
            g_array_append_val(debug->locals, local);
    }
}

static void add_signatures(DebugInfo *debug, const ClassFile *cls, const Node *attribute)
{
    NODE_FOR_EACH (row, cls, node_child(cls, attribute, F_GENERIC_VARIABLES)) {
        const uint32_t key =
            (uint32_t)node_u2(cls, row, F_VARIABLE_SLOT) << 16 | node_u2(cls, row, F_RANGE_START);
        Local *const local = (Local *)find_floor(debug->locals, key);
        if (local && local->key == key)
            local->name.signature = node_utf8(cls, row, F_SIGNATURE_INDEX);
    }
}

DebugInfo *debug_info_new(const ClassFile *cls, const Code *code)
{
    DebugInfo *const debug = g_new(DebugInfo, 1);
    debug->lines = g_array_new(FALSE, FALSE, sizeof(Line));
    debug->locals = g_array_new(FALSE, FALSE, sizeof(Local));
    NODE_FOR_EACH (attribute, cls, node_child(cls, code->attribute, F_ATTRIBUTES)) {
        if (attribute->field == F_LINE_NUMBER_TABLE)
            add_lines(debug, cls, attribute);
        else if (attribute->field == F_LOCAL_VARIABLE_TABLE)
            add_locals(debug, cls, attribute);
    }
    g_array_sort(debug->lines, compare_keys);
    g_array_sort(debug->locals, compare_keys);
    for (uint32_t i = 0; i < debug->locals->len; i++)
        g_array_index(debug->locals, Local, i).name.position = i;
    add_signatures(debug, cls, node_attribute(cls, code->attribute, F_LOCAL_VARIABLE_TYPE_TABLE));
    return debug;
}

void debug_info_free(DebugInfo *debug)
{
    g_array_unref(debug->lines);
    g_array_unref(debug->locals);
    g_free(debug);
}

uint16_t debug_info_line(const DebugInfo *debug, uint32_t pc)
{
    const Line *const line = find_floor(debug->lines, pc);
    return line ? line->in_source : 0;
}

uint16_t debug_info_traced_line(const DebugInfo *debug, uint32_t pc)
{
    const Line *const line = find_floor(debug->lines, pc);
    return line ? line->number : 0;
}

uint32_t debug_info_local_count(const DebugInfo *debug)
{
    return debug->locals->len;
}

const LocalName *debug_info_nth(const DebugInfo *debug, uint32_t position)
{
    return position < debug->locals->len ? &g_array_index(debug->locals, Local, position).name
                                         : NULL;
}

const LocalName *debug_info_local(const DebugInfo *debug, uint32_t slot, uint32_t pc)
{
    if (slot > UINT16_MAX || pc > UINT16_MAX)
        return NULL;
    const Local *const local = find_floor(debug->locals, slot << 16 | pc);
    return local && local->name.slot == slot && pc < local->name.end_pc ? &local->name : NULL;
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
