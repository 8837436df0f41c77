#include "diff/code_diff.h"

#include "base/bisect.h"
#include "classfile/link.h"

/* Lines are aligned by keys that leave out where they point, and their targets compared after. */
typedef struct {
    Fingerprints *prints;
    Slice bytes;
    CodeLine *lines;
    uint64_t *keys;
    uint32_t count, capacity;
    GArray *targets; /* Target, in the order of the lines */
} Body;

typedef struct {
    uint32_t line;
    uint32_t place; /* a pc, until resolve_targets makes it a line */
} Target;

static void body_clear(Body *body)
{
    g_free(body->lines);
    g_free(body->keys);
    g_array_unref(body->targets);
}

static inline void add_line(Body *body, CodeLine line, uint64_t key)
{
    if (body->count == body->capacity) {
        body->capacity = body->capacity * 2 + body->bytes.length / 2 + 8;
        body->lines = g_renew(CodeLine, body->lines, body->capacity);
        body->keys = g_renew(uint64_t, body->keys, body->capacity);
    }
    body->lines[body->count] = line;
    body->keys[body->count++] = key;
}

static void add_target(Body *body, int64_t pc)
{
    const Target target = {body->count - 1, (uint32_t)pc};
    g_array_append_val(body->targets, target);
}

static uint64_t instruction_key(Fingerprints *prints, const Instruction *instruction, bool jumps)
{
    const Opcode opcode = instruction->opcode == OP_TABLESWITCH
                              ? OP_LOOKUPSWITCH
                              : opcode_general(instruction->opcode);
    if ((opcode >= OP_ICONST_M1 && opcode <= OP_ICONST_5) || opcode == OP_BIPUSH ||
        opcode == OP_SIPUSH)
        return fingerprint_mix(fingerprint_int(prints, instruction->operand), OP_LDC);
    if (jumps)
        return fingerprint_mix(prints->seed, opcode);
    const uint16_t index = instruction_pool_index(instruction);
    const uint64_t operand = index ? fingerprint_entry(prints, index)
                                   : prints->seed ^ (uint64_t)instruction->operand << 40;
    return fingerprint_mix(operand, (uint64_t)(uint32_t)instruction->extra << 8 | opcode);
}

static void add_instruction(Body *body, const Instruction *instruction)
{
    const uint32_t targets = instruction_target_count(instruction);
    add_line(body, (CodeLine){CODE_INSTRUCTION, instruction->pc},
             instruction_key(body->prints, instruction, targets > 0));
    if (targets > 0)
        add_target(body, instruction->operand);
    for (uint32_t i = 0; i + 1 < targets; i++) {
        const SwitchCase choice = instruction_case(instruction, i);
        if (choice.target == instruction->operand)
            continue;
        add_line(body, (CodeLine){CODE_CASE, instruction->pc, i},
                 fingerprint_int(body->prints, choice.key));
        add_target(body, choice.target);
    }
}

static void add_node(Body *body, const Node *top)
{
    const uint64_t owner = top->parent->parent->field;
    add_line(body, (CodeLine){CODE_NODE, body->bytes.length, .node = top},
             fingerprint_mix(fingerprint_node(body->prints, top), owner));
    int64_t pc = 0;
    for (const Node *node = top; node; node = node_next(body->prints->cls, node, top)) {
        if (link_pc(node, &pc))
            add_target(body, pc);
    }
}

static void add_attribute(Body *body, const Node *attribute)
{
    const Node *const table = node_nth(body->prints->cls, attribute, ATTRIBUTE_TABLE_POSITION);
    if (!table)
        add_node(body, attribute);
    NODE_FOR_EACH (row, body->prints->cls, table)
        add_node(body, row);
}

