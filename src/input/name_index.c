/* Paths and the class names that they imply. One hash table, keyed by the implied name, answers
 * lookup by path, lookup by class and the question of duplicates. */
#include "base/slice.h"
#include "input/backend.h"
#include "input/entry.h"

#include <string.h>

enum { FIRST_VERSIONED_RELEASE = 8, LARGEST_RELEASE = 99999 };

typedef struct {
    uint32_t next; /* links count entries from 1; 0 ends a chain */
    uint32_t hash : 30;
    uint32_t duplicate : 2;
} Slot;

struct NameIndex {
    uint32_t *buckets;
    uint32_t mask;
    Slot *slots; /* one an entry; shadowed duplicates are in no chain */
};

static bool skip_prefix(const char **name, const char *prefix)
{
    size_t length = strlen(prefix);
    if (**name != *prefix || strncmp(*name, prefix, length) != 0)
        return false;
    *name += length;
    return true;
}

static unsigned skip_release(const char **name)
{
    const char *at = *name;
    if (!skip_prefix(&at, "META-INF/versions/") || *at == '0')
        return 0;
    unsigned release = 0;
    while (g_ascii_isdigit(*at) && release <= LARGEST_RELEASE)
        release = release * 10 + (unsigned)(*at++ - '0');
    if (*at != '/' || release < FIRST_VERSIONED_RELEASE)
        return 0;
    *name = at + 1;
    return release;
}

static bool parse_path(ContainerKind kind, const char *name, EntryPath *path)
{
    *path = (EntryPath){0};
    if (kind == CONTAINER_IMAGE) {
        const char *slash = strchr(name, '/');
        if (slash && slash > name)
            path->module = slice_of_chars(name, (size_t)(slash - name));
        name = slash ? slash + 1 : name;
    } else if (kind == CONTAINER_JMOD) {
        skip_prefix(&name, "classes/");
    } else if (!skip_prefix(&name, "BOOT-INF/classes/")) {
        skip_prefix(&name, "WEB-INF/classes/");
    }
    path->release = skip_release(&name);
    size_t length = strlen(name);
    length -= length > 0 && name[length - 1] == '/';
    size_t ending = strlen(".class");
    bool is_class = length >= ending && memcmp(name + length - ending, ".class", ending) == 0;
    path->name = slice_of_chars(name, is_class ? length - ending : length);
    return is_class;
}

bool entry_path(const Entry *entry, EntryPath *path)
{
    return parse_path(entry->container->kind, entry->name, path);
}

const char *entry_packed_under(const Entry *entry, const char *folder)
{
    static const char *const tops[] = {"BOOT-INF", "WEB-INF"};
    for (size_t i = 0; i < G_N_ELEMENTS(tops); i++) {
        if (entry->name[0] == tops[i][0] && g_str_has_prefix(entry->name, tops[i]) &&
            g_str_has_prefix(entry->name + strlen(tops[i]), folder))
            return tops[i];
    }
    return NULL;
}

/* As many bits as a Slot keeps. */
static uint32_t hash_name(Slice name)
{
    return slice_hash(name) >> 2;
}

/* The first link at or after `link` whose entry has this hash. */
static uint32_t seek_hash(const NameIndex *index, uint32_t link, uint32_t hash)
{
    while (link && index->slots[link - 1].hash != hash)
        link = index->slots[link - 1].next;
    return link;
}

static uint32_t first_link(const NameIndex *index, uint32_t hash)
{
    return seek_hash(index, index->buckets[hash & index->mask], hash);
}

static uint32_t next_link(const NameIndex *index, uint32_t link)
{
    return seek_hash(index, index->slots[link - 1].next, index->slots[link - 1].hash);
}

static uint32_t hash_path(const Container *container, const char *name)
{
    EntryPath path;
    parse_path(container->kind, name, &path);
    return hash_name(path.name);
}

static uint32_t find_link(const Container *container, const NameIndex *index, const char *name,
                          uint32_t hash)
{
    uint32_t link = first_link(index, hash);
    while (link && strcmp(container->entries[link - 1].name, name) != 0)
        link = next_link(index, link);
    return link;
}

