/* The names of all classes in the inputs and their libraries, for opening one by name. */
#pragma once

#include "ui/core/request.h"

#include "input/entry.h"

typedef struct {
    const Entry *entry;
    const char *name; /* internal */
    uint32_t length;
    uint32_t simple;  /* where the name starts after its package */
    uint64_t letters; /* fuzzy_letters */
} CatalogItem;

/* Of CatalogItem; as many as are known so far. It lives as long as the explorer's inputs. */
const GArray *catalog_items(Explorer *explorer);

/* How many of them, at the start, are the inputs' own. */
uint32_t catalog_input_count(Explorer *explorer);

/* Reads some more, for about a millisecond. False once all are known. */
bool catalog_grow(Explorer *explorer);