/* By kind, as their order in the file means nothing. */
static void add_attributes(Body *body, const Code *code, bool debug)
{
    enum { WITHOUT_DEBUG = 3 };
    static const FieldId kinds[] = {F_VISIBLE_TYPE_ANNOTATIONS, F_INVISIBLE_TYPE_ANNOTATIONS,
                                    F_UNKNOWN_ATTRIBUTE,        F_LINE_NUMBER_TABLE,
                                    F_LOCAL_VARIABLE_TABLE,     F_LOCAL_VARIABLE_TYPE_TABLE,
                                    F_CHARACTER_RANGE_TABLE};
    const ClassFile *const cls = body->prints->cls;
    const Node *const table = node_child(cls, code->attribute, F_ATTRIBUTES);
    for (size_t i = 0; i < (debug ? G_N_ELEMENTS(kinds) : WITHOUT_DEBUG); i++) {
        NODE_FOR_EACH (attribute, cls, table) {
            if (attribute->field == kinds[i])
                add_attribute(body, attribute);
        }
    }
}

/* The first of the `count` lines of code whose pc is at least `pc`. */
static uint32_t line_at(const Body *body, uint32_t count, uint32_t pc)
{
    uint32_t at = 0;
    BISECT(at, count, body->lines[at].pc < pc);
    return at;
}

/* A pc that starts no instruction can only be compared as a number. */
static void resolve_targets(Body *body, uint32_t code_lines)
{
    for (uint32_t i = 0; i < body->targets->len; i++) {
        Target *const target = &g_array_index(body->targets, Target, i);
        const uint32_t pc = target->place;
        target->place = line_at(body, code_lines, pc);
        if (pc != (target->place < code_lines ? body->lines[target->place].pc : body->bytes.length))
            body->keys[target->line] = fingerprint_mix(body->keys[target->line], pc);
    }
}

static void body_read(Body *body, Fingerprints *prints, const Node *method, bool debug)
{
    *body = (Body){prints, .targets = g_array_new(FALSE, FALSE, sizeof(Target))};
    Code code;
    if (!code_read(prints->cls, method, &code))
        return;
    body->bytes = code.bytes;
    Instruction instruction;
    for (uint32_t pc = 0; pc < code.bytes.length; pc += instruction.length) {
        if (instruction_decode(code.bytes, pc, &instruction) == INSTRUCTION_OK)
            add_instruction(body, &instruction);
        else
            add_line(
                body, (CodeLine){CODE_INSTRUCTION, pc},
                fingerprint_bytes(prints->seed, (Slice){instruction.bytes, instruction.length}));
    }
    const uint32_t code_lines = body->count;
    NODE_FOR_EACH (handler, prints->cls, node_child(prints->cls, code.attribute, F_HANDLERS))
        add_node(body, handler);
    add_attributes(body, &code, debug);
    resolve_targets(body, code_lines);
}

static bool bodies_equal(const Body *old, const Body *new)
{
    const uint32_t targets = old->targets->len;
    return old->count == new->count &&targets == new->targets->len &&
           (old->count == 0 || memcmp(old->keys, new->keys, old->count * sizeof(uint64_t)) == 0) &&
           (targets == 0 ||
            memcmp(old->targets->data, new->targets->data, targets * sizeof(Target)) == 0);
}

uint64_t code_fingerprint(Fingerprints *prints, const Node *method)
{
    Body body;
    body_read(&body, prints, method, false);
    uint64_t state = prints->seed;
    for (uint32_t i = 0; i < body.count; i++)
        state = fingerprint_mix(state, body.keys[i]);
    for (uint32_t i = 0; i < body.targets->len; i++)
        state = fingerprint_mix(state, g_array_index(body.targets, Target, i).place);
    body_clear(&body);
    return state;
}

/* Mixes into each line's key where it points, as the number of paired lines before that place: so
 * two targets agree if they are one paired line, or in one run of changes before it. */
static void key_by_targets(const Body *body, Matching *matching, Side side)
{
    g_autofree uint32_t *paired = g_new0(uint32_t, body->count + 1);
    for (uint32_t i = 0; i < body->count; i++)
        paired[i + 1] = paired[i] + (matching->partners[side][i] != UNMATCHED);
    for (uint32_t i = 0; i < body->targets->len; i++) {
        const Target target = g_array_index(body->targets, Target, i);
        uint64_t *const key = &matching->keys[side][target.line];
        *key = fingerprint_mix(*key, paired[target.place]);
    }
}

