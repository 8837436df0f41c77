#include "query/catalog.h"

#include "input/entry.h"

static void add_item(Catalog *catalog, Slice name, CatalogItem item)
{
    const GArray *const items = catalog->items;
    item.name = fuzzy_name(
        name, items->len > 0 ? &g_array_index(items, CatalogItem, items->len - 1).name : NULL);
    g_array_append_val(catalog->items, item);
}

static void add_class(Slice name, const Entry *entry, void *data)
{
    Catalog *const catalog = data;
    const bool is_input = loader_is_input(catalog->loader, entry);
    if ((!is_input && loader_is_in_jdk(catalog->loader, entry)) ||
        !inputs_selects(loader_inputs(catalog->loader), name))
        return;
    catalog->input_count += is_input;
    add_item(catalog, name, (CatalogItem){entry, .is_library = !is_input});
}

static void add_resources(Catalog *catalog, const Container *container)
{
    for (const Entry *entry = container->entries; entry < container->entries + container->count;
         entry++) {
        if (entry_guess_kind(entry) == ENTRY_RESOURCE)
            add_item(catalog, slice_of(entry->name), (CatalogItem){entry, .is_resource = true});
    }
}

Catalog *catalog_new(Loader *loader)
{
    Catalog *const catalog = g_new(Catalog, 1);
    *catalog = (Catalog){g_array_new(FALSE, FALSE, sizeof(CatalogItem)), 0, loader};
    loader_each_name(loader, add_class, catalog);
    Inputs *const inputs = loader_inputs(loader);
    const GArray *const places = inputs_class_path(inputs)->items;
    for (uint32_t i = 0; i < places->len && !inputs_has_filter(inputs); i++) {
        const ClassPathItem *const place = &g_array_index(places, ClassPathItem, i);
        if (place->is_input && place->container->count > 0)
            add_resources(catalog, place->container);
    }
    return catalog;
}

void catalog_free(Catalog *catalog)
{
    g_array_unref(catalog->items);
    g_free(catalog);
}
