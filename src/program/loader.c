#include "program/loader.h"

#include "base/lock.h"
#include "base/recent.h"
#include "classfile/names.h"
#include "input/entry.h"
#include "input/entry_map.h"
#include "input/open_class.h"
#include "program/search_path.h"

#include <stdatomic.h>

enum { SHARD_COUNT = 32, KEPT_BYTES = 64 << 20, CACHE_LINE = 64 };

/* The tables are split so that threads seldom wait. No lock is held while a class is read: two
 * threads may then summarize one entry, and the second result is dropped. */
typedef struct {
    pthread_mutex_t lock;
    GHashTable *by_name; /* Slice -> Summary */
    GHashTable *missing; /* the Slices that do not load */
    GHashTable *kept;    /* Entry -> GBytes */
} Shard;

struct Loader {
    Inputs *inputs;
    LoadOrder order;
    LoadFilter filter;
    SearchPath *_Atomic path; /* made on first use */
    pthread_mutex_t path_lock;
    atomic_llong room; /* for kept bytes */

    Shard shards[SHARD_COUNT];
    pthread_mutex_t entry_lock;
    EntryMap *by_entry; /* Summary */
    /* These two are made with the first path, whose size they go by. */
    SummaryStore *store;
    Recent recent; /* Summaries by name, so that most look-ups need no lock */
};

/* Stands for a supertype that has been sought in vain, and for an entry that cannot be read. */
static const Summary MISSING;

Loader *loader_new(Inputs *inputs, LoadOrder order)
{
    Loader *const loader = g_new0(Loader, 1);
    loader->inputs = inputs;
    loader->order = order;
    loader->by_entry = entry_map_new();
    pthread_mutex_init(&loader->entry_lock, NULL);
    pthread_mutex_init(&loader->path_lock, NULL);
    for (Shard *shard = loader->shards; shard < loader->shards + SHARD_COUNT; shard++) {
        pthread_mutex_init(&shard->lock, NULL);
        shard->by_name = slice_table_new(NULL, NULL);
        shard->missing = slice_table_new(g_free, NULL);
        shard->kept = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref);
    }
    return loader;
}

void loader_free(Loader *loader)
{
    for (Shard *shard = loader->shards; shard < loader->shards + SHARD_COUNT; shard++) {
        pthread_mutex_destroy(&shard->lock);
        g_hash_table_unref(shard->by_name);
        g_hash_table_unref(shard->missing);
        g_hash_table_unref(shard->kept);
    }
    g_hash_table_unref(loader->by_entry);
    pthread_mutex_destroy(&loader->entry_lock);
    if (loader->path) {
        search_path_free(loader->path);
        summary_store_free(loader->store);
        recent_clear(&loader->recent);
    }
    pthread_mutex_destroy(&loader->path_lock);
    g_free(loader);
}

void loader_set_filter(Loader *loader, LoadFilter filter)
{
    loader->filter = filter;
}

Inputs *loader_inputs(const Loader *loader)
{
    return loader->inputs;
}

void loader_open(Loader *loader)
{
    LOCK_SCOPE(&loader->path_lock);
    if (loader->path)
        return;
    SearchPath *const path = search_path_new(loader->inputs, loader->order, loader->filter);
    loader->store = summary_store_new(path->entry_count);
    loader->recent = recent_new(2 * path->entry_count);
    loader->path = path;
}

bool loader_is_open(Loader *loader)
{
    return loader->path != NULL;
}

static SearchPath *path_of(Loader *loader)
{
    if (!loader->path)
        loader_open(loader);
    return loader->path;
}

bool loader_is_platform(Loader *loader)
{
    return path_of(loader)->is_platform;
}

const char *loader_jdk_problem(Loader *loader)
{
    return path_of(loader)->jdk_problem;
}

bool loader_is_input(Loader *loader, const Entry *entry)
{
    GHashTable *const inputs = path_of(loader)->inputs;
    return g_hash_table_contains(inputs, entry->container) || g_hash_table_contains(inputs, entry);
}

bool loader_is_in_jdk(Loader *loader, const Entry *entry)
{
    const SearchPath *const path = path_of(loader);
    return entry->container == path->jdk || (path->api && release_api_holds(path->api, entry)) ||
           g_hash_table_contains(path->runtime, entry->container);
}

Obstacle loader_obstacle(Loader *loader, const Entry *entry)
{
    return search_path_obstacle(path_of(loader), entry);
}

static uint32_t wildcard_of(Loader *loader, const Entry *entry)
{
    const ClassPathItem *const item = g_hash_table_lookup(path_of(loader)->items, entry->container);
    return item && !obstacle_hides(class_path_obstacle(item, entry)) ? item->wildcard : 0;
}

bool loader_are_unordered(Loader *loader, const Entry *a, const Entry *b)
{
    const uint32_t wildcard = wildcard_of(loader, a);
    return wildcard != 0 && a->container != b->container && wildcard == wildcard_of(loader, b);
}

