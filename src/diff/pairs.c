#include "diff/pairs.h"

#include "base/parallel.h"
#include "diff/fingerprint.h"
#include "diff/listing.h"
#include "input/archive_name.h"
#include "input/open_class.h"

enum { TEXT_CHUNK_BYTES = 1 << 16 };

typedef struct {
    DiffPairs *pairs;
    Inputs *const *inputs;
    Listing sides[SIDES];
    bool is_lone[SIDES];
    Matching matching;
    GHashTable *nameless[SIDES]; /* the last parts of the paths of classes that cannot be read */
    bool has_stray[SIDES];       /* it has something unread in a place that the other side lacks */
} Pairing;

static const Item *item_at(const Pairing *pairing, Side side, uint32_t index)
{
    return &g_array_index(pairing->sides[side].items, Item, index);
}

/* NULL if it has none. */
static const Item *partner_of(const Pairing *pairing, Side side, uint32_t index)
{
    const uint32_t partner = pairing->matching.partners[side][index];
    return partner == UNMATCHED ? NULL : item_at(pairing, side_other(side), partner);
}

/* Leaves out the version of each archive or folder on the way. */
static uint64_t hash_unversioned(const char *path)
{
    uint64_t state = 0;
    while (*path) {
        const size_t length = strcspn(path, "/");
        /* An archive that is looked into has a ! after its name. */
        const Slice part = slice_of_chars(path, length - (length > 0 && path[length - 1] == '!'));
        const ArchiveName name = archive_name_split(part);
        state = fingerprint_bytes(state, name.version.data ? name.artifact : part);
        path += length + (path[length] == '/');
    }
    return state;
}

/* From the strictest to the loosest. */
typedef enum { BY_PATH, BY_UNVERSIONED_PATH, BY_IMPLIED_NAME, BY_OWN_NAME, KEY_KINDS } KeyKind;

static bool is_nameless(const Pairing *pairing, Side side, const Item *like)
{
    const Slice last_part = slice_tail(like->implied, '/');
    return g_hash_table_contains(pairing->nameless[side], &last_part);
}

static uint64_t key_of_own_name(const Pairing *pairing, Side side, const Item *item)
{
    g_auto(OpenClass) open = {0};
    const Slice name = open_class(item->entry, &open) ? class_name(open.cls) : (Slice){NULL, 0};
    if (!name.data)
        g_hash_table_add(pairing->nameless[side], slice_copy(slice_tail(item->implied, '/')));
    return name.data ? fingerprint_bytes(item->release, name) : 0;
}

