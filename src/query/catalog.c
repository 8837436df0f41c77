#include "query/catalog.h"

#include "query/fuzzy.h"

enum { NAME_CHUNK_BYTES = 64 << 10 };

static void add(Slice name, const Entry *entry, void *data)
{
    Catalog *const catalog = data;
    const bool is_input = loader_is_input(catalog->loader, entry);
    if ((!is_input && loader_is_in_jdk(catalog->loader, entry)) ||
        !inputs_selects(loader_inputs(catalog->loader), name))
        return;
    const char *const text =
        g_string_chunk_insert_len(catalog->names, (const char *)name.data, name.length);
    const CatalogItem item = {entry,
                              text,
                              fuzzy_letters(text, name.length),
                              name.length,
                              name.length - slice_tail(name, '/').length,
                              !is_input};
    catalog->input_count += is_input;
    g_array_append_val(catalog->items, item);
}

Catalog *catalog_new(Loader *loader)
{
    Catalog *const catalog = g_new(Catalog, 1);
    *catalog = (Catalog){g_array_new(FALSE, FALSE, sizeof(CatalogItem)), 0,
                         g_string_chunk_new(NAME_CHUNK_BYTES), loader};
    loader_each_name(loader, add, catalog);
    return catalog;
}

void catalog_free(Catalog *catalog)
{
    g_array_unref(catalog->items);
    g_string_chunk_free(catalog->names);
    g_free(catalog);
}
