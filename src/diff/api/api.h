/* What a library shows to its clients: code in other packages, and other modules. Thread-safe. */
#pragma once

#include "diff/api/atlas.h"
#include "diff/api/depths.h"
#include "program/loader.h"

typedef struct Api Api;

/* Of one side of the pairs, whose inputs these are. All must outlive it. */
Api *api_new(Inputs *inputs, LoadFilter filter, const DiffPairs *pairs, Side side, Atlas *atlas);
void api_free(Api *api);

/* Lets threads that would wait for one side work on the other. */
void api_pair_up(Api *old, Api *new);

Loader *api_loader(const Api *api);
Depths *api_depths(const Api *api);

/* Whether a class that does not load may only have gone unread. */
bool api_may_have(Api *api, Slice name);

/* Whether the class is in a module that does not export its package to all. */
bool api_conceals(Api *api, const Entry *entry, Slice name);

/* What clients can do with a class. Each includes those before it. */
typedef enum {
    SIGHT_NONE,
    SIGHT_HELD,  /* the API hands them one, which they use as any of its supertypes */
    SIGHT_USED,  /* and use its members, as it is public, though nested in a hidden class */
    SIGHT_NAMED, /* they name it, and so may call `new` on it and extend it */
} Sight;

/* Reads every class, once, unless the answer is plain from this one and those around it. */
bool api_shows(Api *api, const Summary *summary, Sight least);

/* Whether the API hands out, and whether it takes, the type of that name. These read every class
 * once, as do the last two. */
bool api_gives(Api *api, Slice name);
bool api_takes(Api *api, Slice name);

/* Whether a client that can name the class can extend or implement it, and can call `new` on it. */
bool api_is_extensible(const Summary *summary);
bool api_is_instantiable(const Summary *summary);

/* The rule of the first. An open constructor is public or protected. */
static inline bool api_may_extend(uint16_t flags, bool is_sealed, bool has_open_constructor)
{
    return !(flags & ACC_FINAL) && !is_sealed && ((flags & ACC_INTERFACE) || has_open_constructor);
}

/* The subtypes through which clients may get another result than through the class itself, as
 * Summary: those with a further supertype, and those below a class that they cannot extend. */
GPtrArray *api_heirs(Api *api, const Summary *summary);

/* Whether clients can extend any of its subtypes. */
bool api_has_open_heir(Api *api, const Summary *summary);

/* Whether some class of an input folder lies at its own name, which makes that folder the root of
 * its packages. */
bool api_is_package_root(Api *api, const Container *folder);
