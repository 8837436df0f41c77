#include "classfile/node.h"

const Node *node_child(const ClassFile *cls, const Node *node, FieldId field)
{
    NODE_FOR_EACH (child, cls, node) {
        if (child->field == field)
            return child;
    }
    return NULL;
}

int64_t node_value(const ClassFile *cls, const Node *node, FieldId field)
{
    const Node *const child = node_child(cls, node, field);
    return child ? child->value : 0;
}

const Node *node_attribute(const ClassFile *cls, const Node *owner, FieldId attribute)
{
    return node_child(cls, node_child(cls, owner, F_ATTRIBUTES), attribute);
}

const Node *node_ancestor(const Node *node, FieldId field)
{
    while (node && node->field != field)
        node = node->parent;
    return node;
}

const Node *node_ancestor_meaning(const Node *node, Meaning meaning)
{
    while (node && node_field(node)->meaning != meaning)
        node = node->parent;
    return node;
}

bool node_contains(const Node *outer, const Node *node)
{
    while (node && node != outer)
        node = node->parent;
    return node != NULL;
}

const Node *node_child_at(const ClassFile *cls, const Node *node, uint64_t offset)
{
    const Nodes children = node_children(cls, node);
    uint32_t low = 0;
    uint32_t high = children.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const Node *const child = &children.items[middle];
        if (offset < child->offset)
            high = middle;
        else if (offset - child->offset >= child->length)
            low = middle + 1;
        else
            return child;
    }
    return NULL;
}

const Node *node_at_offset(const ClassFile *cls, uint32_t offset)
{
    const Node *node = offset < cls->size ? class_root(cls) : NULL;
    while (node && !node_is_leaf(node))
        node = node_child_at(cls, node, offset);
    return node;
}

Syntax node_syntax(const Node *node)
{
    if (node->field != F_SIGNATURE_INDEX || node->parent->field != F_SIGNATURE)
        return node_field(node)->syntax;
    const Node *const owner = node->parent->parent->parent;
    if (owner->field == F_CLASS_FILE)
        return SYNTAX_CLASS_SIGNATURE;
    return owner->field == F_METHOD_INFO ? SYNTAX_METHOD_SIGNATURE : SYNTAX_FIELD_SIGNATURE;
}
