#include "edit/draft/assembly.h"

#include "classfile/link.h"
#include "classfile/signature.h"

Assembly *assembly_new(Draft *draft)
{
    Assembly *const code = ARENA_NEW(&draft->arena, Assembly, 1);
    *code = (Assembly){draft, .label_count = FIRST_FREE_LABEL};
    return code;
}

uint32_t assembly_argument_slots(Slice descriptor)
{
    Signature signature = {0};
    signature_split(descriptor, SYNTAX_METHOD_DESCRIPTOR, &signature);
    uint32_t slots = 0;
    for (Slice type; signature_next_type(&signature.types, &type);)
        slots += signature_slots(type);
    return slots;
}

void assembly_member(Assembly *code, Opcode opcode, const Reference *member)
{
    const uint32_t count =
        opcode == OP_INVOKEINTERFACE ? assembly_argument_slots(member->descriptor) + 1 : 0;
    assembly_add(code, (CodeItem){opcode, .operand = draft_reference(code->draft, member),
                                  .extra = (int32_t)count});
}

/* OP_NOP if there is no such instruction. */
static Opcode opcode_for_number(Tag tag, uint64_t bits)
{
    const int32_t whole = (int32_t)bits;
    if (tag == TAG_INTEGER)
        return whole >= -1 && whole <= 5 ? (Opcode)(OP_ICONST_0 + whole)
               : whole == (int8_t)whole  ? OP_BIPUSH
               : whole == (int16_t)whole ? OP_SIPUSH
                                         : OP_NOP;
    if (tag == TAG_LONG)
        return bits <= 1 ? (Opcode)(OP_LCONST_0 + bits) : OP_NOP;
    const bool is_float = tag == TAG_FLOAT;
    const double real = real_of_bits(bits, is_float);
    if (bits == 0 || real == 1 || (is_float && real == 2))
        return (is_float ? OP_FCONST_0 : OP_DCONST_0) + (int)real;
    return OP_NOP;
}

void assembly_number(Assembly *code, Tag tag, uint64_t bits)
{
    const Opcode opcode = opcode_for_number(tag, bits);
    if (opcode != OP_NOP)
        assembly_op(code, opcode, (int32_t)bits);
    else
        assembly_op(code, TAG_BIT(tag) & TAGS_TWO_SLOTS ? OP_LDC2_W : OP_LDC,
                    draft_number(code->draft, tag, bits));
}

void assembly_typed(Assembly *code, Opcode first, Slice type, uint32_t slot)
{
    static const char KINDS[] = "IJFDLV";
    const char *const kind = strchr(KINDS, type.data[0] == '[' ? 'L' : type.data[0]);
    assembly_op(code, first + (kind ? (uint32_t)(kind - KINDS) : 0), (int32_t)slot);
}

PieceKind assembly_piece_kind(FieldId leaf)
{
    switch (leaf) {
    case F_LINE_START:
    case F_RANGE_START:
    case F_NEW_PC:
    case F_OLD_FRAME_PC:
        return PIECE_START;
    case F_CHARACTER_END_PC:
        return PIECE_LAST_BYTE;
    case F_HANDLER_INDEX:
        return PIECE_CATCH;
    default:
        return FIELDS[leaf].meaning == MEANS_DEBUG_PC    ? PIECE_PC
               : FIELDS[leaf].meaning == MEANS_PC_LENGTH ? PIECE_LENGTH
                                                         : PIECE_NUMBER;
    }
}

bool assembly_leaf_pc(const Node *leaf, int64_t *pc)
{
    *pc = leaf->value + 1;
    return leaf->field == F_CHARACTER_END_PC || link_pc(leaf, pc);
}

void assembly_add_row(Assembly *code, FieldId attribute, uint32_t first, uint32_t locals)
{
    ARENA_ADD(&code->draft->arena, code->rows,
              ((TableRow){attribute, first, code->pieces.count - first, locals}));
}

uint32_t code_text_line(const CodeText *source, uint32_t offset)
{
    uint32_t line = 1;
    for (uint32_t i = 0; i < offset; i++)
        line += source->text.data[i] == '\n';
    return line;
}

bool code_text_fail(const CodeText *source, uint32_t offset, GError **error, const char *format,
                    ...)
{
    if (*error)
        return false;
    FORMAT_ARGUMENTS(message, format);
    if (!source->name)
        return fail(error, FAIL_MISTAKE, "%s", message);
    const Slice line = slice_tail((Slice){source->text.data, offset}, '\n');
    return fail(error, FAIL_MISTAKE, "%s:%u:%ld: %s", source->name, code_text_line(source, offset),
                g_utf8_strlen((const char *)line.data, line.length) + 1, message);
}
