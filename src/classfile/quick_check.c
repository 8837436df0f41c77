/* Pool entries, instructions and the rows of debug tables would be nine tenths of all nodes. This
 * clears most of them from their bytes. It reports nothing: what it cannot clear is decoded, and
 * problem.c decides. */
#include "classfile/cache.h"
#include "classfile/link.h"
#include "classfile/mutf8.h"
#include "classfile/version.h"

enum { WORD_BITS = 64, TABLE_START = ATTRIBUTE_HEADER_SIZE + 2 };

/* The numbers that make up a record, from its member `first` on. */
static inline bool numbers_are_sound(const ClassFile *cls, const Field *layout, uint32_t first,
                                     const uint8_t *bytes)
{
    for (uint32_t i = first; i < layout->member_count; i++) {
        const Field *const part = &FIELDS[layout->members[i]];
        if (part->shape != SHAPE_NUMBER ||
            !quick_check_value(cls, layout->members[i], part->width == 1 ? *bytes : read_u2(bytes)))
            return false;
        bytes += part->width;
    }
    return true;
}

static inline bool entry_is_sound(const ClassFile *cls, uint32_t index)
{
    const Tag tag = pool_tag(cls, index);
    const uint8_t *const payload = pool_payload(cls, index);
    if (tag == TAG_UTF8)
        return mutf8_validate(pool_utf8(cls, index)) == read_u2(payload);
    const Field *const layout = &FIELDS[TAGS[tag].field];
    if (layout->since > version_release(cls->major, cls->minor) && layout->since > 1)
        return false;
    if (tag == TAG_METHOD_HANDLE)
        return field_choice(F_REFERENCE_KIND, *payload) &&
               pool_is(cls, read_u2(payload + 1), pool_handle_tags(*payload));
    if (TAG_BIT(tag) & TAGS_DYNAMIC)
        return link_bootstrap_method(cls, read_u2(payload)) &&
               numbers_are_sound(cls, layout, 2, payload + 2);
    return tag == TAG_NONE || numbers_are_sound(cls, layout, 1, payload);
}

static bool pool_is_sound(const ClassFile *cls)
{
    for (uint32_t index = 1; index < cls->pool_count; index++) {
        if (!entry_is_sound(cls, index))
            return false;
    }
    return !pool_is(cls, cls->pool_count - 1U, TAGS_TWO_SLOTS);
}

static void set_bit(uint64_t *bits, uint32_t position)
{
    bits[position / WORD_BITS] |= UINT64_C(1) << position % WORD_BITS;
}

static bool mark_targets(const Instruction *jump, uint32_t length, uint64_t *targets)
{
    for (uint32_t i = instruction_target_count(jump); i-- > 0;) {
        const uint32_t target = (uint32_t)instruction_target(jump, i);
        if (target >= length)
            return false;
        set_bit(targets, target);
    }
    return true;
}

static bool operands_are_sound(const ClassFile *cls, const Instruction *instruction,
                               uint32_t length, uint64_t *targets)
{
    const OpcodeInfo *const info = &OPCODES[instruction->opcode];
    if (instruction->wide)
        return true;
    if (info->flow != FLOW_NEXT)
        return mark_targets(instruction, length, targets);
    if (info->layout == F_INSTRUCTION_NEWARRAY)
        return field_choice(F_ARRAY_TYPE, instruction->operand) != NULL;
    return numbers_are_sound(cls, &FIELDS[info->layout], 1, instruction->bytes + 1);
}

static bool code_is_sound(const ClassFile *cls, const Node *array)
{
    const Slice code = node_bytes(cls, array);
    const uint32_t words = code.length / WORD_BITS + 1;
    uint64_t *const starts = ARENA_NEW0(&cls->cache->arena, uint64_t, 2 * (size_t)words);
    uint64_t *const targets = starts + words;
    for (uint32_t pc = 0; pc < code.length;) {
        set_bit(starts, pc);
        Instruction instruction;
        if (opcode_is_plain(code.data[pc]))
            pc++;
        else if (instruction_decode(code, pc, &instruction) == INSTRUCTION_OK &&
                 operands_are_sound(cls, &instruction, code.length, targets))
            pc += instruction.length;
        else
            return false;
    }
    for (uint32_t i = 0; i < words; i++) {
        if (targets[i] & ~starts[i])
            return false;
    }
    cls->cache->cleared_code = array;
    cls->cache->instruction_starts = starts;
    return true;
}

bool quick_check_starts_instruction(const ClassFile *cls, const Node *array, uint32_t pc)
{
    return array == cls->cache->cleared_code &&
           (cls->cache->instruction_starts[pc / WORD_BITS] >> pc % WORD_BITS & 1);
}

/* One u2 of each row. */
static bool column_is_sound(const ClassFile *cls, FieldId id, Slice rows, uint32_t first,
                            uint32_t step, uint32_t code_length)
{
    const Meaning meaning = FIELDS[id].meaning;
    bool is_sound = FIELDS[id].shape == SHAPE_NUMBER && FIELDS[id].width == 2;
    for (uint32_t at = first; at < rows.length && is_sound; at += step) {
        const uint32_t value = read_u2(rows.data + at);
        if (meaning == MEANS_DEBUG_PC)
            is_sound = value < code_length;
        else if (meaning == MEANS_PC_LENGTH)
            is_sound = read_u2(rows.data + at - 2) + value <= code_length;
        else
            is_sound = quick_check_value(cls, id, value);
    }
    return is_sound;
}

/* An attribute of Code that is one table of rows of u2s. */
static bool debug_table_is_sound(const ClassFile *cls, const Node *attribute)
{
    const Field *const table = &FIELDS[node_field(attribute)->members[ATTRIBUTE_TABLE_POSITION]];
    const Field *const row = &FIELDS[table->members[0]];
    const uint32_t row_size = 2U * row->member_count;
    const Slice bytes = node_bytes(cls, attribute);
    if (bytes.length < TABLE_START ||
        bytes.length - TABLE_START != read_u2(bytes.data + ATTRIBUTE_HEADER_SIZE) * row_size)
        return false;
    const uint32_t code_length =
        (uint32_t)node_value(cls, attribute->parent->parent, F_CODE_LENGTH);
    for (uint32_t i = 0; i < row->member_count; i++) {
        if (!column_is_sound(cls, row->members[i], slice_after(bytes, TABLE_START), 2 * i, row_size,
                             code_length))
            return false;
    }
    return true;
}

bool quick_check_parts(const ClassFile *cls, const Node *node)
{
    switch (node->field) {
    case F_POOL:
        return pool_is_sound(cls);
    case F_CODE_ARRAY:
        return code_is_sound(cls, node);
    case F_LINE_NUMBER_TABLE:
    case F_LOCAL_VARIABLE_TABLE:
    case F_LOCAL_VARIABLE_TYPE_TABLE:
        return debug_table_is_sound(cls, node);
    default:
        return false;
    }
}
