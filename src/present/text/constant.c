#include "present/text/constant.h"

#include "classfile/mutf8.h"
#include "classfile/names.h"
#include "classfile/pool.h"
#include "present/text/escape.h"
#include "present/text/text.h"

#include <math.h>

void text_index(Text *text, uint32_t index)
{
    text_style(text, STYLE_LINK);
    text_char(text, '#');
    text_number(text, index);
    text_style(text, STYLE_PLAIN);
}

static void add_bad(Text *text, uint32_t index)
{
    TEXT_IN(text, STYLE_PROBLEM, text_printf(text, "<bad #%u>", index));
}

/* Whether the name is Java identifiers with slashes between them. */
static bool is_plain_name(Slice name)
{
    bool at_start = true;
    for (uint32_t i = 0; i < name.length;) {
        const uint8_t byte = name.data[i];
        if (G_LIKELY(g_ascii_isalpha(byte))) {
            while (++i < name.length && g_ascii_isalnum(name.data[i]))
                continue;
        } else if (byte == '/' && !at_start) {
            i++;
        } else {
            Slice rest = slice_after(name, i);
            if (!name_fits_identifier(mutf8_next(&rest), at_start))
                return false;
            i = name.length - rest.length;
        }
        at_start = byte == '/';
    }
    return name.length > 0;
}

static void add_name(Text *text, Style style, Slice name, Notation notation)
{
    if (notation == NOTATION_BRIEF || is_plain_name(name)) {
        text_name(text, style, name);
        return;
    }
    text_style(text, style);
    text_char(text, '"');
    text_escaped(text, name, ESCAPE_STRING);
    text_char(text, '"');
    text_style(text, STYLE_PLAIN);
}

static void add_number(Text *text, const ClassFile *cls, uint32_t index, Notation notation)
{
    const Tag tag = pool_tag(cls, index);
    text_style(text, STYLE_NUMBER);
    if (tag == TAG_INTEGER || tag == TAG_LONG)
        text_number(text, pool_integer(cls, index));
    else
        text_real(text, pool_real(cls, index), tag == TAG_FLOAT);
    if (tag == TAG_LONG)
        text_char(text, notation == NOTATION_JAVAP ? 'l' : 'L');
    else if (tag != TAG_INTEGER)
        text_char(text, tag == TAG_FLOAT ? 'f' : 'd');
    text_style(text, STYLE_PLAIN);
}

static void add_text(Text *text, Tag tag, Slice raw, Notation notation)
{
    if (tag == TAG_METHOD_TYPE) {
        text_name(text, STYLE_PLAIN, raw);
    } else if (tag != TAG_UTF8 && tag != TAG_STRING) {
        add_name(text, STYLE_TYPE, raw, notation);
    } else if (notation == NOTATION_BRIEF) {
        text_quoted(text, raw);
    } else {
        TEXT_IN(text, STYLE_STRING, text_escaped(text, raw, ESCAPE_JAVAP));
    }
}

static void add_reference(Text *text, const Reference *reference, Notation notation)
{
    const Choice *const kind =
        reference->kind ? field_choice(F_REFERENCE_KIND, reference->kind) : NULL;
    if (kind) {
        text_styled(text, STYLE_KEYWORD, kind->name);
        text_char(text, ' ');
    }
    if (TAG_BIT(reference->tag) & TAGS_DYNAMIC) {
        text_index(text, reference->bootstrap);
        text_char(text, ':');
    } else if (reference->owner.data) {
        const bool shorten = notation == NOTATION_BRIEF && !slice_has_prefix(reference->owner, "[");
        add_name(text, STYLE_TYPE, shorten ? slice_tail(reference->owner, '/') : reference->owner,
                 notation);
        text_char(text, '.');
    }
    add_name(text, STYLE_MEMBER, reference->name, notation);
    text_char(text, ':');
    text_escaped(text, reference->descriptor, ESCAPE_NAME);
}

void text_constant(Text *text, const ClassFile *cls, uint32_t index, Notation notation)
{
    const Slice raw = pool_text(cls, index);
    Reference reference;
    if (raw.data)
        add_text(text, pool_tag(cls, index), raw, notation);
    else if (pool_is(cls, index, TAGS_NUMBER))
        add_number(text, cls, index, notation);
    else if (pool_reference(cls, index, &reference))
        add_reference(text, &reference, notation);
    else
        add_bad(text, index);
}