/* Backwards, because a JVM loads the last of several entries with one name. */
static NameIndex *name_index_new(const Container *container)
{
    NameIndex *index = g_new(NameIndex, 1);
    index->mask = (uint32_t)((UINT64_C(1) << g_bit_storage(container->count)) - 1);
    index->buckets = g_new0(uint32_t, (size_t)index->mask + 1);
    index->slots = g_new(Slot, container->count);
    for (uint32_t link = (uint32_t)container->count; link > 0; link--) {
        const char *name = container->entries[link - 1].name;
        uint32_t hash = hash_path(container, name);
        uint32_t later = find_link(container, index, name, hash);
        uint32_t *bucket = &index->buckets[hash & index->mask];
        index->slots[link - 1] =
            (Slot){*bucket, hash & 0x3FFFFFFF, later ? ENTRY_DUPLICATE_SHADOWED : ENTRY_UNIQUE};
        if (later)
            index->slots[later - 1].duplicate = ENTRY_DUPLICATE_LOADED;
        else
            *bucket = link;
    }
    return index;
}

void name_index_free(NameIndex *index)
{
    g_free(index->buckets);
    g_free(index->slots);
    g_free(index);
}

static const NameIndex *index_of(Container *container)
{
    if (container->index)
        return container->index;
    LOCK_SCOPE(&container->lock);
    if (!container->index)
        container->index = name_index_new(container);
    return container->index;
}

const Entry *container_find(Container *container, const char *name)
{
    const NameIndex *index = index_of(container);
    uint32_t link = find_link(container, index, name, hash_path(container, name));
    if (!link) {
        g_autofree char *slashed = g_strconcat(name, "/", NULL);
        link = find_link(container, index, slashed, hash_path(container, slashed));
    }
    return link ? &container->entries[link - 1] : NULL;
}

/* How strongly a JVM prefers an entry among those that imply one name; 0 if it never looks there.
 * The newest variant wins, then the archive's own root, then the name without a final slash. */
static unsigned preference(const Entry *entry, const EntryPath *path, unsigned release)
{
    if (path->release &&
        (!container_is_multi_release(entry->container) ||
         (release && (release < path->release || release <= FIRST_VERSIONED_RELEASE))))
        return 0;
    bool at_root = path->name.data == (const uint8_t *)entry->name;
    bool plain = path->name.data[path->name.length + strlen(".class")] == '\0';
    return 1 + (path->release * 4) + (at_root ? 2U : 0U) + plain;
}

static const Entry *find_class(Container *container, Slice name, unsigned release)
{
    const NameIndex *index = index_of(container);
    const Entry *best = NULL;
    unsigned best_preference = 0;
    for (uint32_t link = first_link(index, hash_name(name)); link; link = next_link(index, link)) {
        const Entry *entry = &container->entries[link - 1];
        EntryPath path;
        if (!entry_path(entry, &path) || !slice_equal(path.name, name))
            continue;
        unsigned candidate = preference(entry, &path, release);
        if (candidate > best_preference) {
            best = entry;
            best_preference = candidate;
        }
    }
    return best;
}

const Entry *container_find_class(Container *container, const char *name, unsigned release)
{
    return find_class(container, slice_of(name), release);
}

EntryDuplicate entry_duplicate(const Entry *entry)
{
    Container *container = entry->container;
    if (container->kind != CONTAINER_ZIP && container->kind != CONTAINER_JMOD)
        return ENTRY_UNIQUE;
    return (EntryDuplicate)index_of(container)->slots[entry - container->entries].duplicate;
}

bool entry_is_loaded(const Entry *entry, unsigned release)
{
    EntryPath path;
    /* Each module of an image has a module-info of its own. */
    if (!entry_path(entry, &path) || entry->container->kind == CONTAINER_IMAGE)
        return entry_duplicate(entry) != ENTRY_DUPLICATE_SHADOWED;
    return find_class(entry->container, path.name, release) == entry;
}
