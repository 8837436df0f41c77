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
    Slot *slots; /* of the class's own entries */
    /* These two are made on first use. */
    ARENA_LIST(Slice) entries; /* by index; each from its tag on */
    uint16_t *buckets;         /* a hash table of their indexes */
    uint32_t bucket_mask;
    GString *scratch;
    GArray *wishes;                  /* Wish */
    GHashTable *bootstrap_positions; /* by bytes, and 1 more; made on first use */
    GString *bootstraps;             /* for a class that has no table of them yet */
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
        draft->pool->scratch = g_string_new(NULL);
    }
    return draft->pool;
}

void draft_pool_free(DraftPool *pool)
{
    if (!pool)
        return;
    g_free(pool->slots);
    g_free(pool->buckets);
    g_clear_pointer(&pool->bootstrap_positions, g_hash_table_unref);
    g_string_free(pool->scratch, TRUE);
    g_array_unref(pool->wishes);
    g_string_free(pool->bootstraps, TRUE);
    g_free(pool);
}

/* Where an equal entry is, or else would go. */
static uint16_t *bucket_of(const DraftPool *pool, Slice bytes)
{
    uint32_t at = slice_hash(bytes) & pool->bucket_mask;
    while (pool->buckets[at] && !slice_equal(pool->entries.items[pool->buckets[at]], bytes))
        at = (at + 1) & pool->bucket_mask;
    return &pool->buckets[at];
}

static void index_entries(DraftPool *pool)
{
    pool->bucket_mask = (4U << g_bit_storage(pool->entries.count)) - 1;
    g_free(pool->buckets);
    pool->buckets = g_new0(uint16_t, pool->bucket_mask + 1);
    /* Backwards, so that the first of two equal entries wins: ldc may still reach it. */
    for (uint32_t i = pool->entries.count; i-- > 1;) {
        if (pool->entries.items[i].data)
            *bucket_of(pool, pool->entries.items[i]) = (uint16_t)i;
    }
}

static DraftPool *indexed_pool(Draft *draft)
{
    const ClassFile *const cls = draft->cls;
    DraftPool *const pool = pool_of(draft);
    if (pool->buckets)
        return pool;
    pool->entries.count = MAX(cls->pool_count, 1);
    pool->entries.room = pool->entries.count + 64;
    pool->entries.items = ARENA_NEW0(&draft->arena, Slice, pool->entries.room);
    for (uint32_t i = 1; i < cls->pool_readable; i++) {
        const Tag tag = pool_tag(cls, i);
        if (tag != TAG_NONE)
            pool->entries.items[i] =
                (Slice){pool_payload(cls, i) - 1, TAGS[tag].size + pool_utf8(cls, i).length};
    }
    index_entries(pool);
    return pool;
}

static uint16_t add_entry(Draft *draft, Slice bytes)
{
    DraftPool *const pool = draft->pool;
    const Node *const entries = node_child(draft->cls, class_root(draft->cls), F_POOL);
    const uint32_t index = pool->entries.count;
    const bool takes_two = TAG_BIT(bytes.data[0]) & TAGS_TWO_SLOTS;
    if (index + 1 + takes_two > UINT16_MAX)
        return refuse(&draft->error, "the constant pool is full: it holds at most 65,534 slots");
    const Slice kept = arena_keep_slice(&draft->arena, bytes);
    ARENA_ADD(&draft->arena, pool->entries, kept);
    if (takes_two)
        ARENA_ADD(&draft->arena, pool->entries, (Slice){0});
    draft_append(draft, entries, kept);
    if (entries)
        draft_set(draft, entries - 1, pool->entries.count);
    if (2 * pool->entries.count > pool->bucket_mask)
        index_entries(pool);
    *bucket_of(pool, kept) = (uint16_t)index;
    return (uint16_t)index;
}

static uint16_t entry_of(Draft *draft, Slice bytes, bool adds)
{
    DraftPool *const pool = indexed_pool(draft);
    const uint16_t index = *bucket_of(pool, bytes);
    const bool is_own = index < draft->cls->pool_count;
    if (index == 0 || (is_own && pool->slots[index].rewritten))
        return adds ? add_entry(draft, bytes) : 0;
    if (is_own)
        pool->slots[index].pinned = true;
    return index;
}

uint16_t draft_entry(Draft *draft, Slice bytes)
{
    return entry_of(draft, bytes, true);
}

/* Valid until the next call. */
static Slice utf8_entry(Draft *draft, Slice text)
{
    if (text.length > UINT16_MAX)
        refuse(&draft->error, "a text would take %u bytes, and a class can hold 65,535",
               text.length);
    GString *const bytes = g_string_truncate(pool_of(draft)->scratch, 0);
    put_number(bytes, (uint32_t)TAG_UTF8 << 16 | (uint16_t)text.length, 3);
    put_slice(bytes, text);
    return slice_of_string(bytes);
}

