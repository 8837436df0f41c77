/* The text of an outline's lines. */
#include "classfile/pool.h"
#include "present/java/declaration.h"
#include "present/java/directive.h"
#include "present/java/outline.h"
#include "present/java/parameters.h"
#include "present/text/constant.h"
#include "present/text/escape.h"

enum { BODY_INDENT = 2, CLAUSE_INDENT = 4 };

static const Node *last_readable(const ClassFile *cls, const Node *table)
{
    const uint32_t count = node_children(cls, table).count;
    const Node *const last = node_nth(cls, table, count - 1);
    return last ? last : node_nth(cls, table, count - 2);
}

static const Node *last_component(const ClassFile *cls)
{
    const Node *const record = node_attribute(cls, class_root(cls), F_RECORD);
    return last_readable(cls, node_child(cls, record, F_COMPONENTS));
}

/* The node of the line that ends in the opening brace. */
static const Node *header_end(const ClassFile *cls)
{
    const Node *const root = class_root(cls);
    const Node *const permitted = last_readable(cls, outline_permitted(cls));
    if (permitted)
        return permitted;
    const Nodes interfaces = node_children(cls, node_child(cls, root, F_INTERFACES));
    for (uint32_t i = interfaces.count; i-- > 0;) {
        if (outline_shows_supertype(cls, &interfaces.items[i]))
            return &interfaces.items[i];
    }
    const Node *const super = node_child(cls, root, F_SUPER_CLASS);
    if (outline_shows_supertype(cls, super))
        return super;
    const Node *const component = last_component(cls);
    return component ? component : node_child(cls, root, F_THIS_CLASS);
}

/* The modifiers, less those that the kind implies, and the keyword. */
static void add_kind(Text *text, const ClassFile *cls, uint16_t flags, bool is_record,
                     bool is_sealed)
{
    const char *keyword = is_record ? "record " : "class ";
    uint16_t implied = is_record ? ACC_STATIC | ACC_FINAL : 0;
    if (flags & ACC_INTERFACE) {
        keyword = flags & ACC_ANNOTATION ? "@interface " : "interface ";
        implied = ACC_STATIC | ACC_ABSTRACT;
    } else if (flags & ACC_ENUM) {
        keyword = "enum ";
        implied = ACC_STATIC | ACC_ABSTRACT | ACC_FINAL;
    }
    text_modifiers(text, cls, FLAGS_INNER_CLASS, flags & ~implied);
    if (is_sealed)
        text_styled(text, STYLE_KEYWORD, "sealed ");
    text_styled(text, STYLE_KEYWORD, keyword);
}

static Signature class_signature(const ClassFile *cls)
{
    Signature signature;
    const Slice generic = member_signature(cls, class_root(cls));
    return signature_split(generic, SYNTAX_CLASS_SIGNATURE, &signature) ? signature
                                                                        : (Signature){0};
}

static void add_class(Text *text, const ClassFile *cls)
{
    const Node *const root = class_root(cls);
    const Node *const nesting = class_nesting(cls, class_name(cls));
    const bool is_record = node_attribute(cls, root, F_RECORD) != NULL;
    uint16_t flags = nesting ? node_u2(cls, nesting, F_INNER_FLAGS) : cls->access_flags;
    /* The body of an enum's constant has the flag too. */
    if (!g_str_equal(class_kind(cls), "enum"))
        flags &= (uint16_t)~ACC_ENUM;
    add_kind(text, cls, flags, is_record, outline_permitted(cls) != NULL);
    text_name(text, STYLE_MEMBER, class_simple_name(cls));
    text_type_parameters(text, class_signature(cls).type_parameters, NAMES_SOURCE);
    if (is_record)
        text_add(text, last_component(cls) ? "(" : "()");
}

static void add_nesting(Text *text, const ClassFile *cls, const Node *node)
{
    const bool is_named = node_u2(cls, class_nesting(cls, class_name(cls)), F_INNER_NAME) != 0;
    text_style(text, STYLE_DIM);
    if (node->field == F_ENCLOSING_METHOD)
        text_add(text, is_named ? "// local, in " : "// anonymous, in ");
    else
        text_add(text, "// nested in ");
    text_escaped(text, slice_tail(class_outer_name(cls), '/'), ESCAPE_NAME);
    Reference method;
    if (pool_reference(cls, node_u2(cls, node, F_ENCLOSING_METHOD_INDEX), &method)) {
        text_char(text, '.');
        text_escaped(text, method.name, ESCAPE_NAME);
    }
    text_style(text, STYLE_PLAIN);
}

