#include "diff/diff.h"

static void take_name(const PairDiff *compared, void *result, void *user G_GNUC_UNUSED)
{
    if (compared->files[OLD] && pair_diff_count(compared) > 0)
        *(Slice **)result = slice_copy(class_name(compared->files[OLD]));
}

static bool add_name(void *result, void *names)
{
    if (*(Slice **)result)
        g_hash_table_add(names, g_steal_pointer((Slice **)result));
    return true;
}

static void name_clear(void *result)
{
    g_free(*(Slice **)result);
}

GHashTable *diff_changed_classes(Diff *diff, unsigned threads, Progress *progress)
{
    GHashTable *const names = slice_table_new(g_free, NULL);
    diff_run(diff, &(DiffRun){take_name, add_name, sizeof(Slice *), name_clear, names, threads,
                              progress});
    return names;
}
