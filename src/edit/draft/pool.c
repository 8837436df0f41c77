/* A draft's pool: finding and adding entries, and splitting those whose uses part ways. */
#include "classfile/link.h"
#include "edit/draft/draft_private.h"

typedef struct {
    const Node *leaf; /* NULL once granted */
    GBytes *text;
} Wish;

typedef struct {
    uint32_t uses;
    uint32_t agreeing; /* the uses that ask for `text` */
    GBytes *text;      /* of the first wish */
    bool pinned;       /* handed out as it is */
    bool rewritten;
} Slot;

typedef struct DraftPool {
    Slot *slots;       /* of the class's own entries */
    GHashTable *index; /* an entry's bytes to its index; made on first use */
    GArray *wishes;    /* Wish */
    GString *bootstraps;
    uint32_t bootstrap_count;
} DraftPool;

static void wish_clear(void *wish)
{
    g_bytes_unref(((Wish *)wish)->text);
}

static DraftPool *pool_of(Draft *draft)
{
    if (!draft->pool) {
        draft->pool = g_new0(DraftPool, 1);
        draft->pool->slots = g_new0(Slot, draft->cls->pool_count);
        draft->pool->wishes = g_array_new(FALSE, FALSE, sizeof(Wish));
        g_array_set_clear_func(draft->pool->wishes, wish_clear);
        draft->pool->bootstraps = g_string_new(NULL);
    }
    return draft->pool;
}

void draft_pool_free(DraftPool *pool)
{
    if (!pool)
        return;
    g_free(pool->slots);
    g_clear_pointer(&pool->index, g_hash_table_unref);
    g_array_unref(pool->wishes);
    g_string_free(pool->bootstraps, TRUE);
    g_free(pool);
}

static GHashTable *index_entries(const ClassFile *cls)
{
    GHashTable *const index =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    /* Backwards, so that the first of two equal entries wins: ldc may still reach it. */
    for (uint32_t i = cls->pool_readable; i-- > 1;) {
        const Node *const entry = link_pool_entry(cls, i);
        g_hash_table_insert(index, g_bytes_new_static(cls->data + entry->offset, entry->length),
                            GUINT_TO_POINTER(i));
    }
    return index;
}

static uint16_t add_entry(Draft *draft, Slice bytes)
{
    const Node *const entries = node_child(draft->cls, class_root(draft->cls), F_POOL);
    const int64_t index = draft_value(draft, entries - 1);
    const int64_t count = index + (TAG_BIT(bytes.data[0]) & TAGS_TWO_SLOTS ? 2 : 1);
    if (count > UINT16_MAX)
        return refuse(&draft->error, "the constant pool is full: it holds at most 65,534 slots");
    draft_append(draft, entries, bytes);
    draft_set(draft, entries - 1, count);
    return (uint16_t)index;
}

uint16_t draft_entry(Draft *draft, Slice bytes)
{
    DraftPool *const pool = pool_of(draft);
    if (!pool->index)
        pool->index = index_entries(draft->cls);
    g_autoptr(GBytes) key = g_bytes_new(bytes.data, bytes.length);
    uint16_t index = (uint16_t)GPOINTER_TO_UINT(g_hash_table_lookup(pool->index, key));
    const bool is_own = index < draft->cls->pool_count;
    if (index == 0 || (is_own && pool->slots[index].rewritten)) {
        index = add_entry(draft, bytes);
        g_hash_table_insert(pool->index, g_steal_pointer(&key), GUINT_TO_POINTER(index));
    } else if (is_own) {
        pool->slots[index].pinned = true;
    }
    return index;
}

static GString *utf8_entry(Draft *draft, Slice text)
{
    if (text.length > UINT16_MAX)
        refuse(&draft->error, "a text would take %u bytes, and a class can hold 65,535",
               text.length);
    GString *const bytes = g_string_sized_new(text.length + 3);
    put_number(bytes, TAG_UTF8, 1);
    put_number(bytes, text.length, 2);
    put_slice(bytes, text);
    return bytes;
}

void draft_set_utf8(Draft *draft, const Node *entry, Slice text)
{
    g_autoptr(GString) bytes = utf8_entry(draft, text);
    draft_replace(draft, entry, slice_of_string(bytes));
}

uint16_t draft_utf8(Draft *draft, Slice text)
{
    g_autoptr(GString) bytes = utf8_entry(draft, text);
    return draft_entry(draft, slice_of_string(bytes));
}

static uint16_t draft_pair(Draft *draft, Tag tag, uint16_t first, uint16_t second)
{
    const uint8_t bytes[] = {tag, first >> 8, first & 0xFF, second >> 8, second & 0xFF};
    return draft_entry(draft, (Slice){bytes, TAGS[tag].size});
}

uint16_t draft_named(Draft *draft, Tag tag, Slice text)
{
    return draft_pair(draft, tag, draft_utf8(draft, text), 0);
}

static uint16_t draft_name_and_type(Draft *draft, Slice name, Slice descriptor)
{
    const uint16_t name_index = draft_utf8(draft, name);
    return draft_pair(draft, TAG_NAME_AND_TYPE, name_index, draft_utf8(draft, descriptor));
}

uint16_t draft_reference(Draft *draft, const Reference *reference)
{
    const uint16_t owner = draft_named(draft, TAG_CLASS, reference->owner);
    return draft_pair(draft, reference->tag, owner,
                      draft_name_and_type(draft, reference->name, reference->descriptor));
}

