#include "program/contents/duplicates.h"

#include "base/arena.h"

typedef struct {
    Slice name;
    uint32_t files;
    bool is_outside_jdk;
} Seen;

typedef struct {
    Loader *loader;
    GHashTable *seen;
    Arena arena;
    GPtrArray *repeated; /* Seen */
} Tally;

static void count_file(Slice name, const Entry *entry, void *data)
{
    Tally *const tally = data;
    Seen *seen = g_hash_table_lookup(tally->seen, &name);
    if (!seen) {
        seen = ARENA_NEW0(&tally->arena, Seen, 1);
        seen->name = name;
        g_hash_table_add(tally->seen, seen);
    }
    seen->is_outside_jdk |= !loader_is_in_jdk(tally->loader, entry);
    if (++seen->files == 2)
        g_ptr_array_add(tally->repeated, seen);
}

static int compare_names(const void *a, const void *b)
{
    return slice_compare(**(Slice *const *)a, **(Slice *const *)b);
}

GPtrArray *duplicates_names(Loader *loader)
{
    g_autoptr(GHashTable) table = slice_table_new(NULL, NULL);
    g_autoptr(GPtrArray) repeated = g_ptr_array_new();
    Tally tally = {loader, table, .repeated = repeated};
    loader_each_name(loader, count_file, &tally);
    GPtrArray *const names = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t i = 0; i < repeated->len; i++) {
        const Seen *const seen = repeated->pdata[i];
        if (seen->is_outside_jdk && !slice_is(slice_tail(seen->name, '/'), "module-info") &&
            inputs_selects(loader_inputs(loader), seen->name))
            g_ptr_array_add(names, g_memdup2(&seen->name, sizeof seen->name));
    }
    arena_clear(&tally.arena);
    g_ptr_array_sort(names, compare_names);
    return names;
}

static void overlap_free(void *data)
{
    g_array_unref(((Overlap *)data)->classes);
    g_free(data);
}

static guint overlap_hash(const void *data)
{
    const Overlap *const overlap = data;
    return 31 * g_direct_hash(overlap->first) + g_direct_hash(overlap->later);
}

static gboolean overlap_equal(const void *a, const void *b)
{
    const Overlap *const one = a;
    const Overlap *const other = b;
    return one->first == other->first && one->later == other->later;
}

static int compare_overlaps(const void *a, const void *b)
{
    const Overlap *const one = *(Overlap *const *)a;
    const Overlap *const other = *(Overlap *const *)b;
    return one->differing != other->differing ? (int)other->differing - (int)one->differing
                                              : (int)other->classes->len - (int)one->classes->len;
}

GPtrArray *duplicates_find(Loader *loader, const Progress *progress)
{
    g_autoptr(GPtrArray) names = duplicates_names(loader);
    g_autoptr(GPtrArray) overlaps = g_ptr_array_new_with_free_func(overlap_free);
    g_autoptr(GHashTable) pairs = g_hash_table_new(overlap_hash, overlap_equal);
    for (uint32_t i = 0; i < names->len; i++) {
        if (progress->cancel)
            return NULL;
        const Slice name = *(Slice *)names->pdata[i];
        g_autoptr(GArray) copies = loader_copies(loader, name);
        const ClassCopy *const first = (const ClassCopy *)copies->data;
        for (uint32_t k = 1; k < copies->len; k++) {
            const ClassCopy *const later = &first[k];
            const Overlap key = {first->entry->container, later->entry->container, first->in_jdk,
                                 later->may_load};
            Overlap *overlap = g_hash_table_lookup(pairs, &key);
            if (!overlap) {
                overlap = g_memdup2(&key, sizeof key);
                overlap->classes = g_array_new(FALSE, FALSE, sizeof(Duplicate));
                g_hash_table_add(pairs, overlap);
                g_ptr_array_add(overlaps, overlap);
            }
            const Duplicate duplicate = {name, first->entry, later->entry, later->differs};
            g_array_append_val(overlap->classes, duplicate);
            overlap->differing += later->differs;
        }
    }
    g_ptr_array_sort(overlaps, compare_overlaps);
    return g_steal_pointer(&overlaps);
}
