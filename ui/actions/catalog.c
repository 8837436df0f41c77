#include "ui/actions/catalog.h"

#include "query/fuzzy.h"
#include "ui/core/state.h"

enum { ENTRIES_A_TURN = 4000, NAME_CHUNK_BYTES = 64 << 10 };

typedef struct {
    GArray *items;
    GStringChunk *names; /* copies: in the archive they lie too far apart to be read quickly */
    uint32_t input_count;
    GQueue archives; /* Entry: the nested ones, still to be opened */
    size_t next_input;
    uint32_t next_library;
    bool in_libraries;
    Container *container; /* being read */
    size_t next_entry;
} Catalog;

static void catalog_free(void *data)
{
    Catalog *const catalog = data;
    g_array_unref(catalog->items);
    g_string_chunk_free(catalog->names);
    g_queue_clear(&catalog->archives);
    g_free(catalog);
}

static Catalog *catalog_of(Explorer *explorer)
{
    Catalog *catalog = g_datalist_get_data(&explorer->input_attachments, "catalog");
    if (!catalog) {
        catalog = g_new0(Catalog, 1);
        catalog->items = g_array_new(FALSE, FALSE, sizeof(CatalogItem));
        catalog->names = g_string_chunk_new(NAME_CHUNK_BYTES);
        g_datalist_set_data_full(&explorer->input_attachments, "catalog", catalog, catalog_free);
    }
    return catalog;
}

const GArray *catalog_items(Explorer *explorer)
{
    return catalog_of(explorer)->items;
}

uint32_t catalog_input_count(Explorer *explorer)
{
    return catalog_of(explorer)->input_count;
}

static bool start_next_library(Catalog *catalog, Inputs *inputs)
{
    const GArray *const places = inputs_class_path(inputs)->items;
    catalog->in_libraries = true;
    while (!catalog->container && catalog->next_library < places->len) {
        const ClassPathItem *const place =
            &g_array_index(places, ClassPathItem, catalog->next_library++);
        if (!place->is_input && !place->in_jdk)
            catalog->container = place->container;
    }
    return catalog->container != NULL;
}

static void add_entry(Catalog *catalog, const Inputs *inputs, const Entry *entry)
{
    EntryPath path;
    const bool is_class = entry_path(entry, &path);
    if (!is_class && !catalog->in_libraries && entry_guess_kind(entry) == ENTRY_ARCHIVE)
        g_queue_push_tail(&catalog->archives, (void *)entry);
    if (!is_class || !inputs_selects(inputs, path.name, path.length))
        return;
    const uint32_t length = (uint32_t)path.length;
    const Slice simple = slice_tail(slice_of_chars(path.name, length), '/');
    const CatalogItem item = {entry, g_string_chunk_insert_len(catalog->names, path.name, length),
                              length, length - simple.length, fuzzy_letters(path.name, length)};
    catalog->input_count += !catalog->in_libraries;
    g_array_append_val(catalog->items, item);
}

bool catalog_grow(Explorer *explorer)
{
    Catalog *const catalog = catalog_of(explorer);
    Container *const container = catalog->container;
    if (container && catalog->next_entry < container_count(container)) {
        const size_t end = MIN(container_count(container), catalog->next_entry + ENTRIES_A_TURN);
        while (catalog->next_entry < end)
            add_entry(catalog, explorer->inputs,
                      container_entries(container) + catalog->next_entry++);
        return true;
    }
    catalog->container = NULL;
    catalog->next_entry = 0;
    if (catalog->next_input < inputs_count(explorer->inputs)) {
        const Input *const input = inputs_get(explorer->inputs, catalog->next_input++);
        if (input->entry)
            add_entry(catalog, explorer->inputs, input->entry);
        else
            catalog->container = input->container;
        return true;
    }
    if (catalog->archives.length == 0)
        return start_next_library(catalog, explorer->inputs);
    catalog->container = container_open_nested(g_queue_pop_head(&catalog->archives), NULL);
    return true;
}
