/* Names and types. */
#include "classfile/names.h"
#include "classfile/mutf8.h"
#include "classfile/signature.h"
#include "present/java/source/writer.h"
#include "present/text/escape.h"

/* Java ignores an invisible character in a name, which would make it another. */
static bool fits_name(uint32_t character, bool at_start)
{
    if (character < 0x80)
        return g_ascii_isalpha(character) || character == '_' || character == '$' ||
               (!at_start && g_ascii_isdigit(character));
    return g_unichar_validate(character) && name_fits_identifier(character, at_start) &&
           g_unichar_type(character) != G_UNICODE_FORMAT;
}

/* javac would give those names to members of its own as well. */
static bool is_reserved(Slice name)
{
    return name_is_keyword(name) || slice_is(name, "$assertionsDisabled") ||
           slice_has_prefix(name, "lambda$");
}

static bool is_identifier(Slice name)
{
    if (name.length == 0)
        return false;
    uint32_t plain = 0;
    while (plain < name.length && g_ascii_isalpha(name.data[plain]))
        plain++;
    for (Slice rest = slice_after(name, plain); rest.length > 0;) {
        const bool at_start = rest.length == name.length;
        if (!fits_name(mutf8_next(&rest), at_start))
            return false;
    }
    return !is_reserved(name);
}

static void add_identifier(Text *text, Slice name)
{
    if (is_identifier(name)) {
        text_escaped(text, name, ESCAPE_NAME);
        return;
    }
    for (Slice rest = name; rest.length > 0 && !text_is_full(text);) {
        const bool at_start = rest.length == name.length;
        const uint32_t character = mutf8_next(&rest);
        if (fits_name(character, at_start))
            g_string_append_unichar(text->out, character);
        else
            text_printf(text, "$%x$", character & ~MUTF8_BAD_BYTE);
    }
    if (name.length == 0 || is_reserved(name))
        text_char(text, '$');
}

static void add_parts(Text *text, Slice name, char separator)
{
    for (uint32_t start = 0, end = 0; end <= name.length; end++) {
        if (end < name.length && name.data[end] != '/' && name.data[end] != '.')
            continue;
        if (start > 0)
            text_char(text, separator);
        add_identifier(text, (Slice){name.data + start, end - start});
        start = end + 1;
    }
}

void write_identifier(Writer *writer, Style style, Slice name)
{
    TEXT_IN(&writer->text, style, add_identifier(&writer->text, name));
}

void write_declared_name(Writer *writer, Variable *variable)
{
    variable->written_at = (uint32_t)writer->text.out->len;
    write_identifier(writer, STYLE_PLAIN, variable->name);
}

void write_dotted(Writer *writer, Style style, Slice name)
{
    TEXT_IN(&writer->text, style, add_parts(&writer->text, name.data ? name : slice_of(""), '.'));
}

char *java_file_name(Slice class_name)
{
    Text text = text_new(TEXT_PLAIN);
    const Slice simple = slice_tail(class_name, '/');
    if (simple.length < class_name.length) {
        add_parts(&text, name_package(class_name), '/');
        text_char(&text, '/');
    }
    if (slice_is(simple, "module-info") || slice_is(simple, "package-info"))
        text_escaped(&text, simple, ESCAPE_NAME);
    else
        add_identifier(&text, simple);
    text_add(&text, ".java");
    return g_string_free(text.out, FALSE);
}

/* Java reads \u as an escape even in a comment, and \u000a would end it. */
void write_in_comment(Writer *writer, const GString *escaped)
{
    bool starts_escape = false;
    for (const char *at = escaped->str; *at; at++) {
        if (*at == 'u' && starts_escape)
            text_char(&writer->text, '\\');
        starts_escape = *at == '\\' && !starts_escape;
        text_char(&writer->text, *at);
    }
}

static void write_simple_name(Writer *writer, Class *cls)
{
    write_waiting_annotations(writer);
    Span *const span = span_open(writer, SPAN_TYPE);
    if (span)
        span->name = arena_keep(&writer->java->arena, (const char *)cls->name.data);
    write_identifier(writer, STYLE_TYPE, class_written_name(cls));
    span_close(writer);
}

