/* The names of all classes in the inputs and their libraries, and then the paths of the inputs'
 * resources, laid out for fuzzy matching. */
#pragma once

#include "program/loader.h"
#include "query/fuzzy.h"

typedef struct {
    const Entry *entry;
    FuzzyName name; /* internal */
    bool is_library, is_resource;
} CatalogItem;

typedef struct {
    GArray *items;
    uint32_t input_count; /* how many of the classes are no library's */
    Loader *loader;
} Catalog;

/* With --class, only of the classes that it lets through. It borrows their names, and so lasts
 * until a loader_refresh gives true. */
Catalog *catalog_new(Loader *loader);
void catalog_free(Catalog *catalog);
