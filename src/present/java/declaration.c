#include "present/java/declaration.h"

#include "classfile/pool.h"
#include "classfile/version.h"
#include "present/java/parameters.h"
#include "present/text/constant.h"
#include "present/text/escape.h"

void text_modifiers(Text *text, const ClassFile *cls, FlagSet set, uint16_t flags)
{
    for (uint32_t rest = flags; rest != 0; rest &= rest - 1) {
        const Flag *const flag = flag_find(cls, set, (uint16_t)(rest & (0 - rest)));
        if (flag && flag->keyword) {
            text_styled(text, STYLE_KEYWORD, flag->keyword);
            text_char(text, ' ');
        }
    }
}

void text_flag_names(Text *text, const ClassFile *cls, FlagSet set, uint16_t flags)
{
    for (uint32_t rest = flags; rest != 0; rest &= rest - 1) {
        const uint16_t bit = (uint16_t)(rest & (0 - rest));
        const Flag *const flag = flag_find(cls, set, bit);
        if (rest != flags)
            text_add(text, ", ");
        if (flag) {
            text_styled(text, STYLE_KEYWORD, flag->name);
        } else {
            text_add(text, "0x");
            text_hex(text, bit, 4);
        }
    }
}

void text_release(Text *text, int32_t release)
{
    if (release < 0) {
        text_add(text, "no Java release");
        return;
    }
    text_add(text, release < 5 ? "Java 1." : "Java ");
    text_number(text, release);
}

void text_version(Text *text, uint16_t major, uint16_t minor)
{
    text_release(text, version_release(major, minor));
    text_add(text, version_is_preview(major, minor) ? " preview (" : " (");
    text_number(text, major);
    text_char(text, '.');
    text_number(text, minor);
    text_char(text, ')');
}

static void add_parameters(Text *text, const ClassFile *cls, const Member *member, Slice list,
                           Names names)
{
    text_char(text, '(');
    const size_t start = text->out->len;
    if (names == NAMES_SOURCE)
        text_parameters(text, cls, member, list);
    else
        text_types(text, list, ", ", names);
    /* The last brackets are the last parameter's, unless the flag is wrong. */
    const char *const brackets =
        member->flags & ACC_VARARGS ? g_strrstr(text->out->str + start, "[]") : NULL;
    if (brackets) {
        const gssize position = brackets - text->out->str;
        g_string_insert(g_string_erase(text->out, position, 2), position, "...");
    }
    text_char(text, ')');
}

static void add_throws(Text *text, const ClassFile *cls, const Member *member, Slice generic,
                       Names names)
{
    const Node *const attribute = node_attribute(cls, member->node, F_EXCEPTIONS);
    const Nodes thrown = node_children(cls, node_child(cls, attribute, F_THROWN_TABLE));
    if (names >= NAMES_JAVAP ? !attribute : generic.length == 0 && thrown.count == 0)
        return;
    text_styled(text, STYLE_KEYWORD, " throws ");
    text_types(text, generic, ", ", names);
    for (uint32_t i = 0; generic.length == 0 && i < thrown.count && text_next_item(text, i == 0);
         i++)
        text_class(text, pool_class_name(cls, node_pool_index(&thrown.items[i])), names);
}

static void add_method(Text *text, const ClassFile *cls, const Member *member, Names names)
{
    if (slice_is(member->name, "<clinit>")) {
        text_add(text, "{}");
        return;
    }
    Signature signature;
    if (!signature_split(member_signature(cls, member->node), SYNTAX_METHOD_SIGNATURE,
                         &signature) &&
        !signature_split(member->descriptor, SYNTAX_METHOD_DESCRIPTOR, &signature)) {
        text_name(text, STYLE_MEMBER, member->name);
        text_char(text, ':');
        text_name(text, STYLE_PROBLEM, member->descriptor);
        return;
    }
    text_type_parameters(text, signature.type_parameters, names);
    if (signature.type_parameters.length > 0)
        text_char(text, ' ');
    if (slice_is(member->name, "<init>") && names == NAMES_SOURCE) {
        text_name(text, STYLE_MEMBER, class_simple_name(cls));
    } else if (slice_is(member->name, "<init>")) {
        text_class(text, class_name(cls), names);
    } else {
        text_type(text, signature.result, names);
        text_char(text, ' ');
        text_name(text, STYLE_MEMBER, member->name);
    }
    add_parameters(text, cls, member, signature.types, names);
    add_throws(text, cls, member, signature.throws, names);
}

