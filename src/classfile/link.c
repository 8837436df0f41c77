#include "classfile/link.h"

#include "classfile/cache.h"
#include "classfile/code.h"
#include "classfile/member.h"
#include "classfile/pool.h"

enum { POOL_POSITION = 4 };

const Node *link_pool_entry(const ClassFile *cls, uint32_t index)
{
    const Node *const pool = node_nth(cls, class_root(cls), POOL_POSITION);
    return index > 0 ? node_nth(cls, pool, index - 1) : NULL;
}

const Node *link_bootstrap_method(const ClassFile *cls, uint32_t index)
{
    ClassCache *const cache = cls->cache;
    if (!cache->bootstrap_table_sought) {
        const Node *const attribute = node_attribute(cls, class_root(cls), F_BOOTSTRAP_METHODS);
        cache->bootstrap_table = node_child(cls, attribute, F_BOOTSTRAP_TABLE);
        cache->bootstrap_table_sought = true;
    }
    return node_nth(cls, cache->bootstrap_table, index);
}

const Node *link_instruction(const ClassFile *cls, const Node *inside, int64_t pc)
{
    const Node *const array = node_child(cls, code_attribute(cls, inside), F_CODE_ARRAY);
    if (!array || pc < 0)
        return NULL;
    const uint64_t offset = array->offset + (uint64_t)pc;
    const Node *const instruction = node_child_at(cls, array, offset);
    return instruction && instruction->offset == offset ? instruction : NULL;
}

bool link_pc(const Node *node, int64_t *pc)
{
    switch (node_field(node)->meaning) {
    case MEANS_PC:
    case MEANS_END_PC:
    case MEANS_DEBUG_PC:
    case MEANS_FRAME:
        *pc = node->value;
        return true;
    case MEANS_PC_LENGTH:
        *pc = node[-1].value + node->value;
        return true;
    case MEANS_BRANCH:
        *pc = node_ancestor_meaning(node, MEANS_INSTRUCTION)->value + node->value;
        return true;
    default:
        return false;
    }
}

const Node *link_target(const ClassFile *cls, const Node *node)
{
    if (node && node_field(node)->meaning == MEANS_INSTRUCTION)
        node = node_nth(cls, node, 1);
    if (!node)
        return NULL;
    const Meaning meaning = node_field(node)->meaning;
    if (meaning == MEANS_INDEX)
        return link_pool_entry(cls, node_pool_index(node));
    if (meaning == MEANS_BOOTSTRAP)
        return link_bootstrap_method(cls, (uint32_t)node->value);
    int64_t pc = 0;
    return link_pc(node, &pc) ? link_instruction(cls, node, pc) : NULL;
}

static void add_references(const ClassFile *cls, const Node *node, GPtrArray *found)
{
    if (node_pool_index(node) || node_field(node)->meaning == MEANS_BOOTSTRAP)
        g_ptr_array_add(found, (void *)node);
    if (node->field == F_ATTRIBUTES || node->field == F_POOL || node->field == F_CODE_ARRAY)
        return;
    NODE_FOR_EACH (child, cls, node)
        add_references(cls, child, found);
}

GPtrArray *link_references(const ClassFile *cls, const Node *node)
{
    GPtrArray *const found = g_ptr_array_new();
    if (node)
        add_references(cls, node, found);
    return found;
}

const Node *link_declaration(const ClassFile *cls, uint16_t index)
{
    Reference reference;
    if (!pool_reference(cls, index, &reference) || !reference.owner.data ||
        !slice_equal(reference.owner, class_name(cls)))
        return NULL;
    const FieldId table = reference.tag == TAG_FIELDREF ? F_FIELDS : F_METHODS;
    return member_find(cls, table, reference.name, reference.descriptor);
}

typedef struct {
    const Node *user;
    uint32_t target_offset;
} Use;

/* A counting sort by the target's offset, as no two targets start at the same byte. */
static uint32_t *index_users(const ClassFile *cls)
{
    ClassCache *const cache = cls->cache;
    const size_t starts_size = ((size_t)cls->size + 2) * sizeof(uint32_t);
    uint32_t *const starts = memset(arena_alloc(&cache->arena, starts_size), 0, starts_size);
    g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(Use));
    for (const Node *node = class_root(cls); node; node = node_next(cls, node, NULL)) {
        const Node *const target = node_is_leaf(node) ? link_target(cls, node) : NULL;
        if (!target || target->length == 0)
            continue;
        const Use use = {node, target->offset};
        g_array_append_val(uses, use);
        starts[target->offset]++;
    }
    for (uint32_t offset = 0; offset <= cls->size; offset++)
        starts[offset + 1] += starts[offset];
    cache->users = arena_alloc(&cache->arena, uses->len * sizeof(const Node *));
    for (uint32_t i = uses->len; i-- > 0;) {
        const Use use = g_array_index(uses, Use, i);
        cache->users[--starts[use.target_offset]] = use.user;
    }
    return starts;
}

NodeUsers link_users(const ClassFile *cls, const Node *target)
{
    if (!target || target->length == 0)
        return (NodeUsers){NULL, 0};
    if (!cls->cache->user_start)
        cls->cache->user_start = index_users(cls);
    const uint32_t *const start = cls->cache->user_start + target->offset;
    return (NodeUsers){cls->cache->users + start[0], start[1] - start[0]};
}
