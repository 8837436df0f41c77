#include "diff/api/atlas.h"

#include "base/parallel.h"
#include "input/entry_map.h"

typedef struct {
    const Outline *sides[SIDES];
} Outlines;

struct Atlas {
    const DiffPairs *pairs;
    unsigned threads;
    OutlineStore *store;
    pthread_mutex_t lock; /* held while the rest is made, which never changes after that */
    atomic_bool is_read;
    EntryMap *by_entry; /* Outline */
    size_t filed;       /* pairs */
};

Atlas *atlas_new(const DiffPairs *pairs, unsigned threads)
{
    Atlas *const atlas = g_new(Atlas, 1);
    *atlas = (Atlas){pairs, threads, outline_store_new(), .by_entry = entry_map_new()};
    pthread_mutex_init(&atlas->lock, NULL);
    return atlas;
}

void atlas_free(Atlas *atlas)
{
    pthread_mutex_destroy(&atlas->lock);
    g_hash_table_unref(atlas->by_entry);
    outline_store_free(atlas->store);
    g_free(atlas);
}

OutlineStore *atlas_store(const Atlas *atlas)
{
    return atlas->store;
}

enum { TURN_PAIRS = 64 };

static void read_pairs(const Turn *turn, void *data)
{
    const Atlas *const atlas = data;
    for (size_t i = 0; i < turn->count; i++) {
        const DiffPair *const pair = &atlas->pairs->items[turn->first + i];
        const Outline **const outlines = ((Outlines *)turn->results)[i].sides;
        if (pair->kind != ENTRY_CLASS)
            continue;
        if (pair->entries[OLD])
            outlines[OLD] = outline_read(atlas->store, pair->entries[OLD]);
        if (pair->entries[NEW])
            outlines[NEW] =
                outlines[OLD] && entries_are_stored_alike(pair->entries[OLD], pair->entries[NEW])
                    ? outlines[OLD]
                    : outline_read(atlas->store, pair->entries[NEW]);
    }
}

static bool file_pair(void *result, const GString *text G_GNUC_UNUSED, void *data)
{
    Atlas *const atlas = data;
    const DiffPair *const pair = &atlas->pairs->items[atlas->filed++];
    FOR_EACH_SIDE (side) {
        if (pair->kind == ENTRY_CLASS && pair->entries[side])
            entry_map_set(atlas->by_entry, pair->entries[side],
                          ((const Outlines *)result)->sides[side]);
    }
    return true;
}

static void read_all(Atlas *atlas)
{
    LOCK_SCOPE(&atlas->lock);
    if (atlas->is_read)
        return;
    Progress unwatched = {0};
    g_autoptr(Crew) crew = crew_new(atlas->threads, &unwatched);
    crew_map(crew, &(OrderedMap){atlas->pairs->count, sizeof(Outlines), NULL, read_pairs, file_pair,
                                 .user = atlas, TURN_PAIRS});
    atlas->is_read = true;
}

const Outline *atlas_outline(Atlas *atlas, const Entry *entry)
{
    if (!atlas->is_read)
        read_all(atlas);
    const Outline *const outline = entry_map_get(atlas->by_entry, entry);
    return outline ? outline : outline_read(atlas->store, entry);
}

Slice atlas_unchanged_name(const Atlas *atlas, const DiffPair *pair)
{
    const Outline *const old = atlas->is_read && pair->entries[OLD] && pair->entries[NEW]
                                   ? entry_map_get(atlas->by_entry, pair->entries[OLD])
                                   : NULL;
    return old && old->is_sound && old == entry_map_get(atlas->by_entry, pair->entries[NEW])
               ? old->self->name
               : (Slice){NULL, 0};
}
