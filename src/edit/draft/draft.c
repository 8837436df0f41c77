#include "classfile/problem.h"
#include "edit/draft/draft_private.h"

static void patch_free(void *data)
{
    Patch *const patch = data;
    if (patch->instead)
        g_string_free(patch->instead, TRUE);
    if (patch->added)
        g_string_free(patch->added, TRUE);
    g_clear_pointer(&patch->cases, g_array_unref);
    g_free(patch);
}

Draft *draft_new(const ClassFile *cls)
{
    Draft *const draft = g_new0(Draft, 1);
    draft->cls = cls;
    draft->patches = g_hash_table_new_full(NULL, NULL, NULL, patch_free);
    return draft;
}

void draft_free(Draft *draft)
{
    g_clear_error(&draft->error);
    g_hash_table_unref(draft->patches);
    draft_pool_free(draft->pool);
    g_free(draft);
}

bool draft_is_used(const Draft *draft)
{
    return draft->error || draft->pool || g_hash_table_size(draft->patches) > 0;
}

void draft_refuse_damage(Draft *draft, const Node *node)
{
    const Problem *const problem = node ? node_problem(draft->cls, node) : NULL;
    if (problem && !problem->is_note)
        refuse(&draft->error, "the class is damaged at 0x%04X: %s", node->offset, problem->message);
}

/* Makes the node's Patch if it has none. */
static Patch *draft_patch(Draft *draft, const Node *node)
{
    for (const Node *up = node; up && !g_hash_table_contains(draft->patches, up); up = up->parent)
        g_hash_table_insert(draft->patches, (void *)up, g_new0(Patch, 1));
    return g_hash_table_lookup(draft->patches, node);
}

/* A class that is cut lacks the later structures. */
static bool check_present(Draft *draft, const Node *node)
{
    if (node)
        return true;
    draft_refuse_damage(draft, class_damage(draft->cls));
    return refuse(&draft->error, "the class is damaged");
}

void draft_set(Draft *draft, const Node *leaf, int64_t value)
{
    if (!check_present(draft, leaf) || value == draft_value(draft, leaf))
        return;
    Patch *const patch = draft_patch(draft, leaf);
    patch->has_value = true;
    patch->value = value;
}

int64_t draft_value(const Draft *draft, const Node *leaf)
{
    const Patch *const patch = g_hash_table_lookup(draft->patches, leaf);
    return patch && patch->has_value ? patch->value : leaf->value;
}

static void extend(GString **bytes, Slice more)
{
    if (!*bytes)
        *bytes = g_string_new(NULL);
    put_slice(*bytes, more);
}

void draft_replace(Draft *draft, const Node *node, Slice bytes)
{
    Patch *const patch = draft_patch(draft, node);
    if (patch->instead)
        g_string_truncate(patch->instead, 0);
    extend(&patch->instead, bytes);
}

/* A table's count is the number just before it. */
static void recount(Draft *draft, const Node *table, int difference)
{
    draft_set(draft, table - 1, draft_value(draft, table - 1) + difference);
}

void draft_remove(Draft *draft, const Node *item)
{
    draft_replace(draft, item, (Slice){NULL, 0});
    recount(draft, item->parent, -1);
}

void draft_append(Draft *draft, const Node *table, Slice item)
{
    if (!check_present(draft, table))
        return;
    extend(&draft_patch(draft, table)->added, item);
    recount(draft, table, 1);
}

void draft_set_cases(Draft *draft, const Node *instruction, GArray *cases)
{
    draft_patch(draft, instruction)->cases = g_array_ref(cases);
}

void draft_prepend_code(Draft *draft, const Node *code, Slice instructions)
{
    const Node *const array = node_child(draft->cls, code, F_CODE_ARRAY);
    extend(&draft_patch(draft, array)->added, instructions);
}

GBytes *draft_finish(Draft *draft)
{
    GString *const out = g_string_sized_new(draft->cls->size + 64);
    if (draft->pool && !draft->error)
        draft_pool_settle(draft);
    if (!draft->error)
        draft_write(draft, class_root(draft->cls), out);
    if (!draft->error)
        return g_string_free_to_bytes(out);
    g_string_free(out, TRUE);
    return NULL;
}