/* The first of a list has the keyword; the others stand under it. */
static void add_clause(Text *text, const char *keyword, bool is_first)
{
    if (is_first)
        text_styled(text, STYLE_KEYWORD, keyword);
    else
        text_spaces(text, strlen(keyword));
}

static bool has_next(const ClassFile *cls, const Node *row)
{
    return node_nth(cls, row->parent, node_position(row) + 1) != NULL;
}

static void add_supertype(Text *text, const ClassFile *cls, const Node *node)
{
    const bool is_super = node->field == F_SUPER_CLASS;
    const uint32_t position = is_super ? 0 : node_position(node) + 1;
    const bool extends = is_super || (cls->access_flags & ACC_INTERFACE);
    add_clause(text, extends ? "extends " : "implements ",
               position <= 1 || !outline_shows_supertype(cls, node - 1));
    Slice generic = class_signature(cls).types;
    Slice type;
    uint32_t passed = 0;
    while (passed <= position && signature_next_type(&generic, &type))
        passed++;
    if (passed > position)
        text_type(text, type, NAMES_SOURCE);
    else
        text_class_or_constant(text, cls, node_pool_index(node), NAMES_SOURCE);
    if (!is_super && has_next(cls, node))
        text_char(text, ',');
}

static void add_field(Text *text, const ClassFile *cls, const Member *field)
{
    if (field->flags & ACC_ENUM) {
        Member next;
        const Node *const after =
            node_nth(cls, field->node->parent, node_position(field->node) + 1);
        text_name(text, STYLE_MEMBER, field->name);
        text_char(text, member_read(cls, after, &next) && (next.flags & ACC_ENUM) ? ',' : ';');
        return;
    }
    text_member_declaration(text, cls, field, NAMES_SOURCE);
    const Node *const constant = node_attribute(cls, field->node, F_CONSTANT_VALUE);
    if (constant) {
        text_add(text, " = ");
        text_literal(text, cls, node_u2(cls, constant, F_CONSTANT_VALUE_INDEX), field->descriptor,
                     NOTATION_BRIEF);
    }
    text_char(text, ';');
}

static void add_method(Text *text, const ClassFile *cls, const Member *method)
{
    text_member_declaration(text, cls, method, NAMES_SOURCE);
    const Node *const fallback = node_attribute(cls, method->node, F_ANNOTATION_DEFAULT);
    if (fallback) {
        text_styled(text, STYLE_KEYWORD, " default ");
        text_element_value(text, cls, node_nth(cls, fallback, 2), NAMES_SOURCE);
    }
    if (!slice_is(method->name, "<clinit>"))
        text_char(text, ';');
}

static void add_member(Text *text, const ClassFile *cls, const Node *node)
{
    Member member;
    if (!member_read(cls, node, &member)) {
        text_styled(text, STYLE_PROBLEM, "unreadable");
        return;
    }
    const bool is_method = node->field == F_METHOD_INFO;
    if (is_method)
        add_method(text, cls, &member);
    else
        add_field(text, cls, &member);
    if (is_method && (member.flags & ACC_BRIDGE))
        text_styled(text, STYLE_DIM, " /*bridge*/");
    else if ((member.flags & ACC_SYNTHETIC) || node_attribute(cls, node, F_SYNTHETIC))
        text_styled(text, STYLE_DIM, " /*synthetic*/");
}

static void add_nested(Text *text, const ClassFile *cls, const Node *row, const Summary *nested)
{
    const Slice name = node_utf8(cls, row, F_INNER_NAME);
    const uint16_t flags = node_u2(cls, row, F_INNER_FLAGS);
    add_kind(text, cls, flags, nested && slice_is(nested->super_name, "java/lang/Record"),
             nested && nested->is_sealed && !(flags & ACC_ENUM));
    if (name.data)
        text_name(text, STYLE_TYPE, name);
    else
        text_class(text, node_class_name(cls, row, F_INNER_INFO), NAMES_SIMPLE);
    text_styled(text, STYLE_DIM, nested ? " {…}" : " {…} /*its file was not found*/");
}

