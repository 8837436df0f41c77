#include "present/java/type.h"

#include "classfile/member.h"
#include "present/text/constant.h"
#include "present/text/escape.h"

typedef struct {
    Text *text;
    Names names;
} Printer;

/* A $ may be part of a name: only InnerClasses tells which ones stand for a dot. */
static void add_source_name(Text *text, Slice name, uint32_t depth)
{
    enum { DEEPEST = 8 };
    const ClassFile *const cls = text->scope;
    const bool may_be_nested =
        depth < DEEPEST && name.length > 0 && memchr(name.data, '$', name.length);
    const Node *const row = may_be_nested ? class_nesting(cls, name) : NULL;
    const Slice outer = node_class_name(cls, row, F_OUTER_INFO);
    const Slice simple = node_utf8(cls, row, F_INNER_NAME);
    if (outer.data && simple.data) {
        add_source_name(text, outer, depth + 1);
        text_char(text, '.');
    }
    text_escaped(text, simple.data ? simple : slice_tail(name, '/'), ESCAPE_NAME);
}

static void add_class_name(Text *text, Slice name, Names names)
{
    text_style(text, STYLE_TYPE);
    if (names == NAMES_SOURCE)
        add_source_name(text, name, 0);
    else
        text_escaped(text, names == NAMES_SIMPLE ? slice_tail(name, '/') : name, ESCAPE_DOTTED);
    text_style(text, STYLE_PLAIN);
}

static void add_part(TypePart part, Slice slice, void *data)
{
    const Printer *const printer = data;
    Text *const text = printer->text;
    switch (part) {
    case PART_PRIMITIVE:
        text_styled(text, STYLE_TYPE, signature_primitive(slice.data[0]));
        break;
    case PART_INNER_CLASS:
        text_char(text, '.');
        G_GNUC_FALLTHROUGH;
    case PART_CLASS:
    case PART_VARIABLE:
        add_class_name(text, slice, printer->names);
        break;
    case PART_DIMENSION:
        text_add(text, "[]");
        break;
    case PART_WILDCARD:
        text_char(text, '?');
        if (slice.data[0] != '*')
            text_styled(text, STYLE_KEYWORD, slice.data[0] == '+' ? " extends " : " super ");
        break;
    case PART_NEXT_ARGUMENT:
        text_add(text, ", ");
        break;
    case PART_ARGUMENTS:
    case PART_ARGUMENTS_END:
        text_char(text, (char)slice.data[0]);
        break;
    }
}

/* Takes back what it wrote if the type turns out not to fit the grammar. */
static bool try_type(Text *text, Slice type, Syntax syntax, Names names)
{
    const Text before = *text;
    const size_t length = text->out->len;
    if (signature_walk(type, syntax, add_part, &(Printer){text, names}, NULL))
        return true;
    g_string_truncate(text->out, length);
    *text = before;
    return false;
}

void text_type(Text *text, Slice type, Names names)
{
    if (type.length == 1 && signature_primitive(type.data[0]))
        add_part(PART_PRIMITIVE, type, &(Printer){text, names});
    else if (!try_type(text, type, SYNTAX_FIELD_SIGNATURE, names) &&
             !try_type(text, type, SYNTAX_RETURN_DESCRIPTOR, names))
        text_name(text, STYLE_TYPE, type);
}

void text_class(Text *text, Slice name, Names names)
{
    if (slice_has_prefix(name, "["))
        text_type(text, name, names);
    else
        add_class_name(text, name, names);
}

void text_types(Text *text, Slice list, const char *separator, Names names)
{
    Slice type;
    for (bool first = true; signature_next_type(&list, &type); first = false) {
        if (!first)
            text_add(text, separator);
        text_type(text, type, names);
    }
}

static void add_bounds(Text *text, Slice bounds, Names names)
{
    const char *const object = ":Ljava/lang/Object;";
    /* Among several bounds it decides the erasure, so Java source would have it. */
    const bool hides_object =
        names == NAMES_JAVAP || (names != NAMES_JAVAP_VERBOSE && slice_is(bounds, object));
    if (hides_object && slice_has_prefix(bounds, object))
        bounds = slice_after(bounds, (uint32_t)strlen(object));
    if (bounds.length > 1) {
        text_styled(text, STYLE_KEYWORD, " extends ");
        text_types(text, bounds, " & ", names);
    }
}

void text_type_parameters(Text *text, Slice list, Names names)
{
    if (list.length == 0)
        return;
    Slice name;
    Slice bounds;
    for (bool first = true; signature_next_parameter(&list, &name, &bounds); first = false) {
        text_add(text, first ? "<" : ", ");
        text_name(text, STYLE_TYPE, name);
        add_bounds(text, bounds, names);
    }
    text_char(text, '>');
}

Slice text_parameter_types(Text *text, Slice descriptor, Names names)
{
    Signature signature;
    if (!signature_split(descriptor, SYNTAX_METHOD_DESCRIPTOR, &signature))
        return descriptor;
    text_char(text, '(');
    text_types(text, signature.types, ", ", names);
    text_char(text, ')');
    return signature.result;
}

void text_class_or_constant(Text *text, const ClassFile *cls, uint32_t index, Names names)
{
    const Slice name = pool_class_name(cls, index);
    if (name.data)
        text_class(text, name, names);
    else
        text_constant(text, cls, index, NOTATION_BRIEF);
}

void text_member(Text *text, Slice owner, Slice name, Slice descriptor, Names names)
{
    if (owner.data) {
        text_class(text, owner, names);
        text_char(text, '.');
    }
    text_name(text, STYLE_MEMBER, name);
    text_parameter_types(text, descriptor, NAMES_SIMPLE);
}