static bool is_default_method(const ClassFile *cls, const Member *method)
{
    return (cls->access_flags & ACC_INTERFACE) && version_release(cls->major, cls->minor) >= 8 &&
           !(method->flags & (ACC_ABSTRACT | ACC_STATIC | ACC_PRIVATE)) &&
           !slice_is(method->name, "<clinit>");
}

static void add_variable(Text *text, const ClassFile *cls, const Member *variable, Names names)
{
    const Slice generic = member_signature(cls, variable->node);
    const bool is_sound = signature_walk(generic, SYNTAX_FIELD_SIGNATURE, NULL, NULL, NULL);
    text_type(text, is_sound ? generic : variable->descriptor, names);
    text_char(text, ' ');
    text_name(text, STYLE_MEMBER, variable->name);
}

void text_member_declaration(Text *text, const ClassFile *cls, const Member *member, Names names)
{
    const bool is_method = member->node->field == F_METHOD_INFO;
    const bool are_implied =
        names == NAMES_SOURCE && is_method && (cls->access_flags & ACC_INTERFACE);
    text_modifiers(text, cls, is_method ? FLAGS_METHOD : FLAGS_FIELD,
                   member->flags & ~(are_implied ? ACC_PUBLIC | ACC_ABSTRACT : 0));
    if (is_method) {
        if (is_default_method(cls, member))
            text_styled(text, STYLE_KEYWORD, "default ");
        add_method(text, cls, member, names);
    } else {
        add_variable(text, cls, member, names);
    }
}

void text_component(Text *text, const ClassFile *cls, const Node *component, Names names)
{
    const Member variable = {component, 0, node_utf8(cls, component, F_MEMBER_NAME),
                             node_utf8(cls, component, F_FIELD_DESCRIPTOR)};
    add_variable(text, cls, &variable, names);
}

void text_annotation(Text *text, const ClassFile *cls, const Node *annotation, Names names)
{
    text_styled(text, STYLE_TYPE, "@");
    text_type(text, node_utf8(cls, annotation, F_ANNOTATION_TYPE), names);
    const Nodes elements = node_children(cls, node_child(cls, annotation, F_ELEMENTS));
    if (elements.count == 0)
        return;
    text_char(text, '(');
    for (uint32_t i = 0; i < elements.count && text_next_item(text, i == 0); i++) {
        const Slice name = node_utf8(cls, &elements.items[i], F_ELEMENT_NAME);
        if (elements.count > 1 || !slice_is(name, "value")) {
            text_name(text, STYLE_PLAIN, name);
            text_add(text, " = ");
        }
        text_element_value(text, cls, node_nth(cls, &elements.items[i], 1), names);
    }
    text_char(text, ')');
}

void text_element_value(Text *text, const ClassFile *cls, const Node *value, Names names)
{
    const Node *const content = node_nth(cls, value, 1);
    if (!content) {
        text_styled(text, STYLE_PROBLEM, "?");
        return;
    }
    const uint16_t index = node_pool_index(content);
    const int64_t tag = node_value(cls, value, F_VALUE_TAG);
    if (tag == 'e' || tag == 'c') {
        text_type(text, pool_utf8(cls, index), names);
        text_char(text, '.');
        text_name(text, STYLE_PLAIN,
                  tag == 'c' ? slice_of("class") : node_utf8(cls, value, F_ENUM_NAME));
    } else if (tag == '@') {
        text_annotation(text, cls, content, names);
    } else if (tag == '[') {
        const Nodes items = node_children(cls, node_child(cls, value, F_VALUES));
        text_char(text, '{');
        for (uint32_t i = 0; i < items.count && text_next_item(text, i == 0); i++)
            text_element_value(text, cls, &items.items[i], names);
        text_char(text, '}');
    } else {
        text_literal(text, cls, index, node_bytes(cls, content - 1), NOTATION_BRIEF);
    }
}