static uint64_t key_of(const Pairing *pairing, Side side, const Item *item, KeyKind kind)
{
    const bool has_lone = pairing->is_lone[OLD] || pairing->is_lone[NEW];
    if (pairing->is_lone[side])
        return kind >= BY_IMPLIED_NAME ? key_of_own_name(pairing, side, item) : 0;
    if (kind == BY_PATH)
        return fingerprint_bytes(fingerprint_bytes(item->kind, slice_of(item->archive)),
                                 slice_of(item->entry->name));
    if (kind == BY_UNVERSIONED_PATH && item->kind == ENTRY_ARCHIVE)
        return hash_unversioned(item->path);
    if (kind == BY_UNVERSIONED_PATH)
        return fingerprint_bytes(
            fingerprint_mix(hash_unversioned(item->archive) + item->kind, item->release),
            item->implied);
    /* Every module's descriptor has the same name. */
    if (item->kind != ENTRY_CLASS ||
        (!has_lone && *item->archive && slice_has_suffix(item->implied, "module-info")))
        return 0;
    return kind == BY_OWN_NAME ? key_of_own_name(pairing, side, item)
                               : fingerprint_bytes(item->release, item->implied);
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
    matching_init(matching, pairing->sides[OLD].items->len, pairing->sides[NEW].items->len);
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

static bool has_stray(const Pairing *pairing, Side side)
{
    const GArray *const unread = pairing->sides[side].unread;
    for (uint32_t i = 0; i < unread->len; i++) {
        const uint32_t index = g_array_index(unread, uint32_t, i);
        const Item *const item = item_at(pairing, side, index);
        if (!partner_of(pairing, side, index) &&
            !(item->is_folder && listing_has_folder(&pairing->sides[side_other(side)], item->path)))
            return true;
    }
    return false;
}

/* Whether an entry with no partner may have one that was not read. */
static bool may_have_partner(const Pairing *pairing, Side side, const Item *item)
{
    const Side other = side_other(side);
    if (item->kind == ENTRY_CLASS && !is_nameless(pairing, side, item) &&
        (pairing->has_stray[other] || is_nameless(pairing, other, item)))
        return true;
    for (uint32_t at = item->holder; at != NO_HOLDER; at = item_at(pairing, side, at)->holder) {
        const Item *const archive = partner_of(pairing, side, at);
        if (archive && !archive->nested)
            return true;
    }
    return listing_hides(&pairing->sides[other], item);
}

static Container *container_across(const Pairing *pairing, Side side, const Item *item)
{
    if (item->holder == NO_HOLDER)
        return pairing->sides[side_other(side)].container;
    const Item *const archive = partner_of(pairing, side, item->holder);
    return archive ? archive->nested : NULL;
}

static void fill_side(DiffPair *pair, Side side, const Item *item)
{
    pair->entries[side] = item->entry;
    pair->archives[side] = item->archive;
    pair->containers[side] = item->entry->container;
    pair->is_dormant[side] = item->is_dormant;
}

static void add_pair(const Pairing *pairing, Side side, uint32_t index, GArray *pairs)
{
    const Item *const item = item_at(pairing, side, index);
    const Item *const partner = partner_of(pairing, side, index);
    const Side other = side_other(side);
    if (item->is_folder ||
        (partner ? side == OLD : pairing->is_lone[other] || may_have_partner(pairing, side, item)))
        return;
    const char *const name =
        item->path
            ? item->path
            : g_string_chunk_insert_len(pairing->pairs->texts[OLD],
                                        (const char *)item->implied.data, item->implied.length);
    DiffPair pair = {item->kind, .name = name, .archive = item->archive, .release = item->release};
    fill_side(&pair, side, item);
    if (partner)
        fill_side(&pair, other, partner);
    else
        pair.containers[other] = container_across(pairing, side, item);
    if (partner && item->kind == ENTRY_ARCHIVE && !item->nested && !partner->nested)
        pair.kind = ENTRY_RESOURCE;
    if (partner && item->release == partner->release && item->is_dormant != partner->is_dormant) {
        const Side dormant = item->is_dormant ? side : other;
        pair.entries[dormant] = NULL;
    }
    g_array_append_val(pairs, pair);
}

/* The variants of a class are sorted by release, so the last one before that loads is what a JVM
 * falls back on. */
static void find_stand_ins(DiffPairs *pairs, Side side)
{
    const DiffPair *loaded = NULL;
    for (uint32_t i = 0; i < pairs->count; i++) {
        DiffPair *const pair = &pairs->items[i];
        if (pair->kind != ENTRY_CLASS)
            break;
        if (pair->entries[side]) {
            loaded = pair->is_dormant[side] ? loaded : pair;
        } else if (loaded && pair->release > 0 && strcmp(pair->name, loaded->name) == 0 &&
                   hash_unversioned(pair->archive) == hash_unversioned(loaded->archive)) {
            pair->entries[side] = loaded->entries[side];
            pair->archives[side] = loaded->archives[side];
            pair->stands_in[side] = true;
        }
    }
}

static void list_side(const Turn *turn, void *data)
{
    Pairing *const pairing = data;
    pairing->sides[turn->first] =
        listing_of(inputs_get(pairing->inputs[turn->first], 0), pairing->pairs->texts[turn->first]);
}

/* Side by side, as that opens every nested archive. */
static void list_sides(Pairing *pairing, unsigned threads)
{
    FOR_EACH_SIDE (side)
        pairing->pairs->texts[side] = g_string_chunk_new(TEXT_CHUNK_BYTES);
    Progress unwatched = {0};
    g_autoptr(Crew) crew = crew_new(MIN(threads, SIDES), &unwatched);
    crew_map(crew, &(OrderedMap){SIDES, .work = list_side, .user = pairing, .turn_items = 1});
    FOR_EACH_SIDE (side)
        g_ptr_array_extend_and_steal(pairing->pairs->errors,
                                     g_steal_pointer(&pairing->sides[side].errors));
}

DiffPairs *diff_pairs_new(Inputs *const inputs[SIDES], unsigned threads)
{
    DiffPairs *const pairs = g_new0(DiffPairs, 1);
    pairs->errors = g_ptr_array_new_with_free_func(g_free);
    Pairing pairing = {pairs, inputs};
    list_sides(&pairing, threads);
    FOR_EACH_SIDE (side) {
        const Input *const input = inputs_get(inputs[side], 0);

        /* Between two .java files, a class that only one has was added or removed. */
        const Input *const other = inputs_get(inputs[side_other(side)], 0);
        const bool is_whole = input->container->build && other->container->build && !other->entry;
        pairing.is_lone[side] = input->entry && !is_whole && pairing.sides[side].items->len == 1;
        pairing.nameless[side] = slice_table_new(g_free, NULL);
        pairs->has_unread[side] = pairing.sides[side].unread->len > 0;
    }
    match_items(&pairing);
    FOR_EACH_SIDE (side)
        pairing.has_stray[side] = has_stray(&pairing, side);
    GArray *const items = g_array_new(FALSE, FALSE, sizeof(DiffPair));
    FOR_EACH_SIDE (side) {
        for (uint32_t i = 0; i < pairing.sides[side].items->len; i++)
            add_pair(&pairing, side, i, items);
    }
    g_array_sort(items, by_name);
    pairs->count = items->len;
    pairs->items = (DiffPair *)(void *)g_array_free(items, FALSE);
    FOR_EACH_SIDE (side) {
        if (pairs->count > 0)
            find_stand_ins(pairs, side);
        pairs->classes[side] = listing_classes(&pairing.sides[side]);
        listing_clear(&pairing.sides[side]);
        g_hash_table_unref(pairing.nameless[side]);
    }
    matching_clear(&pairing.matching);
    return pairs;
}

void diff_pairs_free(DiffPairs *pairs)
{
    FOR_EACH_SIDE (side) {
        g_ptr_array_unref(pairs->classes[side]);
        g_string_chunk_free(pairs->texts[side]);
    }
    g_ptr_array_unref(pairs->errors);

    g_free(pairs->items);
    g_free(pairs);
}

char *diff_pair_path(const DiffPair *pair, Side side)
{
    const Entry *const entry = pair->entries[side];
    return entry ? g_strconcat(pair->archives[side], entry->name, NULL) : NULL;
}

bool diff_pair_has_moved(const DiffPair *pair)
{
    return strcmp(pair->archives[OLD], pair->archives[NEW]) != 0 ||
           strcmp(pair->entries[OLD]->name, pair->entries[NEW]->name) != 0;
}