static void add_rows(CodeDiff *diff, const Matching *matching)
{
    diff->rows = g_new(CodeRow, (size_t)matching->counts[OLD] + matching->counts[NEW]);
    uint32_t next[SIDES] = {0, 0};
    for (;; next[OLD]++, next[NEW]++) {
        FOR_EACH_SIDE (side) {
            for (; next[side] < matching->counts[side]; next[side]++) {
                const uint32_t partner = matching->partners[side][next[side]];
                if (partner != UNMATCHED &&
                    matching->keys[side][next[side]] == matching->keys[side_other(side)][partner])
                    break;
                CodeRow row = {{UNMATCHED, UNMATCHED}};
                row.lines[side] = next[side];
                diff->rows[diff->row_count++] = row;
                diff->changed[side]++;
            }
        }
        if (next[OLD] == matching->counts[OLD])
            return;
        diff->rows[diff->row_count++] = (CodeRow){{next[OLD], next[NEW]}};
    }
}

static CodeDiff *align_bodies(Body bodies[SIDES])
{
    CodeDiff *const diff = g_new0(CodeDiff, 1);
    g_auto(Matching) matching;
    matching_init(&matching, bodies[OLD].count, bodies[NEW].count);
    FOR_EACH_SIDE (side) {
        for (uint32_t i = 0; i < bodies[side].count; i++)
            matching.keys[side][i] = bodies[side].keys[i];
    }
    matching_align(&matching);
    FOR_EACH_SIDE (side) {
        key_by_targets(&bodies[side], &matching, side);
        diff->bytes[side] = bodies[side].bytes;
        diff->lines[side] = g_steal_pointer(&bodies[side].lines);
    }
    add_rows(diff, &matching);
    return diff;
}

CodeDiff *code_diff_new(Fingerprints prints[SIDES], const Node *const methods[SIDES], bool debug)
{
    Body bodies[SIDES];
    FOR_EACH_SIDE (side)
        body_read(&bodies[side], &prints[side], methods[side], debug);
    CodeDiff *const diff = bodies_equal(&bodies[OLD], &bodies[NEW]) ? NULL : align_bodies(bodies);
    FOR_EACH_SIDE (side)
        body_clear(&bodies[side]);
    return diff;
}

CodeDiff *code_diff_of_java(GArray *lines[SIDES])
{
    CodeDiff *const diff = g_new0(CodeDiff, 1);
    g_auto(Matching) matching;
    matching_init(&matching, lines[OLD]->len, lines[NEW]->len);
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH_SIDE (side) {
        diff->line_counts[side] = lines[side]->len;
        diff->lines[side] = (CodeLine *)(void *)g_array_free(lines[side], FALSE);
        for (uint32_t i = 0; i < diff->line_counts[side]; i++) {
            char *const text = diff->lines[side][i].java + strspn(diff->lines[side][i].java, " ");
            if (!g_hash_table_contains(keys, text))
                g_hash_table_insert(keys, text, GUINT_TO_POINTER(g_hash_table_size(keys) + 1));
            matching.keys[side][i] = GPOINTER_TO_UINT(g_hash_table_lookup(keys, text));
        }
    }
    matching_align(&matching);
    add_rows(diff, &matching);
    if (diff->changed[OLD] + diff->changed[NEW] > 0)
        return diff;
    code_diff_free(diff);
    return NULL;
}

void code_diff_free(CodeDiff *diff)
{
    if (!diff)
        return;
    FOR_EACH_SIDE (side) {
        for (uint32_t i = 0; i < diff->line_counts[side]; i++)
            g_free(diff->lines[side][i].java);
        g_free(diff->lines[side]);
    }
    g_free(diff->rows);
    g_free(diff);
}
