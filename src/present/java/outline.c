/* Which lines an outline has. */
#include "present/java/outline.h"

#include "classfile/member.h"
#include "classfile/pool.h"
#include "present/java/directive.h"
#include "present/java/parameters.h"

static void add(GArray *lines, OutlineKind kind, const Node *node)
{
    const OutlineLine line = {node, kind};
    g_array_append_val(lines, line);
}

static void add_each(GArray *lines, OutlineKind kind, const ClassFile *cls, const Node *table)
{
    NODE_FOR_EACH (row, cls, table) {
        if (row->field != F_DAMAGE)
            add(lines, kind, row);
    }
}

static void add_annotations(GArray *lines, const ClassFile *cls, const Node *owner)
{
    g_autoptr(GPtrArray) annotations = annotations_of(cls, owner);
    for (uint32_t i = 0; annotations && i < annotations->len; i++)
        add(lines, OUTLINE_ANNOTATION, annotations->pdata[i]);
}

/* Sets off what follows, unless it comes first in the body, which starts at line `body`. */
static void add_gap(GArray *lines, uint32_t body)
{
    if (lines->len > body)
        add(lines, OUTLINE_BLANK, NULL);
}

static void add_members(GArray *lines, const ClassFile *cls, FieldId table, uint32_t body)
{
    const Nodes members = class_members(cls, table);
    if (members.count > 0)
        add_gap(lines, body);
    for (uint32_t i = 0; i < members.count; i++) {
        add_annotations(lines, cls, &members.items[i]);
        add(lines, OUTLINE_MEMBER, &members.items[i]);
    }
}

static void add_nested(GArray *lines, const ClassFile *cls, uint32_t body)
{
    bool first = true;
    NODE_FOR_EACH (row, cls, class_nesting_table(cls)) {
        const Slice outer = node_class_name(cls, row, F_OUTER_INFO);
        if (!outer.data || !slice_equal(outer, class_name(cls)))
            continue;
        if (first)
            add_gap(lines, body);
        first = false;
        add(lines, OUTLINE_NESTED, row);
    }
}

bool outline_shows_supertype(const ClassFile *cls, const Node *supertype)
{
    const Slice name = pool_class_name(cls, node_pool_index(supertype));
    if (supertype->field == F_INTERFACE)
        return !(cls->access_flags & ACC_ANNOTATION) ||
               !slice_is(name, "java/lang/annotation/Annotation");
    return supertype->field == F_SUPER_CLASS && supertype->value != 0 &&
           !slice_is(name, "java/lang/Object") && g_str_equal(class_kind(cls), "class");
}

const Node *outline_permitted(const ClassFile *cls)
{
    const Node *const attribute = node_attribute(cls, class_root(cls), F_PERMITTED_SUBCLASSES);
    return cls->access_flags & ACC_ENUM ? NULL : node_child(cls, attribute, F_CLASSES);
}

static void add_supertype(GArray *lines, const ClassFile *cls, const Node *supertype)
{
    if (outline_shows_supertype(cls, supertype))
        add(lines, OUTLINE_SUPERTYPE, supertype);
}

static void add_class(GArray *lines, const ClassFile *cls)
{
    const Node *const root = class_root(cls);
    const Node *const this_class = node_child(cls, root, F_THIS_CLASS);
    if (slice_tail(class_name(cls), '/').length < class_name(cls).length) {
        add(lines, OUTLINE_PACKAGE, this_class);
        add(lines, OUTLINE_BLANK, NULL);
    }
    if (class_outer_name(cls).data) {
        const Node *const enclosing = node_attribute(cls, root, F_ENCLOSING_METHOD);
        add(lines, OUTLINE_NESTING, enclosing ? enclosing : class_nesting(cls, class_name(cls)));
    }
    add_annotations(lines, cls, root);
    add(lines, OUTLINE_CLASS, this_class);
    add_each(lines, OUTLINE_COMPONENT, cls,
             node_child(cls, node_attribute(cls, root, F_RECORD), F_COMPONENTS));
    add_supertype(lines, cls, node_child(cls, root, F_SUPER_CLASS));
    NODE_FOR_EACH (interface, cls, node_child(cls, root, F_INTERFACES))
        add_supertype(lines, cls, interface);
    add_each(lines, OUTLINE_PERMITTED, cls, outline_permitted(cls));
    const uint32_t body = lines->len;
    add_members(lines, cls, F_FIELDS, body);
    add_members(lines, cls, F_METHODS, body);
    add_nested(lines, cls, body);
}

static void add_module(GArray *lines, const ClassFile *cls, const Node *module)
{
    add_annotations(lines, cls, class_root(cls));
    add(lines, OUTLINE_MODULE, module);
    const uint32_t body = lines->len;
    for (const Node *row = directive_next(cls, module, NULL); row;
         row = directive_next(cls, module, row)) {
        if (node_position(row) == 0)
            add_gap(lines, body);
        add(lines, OUTLINE_DIRECTIVE, row);
        add_each(lines, OUTLINE_TARGET, cls, directive_targets(cls, row));
    }
}

GArray *outline_lines(const ClassFile *cls)
{
    GArray *const lines = g_array_new(FALSE, FALSE, sizeof(OutlineLine));
    if (!cls->has_header)
        return lines;
    const Node *const module = module_attribute(cls);
    if (module)
        add_module(lines, cls, module);
    else
        add_class(lines, cls);
    add(lines, OUTLINE_END, NULL);
    return lines;
}
