/* The classes that have several copies, taken together for each pair of archives. */
#pragma once

#include "base/parallel.h"
#include "program/loader.h"

typedef struct {
    Slice name;
    const Entry *first, *later; /* in loading order */
    bool differs;
} Duplicate;

typedef struct {
    const Container *first, *later;
    bool first_is_jdk;
    bool is_unordered; /* see loader_are_unordered */
    uint32_t differing;
    GArray *classes; /* Duplicate, by name */
} Overlap;

/* Pointers to the Slice of each name that --class lets through, and that has several files, one of
 * them outside the JDK. Sorted; reads no class. */
GPtrArray *duplicates_names(Loader *loader);

/* Overlap: those with the most differing classes first. NULL if it is cancelled. `progress` counts
 * the files that are compared. */
GPtrArray *duplicates_find(Loader *loader, unsigned threads, Progress *progress);
