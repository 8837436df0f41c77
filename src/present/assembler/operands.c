/* Names and constants. */
#include "classfile/link.h"
#include "classfile/names.h"
#include "present/assembler/writer.h"
#include "present/text/escape.h"

#include <math.h>

static const char BAD_INDEX[] = "an index into the pool is wrong";

/* What no bare word may hold, and what no bare name may either. Bytes past ASCII are in neither. */
enum { IN_WORD = 1, IN_NAME = 2 };

static bool is_bare(Slice text, uint8_t where)
{
    static const uint8_t BARRED[128] = {
        ['"'] = 3, ['\''] = 3, [','] = 3, ['{'] = 3, ['}'] = 3, ['\\'] = 3,
        ['#'] = 3, [127] = 3,  [':'] = 2, ['('] = 2, [')'] = 2, ['.'] = 2};
    uint8_t before = ' ';
    for (uint32_t i = 0; i < text.length; before = text.data[i++]) {
        const uint8_t byte = text.data[i];
        if (byte <= ' ' || byte > INT8_MAX || (BARRED[byte] & where) ||
            (before == '/' && (byte == '/' || byte == '*')))
            return false;
    }
    return text.length > 0 && *text.data != ';' && *text.data != '-' &&
           !g_ascii_isdigit(*text.data);
}

static void write_text(AssemblerWriter *writer, Slice raw, bool may_be_bare, Style style)
{
    if (!raw.data)
        writer->fault = BAD_INDEX;
    if (!may_be_bare) {
        text_quoted(writer->text, raw);
    } else if (!text_is_full(writer->text)) {
        TEXT_IN(writer->text, style, text_bytes(writer->text, raw.data, raw.length));
    }
}

void spell_name(AssemblerWriter *writer, Slice name)
{
    write_text(writer, name, is_bare(name, IN_NAME) && !memchr(name.data, '/', name.length),
               STYLE_MEMBER);
}

void spell_word(AssemblerWriter *writer, Slice word)
{
    write_text(writer, word, is_bare(word, IN_WORD), STYLE_TYPE);
}

/* Without a package, a word in lower case might be a keyword or a primitive type. */
void spell_class(AssemblerWriter *writer, Slice name)
{
    write_text(writer, name,
               is_bare(name, IN_NAME) && (memchr(name.data, '/', name.length) ||
                                          g_ascii_isupper(*name.data) || name_is_array(name)),
               STYLE_TYPE);
}

void spell_member(AssemblerWriter *writer, const Reference *member)
{
    if (member->owner.data) {
        spell_class(writer, member->owner);
        text_char(writer->text, '.');
    }
    spell_name(writer, member->name);
    text_char(writer->text, ':');
    const bool is_method = slice_has_prefix(member->descriptor, "(");
    write_text(writer, member->descriptor,
               is_bare(member->descriptor, is_method ? IN_WORD : IN_NAME), STYLE_TYPE);
}

/* As javap does, it leaves out the class's own name. */
static void write_reference(AssemblerWriter *writer, Reference member, bool implies_interface)
{
    if (member.tag == TAG_INTERFACE_METHODREF && !implies_interface)
        text_styled(writer->text, STYLE_KEYWORD, "interface ");
    if (slice_equal(member.owner, class_name(writer->cls)))
        member.owner = (Slice){NULL, 0};
    spell_member(writer, &member);
}

static void write_real(Text *text, uint64_t bits, bool is_float)
{
    const double real = real_of_bits(bits, is_float);
    const uint64_t usual_nan = is_float ? 0x7FC00000 : UINT64_C(0x7FF8000000000000);
    if (isfinite(real)) {
        text_real(text, real, is_float);
        text_add(text, is_float ? "f" : "");
        return;
    }
    text_add(text, is_float ? "Float." : "Double.");
    if (isinf(real) || bits == usual_nan) {
        text_add(text, isnan(real) ? "NaN" : real > 0 ? "POSITIVE_INFINITY" : "NEGATIVE_INFINITY");
        return;
    }
    text_add(text, is_float ? "intBitsToFloat(0x" : "longBitsToDouble(0x");
    text_hex(text, bits, 1);
    text_add(text, is_float ? ")" : "L)");
}

