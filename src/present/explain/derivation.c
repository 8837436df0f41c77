#include "present/explain/derivation.h"

#include "classfile/link.h"
#include "classfile/mutf8.h"
#include "classfile/pool.h"
#include "classfile/version.h"
#include "present/explain/label.h"
#include "present/java/declaration.h"
#include "present/text/constant.h"
#include "present/text/escape.h"

#include <inttypes.h>

enum { SHOWN_PARTS = 40, PART_COLUMN = 26 };

static void add_bits(Text *text, uint64_t value, uint32_t count)
{
    while (count-- > 0)
        text_char(text, value >> count & 1 ? '1' : '0');
}

static void work_version(Text *text, const ClassFile *cls)
{
    const int32_t release = version_release(cls->major, cls->minor);
    if (release < 1)
        return;
    if (cls->major >= JAVA_5)
        text_printf(text, "The release is this number less 44: %u − 44 = %d. ", cls->major,
                    release);
    else
        text_add(text, "45 to 48 stand for Java 1.1 to 1.4. ");
    if (version_is_preview(cls->major, cls->minor)) {
        text_add(text,
                 "It uses preview features: only that release loads it, with --enable-preview.");
    } else if (release > 1) {
        text_release(text, release - 1);
        text_add(text, " and older cannot load this class.");
    }
}

static void work_pool_count(Text *text, const ClassFile *cls)
{
    uint32_t wide = 0;
    for (uint32_t index = 1; index < cls->pool_readable; index++)
        wide += pool_is(cls, index, TAGS_TWO_SLOTS);
    const uint32_t slots = MAX(cls->pool_count, 1) - 1U;
    text_printf(text, "%u − 1 = %u slots, #1 to #%u", cls->pool_count, slots, slots);
    if (wide > 0)
        text_printf(text, ". They hold %u entries, as the %u Long or Double take%s two",
                    slots - MIN(wide, slots), wide, wide == 1 ? "s" : "");
    text_char(text, '.');
}

static void work_branch(Text *text, const ClassFile *cls, const Node *branch)
{
    int64_t pc = 0;
    link_pc(branch, &pc);
    text_printf(text, "%" PRId64 " %s %" PRId64 " = ", pc - branch->value,
                branch->value < 0 ? "−" : "+", ABS(branch->value));
    text_styled_number(text, STYLE_LINK, pc);
    text_add(text, ": this instruction's pc and the offset lead to ");
    const Node *const target = link_target(cls, branch);
    if (target)
        label_meaning(text, cls, target);
    else
        text_styled(text, STYLE_PROBLEM, "no instruction");
}

static void work_frame(Text *text, const Node *frame)
{
    const Node *const outer = frame->parent->field == F_FRAMES ? frame : frame->parent;
    if (node_position(outer) == 0) {
        text_printf(
            text, "In the first frame, the distance %" PRId64 " is the pc itself: ", outer->value);
    } else {
        const int64_t before = outer[-1].value;
        text_printf(text,
                    "The frame before is at pc %" PRId64 ", so this one is at %" PRId64
                    " + %" PRId64 " + 1 = ",
                    before, before, outer->value - before - 1);
    }
    text_styled_number(text, STYLE_LINK, outer->value);
}

/* The types of chop and append frames lie on either side of the one that changes nothing. */
static void work_changed_locals(Text *text, int32_t type)
{
    enum { UNCHANGED = 251, MOST = 3 };
    const int32_t count = ABS(type - UNCHANGED);
    if (count == 0 || count > MOST)
        return;
    text_printf(text, "%d − %d = ", MAX(type, UNCHANGED), MIN(type, UNCHANGED));
    text_count(text, (uint64_t)count, "local", "locals");
    text_add(text, type > UNCHANGED ? " added." : " dropped.");
}

static void work_real(Text *text, const ClassFile *cls, uint32_t index)
{
    const bool is_float = pool_tag(cls, index) == TAG_FLOAT;
    const uint32_t fraction_bits = is_float ? 23 : 52;
    const uint32_t all_ones = is_float ? 0xFF : 0x7FF;
    const uint64_t bits = pool_bits(cls, index);
    const uint32_t exponent = (uint32_t)(bits >> fraction_bits) & all_ones;
    const uint64_t fraction = bits & ((UINT64_C(1) << fraction_bits) - 1);
    text_printf(text, "Sign %u, exponent %u", (uint32_t)(bits >> (is_float ? 31 : 63)), exponent);
    if (exponent > 0 && exponent < all_ones)
        text_printf(text, " − %u = %d", all_ones / 2, (int32_t)exponent - (int32_t)(all_ones / 2));
    text_printf(text, ", fraction 0x%" PRIX64 ": ", fraction);
    text_constant(text, cls, index, NOTATION_BRIEF);
}