static bool shard_get(Shard *shard, GHashTable *table, const void *key, const Summary **summary)
{
    void *value = NULL;
    LOCK_SCOPE(&shard->lock);
    const bool known = g_hash_table_lookup_extended(table, key, NULL, &value);
    *summary = value;
    return known;
}

static Shard *shard_of(Loader *loader, const Entry *entry)
{
    return &loader->shards[entry->index % SHARD_COUNT];
}

void loader_keep_bytes(Loader *loader, bool keeps)
{
    loader->room = keeps ? KEPT_BYTES : 0;
    for (Shard *shard = loader->shards; !keeps && shard < loader->shards + SHARD_COUNT; shard++) {
        LOCK_SCOPE(&shard->lock);
        g_hash_table_remove_all(shard->kept);
    }
}

GBytes *loader_take_bytes(Loader *loader, const Entry *entry)
{
    Shard *const shard = shard_of(loader, entry);
    void *bytes = NULL;
    LOCK_SCOPE(&shard->lock);
    if (g_hash_table_steal_extended(shard->kept, entry, NULL, &bytes))
        loader->room += (long long)g_bytes_get_size(bytes);
    /* They have long left the cache, and parsing would wait for one line after another. */
    const Slice cold = bytes ? slice_of_bytes(bytes) : (Slice){NULL, 0};
    for (uint32_t at = 0; at < cold.length; at += CACHE_LINE)
        __builtin_prefetch(cold.data + at);
    return bytes;
}

static Summary *read_summary(Loader *loader, const Entry *entry)
{
    g_auto(OpenClass) open = {0};
    if (!open_class(entry, &open))
        return NULL;
    Summary *const summary = summary_new(loader->store, open.cls, entry);
    if (loader->room > open.cls->size && !open.has_problem && loader_is_input(loader, entry)) {
        Shard *const shard = shard_of(loader, entry);
        LOCK_SCOPE(&shard->lock);
        if (g_hash_table_insert(shard->kept, (void *)entry, g_steal_pointer(&open.bytes)))
            loader->room -= open.cls->size;
    }
    return summary;
}

static bool is_exported(Loader *loader, const Summary *summary)
{
    if (!summary->in_jdk || !summary->module.data ||
        slice_is(entry_class_name(summary->entry), "module-info"))
        return true;
    const Summary *const module = loader_module(loader, summary);
    return !module || name_list_contains(module->ties->exports, name_package(summary->name));
}

/* What the entry has now: `made`, unless that is NULL or it had something before. */
static const Summary *file_summary(Loader *loader, const Entry *entry, const Summary *made)
{
    LOCK_SCOPE(&loader->entry_lock);
    const Summary *const known = entry_map_get(loader->by_entry, entry);
    if (made && !known)
        entry_map_set(loader->by_entry, entry, made);
    return known ? known : made;
}

static const Summary *unless_missing(const Summary *summary)
{
    return summary == &MISSING ? NULL : summary;
}

const Summary *loader_summarize(Loader *loader, const Entry *entry, const ClassFile *cls)
{
    const Summary *const known = file_summary(loader, entry, NULL);
    if (known)
        return unless_missing(known);
    const bool in_jdk = loader_is_in_jdk(loader, entry); /* first, as this opens the loader */
    Summary *const made =
        cls ? summary_new(loader->store, cls, entry) : read_summary(loader, entry);
    if (made) {
        made->in_jdk = in_jdk;
        made->is_exported = is_exported(loader, made);
    }
    return unless_missing(file_summary(loader, entry, made ? made : &MISSING));
}

const Summary *loader_summary_so_far(Loader *loader, const Entry *entry)
{
    return unless_missing(file_summary(loader, entry, NULL));
}

static void unlink_supertypes(const void *value)
{
    const Summary *const summary = value;
    for (uint32_t i = 0; i < summary_supertype_count(summary); i++)
        summary->links[i] = NULL;
}

bool loader_refresh(Loader *loader, const Entry *entry)
{
    if (!loader->path)
        return false;
    const Summary *const before = loader_summary_so_far(loader, entry);
    const Summary *const after = read_summary(loader, entry);
    if (before && after && summary_equal(before, after))
        return false;
    entry_map_set(loader->by_entry, entry, NULL);
    entry_map_foreach(loader->by_entry, unlink_supertypes);
    for (Shard *shard = loader->shards; shard < loader->shards + SHARD_COUNT; shard++) {
        g_hash_table_remove_all(shard->by_name);
        g_hash_table_remove_all(shard->missing);
    }
    recent_forget(&loader->recent);
    /* A lone class is found by the name inside it. */
    search_path_free(loader->path);
    loader->path = search_path_new(loader->inputs, loader->order, loader->filter);
    return true;
}