/* Java has no literal for these. */
static void add_not_finite(Text *text, double number, Tag tag)
{
    text_styled(text, STYLE_TYPE, TAGS[tag].name);
    text_char(text, '.');
    if (isnan(number))
        text_add(text, "NaN");
    else
        text_add(text, number > 0 ? "POSITIVE_INFINITY" : "NEGATIVE_INFINITY");
}

void text_literal(Text *text, const ClassFile *cls, uint32_t index, Slice descriptor,
                  Notation notation)
{
    const bool is_javap = notation == NOTATION_JAVAP;
    const Tag tag = pool_tag(cls, index);
    const int64_t number = pool_integer(cls, index);
    if (tag == TAG_INTEGER && slice_is(descriptor, "Z")) {
        text_styled(text, STYLE_KEYWORD, (is_javap ? number == 1 : number != 0) ? "true" : "false");
    } else if (tag == TAG_INTEGER && slice_is(descriptor, "C")) {
        text_character(text, (uint16_t)number, is_javap ? ESCAPE_ASCII : ESCAPE_STRING);
    } else if (is_javap && tag == TAG_STRING && pool_text(cls, index).data) {
        text_style(text, STYLE_STRING);
        text_char(text, '"');
        text_escaped(text, pool_text(cls, index), ESCAPE_ASCII);
        text_styled(text, STYLE_STRING, "\"");
    } else if (!is_javap && !isfinite(pool_real(cls, index))) {
        add_not_finite(text, pool_real(cls, index), tag);
    } else {
        text_constant(text, cls, index, notation);
    }
}

void text_mnemonic(Text *text, const Instruction *instruction)
{
    text_style(text, STYLE_MNEMONIC);
    const OpcodeInfo *const info = &OPCODES[instruction->opcode];
    char *const room = text_room(text, sizeof info->mnemonic);
    text_keep(text, memcpy(room, info->mnemonic, sizeof info->mnemonic), info->mnemonic_length);
    if (instruction->wide)
        text_add(text, "_w");
    text_style(text, STYLE_PLAIN);
}

static void add_switch_size(Text *text, const Instruction *instruction)
{
    text_add(text, "{ // ");
    if (instruction->opcode == OP_LOOKUPSWITCH) {
        text_number(text, instruction->extra);
        return;
    }
    text_number(text, instruction_case(instruction, 0).key);
    text_add(text, " to ");
    text_number(text, instruction_case(instruction, (uint32_t)instruction->extra - 1).key);
}

void text_instruction(Text *text, const Instruction *instruction, size_t width)
{
    const OpcodeInfo *const info = &OPCODES[instruction->opcode];
    const size_t operands_column = text_column(text) + width;
    text_mnemonic(text, instruction);
    if (info->layout == F_INSTRUCTION_PLAIN)
        return;
    text_pad(text, operands_column);
    if (info->flow == FLOW_SWITCH) {
        add_switch_size(text, instruction);
        return;
    }
    const Field *const layout = &FIELDS[info->layout];
    const Meaning meaning = FIELDS[layout->members[1]].meaning;
    const Choice *const choice =
        meaning == MEANS_CHOICE ? field_choice(layout->members[1], instruction->operand) : NULL;
    if (meaning == MEANS_INDEX)
        text_index(text, (uint32_t)instruction->operand);
    else if (choice)
        text_styled(text, STYLE_TYPE, choice->name);
    else
        text_styled_number(text, meaning == MEANS_BRANCH ? STYLE_LINK : STYLE_NUMBER,
                           instruction->operand);
    if (layout->member_count > 2) {
        text_add(text, ", ");
        text_styled_number(text, STYLE_NUMBER, instruction->extra);
    }
}

void text_instruction_resolved(Text *text, const ClassFile *cls, const Instruction *instruction,
                               size_t width)
{
    text_instruction(text, instruction, width);
    const uint16_t index = instruction_pool_index(instruction);
    if (index != 0) {
        text_char(text, ' ');
        text_constant(text, cls, index, NOTATION_BRIEF);
    }
}
