/* The names of all classes in the inputs and their libraries, and then the paths of the inputs'
 * resources, laid out for fuzzy matching. */
#pragma once

#include "program/loader.h"

typedef struct {
    const Entry *entry;
    const char *name; /* internal */
    uint64_t letters; /* fuzzy_letters */
    uint32_t length;
    uint32_t simple : 30; /* where the name starts after its package */
    uint32_t is_library : 1;
    uint32_t is_resource : 1;
} CatalogItem;

typedef struct {
    GArray *items;
    uint32_t input_count; /* how many of the classes are no library's */
    GStringChunk *names;  /* copies: in the archive they lie too far apart to be read quickly */
    Loader *loader;
} Catalog;

/* With --class, only of the classes that it lets through. */
Catalog *catalog_new(Loader *loader);
void catalog_free(Catalog *catalog);
