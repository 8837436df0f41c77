/* The types that reach clients by way of the API, though clients may not be able to name them. */
#pragma once

#include "diff/api.h"

typedef struct {
    Slice name;
    Sight sight;
    bool is_given; /* as a result, a field or an argument to a client's method */
    bool is_taken; /* the other way round */
} Exposure;

/* A table of Exposure by name, for g_hash_table_unref. It starts from the public ones of `classes`,
 * the Summary of each input class, and follows descriptors, signatures and nesting. */
GHashTable *exposures_new(Api *api, const GPtrArray *classes);