void draft_set_utf8(Draft *draft, const Node *entry, Slice text)
{
    draft_replace(draft, entry, utf8_entry(draft, text));
}

static uint16_t utf8_of(Draft *draft, Slice text, bool adds)
{
    return entry_of(draft, utf8_entry(draft, text), adds);
}

/* An entry of a fixed size, whose bytes after the tag are the low ones of `payload`. */
static uint16_t fixed_entry_of(Draft *draft, Tag tag, uint64_t payload, bool adds)
{
    uint8_t bytes[1 + sizeof payload] = {tag};
    for (uint32_t i = TAGS[tag].size; i-- > 1; payload >>= 8)
        bytes[i] = (uint8_t)payload;
    return entry_of(draft, (Slice){bytes, TAGS[tag].size}, adds);
}

static uint16_t name_and_type_of(Draft *draft, Slice name, Slice descriptor, bool adds)
{
    const uint32_t name_index = utf8_of(draft, name, adds);
    return fixed_entry_of(draft, TAG_NAME_AND_TYPE,
                          name_index << 16 | utf8_of(draft, descriptor, adds), adds);
}

static uint16_t reference_of(Draft *draft, const Reference *reference, bool adds)
{
    const uint32_t first =
        TAG_BIT(reference->tag) & TAGS_DYNAMIC
            ? reference->bootstrap
            : fixed_entry_of(draft, TAG_CLASS, utf8_of(draft, reference->owner, adds), adds);
    return fixed_entry_of(
        draft, reference->tag,
        first << 16 | name_and_type_of(draft, reference->name, reference->descriptor, adds), adds);
}

uint16_t draft_utf8(Draft *draft, Slice text)
{
    return utf8_of(draft, text, true);
}

uint16_t draft_named(Draft *draft, Tag tag, Slice text)
{
    return fixed_entry_of(draft, tag, utf8_of(draft, text, true), true);
}

uint16_t draft_find_named(Draft *draft, Tag tag, Slice text)
{
    return fixed_entry_of(draft, tag, utf8_of(draft, text, false), false);
}

uint16_t draft_reference(Draft *draft, const Reference *reference)
{
    return reference_of(draft, reference, true);
}

uint16_t draft_find_reference(Draft *draft, const Reference *reference)
{
    return reference_of(draft, reference, false);
}

uint16_t draft_number(Draft *draft, Tag tag, uint64_t bits)
{
    return fixed_entry_of(draft, tag, bits, true);
}

uint16_t draft_handle(Draft *draft, ReferenceKind kind, uint16_t member)
{
    return fixed_entry_of(draft, TAG_METHOD_HANDLE, (uint32_t)kind << 16 | member, true);
}

static const Node *bootstrap_table(const ClassFile *cls)
{
    return node_child(cls, node_attribute(cls, class_root(cls), F_BOOTSTRAP_METHODS),
                      F_BOOTSTRAP_TABLE);
}

static uint16_t add_bootstrap(Draft *draft, const Node *table, Slice bytes)
{
    if (table) {
        draft_append(draft, table, bytes);
        return (uint16_t)(draft_value(draft, table - 1) - 1);
    }
    put_slice(pool_of(draft)->bootstraps, bytes);
    return (uint16_t)draft->pool->bootstrap_count++;
}

uint16_t draft_bootstrap(Draft *draft, Slice bytes)
{
    const Node *const table = bootstrap_table(draft->cls);
    DraftPool *const pool = pool_of(draft);
    if (!pool->bootstrap_positions) {
        pool->bootstrap_positions = slice_table_new(g_free, NULL);
        NODE_FOR_EACH (row, draft->cls, table)
            g_hash_table_insert(pool->bootstrap_positions, slice_copy(node_bytes(draft->cls, row)),
                                GUINT_TO_POINTER(node_position(row) + 1));
    }
    guint known = GPOINTER_TO_UINT(g_hash_table_lookup(pool->bootstrap_positions, &bytes));
    if (!known) {
        known = add_bootstrap(draft, table, bytes) + 1U;
        g_hash_table_insert(pool->bootstrap_positions, slice_copy(bytes), GUINT_TO_POINTER(known));
    }
    return (uint16_t)(known - 1);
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
                  name_and_type_of(draft, slice_of_bytes(wish->text), old.descriptor, true));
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
        draft_add_table(draft, F_BOOTSTRAP_METHODS, draft->pool->bootstrap_count,
                        slice_of_string(draft->pool->bootstraps));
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
