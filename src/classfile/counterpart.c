#include "classfile/link.h"
#include "classfile/member.h"

static bool same_constant(const ClassFile *from, uint32_t index, const ClassFile *to,
                          uint32_t other)
{
    if (pool_tag(from, index) != pool_tag(to, other))
        return false;
    Reference first;
    Reference second;
    pool_reference(from, index, &first);
    pool_reference(to, other, &second);
    return pool_bits(from, index) == pool_bits(to, other) &&
           slice_equal(pool_text(from, index), pool_text(to, other)) &&
           slice_equal(first.owner, second.owner) && slice_equal(first.name, second.name) &&
           slice_equal(first.descriptor, second.descriptor);
}

static const Node *match_child(const ClassFile *from, const Node *node, const ClassFile *to,
                               const Node *parent)
{
    Member member;
    if (member_read(from, node, &member)) {
        const Node *const same = member_find(to, parent->field, member.name, member.descriptor);
        return same ? same : member_find(to, parent->field, member.name, (Slice){NULL, 0});
    }
    if (node_field(parent)->shape == SHAPE_RECORD || parent->field == F_ATTRIBUTES) {
        const Node *const same = node_nth(to, parent, node_position(node));
        return same && same->field == node->field ? same : node_child(to, parent, node->field);
    }
    const Nodes children = node_children(to, parent);
    const uint32_t index = node_position(node) + 1;
    if (parent->field == F_POOL && !same_constant(from, index, to, index)) {
        for (uint32_t other = 1; other < to->pool_readable; other++) {
            if (same_constant(from, index, to, other))
                return link_pool_entry(to, other);
        }
    }
    return children.count > 0 ? &children.items[MIN(index, children.count) - 1] : NULL;
}

/* Gives NULL once a level has no match, having left the last that did in `nearest`. */
static const Node *match(const ClassFile *from, const Node *node, const ClassFile *to,
                         const Node **nearest)
{
    if (!node->parent)
        return *nearest = class_root(to);
    const Node *const parent = match(from, node->parent, to, nearest);
    const Node *const found = parent ? match_child(from, node, to, parent) : NULL;
    *nearest = found ? found : *nearest;
    return found;
}

const Node *node_counterpart(const ClassFile *from, const Node *node, const ClassFile *to)
{
    const Node *nearest = NULL;
    match(from, node, to, &nearest);
    return nearest;
}
