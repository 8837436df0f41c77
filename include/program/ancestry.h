/* A class and all of its supertypes, each once. Safe on cyclic and on very deep hierarchies. */
#pragma once

#include "program/loader.h"

typedef struct {
    Slice name;
    const Summary *summary; /* NULL if it is missing */
    uint32_t child;         /* the ancestor that it was reached from */
    bool is_superclass;     /* it is the class itself, or on its chain of superclasses */
} Ancestor;

/* The class comes first. The order is that of field look-up (JVMS 5.4.3.2): depth first, and a
 * type's interfaces before its superclass. */
typedef struct {
    Ancestor *items;
    uint32_t count;
    const Ancestor *missing; /* the first that does not load, or NULL */
    const Summary *circular; /* a type that is its own supertype, or NULL */
} Ancestry;

Ancestry ancestry_of(Loader *loader, const Summary *summary);
void ancestry_clear(Ancestry *ancestry);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ancestry, ancestry_clear)

/* The class itself, or its supertype of that name, even a missing one; else NULL. */
const Ancestor *ancestry_find(const Ancestry *ancestry, Slice name);

/* The SummaryMembers of that name in any of them: each type's fields, then its methods. */
GPtrArray *ancestry_members_named(const Ancestry *ancestry, Slice name);

/* Whether a class is, extends or implements the named type, as far as its supertypes load. */
bool ancestry_is_subtype(Loader *loader, const Summary *summary, Slice name);

/* The summaries on the way from a class up to one of its supertypes, both included. */
GPtrArray *ancestry_path(Loader *loader, const Summary *summary, const Summary *supertype);

/* A walk up the superclasses that allocates nothing, and ends on a cycle too:
 *   for (Climb up = climb_from(summary); up.at; climb_next(loader, &up)) */
typedef struct {
    const Summary *at;
    Slice missing; /* at the end: the superclass that does not load, if that is what ended it */
    const Summary *mark;
    uint32_t height;
} Climb;

static inline Climb climb_from(const Summary *summary)
{
    return (Climb){.at = summary, .mark = summary};
}

void climb_next(Loader *loader, Climb *climb);
