#include "diff/pairs.h"

#include "diff/fingerprint.h"
#include "input/open_class.h"

typedef struct {
    const Entry *entry;
    EntryKind kind;
    const char *archive, *path, *name;
    unsigned release;
} Item;

typedef struct {
    DiffPairs *pairs;
    GArray *items[SIDES];
    bool is_lone[SIDES];
    Matching matching;
} Pairing;

static Item *item_at(const Pairing *pairing, Side side, uint32_t index)
{
    return &g_array_index(pairing->items[side], Item, index);
}

static const char *keep_joined(const Pairing *pairing, const char *first, const char *second)
{
    g_autofree char *joined = g_strconcat(first, second, NULL);
    return g_string_chunk_insert(pairing->pairs->texts, joined);
}

static void add_container(Pairing *pairing, Side side, Container *container, const char *archive);

static void add_entry(Pairing *pairing, Side side, const Entry *entry, const char *archive)
{
    EntryPath path;
    entry_path(entry, &path);
    Item item = {entry,
                 entry_guess_kind(entry),
                 archive,
                 *archive ? keep_joined(pairing, archive, entry->name) : entry->name,
                 g_string_chunk_insert_len(pairing->pairs->texts, (const char *)path.name.data,
                                           path.name.length),
                 path.release};
    if (item.kind != ENTRY_CLASS)
        item.kind = entry_kind(entry);
    if (item.kind == ENTRY_ARCHIVE) {
        g_autoptr(GError) error = NULL;
        Container *const nested = container_open_nested(entry, &error);
        if (nested) {
            add_container(pairing, side, nested, keep_joined(pairing, item.path, "!/"));
        } else {
            g_ptr_array_add(pairing->pairs->errors, g_strdup(error->message));
            item.kind = ENTRY_RESOURCE;
        }
    }
    g_array_append_val(pairing->items[side], item);
}

static void add_container(Pairing *pairing, Side side, Container *container, const char *archive)
{
    const Entry *const entries = container->entries;
    for (size_t i = 0; i < container->count; i++) {
        if (entry_duplicate(&entries[i]) != ENTRY_DUPLICATE_SHADOWED)
            add_entry(pairing, side, &entries[i], archive);
    }
}

/* Leaves out each "-1.2.3-jre" that comes before the ending of an archive's name. */
static uint64_t hash_unversioned(const char *path)
{
    uint64_t state = 0;
    while (*path) {
        const size_t length = strcspn(path, "/");
        size_t kept = 0;
        while (kept < length && !(path[kept] == '-' && g_ascii_isdigit(path[kept + 1])))
            kept++;
        state = fingerprint_bytes(state, slice_of_chars(path, kept));
        path += length + (path[length] == '/');
    }
    return state;
}

/* From the strictest to the loosest. */
typedef enum { BY_PATH, BY_UNVERSIONED_PATH, BY_IMPLIED_NAME, BY_OWN_NAME, KEY_KINDS } KeyKind;

static uint64_t key_of_own_name(const Item *item)
{
    g_auto(OpenClass) open = {0};
    if (!open_class(item->entry, &open))
        return 0;
    const Slice name = class_name(open.cls);
    return name.data ? fingerprint_bytes(item->release, name) : 0;
}

static uint64_t key_of(const Pairing *pairing, Side side, const Item *item, KeyKind kind)
{
    const bool has_lone = pairing->is_lone[OLD] || pairing->is_lone[NEW];
    if (pairing->is_lone[side])
        return kind >= BY_IMPLIED_NAME ? key_of_own_name(item) : 0;
    if (kind == BY_PATH)
        return fingerprint_bytes(item->kind, slice_of(item->path));
    if (kind == BY_UNVERSIONED_PATH && item->kind == ENTRY_ARCHIVE)
        return hash_unversioned(item->path);
    if (kind == BY_UNVERSIONED_PATH)
        return fingerprint_bytes(
            fingerprint_mix(hash_unversioned(item->archive) + item->kind, item->release),
            slice_of(item->name));
    /* Every module's descriptor has the same name. */
    if (item->kind != ENTRY_CLASS ||
        (!has_lone && *item->archive && g_str_has_suffix(item->name, "module-info")))
        return 0;
    return kind == BY_OWN_NAME ? key_of_own_name(item)
                               : fingerprint_bytes(item->release, slice_of(item->name));
}

static bool has_unmatched(const Matching *matching, Side side)
{
    for (uint32_t i = 0; i < matching->counts[side]; i++) {
        if (matching->partners[side][i] == UNMATCHED)
            return true;
    }
    return false;
}

