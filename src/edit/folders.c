#include "edit/folders.h"

Folders folders_new(void)
{
    return (Folders){slice_table_new(g_free, NULL), slice_table_new(g_free, NULL),
                     slice_table_new(g_free, NULL), slice_table_new(g_free, NULL)};
}

void folders_clear(Folders *folders)
{
    g_hash_table_unref(folders->listed);
    g_hash_table_unref(folders->left);
    g_hash_table_unref(folders->entered);
    g_hash_table_unref(folders->used);
}

static void add_folders_of(GHashTable *set, Slice name)
{
    for (; name.length > 0; name.length--) {
        if (name.data[name.length - 1] != '/')
            continue;
        if (g_hash_table_contains(set, &name))
            return;
        g_hash_table_add(set, g_memdup2(&name, sizeof name));
    }
}

void folders_note(Folders *folders, Slice old, Slice new)
{
    if (slice_has_suffix(old, "/")) {
        g_hash_table_add(folders->listed, g_memdup2(&old, sizeof old));
        return;
    }
    add_folders_of(folders->used, new);
    if (!slice_equal(old, new)) {
        add_folders_of(folders->left, old);
        add_folders_of(folders->entered, new);
    }
}

bool folders_is_emptied(const Folders *folders, Slice name)
{
    return g_hash_table_contains(folders->left, &name) &&
           !g_hash_table_contains(folders->used, &name);
}

GPtrArray *folders_missing(const Folders *folders)
{
    GPtrArray *const missing = g_ptr_array_new();
    GHashTableIter entered;
    g_hash_table_iter_init(&entered, folders->entered);
    for (void *name = NULL; g_hash_table_iter_next(&entered, &name, NULL);) {
        if (g_hash_table_size(folders->listed) > 0 && !g_hash_table_contains(folders->listed, name))
            g_ptr_array_add(missing, name);
    }
    return missing;
}
