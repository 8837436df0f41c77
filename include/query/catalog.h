/* The names of all classes in the inputs and their libraries, and then the paths of the inputs'
 * resources, laid out for fuzzy matching. */
#pragma once

#include "base/parallel.h"
#include "program/loader.h"
#include "query/fuzzy.h"

typedef struct {
    const Entry *entry;
    FuzzyName name; /* internal */
    bool is_resource;
    bool gives_way; /* among names that fit as well, to the inputs' classes that load */
} CatalogItem;

typedef struct {
    GArray *items;
    uint32_t input_count; /* how many of the classes are no library's */
} Catalog;

/* With --class, only of the classes that it lets through. It borrows their names, and so lasts
 * until a loader_refresh gives true. */
Catalog *catalog_new(Loader *loader);
void catalog_free(Catalog *catalog);

typedef struct {
    const CatalogItem *item;
    uint32_t score; /* by fuzzy_score, and less if it gives way */
} CatalogMatch;

/* As CatalogMatch, the `most` best of the items from `first` up to `end` that pass the query's
 * floor; among equals, the earlier. */
GArray *catalog_rank(const Catalog *catalog, Crew *crew, const FuzzyQuery *query, uint32_t first,
                     uint32_t end, uint32_t most);
