/* Where a program starts, as a user names it; and the uses that can be reached from there. */
#pragma once

#include "program/reach.h"
#include "query/search.h"

/* Adds a method, a class, or an archive among the inputs and libraries. That stands for its
 * Main-Class and agents or, if it has none, for its API. */
bool entry_point_add(Reach *reach, Loader *loader, const char *typed, GError **error);

/* What to offer: the first input, if that has a Main-Class; else NULL. */
const char *entry_point_default(Inputs *inputs);

typedef struct {
    const Entry *entry;
    int32_t position; /* of the method that it is in; -1 for the class */
    int32_t pc;       /* or -1 */
    int32_t distance;
    char *text; /* what `describe` made of it, or NULL */
} ReachedUse;

typedef struct {
    /* On any thread. May be NULL; so may its result, which leaves the use out. */
    char *(*describe)(const Entry *entry, const ClassFile *cls, const Use *use, void *data);
    void *data;
    unsigned threads;
    Progress *progress;
} ReachedOptions;

/* The ReachTest for a Search that is known beforehand. */
bool reached_class_has_use(const ClassFile *cls, const void *search);

/* The ReachedUses of a search's target, in libraries too, the nearest first. If the target itself
 * is reached, its declaration is among them, as a USE_CLASS or USE_METHOD. NULL if it was
 * cancelled.
 */
GArray *reached_uses(const Reach *reach, const Search *search, ReachedOptions options);
