/* A pointer for each Entry, where nearly all entries of a container get one. That takes a fifth of
 * the memory of a hash table, and neighbours share a line of the cache. */
#pragma once

#include "input/container.h"

/* Container -> an array by the entries' positions. */
typedef GHashTable EntryMap;

static inline EntryMap *entry_map_new(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

/* NULL until it is set. */
static inline void *entry_map_get(EntryMap *map, const Entry *entry)
{
    void *const *const values = g_hash_table_lookup(map, entry->container);
    return values ? values[entry - entry->container->entries] : NULL;
}

/* Visits each value that is set. */
static inline void entry_map_foreach(EntryMap *map, void (*visit)(const void *value))
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, map);
    for (void *key = NULL, *array = NULL; g_hash_table_iter_next(&each, &key, &array);) {
        const void *const *const values = array;
        for (size_t i = 0; i < ((const Container *)key)->count; i++) {
            if (values[i])
                visit(values[i]);
        }
    }
}

static inline void entry_map_set(EntryMap *map, const Entry *entry, const void *value)
{
    const void **values = g_hash_table_lookup(map, entry->container);
    if (!values) {
        values = g_new0(const void *, entry->container->count);
        g_hash_table_insert(map, entry->container, (void *)values);
    }
    values[entry - entry->container->entries] = value;
}