static void work_encoding(Text *text, Slice encoded, uint32_t character)
{
    text_hex_bytes(text, encoded.data, encoded.length, SIZE_MAX);
    if (character & MUTF8_BAD_BYTE) {
        text_add(text, " is part of no character.");
        return;
    }
    text_printf(text, " = U+%04X ", character);
    text_quoted(text, encoded);
    if (encoded.length == 1) {
        text_add(text, ", in one byte as in ASCII.");
    } else if (encoded.length == 6) {
        text_printf(text, ", as the surrogates %04X and %04X, of three bytes each.",
                    high_surrogate(character), low_surrogate(character));
    } else {
        text_add(text, character == 0 ? ", in two bytes so that no byte is 0:" : ", from the bits");
        for (uint32_t i = 0; i < encoded.length; i++) {
            const uint32_t payload = i == 0 ? 7 - encoded.length : 6;
            text_styled(text, STYLE_DIM, " (");
            text_style(text, STYLE_DIM);
            add_bits(text, encoded.data[i] >> payload, 8 - payload);
            text_char(text, ')');
            text_style(text, STYLE_NUMBER);
            add_bits(text, encoded.data[i], payload);
        }
    }
}

/* Takes apart the character at `byte` or, at the start, the first one that is not plain ASCII. */
static void work_text(Text *text, const ClassFile *cls, const Node *node, uint32_t byte)
{
    uint32_t count = 0;
    Slice chosen = {NULL, 0};
    for (Slice rest = node_bytes(cls, node); rest.length > 0; count++) {
        const uint8_t *const start = rest.data;
        mutf8_next(&rest);
        const Slice encoded = {start, (uint32_t)(rest.data - start)};
        if (start <= cls->data + byte ||
            (byte == node->offset && chosen.length == 1 && encoded.length > 1))
            chosen = encoded;
    }
    text_count(text, count, "character in ", "characters in ");
    text_count(text, node->length, "byte. ", "bytes. ");
    Slice rest = chosen;
    if (chosen.length > 0)
        work_encoding(text, chosen, mutf8_next(&rest));
}

static void work_instruction(Text *text, const ClassFile *cls, const Node *node)
{
    const Node *const operand = node_nth(cls, node, 1);
    if (operand && node_field(operand)->meaning == MEANS_BRANCH)
        work_branch(text, cls, operand);
}

static void work_number(Text *text, const ClassFile *cls, const Node *node, uint32_t byte)
{
    const Field *const field = node_field(node);
    int64_t pc = 0;
    if (node->field == F_MAJOR_VERSION) {
        work_version(text, cls);
    } else if (node->field == F_POOL_COUNT) {
        work_pool_count(text, cls);
    } else if (node->field == F_FRAME_TYPE) {
        work_changed_locals(text, (int32_t)node->value);
    } else if (field->meaning == MEANS_TEXT) {
        work_text(text, cls, node, MAX(byte, node->offset));
    } else if (field->meaning == MEANS_BRANCH) {
        work_branch(text, cls, node);
    } else if (field->meaning == MEANS_PC_LENGTH) {
        text_printf(text, "%" PRId64 " + %" PRId64 " = %" PRId64 ", the first pc after the range.",
                    node[-1].value, node->value, node[-1].value + node->value);
    } else if (link_pc(node, &pc) && link_target(cls, node)) {
        text_printf(text, "The instruction at pc %" PRId64 " is ", pc);
        label_meaning(text, cls, link_target(cls, node));
    } else if (field->meaning == MEANS_FLAGS) {
        for (uint32_t shift = 16; shift > 0; shift -= 4) {
            add_bits(text, (uint64_t)node->value >> (shift - 4), 4);
            text_char(text, ' ');
        }
        text_add(text, node->value ? "= " : "= no flags");
        label_meaning(text, cls, node);
    } else if (field->meaning == MEANS_LENGTH) {
        const int64_t start = node->offset + node->length;
        text_printf(text,
                    "What it measures ends before 0x%04" PRIX64 " + %" PRId64 " = 0x%04" PRIX64 ".",
                    start, node->value, start + node->value);
    } else if (field->is_signed && node->value < 0) {
        const int64_t range = INT64_C(1) << (8 * node->length);
        text_printf(
            text, "The top bit is set, so it is negative: %" PRId64 " − %" PRId64 " = %" PRId64 ".",
            range + node->value, range, node->value);
    } else if (node->field == F_PADDING) {
        text_printf(text,
                    "The opcode is at pc %" PRId64 ", so the default starts at pc %" PRId64 ".",
                    node->parent->value, node->parent->value + 1 + node->length);
    }
}

