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
    g_clear_error(&draft->rejection);
    arena_clear(&draft->arena);
    g_hash_table_unref(draft->patches);
    draft_pool_free(draft->pool);
    g_free(draft);
}

bool draft_is_used(const Draft *draft)
{
    return draft->error || draft->pool || draft->methods.count > 0 ||
           g_hash_table_size(draft->patches) > 0;
}

const Summary *draft_summary(const Draft *draft)
{
    return draft->loader ? loader_summarize(draft->loader, draft->entry, draft->cls) : NULL;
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
    Patch *patch = g_hash_table_lookup(draft->patches, node);
    if (patch)
        return patch;
    patch = g_new0(Patch, 1);
    g_hash_table_insert(draft->patches, (void *)node, patch);
    if (node->parent)
        draft_patch(draft, node->parent)->holds_changes = true;
    return patch;
}

static void let_move(Draft *draft, const Node *inside)
{
    draft_patch(draft, node_ancestor(inside, F_METHOD_INFO))->must_move = true;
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
    if (leaf->field == F_LDC_INDEX && value > UINT8_MAX)
        let_move(draft, leaf);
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

void draft_add_table(Draft *draft, FieldId attribute, uint32_t count, Slice rows)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    put_number(bytes, draft_utf8(draft, FIELDS[attribute].name), 2);
    put_number(bytes, rows.length + 2, 4);
    put_number(bytes, count, 2);
    put_slice(bytes, rows);
    draft_append(draft, node_child(draft->cls, class_root(draft->cls), F_ATTRIBUTES),
                 slice_of_string(bytes));
}

void draft_set_appended(Draft *draft, const Node *table, Slice items)
{
    GString *const added = draft_patch(draft, table)->added;
    put_slice(g_string_truncate(added, 0), items);
}

void draft_set_cases(Draft *draft, const Node *instruction, GArray *cases)
{
    draft_patch(draft, instruction)->cases = g_array_ref(cases);
    let_move(draft, instruction);
}

const GArray *draft_cases(const Draft *draft, const Node *instruction)
{
    const Patch *const patch = g_hash_table_lookup(draft->patches, instruction);
    return patch ? patch->cases : NULL;
}

static void encode_moving_methods(Draft *draft)
{
    const Node *const table = node_child(draft->cls, class_root(draft->cls), F_METHODS);
    NODE_FOR_EACH (method, draft->cls,
                   g_hash_table_contains(draft->patches, table) ? table : NULL) {
        const Patch *const patch = g_hash_table_lookup(draft->patches, method);
        Assembly *const code = patch && patch->must_move ? assembly_read(draft, method) : NULL;
        if (code)
            code->keeps_types = true;
        draft_set_code(draft, method, code);
    }
}

GBytes *draft_finish(Draft *draft)
{
    GString *const out = g_string_sized_new(draft->cls->size + 64);
    if (draft->pool && !draft->error)
        draft_pool_settle(draft);
    encode_moving_methods(draft);
    draft_write_class(draft, out);
    if (!draft->error)
        return g_string_free_to_bytes(out);
    g_string_free(out, TRUE);
    return NULL;
}
