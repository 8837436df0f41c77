#include "classfile/member.h"

#include "base/bisect.h"
#include "classfile/cache.h"
#include "classfile/pool.h"

#include <stdlib.h>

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
    return node_utf8(cls, node_attribute(cls, owner, F_SIGNATURE), F_SIGNATURE_INDEX);
}

Slice class_source_file(const ClassFile *cls)
{
    return node_utf8(cls, node_attribute(cls, class_root(cls), F_SOURCE_FILE), F_SOURCE_FILE_INDEX);
}

const Node *class_nesting_table(const ClassFile *cls)
{
    return node_child(cls, node_attribute(cls, class_root(cls), F_INNER_CLASSES), F_INNER_TABLE);
}

static int compare_names(Slice a, Slice b)
{
    if (a.length != b.length)
        return a.length < b.length ? -1 : 1;
    return a.data == b.data ? 0 : memcmp(a.data, b.data, a.length);
}

static int compare_nestings(const void *left, const void *right)
{
    const Nesting *const a = left;
    const Nesting *const b = right;
    const int order = compare_names(a->name, b->name);
    return order != 0 ? order : (a->row > b->row) - (a->row < b->row);
}

/* An outline asks about every name that it writes, and generated code nests thousands of classes.
 */
static void sort_nestings(const ClassFile *cls)
{
    ClassCache *const cache = cls->cache;
    const Nodes rows = node_children(cls, class_nesting_table(cls));
    cache->nestings = arena_alloc(&cache->arena, rows.count * sizeof(Nesting));
    for (uint32_t i = 0; i < rows.count; i++) {
        const Slice name = node_class_name(cls, &rows.items[i], F_INNER_INFO);
        if (name.data)
            cache->nestings[cache->nesting_count++] = (Nesting){name, &rows.items[i]};
    }
    qsort(cache->nestings, cache->nesting_count, sizeof(Nesting), compare_nestings);
}

const Node *class_nesting(const ClassFile *cls, Slice name)
{
    if (!cls->cache->nestings)
        sort_nestings(cls);
    const Nesting *const nestings = cls->cache->nestings;
    if (!nestings || !name.data)
        return NULL;
    uint32_t at = 0;
    BISECT(at, cls->cache->nesting_count, compare_names(nestings[at].name, name) < 0);
    const bool found = at < cls->cache->nesting_count && slice_equal(nestings[at].name, name);
    return found ? nestings[at].row : NULL;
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
    const Slice name = node_utf8(cls, nesting, F_INNER_NAME);
    return name.data ? name : slice_tail(class_name(cls), '/');
}