static const Node *bootstrap_table(const ClassFile *cls)
{
    return node_child(cls, node_attribute(cls, class_root(cls), F_BOOTSTRAP_METHODS),
                      F_BOOTSTRAP_TABLE);
}

uint16_t draft_bootstrap(Draft *draft, Slice bytes)
{
    const Node *const table = bootstrap_table(draft->cls);
    if (table) {
        draft_append(draft, table, bytes);
        return (uint16_t)(draft_value(draft, table - 1) - 1);
    }
    put_slice(pool_of(draft)->bootstraps, bytes);
    return (uint16_t)draft->pool->bootstrap_count++;
}

static void add_bootstrap_attribute(Draft *draft)
{
    const DraftPool *const pool = draft->pool;
    g_autoptr(GString) bytes = g_string_new(NULL);
    put_number(bytes, draft_utf8(draft, FIELDS[F_BOOTSTRAP_METHODS].name), 2);
    put_number(bytes, pool->bootstraps->len + 2, 4);
    put_number(bytes, pool->bootstrap_count, 2);
    put_slice(bytes, slice_of_string(pool->bootstraps));
    draft_append(draft, node_child(draft->cls, class_root(draft->cls), F_ATTRIBUTES),
                 slice_of_string(bytes));
}

void draft_retext(Draft *draft, const Node *leaf, Slice text)
{
    DraftPool *const pool = pool_of(draft);
    if (pool_tag(draft->cls, node_pool_index(leaf)) == TAG_NONE) {
        draft_refuse_damage(draft, leaf);
        return;
    }
    const Wish wish = {leaf, g_bytes_new(text.data, text.length)};
    g_array_append_val(pool->wishes, wish);
    Slot *const slot = &pool->slots[node_pool_index(leaf)];
    if (!slot->text)
        slot->text = wish.text;
    slot->agreeing += g_bytes_equal(slot->text, wish.text);
}

static void count_uses(Draft *draft, const Node *node, bool in_code)
{
    const uint16_t index = node_pool_index(node);
    if (index > 0 && index < draft->cls->pool_count)
        draft->pool->slots[index].uses++;
    if (node->field == F_DAMAGE)
        draft_refuse_damage(draft, node);
    if (node->field == F_POOL_UTF8 || (node->field == F_CODE_ARRAY && !in_code))
        return;
    NODE_FOR_EACH (child, draft->cls, node)
        count_uses(draft, child, in_code);
}

/* Grants a wish by changing the entry itself, if no other use minds. For a String or NameAndType
 * that is a wish about the Utf8 that it points at first. */
static void grant_in_place(Draft *draft, guint position)
{
    Wish *const wish = &g_array_index(draft->pool->wishes, Wish, position);
    const uint16_t index = node_pool_index(wish->leaf);
    Slot *const slot = &draft->pool->slots[index];
    if (slot->pinned || slot->agreeing != slot->uses)
        return;
    wish->leaf = NULL;
    if (slot->rewritten)
        return;
    slot->rewritten = true;
    const Node *const entry = link_pool_entry(draft->cls, index);
    if (entry->field == F_POOL_UTF8)
        draft_set_utf8(draft, entry, slice_of_bytes(wish->text));
    else
        draft_retext(draft, node_nth(draft->cls, entry, 1), slice_of_bytes(wish->text));
}

static void grant_with_new_entry(Draft *draft, const Wish *wish)
{
    const uint16_t index = node_pool_index(wish->leaf);
    Reference old = {0};
    if (pool_tag(draft->cls, index) == TAG_UTF8)
        draft_set(draft, wish->leaf, draft_utf8(draft, slice_of_bytes(wish->text)));
    else if (pool_reference(draft->cls, index, &old))
        draft_set(draft, wish->leaf,
                  draft_name_and_type(draft, slice_of_bytes(wish->text), old.descriptor));
    else
        draft_set(draft, wish->leaf, draft_named(draft, TAG_STRING, slice_of_bytes(wish->text)));
}

static Tag wished_tag(const Draft *draft, guint position)
{
    const Node *const leaf = g_array_index(draft->pool->wishes, Wish, position).leaf;
    return leaf ? pool_tag(draft->cls, node_pool_index(leaf)) : TAG_NONE;
}

void draft_pool_settle(Draft *draft)
{
    const GArray *const wishes = draft->pool->wishes;
    if (draft->pool->bootstrap_count > 0)
        add_bootstrap_attribute(draft);
    if (wishes->len == 0)
        return;
    /* Of these three kinds of entry, instructions use only String. */
    bool in_code = false;
    for (guint i = 0; i < wishes->len; i++)
        in_code |= wished_tag(draft, i) == TAG_STRING;
    count_uses(draft, class_root(draft->cls), in_code);

    for (guint i = 0; i < wishes->len; i++) {
        if (wished_tag(draft, i) != TAG_UTF8)
            grant_in_place(draft, i);
    }
    for (guint i = 0; i < wishes->len; i++) {
        if (wished_tag(draft, i) == TAG_UTF8)
            grant_in_place(draft, i);
    }
    for (guint i = 0; i < wishes->len; i++) {
        if (wished_tag(draft, i) != TAG_NONE)
            grant_with_new_entry(draft, &g_array_index(wishes, Wish, i));
    }
}