void derivation_line(Text *text, const ClassFile *cls, const Node *node, uint32_t byte)
{
    const size_t start = text->out->len;
    const Node *const entry = node_ancestor_meaning(node, MEANS_ENTRY);
    const uint32_t index = entry && node->field != F_TAG ? (uint32_t)entry->value : 0;
    const bool places_frame =
        node->field == F_OFFSET_DELTA || (node->field == F_FRAME_TYPE && node->value < 128);
    if (pool_is(cls, index, TAG_BIT(TAG_FLOAT) | TAG_BIT(TAG_DOUBLE))) {
        work_real(text, cls, index);
    } else if (pool_tag(cls, index) == TAG_LONG) {
        text_printf(text, "0x%016" PRIX64 " = ", pool_bits(cls, index));
        text_constant(text, cls, index, NOTATION_BRIEF);
    } else if (node_field(node)->meaning == MEANS_FRAME || places_frame) {
        work_frame(text, places_frame ? node->parent : node);
    } else if (node_field(node)->meaning == MEANS_INSTRUCTION) {
        work_instruction(text, cls, node);
    } else {
        work_number(text, cls, node, byte);
    }
    if (text->out->len > start)
        text_newline(text);
}

static void detail_flags(Text *text, const ClassFile *cls, const Node *node)
{
    for (uint32_t bit = 1; bit <= UINT16_MAX; bit <<= 1) {
        if (!(node->value & bit))
            continue;
        const Flag *const flag = flag_find(cls, node_field(node)->flag_set, (uint16_t)bit);
        text_printf(text, "  0x%04X ", bit);
        text_styled(text, STYLE_KEYWORD, flag ? flag->name : "undefined");
        text_pad(text, PART_COLUMN);
        text_add(text, flag ? flag->help : "This bit has no meaning here, and a JVM ignores it.");
        if (flag && flag->since > 0) {
            text_styled(text, STYLE_DIM, " Since ");
            text_style(text, STYLE_DIM);
            text_release(text, flag->since);
            text_char(text, '.');
        }
        text_newline(text);
    }
}

static void detail_types(Text *text, Slice list, const char *role)
{
    Slice type;
    for (uint32_t count = 0; count < SHOWN_PARTS && signature_next_type(&list, &type); count++) {
        text_spaces(text, 2);
        text_name(text, STYLE_STRING, type);
        text_pad(text, PART_COLUMN);
        text_styled(text, STYLE_DIM, role);
        text_type(text, type, NAMES_QUALIFIED);
        text_newline(text);
    }
}

static void detail_syntax(Text *text, Slice raw, Syntax syntax)
{
    Signature signature;
    if (syntax <= SYNTAX_CLASS_NAME || !signature_split(raw, syntax, &signature))
        return;
    if (signature.type_parameters.length > 0) {
        text_spaces(text, 2);
        text_name(text, STYLE_STRING, signature.type_parameters);
        text_pad(text, PART_COLUMN);
        text_styled(text, STYLE_DIM, "declares ");
        text_type_parameters(text, signature.type_parameters, NAMES_QUALIFIED);
        text_newline(text);
    }
    if (signature.result.data) {
        detail_types(text, signature.types, "takes ");
        detail_types(text, signature.result, "returns ");
        detail_types(text, signature.throws, "throws ");
    } else if (syntax == SYNTAX_CLASS_SIGNATURE) {
        detail_types(text, signature.types, "is a ");
    } else {
        detail_types(text, raw, "is ");
    }
}

/* The descriptor or signature that an entry holds or leads to, going by those who use it. */
static void detail_entry(Text *text, const ClassFile *cls, uint32_t index)
{
    Reference reference;
    Slice raw = pool_text(cls, index);
    if (pool_reference(cls, index, &reference))
        raw = reference.descriptor;
    Syntax syntax = descriptor_syntax(raw);
    if (pool_tag(cls, index) == TAG_UTF8) {
        const NodeUsers users = link_users(cls, link_pool_entry(cls, index));
        if (users.count == 0)
            return;
        if (users.items[0]->field != F_ANY_DESCRIPTOR)
            syntax = node_syntax(users.items[0]);
    } else if (pool_is(cls, index, TAGS_NAMED & ~TAG_BIT(TAG_METHOD_TYPE)) &&
               !(pool_tag(cls, index) == TAG_CLASS && slice_has_prefix(raw, "["))) {
        return;
    }
    detail_syntax(text, raw, syntax);
}

void derivation_details(Text *text, const ClassFile *cls, const Node *node)
{
    const Meaning meaning = node_field(node)->meaning;
    const Node *const target = link_target(cls, node);
    const Slice raw = pool_utf8(cls, node_pool_index(node));
    if (meaning == MEANS_FLAGS)
        detail_flags(text, cls, node);
    else if (raw.data && node->field != F_ANY_DESCRIPTOR)
        detail_syntax(text, raw, node_syntax(node));
    else if (meaning == MEANS_ENTRY || node->field == F_UTF8_BYTES)
        detail_entry(text, cls, (uint32_t)node_ancestor_meaning(node, MEANS_ENTRY)->value);
    else if (target && node_field(target)->meaning == MEANS_ENTRY)
        detail_entry(text, cls, (uint32_t)target->value);
}
