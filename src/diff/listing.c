#include "diff/listing.h"

#include "input/manifest.h"

typedef struct {
    Listing listing;
    GStringChunk *texts;
} Lister;

static const char *keep_joined(const Lister *lister, const char *first, const char *second)
{
    g_autofree char *joined = g_strconcat(first, second, NULL);
    return g_string_chunk_insert(lister->texts, joined);
}

/* A folder with no manifest is a jar in the making, which will get one. */
static bool ignores_variants(Container *container)
{
    return !container_is_multi_release(container) &&
           (container->kind == CONTAINER_ZIP ||
            (container->kind == CONTAINER_DIRECTORY && manifest_of(container)->entry));
}

static void add_container(Lister *lister, Container *container, const char *archive,
                          uint32_t holder);

static void add_entry(Lister *lister, const Entry *entry, const char *archive, uint32_t holder)
{
    Listing *const listing = &lister->listing;
    EntryPath path;
    entry_path(entry, &path);
    Item item = {.entry = entry,
                 .kind = entry_guess_kind(entry),
                 .archive = archive,
                 .implied = path.name,
                 .release = path.release,
                 .holder = holder,
                 .is_folder = entry->container->kind == CONTAINER_DIRECTORY &&
                              g_str_has_suffix(entry->name, "/")};
    if (item.kind != ENTRY_CLASS)
        item.kind = entry_kind(entry);
    if (item.kind != ENTRY_CLASS || item.is_folder)
        item.path = keep_joined(lister, archive, entry->name);
    item.is_dormant =
        item.kind == ENTRY_CLASS && path.release > 0 && ignores_variants(entry->container);
    g_autoptr(GError) error = NULL;
    if (item.is_folder) {
        g_auto(EntryData) data = {0};
        entry_read(entry, &data, &error);
        item.kind = ENTRY_RESOURCE;
        g_hash_table_add(listing->folders, slice_copy(slice_of(item.path)));
    } else if (item.kind == ENTRY_ARCHIVE) {
        item.nested = container_open_nested(entry, &error);
    }
    const uint32_t number = listing->items->len;
    g_array_append_val(listing->items, item);
    if (error) {
        g_ptr_array_add(listing->errors, g_strdup(error->message));
        g_array_append_val(listing->unread, number);
    } else if (item.nested) {
        add_container(lister, item.nested, keep_joined(lister, item.path, "!/"), number);
    }
}

static void add_container(Lister *lister, Container *container, const char *archive,
                          uint32_t holder)
{
    const Entry *const entries = container->entries;
    for (size_t i = 0; i < container->count; i++) {
        if (entry_duplicate(&entries[i]) != ENTRY_DUPLICATE_SHADOWED)
            add_entry(lister, &entries[i], archive, holder);
    }
}

Listing listing_of(const Input *input, GStringChunk *texts)
{
    Lister lister = {{input->container, g_array_new(FALSE, FALSE, sizeof(Item)),
                      g_array_new(FALSE, FALSE, sizeof(uint32_t)), slice_table_new(g_free, NULL),
                      g_ptr_array_new_with_free_func(g_free)},
                     texts};
    if (input->entry)
        add_entry(&lister, input->entry, "", NO_HOLDER);
    else
        add_container(&lister, input->container, "", NO_HOLDER);
    return lister.listing;
}

void listing_clear(Listing *listing)
{
    g_array_unref(listing->items);
    g_array_unref(listing->unread);
    g_hash_table_unref(listing->folders);
}

GPtrArray *listing_classes(const Listing *listing)
{
    GPtrArray *const entries = g_ptr_array_new();
    for (uint32_t i = 0; i < listing->items->len; i++) {
        const Item *const item = &g_array_index(listing->items, Item, i);
        if (item->kind == ENTRY_CLASS)
            g_ptr_array_add(entries, (void *)item->entry);
    }
    return entries;
}

static char *path_of(const Item *item)
{
    return g_strconcat(item->archive, item->entry->name, NULL);
}

bool listing_hides(const Listing *listing, const Item *item)
{
    g_autofree char *path = path_of(item);
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        const Slice folder = slice_of_chars(path, (size_t)(slash + 1 - path));
        if (g_hash_table_contains(listing->folders, &folder))
            return true;
    }
    return false;
}

bool listing_has_folder(const Listing *listing, const char *folder)
{
    for (uint32_t i = 0; i < listing->items->len; i++) {
        g_autofree char *path = path_of(&g_array_index(listing->items, Item, i));
        if (g_str_has_prefix(path, folder))
            return true;
    }
    return false;
}