static void write_spelt(Writer *writer, Class *cls, Spelling spelling, const Type *outer)
{
    GPtrArray *const waiting = g_steal_pointer(&writer->waiting);
    const Slice package = name_package(cls->name);
    if (spelling == SPELT_AFTER_OUTER && outer)
        write_type(writer, outer);
    else if (spelling == SPELT_AFTER_OUTER)
        write_class(writer, class_written_outer(cls));
    else if (spelling == SPELT_IN_FULL && package.length > 0)
        write_dotted(writer, STYLE_PLAIN, package);
    if (spelling == SPELT_AFTER_OUTER || (spelling == SPELT_IN_FULL && package.length > 0))
        put(writer, ".");
    writer->waiting = waiting;
    write_simple_name(writer, cls);
}

void write_class(Writer *writer, Class *cls)
{
    write_spelt(writer, cls, unit_spell(writer->unit, &writer->scope, cls), NULL);
}

static void write_class_type(Writer *writer, const Type *type)
{
    Class *const cls = type->cls;
    Class *const outer = class_written_outer(cls);
    if (class_is_nameless(cls)) {
        write_type(writer, class_anonymous_base(cls));
        return;
    }
    const bool has_outer =
        outer && outer == cls->outer && !class_is_nameless(outer) && class_is_inner(cls);
    Spelling spelling = unit_spell(writer->unit, &writer->scope, cls);
    if (has_outer && spelling == SPELT_SIMPLY &&
        !unit_implies_outer(writer->unit, &writer->scope, type))
        spelling = SPELT_AFTER_OUTER;
    write_spelt(writer, cls, spelling, has_outer ? type->inner : NULL);
    if (type->arguments.count > 0 && !(cls->declaration && cls->declaration->borrowed.count > 0))
        write_type_arguments(writer, type->arguments);
}

void write_type(Writer *writer, const Type *type)
{
    if (type->kind != TYPE_CLASS && type->kind != TYPE_ARRAY)
        write_waiting_annotations(writer);
    switch (type->kind) {
    case TYPE_PRIMITIVE:
        text_styled(&writer->text, STYLE_TYPE, signature_primitive(type->letter));
        break;
    case TYPE_CLASS:
        write_class_type(writer, type);
        break;
    case TYPE_ARRAY:
        write_type(writer, type->inner);
        put(writer, "[]");
        break;
    case TYPE_VARIABLE:
        write_identifier(writer, STYLE_TYPE, type->name);
        break;
    case TYPE_WILDCARD:
        put(writer, "?");
        if (type->inner) {
            put_keyword(writer, type->letter == '+' ? " extends " : " super ");
            write_type(writer, type->inner);
        }
        break;
    default:
        write_type(writer, unit_written_type(writer->unit, type));
    }
}

void write_types(Writer *writer, Types types, const char *separator)
{
    for (uint32_t i = 0; i < types.count; i++) {
        put(writer, i > 0 ? separator : "");
        write_type(writer, types.items[i]);
    }
}

void write_type_clause(Writer *writer, const char *keyword, Types types)
{
    for (uint32_t i = 0; i < types.count; i++) {
        put(writer, i > 0 ? "," : "");
        break_before_type(writer, types.items[i], i == 0 ? (uint32_t)strlen(keyword) + 3 : 3, " ");
        put_keyword(writer, i == 0 ? keyword : "");
        write_type(writer, types.items[i]);
    }
}

void write_type_arguments(Writer *writer, Types arguments)
{
    put(writer, "<");
    write_types(writer, arguments, ", ");
    put(writer, ">");
}

void write_type_parameters(Writer *writer, Types variables)
{
    GPtrArray *const waiting = g_steal_pointer(&writer->waiting);
    for (uint32_t i = 0; i < variables.count; i++) {
        const Types bounds = variables.items[i]->arguments;
        put(writer, i == 0 ? "<" : ", ");
        write_type(writer, variables.items[i]);
        if (bounds.count > 1 ||
            (bounds.count == 1 && !type_is_class(bounds.items[0], "java/lang/Object"))) {
            put_keyword(writer, " extends ");
            write_types(writer, bounds, " & ");
        }
    }
    put(writer, variables.count > 0 ? ">" : "");
    writer->waiting = waiting;
}
