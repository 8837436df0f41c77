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
