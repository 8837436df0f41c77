/* Writes nodes back as bytes. What holds no change is copied; where instructions have moved, every
 * pc in their Code attribute follows them. */
#include "classfile/code.h"
#include "edit/draft/draft_private.h"

#include <inttypes.h>

enum { SHORT_DELTAS = 64, ONE_ITEM_EXTENDED = 247, SAME_EXTENDED = 251 };

typedef struct {
    Draft *draft;
    GString *out;
    /* Within a Code attribute whose instructions move: the new pc of each old one, and of the end.
     */
    uint32_t *pcs;
    uint32_t old_length;
    int64_t last_frame;
} Writer;

static void write_node(Writer *writer, const Node *node);

static const Patch *patch_of(const Writer *writer, const Node *node)
{
    return g_hash_table_lookup(writer->draft->patches, node);
}

static bool outgrows_ldc(const Writer *writer, const Node *node)
{
    const Node *const operand =
        node->field == F_INSTRUCTION_LDC ? node_nth(writer->draft->cls, node, 1) : NULL;
    return operand && draft_value(writer->draft, operand) > UINT8_MAX;
}

static uint32_t padding_at(int64_t pc)
{
    return 3 - (uint32_t)pc % 4;
}

static void lay_out(Writer *writer, const Node *code)
{
    const Node *const array = node_child(writer->draft->cls, code, F_CODE_ARRAY);
    const Patch *const patch = patch_of(writer, array);
    if (!patch)
        return;
    uint32_t *const pcs = g_new(uint32_t, array->length + 1);
    uint32_t pc = patch->added ? (uint32_t)patch->added->len : 0;
    bool moves = pc > 0;
    NODE_FOR_EACH (instruction, writer->draft->cls, array) {
        const uint32_t old_pc = instruction->offset - array->offset;
        uint32_t length = instruction->length + outgrows_ldc(writer, instruction);
        const Patch *const own = patch_of(writer, instruction);
        if (own && own->cases)
            length = 9 + padding_at(old_pc) + 8 * own->cases->len;
        if (instruction->field == F_INSTRUCTION_TABLESWITCH ||
            instruction->field == F_INSTRUCTION_LOOKUPSWITCH)
            length += padding_at(pc) - padding_at(old_pc);
        for (uint32_t i = 0; i < instruction->length; i++)
            pcs[old_pc + i] = pc + MIN(i, length - 1);
        moves |= length != instruction->length || (own && own->cases);
        pc += length;
    }
    pcs[array->length] = pc;
    if (pc > UINT16_MAX)
        refuse(&writer->draft->error,
               "a method would have %u bytes of code, and the limit is 65,535", pc);
    if (moves)
        *writer = (Writer){writer->draft, writer->out, pcs, array->length, -1};
    else
        g_free(pcs);
}

/* A pc outside the code marks something that the compiler dropped, and stays as it is. */
static int64_t moved(const Writer *writer, int64_t pc)
{
    return writer->pcs && pc >= 0 && pc <= writer->old_length ? writer->pcs[pc] : pc;
}

/* The first line and the parameters begin with the method, not with its old first instruction. */
static int64_t moved_start(const Writer *writer, const Node *leaf)
{
    const bool stays = node_field(leaf)->meaning == MEANS_DEBUG_PC && leaf->field != F_TARGET_PC;
    return stays && leaf->value == 0 ? 0 : moved(writer, leaf->value);
}

static int64_t moved_value(const Writer *writer, const Node *leaf, int64_t value)
{
    switch (node_field(leaf)->meaning) {
    case MEANS_PC:
    case MEANS_END_PC:
    case MEANS_DEBUG_PC:
        return moved_start(writer, leaf);
    case MEANS_PC_LENGTH:
        return moved(writer, leaf[-1].value + value) - moved_start(writer, leaf - 1);
    case MEANS_BRANCH: {
        const int64_t pc = node_ancestor_meaning(leaf, MEANS_INSTRUCTION)->value;
        return moved(writer, pc + value) - moved(writer, pc);
    }
    default:
        if (leaf->field == F_CODE_LENGTH)
            return moved(writer, value);
        return leaf->field == F_CHARACTER_END_PC ? moved(writer, value + 1) - 1 : value;
    }
}

static void write_number(const Writer *writer, const Node *leaf)
{
    int64_t value = draft_value(writer->draft, leaf);
    if (writer->pcs)
        value = moved_value(writer, leaf, value);
    const int64_t range = (int64_t)1 << (8 * leaf->length);
    const int64_t lowest = node_field(leaf)->is_signed ? -range / 2 : 0;
    if (value < lowest || value >= lowest + range)
        refuse(&writer->draft->error,
               "the %s at 0x%04X would be %" PRId64 ", more than %u bytes can hold",
               field_name(leaf->field), leaf->offset, value, leaf->length);
    put_number(writer->out, (uint64_t)value, leaf->length);
}

