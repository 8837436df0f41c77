/* The decoded structure of a class. Nodes live, and stay where they are, as long as their class.
 * Every function that takes a node to look in also takes NULL and then finds nothing, so look-ups
 * in a damaged class can be chained. */
#pragma once

#include "classfile/class.h"
#include "classfile/field.h"
#include "classfile/pool.h"

struct Node {
    const Node *parent;
    Node *children;                /* use node_children: they may not be decoded yet */
    const struct Problem *problem; /* use node_problem */
    int64_t value;                 /* see Meaning */
    uint32_t offset, length;
    uint32_t count;
    uint16_t field; /* a FieldId */
    bool pending;   /* the children are still to be decoded */
    bool checked;
};

/* The last child of a damaged structure is an F_DAMAGE leaf, and the later ones are missing. */
typedef struct {
    const Node *items;
    uint32_t count;
} Nodes;

/* For node_children. */
void node_expand(const ClassFile *cls, const Node *node);

static inline Nodes node_children(const ClassFile *cls, const Node *node)
{
    if (!node)
        return (Nodes){NULL, 0};
    if (node->pending)
        node_expand(cls, node);
    return (Nodes){node->children, node->count};
}

/* Runs the statement after it with `child` at each child of `node`, F_DAMAGE included. */
#define NODE_FOR_EACH(child, cls, node)                                                            \
    for (Nodes child##_rest = node_children(cls, node); child##_rest.count;                        \
         child##_rest.count = 0)                                                                   \
        for (const Node *(child) = child##_rest.items;                                             \
             (child) < child##_rest.items + child##_rest.count; (child)++)

static inline const Field *node_field(const Node *node)
{
    return &FIELDS[node->field];
}

static inline bool node_is_leaf(const Node *node)
{
    return !node->pending && node->count == 0;
}

/* Its place among its parent's children. */
static inline uint32_t node_position(const Node *node)
{
    return node->parent ? (uint32_t)(node - node->parent->children) : 0;
}

static inline Slice node_bytes(const ClassFile *cls, const Node *node)
{
    return (Slice){cls->data + node->offset, node->length};
}

static inline bool node_has_value(const Node *node)
{
    const Meaning meaning = node_field(node)->meaning;
    return meaning != MEANS_NOTHING && meaning != MEANS_TEXT && meaning != MEANS_MEMBER;
}

/* The pool index that this leaf holds, or 0. */
static inline uint16_t node_pool_index(const Node *node)
{
    return node_field(node)->meaning == MEANS_INDEX ? (uint16_t)node->value : 0;
}

/* The grammar of the text that this index points at, which for a Signature depends on its owner. */
Syntax node_syntax(const Node *node);

/* The first child that is a `field`, or NULL. */
const Node *node_child(const ClassFile *cls, const Node *node, FieldId field);

/* That child's value, or 0. */
int64_t node_value(const ClassFile *cls, const Node *node, FieldId field);

/* The same, for a child that is a pool index or another u2. */
static inline uint16_t node_u2(const ClassFile *cls, const Node *node, FieldId field)
{
    return (uint16_t)node_value(cls, node, field);
}

/* The text of the Utf8, or the name in the Class, that such a child points at; or no data. */
static inline Slice node_utf8(const ClassFile *cls, const Node *node, FieldId field)
{
    return pool_utf8(cls, node_u2(cls, node, field));
}

static inline Slice node_class_name(const ClassFile *cls, const Node *node, FieldId field)
{
    return pool_class_name(cls, node_u2(cls, node, field));
}

/* The child at `position`, or NULL if there is none or it is damage. */
static inline const Node *node_nth(const ClassFile *cls, const Node *node, uint32_t position)
{
    const Nodes children = node_children(cls, node);
    if (position >= children.count || children.items[position].field == F_DAMAGE)
        return NULL;
    return &children.items[position];
}

/* In an attribute that is one table, where that stands: after the name, the length and the count.
 */
enum { ATTRIBUTE_TABLE_POSITION = 3 };

/* The first such attribute of the root, a field, a method, a Code attribute or a component. */
const Node *node_attribute(const ClassFile *cls, const Node *owner, FieldId attribute);

/* Reads an attribute that is unknown only where it stands as the one that it is named after. Each
 * call makes a new node outside the class's tree. NULL for any other, or if that does not fit. */
const Node *node_misplaced(const ClassFile *cls, const Node *attribute);

/* The nearest `field` at or above `node`, or NULL. */
const Node *node_ancestor(const Node *node, FieldId field);
const Node *node_ancestor_meaning(const Node *node, Meaning meaning);
bool node_contains(const Node *outer, const Node *node);

/* The child that holds the byte at `offset` in the file, or NULL. */
const Node *node_child_at(const ClassFile *cls, const Node *node, uint64_t offset);

/* The leaf that holds the byte at `offset`; NULL past the end. */
const Node *node_at_offset(const ClassFile *cls, uint32_t offset);

/* The node after this one in file order, children first; NULL after the last within `top`. */
static inline const Node *node_next(const ClassFile *cls, const Node *node, const Node *top)
{
    const Nodes children = node_children(cls, node);
    if (children.count > 0)
        return children.items;
    for (; node && node != top && node->parent; node = node->parent) {
        if (node + 1 < node->parent->children + node->parent->count)
            return node + 1;
    }
    return NULL;
}
