/* The places that a loader looks in, in order. Thread-safe. */
#pragma once

#include "program/loader.h"

/* Read-only. */
typedef struct {
    GArray *roots;
    uint32_t jdk_start, jdk_end; /* those of them that are the JDK */
    GHashTable *inputs;          /* the containers, and the single entries, that are inputs */
    GHashTable *runtime;         /* the other jars of a JDK before 9 */
    GHashTable *items;           /* Container -> its ClassPathItem, unless it is the JDK */
    GHashTable *packages; /* name -> the numbers of the archives among the roots that have it */
    GArray *unlisted;     /* the numbers of the other roots, which are asked for every name */
    size_t entry_count;   /* of the class path, which has the JDK only if that is an input */
    bool defers_hidden;   /* the classes that are hidden from a JVM come last */
    Container *jdk;
    const ReleaseApi *api; /* that stands in for it, or NULL */
    char *jdk_problem;     /* why `jdk` is NULL */
    LoadFilter filter;
    unsigned release;
    bool is_platform;
} SearchPath;

SearchPath *search_path_new(Inputs *inputs, LoadOrder order, LoadFilter filter);
void search_path_free(SearchPath *path);

/* The next file for a class's name. Start `cursor` at 0. NULL when there are no more. */
const Entry *search_path_next(SearchPath *path, const char *name, uint32_t *cursor);

bool search_path_jdk_has(SearchPath *path, const char *name);

Obstacle search_path_obstacle(const SearchPath *path, const Entry *entry);

void search_path_each_name(const SearchPath *path, NameVisitor visit, void *data);