/* Writes a frame's type and distance, which may no longer fit in one byte. Returns how many of
 * its children that covers. */
static uint32_t write_frame_head(Writer *writer, const Node *frame)
{
    const int64_t pc = moved(writer, frame->value);
    const uint64_t delta = (uint64_t)(pc - writer->last_frame - 1);
    writer->last_frame = pc;
    const uint64_t type = (uint64_t)node_value(writer->draft->cls, frame, F_FRAME_TYPE);
    const bool is_short = frame->field == F_SAME_FRAME || frame->field == F_ONE_ITEM_FRAME;
    if (is_short && delta < SHORT_DELTAS) {
        put_number(writer->out, type - type % SHORT_DELTAS + delta, 1);
        return 1;
    }
    const uint64_t extended = frame->field == F_SAME_FRAME ? SAME_EXTENDED : ONE_ITEM_EXTENDED;
    put_number(writer->out, is_short ? extended : type, 1);
    put_number(writer->out, delta, 2);
    return is_short ? 1 : 2;
}

static void write_lookupswitch(const Writer *writer, const Node *node, const GArray *cases)
{
    const int64_t pc = moved(writer, node->value);
    put_number(writer->out, OP_LOOKUPSWITCH, 1);
    put_number(writer->out, 0, padding_at(pc));
    write_number(writer, node_child(writer->draft->cls, node, F_SWITCH_DEFAULT));
    put_number(writer->out, cases->len, 4);
    for (guint i = 0; i < cases->len; i++) {
        const SwitchCase *const one = &g_array_index(cases, SwitchCase, i);
        put_number(writer->out, (uint64_t)one->key, 4);
        put_number(writer->out, (uint64_t)(moved(writer, one->target) - pc), 4);
    }
}

static void write_children(Writer *writer, const Node *node)
{
    const Nodes children = node_children(writer->draft->cls, node);
    uint32_t first = 0;
    if (writer->pcs && node_field(node)->meaning == MEANS_FRAME &&
        node->field != F_EARLY_LARVAL_FRAME)
        first = write_frame_head(writer, node);
    for (uint32_t i = first; i < children.count; i++)
        write_node(writer, &children.items[i]);
}

static void write_attribute(const Writer *outer, const Node *attribute)
{
    Writer writer = *outer;
    if (attribute->field == F_CODE)
        lay_out(&writer, attribute);
    const size_t start = writer.out->len;
    write_children(&writer, attribute);
    const uint32_t length = GUINT32_TO_BE((uint32_t)(writer.out->len - start - 6));
    /* A damaged one, which is refused, may end before its length. */
    if (!writer.draft->error)
        g_string_overwrite_len(writer.out, start + 2, (const char *)&length, sizeof length);
    if (writer.pcs != outer->pcs)
        g_free(writer.pcs);
}

static void write_composite(Writer *writer, const Node *node, const GString *added)
{
    if (added && node->field == F_CODE_ARRAY)
        put_slice(writer->out, slice_of_string(added));
    write_children(writer, node);
    if (added && node->field != F_CODE_ARRAY)
        put_slice(writer->out, slice_of_string(added));
}

static void write_node(Writer *writer, const Node *node)
{
    const ClassFile *const cls = writer->draft->cls;
    const Patch *const patch = patch_of(writer, node);
    const Field *const field = node_field(node);
    if (writer->pcs && (node->field == F_INFO || node->field == F_DAMAGE))
        refuse(&writer->draft->error,
               "instructions would move, and the unknown bytes at 0x%04X may point at them",
               node->offset);
    if (patch && patch->instead) {
        put_slice(writer->out, slice_of_string(patch->instead));
    } else if ((!patch && !writer->pcs) || field->shape == SHAPE_BYTES) {
        put_slice(writer->out, node_bytes(cls, node));
    } else if (field->shape == SHAPE_NUMBER) {
        write_number(writer, node);
    } else if (field->shape == SHAPE_PADDING) {
        put_number(writer->out, 0, padding_at(moved(writer, node->parent->value)));
    } else if (patch && patch->cases) {
        write_lookupswitch(writer, node, patch->cases);
    } else if (outgrows_ldc(writer, node)) {
        put_number(writer->out, OP_LDC_W, 1);
        put_number(writer->out, (uint64_t)draft_value(writer->draft, node_nth(cls, node, 1)), 2);
    } else if (node->parent && node->parent->field == F_ATTRIBUTES) {
        write_attribute(writer, node);
    } else {
        write_composite(writer, node, patch ? patch->added : NULL);
    }
}

void draft_write(Draft *draft, const Node *node, GString *out)
{
    Writer writer = {.draft = draft, .out = out};
    write_node(&writer, node);
}