static void write_dynamic(AssemblerWriter *writer, const Reference *site)
{
    Text *const text = writer->text;
    const ClassFile *const cls = writer->cls;
    const Node *const bootstrap = link_bootstrap_method(cls, site->bootstrap);
    const Nodes arguments = node_children(cls, node_child(cls, bootstrap, F_BOOTSTRAP_ARGUMENTS));
    if (writer->depth == CLASS_NESTING_LIMIT)
        writer->fault = "its dynamic constants nest too deeply";
    if (writer->fault || text_is_full(text))
        return;
    spell_member(writer, site);
    text_char(text, ' ');
    writer->depth++;
    spell_constant(writer, node_u2(cls, bootstrap, F_BOOTSTRAP_REF));
    for (uint32_t i = 0; i < arguments.count; i++) {
        text_add(text, i == 0 ? " {" : ", ");
        spell_constant(writer, node_pool_index(&arguments.items[i]));
    }
    text_add(text, arguments.count > 0 ? "}" : "");
    writer->depth--;
}

static void write_entry_with_reference(AssemblerWriter *writer, Tag tag, const Reference *reference)
{
    const Choice *const kind = field_choice(F_REFERENCE_KIND, reference->kind);
    if (tag == TAG_DYNAMIC) {
        text_styled(writer->text, STYLE_KEYWORD, "dynamic ");
        write_dynamic(writer, reference);
    } else if (tag == TAG_METHOD_HANDLE && kind) {
        text_styled(writer->text, STYLE_KEYWORD, kind->name);
        text_char(writer->text, ' ');
        write_reference(writer, *reference, reference->kind == REF_INVOKE_INTERFACE);
    } else {
        writer->fault = BAD_INDEX;
    }
}

void spell_constant(AssemblerWriter *writer, uint16_t index)
{
    Text *const text = writer->text;
    const ClassFile *const cls = writer->cls;
    const Tag tag = pool_tag(cls, index);
    Reference reference = {0};
    if (tag == TAG_INTEGER || tag == TAG_LONG) {
        text_styled_number(text, STYLE_NUMBER, pool_integer(cls, index));
        text_styled(text, STYLE_NUMBER, tag == TAG_LONG ? "L" : "");
    } else if (tag == TAG_FLOAT || tag == TAG_DOUBLE) {
        TEXT_IN(text, STYLE_NUMBER, write_real(text, pool_bits(cls, index), tag == TAG_FLOAT));
    } else if (tag == TAG_STRING) {
        write_text(writer, pool_text(cls, index), false, STYLE_STRING);
    } else if (tag == TAG_CLASS) {
        spell_class(writer, pool_text(cls, index));
        text_add(text, ".class");
    } else if (tag == TAG_METHOD_TYPE) {
        text_add(text, is_bare(pool_text(cls, index), IN_WORD) ? "" : "MethodType ");
        spell_word(writer, pool_text(cls, index));
    } else {
        write_entry_with_reference(writer, pool_reference(cls, index, &reference) ? tag : TAG_NONE,
                                   &reference);
    }
}

void spell_operand(AssemblerWriter *writer, uint16_t index, Opcode opcode)
{
    const uint32_t tags = FIELDS[FIELDS[OPCODES[opcode].layout].members[1]].tags;
    Reference reference;
    if (!pool_is(writer->cls, index, tags)) {
        writer->fault = BAD_INDEX;
        text_printf(writer->text, "#%u", index);
    } else if (opcode <= OP_LDC2_W) {
        spell_constant(writer, index);
    } else if (tags == TAG_BIT(TAG_CLASS)) {
        spell_class(writer, pool_class_name(writer->cls, index));
    } else if (!pool_reference(writer->cls, index, &reference)) {
        writer->fault = BAD_INDEX;
    } else if (opcode == OP_INVOKEDYNAMIC) {
        write_dynamic(writer, &reference);
    } else {
        write_reference(writer, reference, opcode == OP_INVOKEINTERFACE);
    }
}

void assembler_member(Text *text, const Reference *member)
{
    spell_member(&(AssemblerWriter){text}, member);
}

void assembler_operand(Text *text, const ClassFile *cls, uint16_t index, Opcode opcode)
{
    spell_operand(&(AssemblerWriter){text, cls}, index, opcode);
}
