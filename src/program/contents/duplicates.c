#include "program/contents/duplicates.h"

#include "base/arena.h"

enum { NAMES_A_TURN = 16 };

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

/* Gives a Seen for each, which starts with its name. */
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
            g_ptr_array_add(names, g_memdup2(seen, sizeof *seen));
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

typedef struct {
    Loader *loader;
    Progress *progress;
    GPtrArray *names, *overlaps;
    GHashTable *pairs; /* the same Overlaps, by their containers */
} Comparing;

typedef struct {
    const Seen *seen;
    GArray *copies;
} Compared;

static void compare_copies(const Turn *turn, void *user)
{
    const Comparing *const comparing = user;
    for (size_t i = 0; i < turn->count && !comparing->progress->cancel; i++) {
        const Seen *const seen = comparing->names->pdata[turn->first + i];
        ((Compared *)turn->results)[i] =
            (Compared){seen, loader_copies(comparing->loader, seen->name)};
    }
}

static bool add_duplicates(void *result, const GString *text G_GNUC_UNUSED, void *user)
{
    const Comparing *const comparing = user;
    const Compared *const compared = result;
    const ClassCopy *const first = (const ClassCopy *)compared->copies->data;
    for (uint32_t i = 1; i < compared->copies->len; i++) {
        const ClassCopy *const later = &first[i];
        const Overlap key = {first->entry->container, later->entry->container, first->in_jdk,
                             later->may_load};
        Overlap *overlap = g_hash_table_lookup(comparing->pairs, &key);
        if (!overlap) {
            overlap = g_memdup2(&key, sizeof key);
            overlap->classes = g_array_new(FALSE, FALSE, sizeof(Duplicate));
            g_hash_table_add(comparing->pairs, overlap);
            g_ptr_array_add(comparing->overlaps, overlap);
        }
        const Duplicate duplicate = {compared->seen->name, first->entry, later->entry,
                                     later->differs};
        g_array_append_val(overlap->classes, duplicate);
        overlap->differing += later->differs;
    }
    /* The crew counts one. */
    comparing->progress->done += compared->seen->files - 1;
    return true;
}

static void compared_clear(void *result, void *user G_GNUC_UNUSED)
{
    g_clear_pointer(&((Compared *)result)->copies, g_array_unref);
}

GPtrArray *duplicates_find(Loader *loader, unsigned threads, Progress *progress)
{
    g_autoptr(GPtrArray) names = duplicates_names(loader);
    for (uint32_t i = 0; i < names->len; i++)
        progress->total += ((const Seen *)names->pdata[i])->files;
    g_autoptr(GPtrArray) overlaps = g_ptr_array_new_with_free_func(overlap_free);
    g_autoptr(GHashTable) pairs = g_hash_table_new(overlap_hash, overlap_equal);
    g_autoptr(Crew) crew = crew_new(threads, progress);
    Comparing comparing = {loader, progress, names, overlaps, pairs};
    if (!crew_map(crew, &(OrderedMap){names->len, sizeof(Compared), NULL, compare_copies,
                                      add_duplicates, compared_clear, &comparing, NAMES_A_TURN}))
        return NULL;
    g_ptr_array_sort(overlaps, compare_overlaps);
    return g_steal_pointer(&overlaps);
}
