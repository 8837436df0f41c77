/* The classes of one version, as outlines, and what is known under each name. It is for one thread
 * at a time. */
#pragma once

#include "base/arena.h"
#include "diff/api/api.h"
#include "input/entry_map.h"

typedef struct {
    const Entry *entry;
    const Outline *outline;
    bool is_input;
    uint8_t uses, passed_up; /* for exposure.c */
} Listed;

typedef ARENA_LIST(Listed *) ListedList;

typedef struct {
    Listed *loaded;
    uint32_t copies; /* among the inputs */
    bool is_sought;  /* `loaded` is settled */

    /* exposure.c fills these in. */
    bool is_given; /* as a result, a field or an argument to a client's method */
    bool is_taken; /* the other way round */
    Sight sight;
    ListedList nested; /* the public classes that are its members */

    /* heirs.c fills these in. */
    ListedList subtypes; /* the direct ones */
    bool leads_to_heir;
} Known;

typedef struct {
    Atlas *atlas;
    Loader *loader;
    Arena arena;
    ListedList inputs;  /* in their order, shadowed copies included */
    EntryMap *by_entry; /* Listed */
    GPtrArray *known;   /* by the number of a TypeName */
} Roster;

/* `entries` are the class files of the version. */
Roster *roster_new(Atlas *atlas, Loader *loader, const GPtrArray *entries);
void roster_free(Roster *roster);

Known *roster_known(Roster *roster, const TypeName *type);

/* The same for any name; all zero if no class mentions it. */
const Known *roster_known_by_name(Roster *roster, Slice name);

/* NULL if the entry has no outline. */
Listed *roster_at(Roster *roster, const Entry *entry);

/* The class that loader_find would give, among the inputs or not; or NULL. */
Listed *roster_find(Roster *roster, const TypeName *type);

/* exposure.c: finds the types that reach clients by way of the API, though clients may not be able
 * to name them. It starts from the public classes, and follows their members and nesting. */
void roster_find_exposures(Roster *roster, Api *api);

/* heirs.c: links each type to its subtypes, for roster_heirs. It needs the exposures. */
void roster_link_subtypes(Roster *roster, Api *api);

/* As api_heirs, but their entries. */
GPtrArray *roster_heirs(Roster *roster, Api *api, const Entry *entry);
