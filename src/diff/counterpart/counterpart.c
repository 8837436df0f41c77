#include "diff/counterpart.h"

#include "diff/counterpart/pairing.h"

/* What follows the last child before `position` that is still there. */
static uint32_t successor(const Matching *matching, uint32_t position)
{
    while (position > 0 && matching->partners[OLD][position - 1] == UNMATCHED)
        position--;
    const uint32_t next = position > 0 ? matching->partners[OLD][position - 1] + 1 : 0;
    return MIN(next, matching->counts[NEW] - 1);
}

static const Node *match_child(Pairing *pairing, const Node *node, const Node *parent)
{
    g_auto(Matching) matching;
    pairing_children(pairing, (const Node *const[]){node->parent, parent}, &matching);
    const uint32_t position = node_position(node);
    if (position >= matching.counts[OLD] || matching.counts[NEW] == 0)
        return NULL;
    if (matching.partners[OLD][position] != UNMATCHED)
        return &parent->children[matching.partners[OLD][position]];
    const bool is_named = node_field(parent)->shape == SHAPE_RECORD ||
                          parent->field == F_ATTRIBUTES ||
                          node_field(node)->meaning == MEANS_MEMBER;
    return is_named ? NULL : &parent->children[successor(&matching, position)];
}

/* Gives NULL once a level has no match, having left the last that did in `nearest`. */
static const Node *match(Pairing *pairing, const Node *node, const Node **nearest)
{
    if (!node->parent)
        return *nearest = class_root(pairing->prints[NEW].cls);
    const Node *const parent = match(pairing, node->parent, nearest);
    const Node *const found = parent ? match_child(pairing, node, parent) : NULL;
    *nearest = found ? found : *nearest;
    return found;
}

/* In a class with the same bytes, nothing has to be compared. */
static const Node *same_node(const Node *node, const ClassFile *to)
{
    if (!node->parent)
        return class_root(to);
    const Node *const parent = same_node(node->parent, to);
    const Nodes children = node_children(to, parent);
    return node_position(node) < children.count ? &children.items[node_position(node)] : parent;
}

const Node *node_counterpart(const ClassFile *from, const Node *node, const ClassFile *to)
{
    if (slice_equal((Slice){from->data, from->size}, (Slice){to->data, to->size}))
        return same_node(node, to);
    g_auto(Pairing) pairing;
    pairing_init(&pairing, from, to);
    const Node *nearest = NULL;
    match(&pairing, node, &nearest);
    return nearest;
}