static void add_header_line(Text *text, const ClassFile *cls, OutlineLine line)
{
    const Node *const node = line.node;
    if (line.kind == OUTLINE_CLASS) {
        add_class(text, cls);
    } else if (line.kind == OUTLINE_COMPONENT) {
        text_annotations(text, cls, annotations_of(cls, node));
        text_component(text, cls, node, NAMES_SOURCE);
        text_char(text, has_next(cls, node) ? ',' : ')');
    } else if (line.kind == OUTLINE_SUPERTYPE) {
        add_supertype(text, cls, node);
    } else {
        add_clause(text, "permits ", node_position(node) == 0);
        text_class_or_constant(text, cls, node_pool_index(node), NAMES_SOURCE);
        text_add(text, has_next(cls, node) ? "," : "");
    }
    if (node == header_end(cls))
        text_add(text, " {");
}

static void add_package(Text *text, const ClassFile *cls)
{
    Slice name = class_name(cls);
    name.length -= slice_tail(name, '/').length + 1;
    text_styled(text, STYLE_KEYWORD, "package ");
    text_escaped(text, name, ESCAPE_DOTTED);
    text_char(text, ';');
}

static void add_annotation(Text *text, const ClassFile *cls, const Node *annotation)
{
    if (!annotation_is_metadata(cls, annotation)) {
        text_annotation(text, cls, annotation, NAMES_SOURCE);
        return;
    }
    text_styled(text, STYLE_TYPE, "@");
    text_type(text, node_utf8(cls, annotation, F_ANNOTATION_TYPE), NAMES_SOURCE);
    text_styled(text, STYLE_DIM, "(…)");
}

static void add_content(Text *text, const ClassFile *cls, OutlineLine line)
{
    switch (line.kind) {
    case OUTLINE_PACKAGE:
        add_package(text, cls);
        break;
    case OUTLINE_NESTING:
        add_nesting(text, cls, line.node);
        break;
    case OUTLINE_ANNOTATION:
        text_spaces(text, node_ancestor_meaning(line.node, MEANS_MEMBER) ? BODY_INDENT : 0);
        add_annotation(text, cls, line.node);
        break;
    case OUTLINE_CLASS:
    case OUTLINE_COMPONENT:
    case OUTLINE_SUPERTYPE:
    case OUTLINE_PERMITTED:
        add_header_line(text, cls, line);
        break;
    case OUTLINE_MEMBER:
        add_member(text, cls, line.node);
        break;
    case OUTLINE_NESTED:
        add_nested(text, cls, line.node, line.nested);
        break;
    case OUTLINE_MODULE:
        text_module_header(text, cls, line.node);
        text_add(text, " {");
        break;
    case OUTLINE_DIRECTIVE:
        text_directive(text, cls, line.node);
        break;
    case OUTLINE_TARGET:
        text_directive_target(text, cls, line.node);
        break;
    case OUTLINE_END:
        text_char(text, '}');
        break;
    case OUTLINE_BLANK:
    case OUTLINE_KINDS:
        break;
    }
}

void text_outline_line(Text *text, const ClassFile *cls, OutlineLine line)
{
    static const uint8_t INDENTS[OUTLINE_KINDS] = {
        [OUTLINE_COMPONENT] = CLAUSE_INDENT, [OUTLINE_SUPERTYPE] = CLAUSE_INDENT,
        [OUTLINE_PERMITTED] = CLAUSE_INDENT, [OUTLINE_TARGET] = BODY_INDENT + CLAUSE_INDENT,
        [OUTLINE_MEMBER] = BODY_INDENT,      [OUTLINE_NESTED] = BODY_INDENT,
        [OUTLINE_DIRECTIVE] = BODY_INDENT,
    };
    text_spaces(text, INDENTS[line.kind]);
    text->scope = cls;
    add_content(text, cls, line);
    text->scope = NULL;
}
