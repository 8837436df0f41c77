#include "classfile/member.h"

#include "classfile/pool.h"

Nodes class_members(const ClassFile *cls, FieldId table)
{
    return node_children(cls, node_child(cls, class_root(cls), table));
}

bool member_read(const ClassFile *cls, const Node *node, Member *member)
{
    if (!node || node_field(node)->meaning != MEANS_MEMBER || node->length < 6)
        return false;
    const uint8_t *const bytes = cls->data + node->offset;
    *member = (Member){node, read_u2(bytes), pool_utf8(cls, read_u2(bytes + 2)),
                       pool_utf8(cls, read_u2(bytes + 4))};
    return true;
}

const Node *member_find(const ClassFile *cls, FieldId table, Slice name, Slice descriptor)
{
    const Nodes members = class_members(cls, table);
    for (uint32_t i = 0; i < members.count; i++) {
        Member member;
        if (member_read(cls, &members.items[i], &member) && slice_equal(member.name, name) &&
            (!descriptor.data || slice_equal(member.descriptor, descriptor)))
            return member.node;
    }
    return NULL;
}

Slice member_signature(const ClassFile *cls, const Node *owner)
{
    return pool_utf8(cls, node_u2(cls, node_attribute(cls, owner, F_SIGNATURE), F_SIGNATURE_INDEX));
}

const Node *class_nesting(const ClassFile *cls, Slice name)
{
    const Node *const attribute = node_attribute(cls, class_root(cls), F_INNER_CLASSES);
    NODE_FOR_EACH (row, cls, node_child(cls, attribute, F_INNER_TABLE)) {
        if (name.data && slice_equal(pool_class_name(cls, node_u2(cls, row, F_INNER_INFO)), name))
            return row;
    }
    return NULL;
}

Slice class_outer_name(const ClassFile *cls)
{
    const uint16_t outer = node_u2(cls, class_nesting(cls, class_name(cls)), F_OUTER_INFO);
    const Node *const enclosing = node_attribute(cls, class_root(cls), F_ENCLOSING_METHOD);
    return pool_class_name(cls, outer ? outer : node_u2(cls, enclosing, F_ENCLOSING_CLASS));
}

Slice class_simple_name(const ClassFile *cls)
{
    const Node *const nesting = class_nesting(cls, class_name(cls));
    const Slice name = pool_utf8(cls, node_u2(cls, nesting, F_INNER_NAME));
    return name.data ? name : slice_tail(class_name(cls), '/');
}
