#include "base/slice.h"

static guint hash_key(gconstpointer key)
{
    return slice_hash(*(const Slice *)key);
}

static gboolean keys_equal(gconstpointer a, gconstpointer b)
{
    return slice_equal(*(const Slice *)a, *(const Slice *)b);
}

GHashTable *slice_table_new(GDestroyNotify free_key, GDestroyNotify free_value)
{
    return g_hash_table_new_full(hash_key, keys_equal, free_key, free_value);
}

GHashTable *slice_lists_new(void)
{
    return slice_table_new(g_free, (GDestroyNotify)g_ptr_array_unref);
}

void slice_lists_add(GHashTable *lists, Slice name, const void *item)
{
    GPtrArray *list = g_hash_table_lookup(lists, &name);
    if (!list)
        g_hash_table_insert(lists, g_memdup2(&name, sizeof name), list = g_ptr_array_sized_new(1));
    g_ptr_array_add(list, (void *)item);
}

Slice *slice_copy(Slice slice)
{
    Slice *const copy = g_malloc(sizeof *copy + slice.length + 1);
    uint8_t *const text = (uint8_t *)(copy + 1);
    if (slice.length > 0)
        memcpy(text, slice.data, slice.length);
    text[slice.length] = '\0';
    *copy = (Slice){text, slice.length};
    return copy;
}

bool slice_contains(Slice text, Slice part)
{
    return part.length == 0 ||
           (text.length >= part.length && memmem(text.data, text.length, part.data, part.length));
}