static const Summary *find_in_shard(Loader *loader, Shard *shard, Slice name)
{
    const Summary *summary = NULL;
    if (shard_get(shard, shard->by_name, &name, &summary))
        return summary;
    if (shard_get(shard, shard->missing, &name, &summary))
        return NULL;
    g_autofree Slice *key = slice_copy(name);
    uint32_t cursor = 0;
    const Entry *const entry = search_path_next(path_of(loader), (const char *)key->data, &cursor);
    summary = entry ? loader_summarize(loader, entry, NULL) : NULL;
    if (summary && !slice_equal(summary->name, name))
        summary = NULL;
    LOCK_SCOPE(&shard->lock);
    if (summary)
        g_hash_table_insert(shard->by_name, (void *)&summary->name, (void *)summary);
    else
        g_hash_table_add(shard->missing, g_steal_pointer(&key));
    return summary;
}

const Summary *loader_find(Loader *loader, Slice name)
{
    if (name.length == 0)
        return NULL;
    const uint32_t hash = slice_hash(name);
    const Summary *summary = loader->path ? recent_get(&loader->recent, hash) : NULL;
    if (summary && slice_equal(summary->name, name))
        return summary;
    summary = find_in_shard(loader, &loader->shards[(hash >> 16) % SHARD_COUNT], name);
    if (summary)
        recent_put(&loader->recent, hash, summary);
    return summary;
}

const Entry *loader_locate(Loader *loader, const char *name)
{
    uint32_t cursor = 0;
    return search_path_next(path_of(loader), name, &cursor);
}

bool loader_locates_in_jdk(Loader *loader, const char *name)
{
    const Entry *const entry =
        search_path_jdk_has(path_of(loader), name) ? loader_locate(loader, name) : NULL;
    return entry && loader_is_in_jdk(loader, entry);
}

const Entry *loader_find_file(Loader *loader, const char *name)
{
    uint32_t cursor = 0;
    const Entry *const first = search_path_next(path_of(loader), name, &cursor);
    const Entry *entry = first;
    while (entry && !loader_is_input(loader, entry))
        entry = search_path_next(path_of(loader), name, &cursor);
    return entry ? entry : first;
}

const Entry *loader_find_beside(Loader *loader, const Entry *sibling, Slice name)
{
    g_autofree char *text = slice_dup(name);
    EntryPath path;
    if (!text || !sibling || !entry_path(sibling, &path))
        return text ? loader_find_file(loader, text) : NULL;
    g_autofree char *file = g_strdup_printf(
        "%.*s%.*s.class", (int)(slice_tail(path.name, '/').data - (const uint8_t *)sibling->name),
        sibling->name, SLICE_ARGS(slice_tail(name, '/')));
    const Entry *const entry = container_find(sibling->container, file);
    return entry ? entry : loader_find_file(loader, text);
}

const Summary *loader_supertype(Loader *loader, const Summary *summary, uint32_t index)
{
    const Summary *link = atomic_load_explicit(&summary->links[index], memory_order_acquire);
    if (!link) {
        link = loader_find(loader, summary_supertype_name(summary, index));
        link = link ? link : &MISSING;
        atomic_store_explicit(&summary->links[index], link, memory_order_release);
    }
    return unless_missing(link);
}

const Summary *loader_superclass(Loader *loader, const Summary *summary)
{
    return summary->super_name.data ? loader_supertype(loader, summary, summary->interfaces.count)
                                    : NULL;
}

const Summary *loader_module(Loader *loader, const Summary *summary)
{
    Container *const container = summary->entry->container;
    const Entry *entry = NULL;
    if (summary->module.data) {
        g_autofree char *path =
            g_strdup_printf("%.*s/module-info.class", SLICE_ARGS(summary->module));
        entry = container_find(container, path);
    } else {
        entry = container_find_class(container, "module-info", 0);
    }
    return entry ? loader_summarize(loader, entry, NULL) : NULL;
}

static void compare_copies(GArray *copies)
{
    g_auto(EntryData) first = {0};
    const bool readable = entry_read(g_array_index(copies, ClassCopy, 0).entry, &first, NULL);
    for (uint32_t i = 1; i < copies->len; i++) {
        ClassCopy *const copy = &g_array_index(copies, ClassCopy, i);
        g_auto(EntryData) data = {0};
        copy->differs = !readable || !entry_read(copy->entry, &data, NULL) ||
                        !g_bytes_equal(first.bytes, data.bytes);
    }
}

GArray *loader_copies(Loader *loader, Slice name)
{
    GArray *const copies = g_array_new(FALSE, FALSE, sizeof(ClassCopy));
    g_autofree Slice *key = slice_copy(name);
    uint32_t cursor = 0;
    const Entry *entry = NULL;
    while ((entry = search_path_next(path_of(loader), (const char *)key->data, &cursor))) {
        const Entry *const first = copies->len ? g_array_index(copies, ClassCopy, 0).entry : entry;
        const ClassCopy copy = {.entry = entry,
                                .in_jdk = loader_is_in_jdk(loader, entry),
                                .may_load = loader_are_unordered(loader, first, entry),
                                .obstacle = loader_obstacle(loader, entry)};
        g_array_append_val(copies, copy);
    }
    if (copies->len > 1)
        compare_copies(copies);
    return copies;
}

void loader_each_name(Loader *loader, NameVisitor visit, void *data)
{
    search_path_each_name(path_of(loader), visit, data);
}
