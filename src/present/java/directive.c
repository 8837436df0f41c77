#include "present/java/directive.h"

#include "classfile/pool.h"
#include "present/java/declaration.h"
#include "present/text/escape.h"

static void add_name(Text *text, const ClassFile *cls, const Node *index)
{
    const Slice name = pool_text(cls, index ? node_pool_index(index) : 0);
    if (name.data)
        text_class(text, name, NAMES_QUALIFIED);
    else
        text_styled(text, STYLE_PROBLEM, "?");
}

const Node *module_attribute(const ClassFile *cls)
{
    return cls->access_flags & ACC_MODULE ? node_attribute(cls, class_root(cls), F_MODULE) : NULL;
}

void text_module_header(Text *text, const ClassFile *cls, const Node *module)
{
    text_modifiers(text, cls, FLAGS_MODULE, node_u2(cls, module, F_MODULE_FLAGS));
    text_styled(text, STYLE_KEYWORD, "module ");
    add_name(text, cls, node_child(cls, module, F_MODULE_NAME));
    const Slice version = node_utf8(cls, module, F_MODULE_VERSION);
    if (version.data) {
        text_char(text, '@');
        text_name(text, STYLE_NUMBER, version);
    }
}

const Node *directive_next(const ClassFile *cls, const Node *module, const Node *after)
{
    const Node *next = after ? node_nth(cls, after->parent, node_position(after) + 1) : NULL;
    const Nodes parts = node_children(cls, module);
    /* Of the attribute's parts, only the tables have children. */
    for (uint32_t i = after ? node_position(after->parent) + 1 : 0; !next && i < parts.count; i++)
        next = node_nth(cls, &parts.items[i], 0);
    return next;
}

const Node *directive_targets(const ClassFile *cls, const Node *directive)
{
    const Node *const table = node_nth(cls, directive, directive->field == F_PROVIDES ? 2 : 3);
    return node_nth(cls, table, 0) ? table : NULL;
}

void text_directive(Text *text, const ClassFile *cls, const Node *directive)
{
    const bool is_uses = directive->field == F_USES;
    text_styled(text, STYLE_KEYWORD, is_uses ? "uses" : field_name(directive->field));
    text_char(text, ' ');
    const uint16_t flags = node_u2(cls, directive, F_REQUIRES_FLAGS);
    text_modifiers(text, cls, FLAGS_REQUIRES, flags & ACC_STATIC_PHASE);
    text_modifiers(text, cls, FLAGS_REQUIRES, flags & ~ACC_STATIC_PHASE);
    add_name(text, cls, is_uses ? directive : node_nth(cls, directive, 0));
    if (directive_targets(cls, directive))
        text_styled(text, STYLE_KEYWORD, directive->field == F_PROVIDES ? " with" : " to");
    else
        text_char(text, ';');
}

void text_directive_target(Text *text, const ClassFile *cls, const Node *target)
{
    add_name(text, cls, target);
    text_char(text, node_nth(cls, target->parent, node_position(target) + 1) ? ',' : ';');
}
