#include "code/idioms/sequence.h"

Sequence sequence_of(const ClassFile *cls, const Node *inside)
{
    Sequence sequence = {cls};
    if (!inside || !code_read(cls, inside, &sequence.code))
        return (Sequence){cls};
    const Slice bytes = {sequence.code.bytes.data, MIN(sequence.code.bytes.length, UINT16_MAX)};
    sequence.items = g_new(Instruction, bytes.length);
    sequence.positions = g_new0(uint16_t, bytes.length);
    for (uint32_t pc = 0; pc < bytes.length; pc += sequence.items[sequence.count++].length) {
        if (instruction_decode(bytes, pc, &sequence.items[sequence.count]) != INSTRUCTION_OK)
            break;
        sequence.positions[pc] = (uint16_t)sequence.count;
    }
    return sequence;
}

void sequence_clear(Sequence *sequence)
{
    g_free(sequence->items);
    g_free(sequence->positions);
}

uint32_t sequence_position(const Sequence *sequence, int64_t pc)
{
    if (sequence->count == 0 || pc < 0 || pc > sequence->items[sequence->count - 1].pc)
        return sequence->count;
    const uint32_t position = sequence->positions[pc];
    return sequence->items[position].pc == pc ? position : sequence->count;
}

bool sequence_member(const Sequence *sequence, uint32_t position, Reference *member)
{
    const uint16_t index =
        position < sequence->count ? instruction_pool_index(&sequence->items[position]) : 0;
    return pool_is(sequence->cls, index, TAGS_MEMBER) &&
           pool_reference(sequence->cls, index, member);
}

Opcode opcode_family(Opcode opcode)
{
    enum { SHORT_FORMS = 4 };
    if (opcode >= OP_ILOAD_0 && opcode <= OP_ALOAD_3)
        return OP_ILOAD + (opcode - OP_ILOAD_0) / SHORT_FORMS;
    if (opcode >= OP_ISTORE_0 && opcode <= OP_ASTORE_3)
        return OP_ISTORE + (opcode - OP_ISTORE_0) / SHORT_FORMS;
    return opcode == OP_LDC_W ? OP_LDC : opcode;
}

static bool is_called(const Sequence *sequence, uint32_t position, Slice word)
{
    Reference method;
    if (*word.data == '.')
        return sequence_member(sequence, position, &method) && method.tag != TAG_FIELDREF &&
               slice_equal(method.name, slice_after(word, 1));
    const OpcodeInfo *const info = &OPCODES[opcode_family(sequence->items[position].opcode)];
    return slice_equal(word, slice_of_chars(info->mnemonic, info->mnemonic_length));
}

static bool bind(Bindings *bindings, char letter, int32_t operand)
{
    const uint32_t bit = 1U << (letter - 'A');
    if (!(bindings->are_bound & bit))
        bindings->operands[letter - 'A'] = operand;
    bindings->are_bound |= bit;
    return bound(bindings, letter) == operand;
}

bool sequence_match(const Sequence *sequence, uint32_t *position, const char *pattern,
                    Bindings *bindings)
{
    Bindings trial = *bindings;
    uint32_t at = *position;
    for (; *pattern; at++) {
        const Slice word = slice_of_chars(pattern, strcspn(pattern, " :"));
        pattern += word.length;
        if (at >= sequence->count || !is_called(sequence, at, word) ||
            (*pattern == ':' && !bind(&trial, pattern[1], sequence->items[at].operand)))
            return false;
        pattern += strcspn(pattern, " ");
        pattern += *pattern == ' ';
    }
    *position = at;
    *bindings = trial;
    return true;
}