static void match_items(Pairing *pairing)
{
    Matching *const matching = &pairing->matching;
    matching_init(matching, pairing->items[OLD]->len, pairing->items[NEW]->len);
    if (pairing->is_lone[OLD] && pairing->is_lone[NEW])
        matching_pair(matching, 0, 0);
    for (KeyKind kind = BY_PATH;
         kind < KEY_KINDS && has_unmatched(matching, OLD) && has_unmatched(matching, NEW); kind++) {
        FOR_EACH_SIDE (side) {
            for (uint32_t i = 0; i < matching->counts[side]; i++) {
                if (matching->partners[side][i] == UNMATCHED)
                    matching->keys[side][i] =
                        key_of(pairing, side, item_at(pairing, side, i), kind);
            }
        }
        matching_by_key(matching);
    }
}

static gint by_name(gconstpointer first, gconstpointer second)
{
    const DiffPair *const a = first, *const b = second;
    if ((a->kind == ENTRY_CLASS) != (b->kind == ENTRY_CLASS))
        return a->kind == ENTRY_CLASS ? -1 : 1;
    gint order = strcmp(a->name, b->name);
    if (order == 0)
        order = strcmp(a->archive, b->archive);
    return order != 0 ? order : (gint)a->release - (gint)b->release;
}

static void add_pair(const Pairing *pairing, Side side, uint32_t index, GArray *pairs)
{
    const uint32_t partner = pairing->matching.partners[side][index];
    const Side other = side_other(side);
    if (partner == UNMATCHED ? pairing->is_lone[other] : side == OLD)
        return;
    const Item *const item = item_at(pairing, side, index);
    DiffPair pair = {item->kind, .name = item->kind == ENTRY_CLASS ? item->name : item->path,
                     .archive = item->archive, .release = item->release};
    pair.entries[side] = item->entry;
    pair.paths[side] = item->path;
    if (partner != UNMATCHED) {
        pair.entries[other] = item_at(pairing, other, partner)->entry;
        pair.paths[other] = item_at(pairing, other, partner)->path;
    }
    g_array_append_val(pairs, pair);
}

/* The variants of a class are sorted by release, so the one before is what a JVM falls back on. */
static void find_stand_ins(DiffPairs *pairs)
{
    for (uint32_t i = 1; i < pairs->count; i++) {
        DiffPair *const pair = &pairs->items[i];
        const DiffPair *const before = pair - 1;
        if (pair->kind != ENTRY_CLASS || pair->release == 0 ||
            strcmp(pair->name, before->name) != 0 ||
            hash_unversioned(pair->archive) != hash_unversioned(before->archive))
            continue;
        FOR_EACH_SIDE (side) {
            if (pair->entries[side] || !before->entries[side])
                continue;
            pair->entries[side] = before->entries[side];
            pair->paths[side] = before->paths[side];
            pair->stands_in[side] = true;
        }
    }
}

DiffPairs *diff_pairs_new(Inputs *const inputs[SIDES])
{
    DiffPairs *const pairs = g_new0(DiffPairs, 1);
    pairs->errors = g_ptr_array_new_with_free_func(g_free);
    pairs->texts = g_string_chunk_new(1 << 16);
    Pairing pairing = {pairs};
    FOR_EACH_SIDE (side) {
        const Input *const input = inputs_get(inputs[side], 0);
        pairing.items[side] = g_array_new(FALSE, FALSE, sizeof(Item));
        if (input->entry)
            add_entry(&pairing, side, input->entry, "");
        else
            add_container(&pairing, side, input->container, "");
        pairing.is_lone[side] = input->entry && pairing.items[side]->len == 1;
    }
    match_items(&pairing);
    GArray *const items = g_array_new(FALSE, FALSE, sizeof(DiffPair));
    FOR_EACH_SIDE (side) {
        for (uint32_t i = 0; i < pairing.items[side]->len; i++)
            add_pair(&pairing, side, i, items);
    }
    g_array_sort(items, by_name);
    pairs->count = items->len;
    pairs->items = (DiffPair *)(void *)g_array_free(items, FALSE);
    find_stand_ins(pairs);
    FOR_EACH_SIDE (side)
        g_array_unref(pairing.items[side]);
    matching_clear(&pairing.matching);
    return pairs;
}

void diff_pairs_free(DiffPairs *pairs)
{
    g_ptr_array_unref(pairs->errors);
    g_string_chunk_free(pairs->texts);
    g_free(pairs->items);
    g_free(pairs);
}
