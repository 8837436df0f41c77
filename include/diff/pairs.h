/* Which entry of the new input is which of the old, through nested archives. */
#pragma once

#include "diff/matching.h"
#include "input/entry.h"
#include "input/inputs.h"

typedef struct {
    EntryKind kind;
    const Entry *entries[SIDES]; /* NULL on a side that lacks it */
    const char *archives[SIDES]; /* the nested archive that holds each, "lib/a.jar!/", or "" */
    const char *name;            /* a class's, as its path implies; else the path */
    const char *archive;         /* that of the new side, or of the old one if the new has none */
    unsigned release;            /* of a multi-release variant, else 0 */
    /* Only the other side has this variant, so here is what a JVM of its release loads instead. */
    bool stands_in[SIDES];
    /* The variant is there, but this side's manifest lacks Multi-Release. If the other side's has
     * it, the variant is taken to be missing. */
    bool is_dormant[SIDES];
    Container *containers[SIDES]; /* where it is or would be; NULL if that side has no such one */
} DiffPair;

/* Below the input: "lib/a.jar!/a/B.class". For g_free; NULL on a side that lacks it. */
char *diff_pair_path(const DiffPair *pair, Side side);

/* For a pair with both sides: whether those paths differ. */
bool diff_pair_has_moved(const DiffPair *pair);

typedef struct {
    DiffPair *items; /* classes by name, then resources and archives by path */
    uint32_t count;
    GPtrArray *classes[SIDES]; /* each Entry that is a class, in a pair or not, in input order */
    GPtrArray *errors;         /* char *: the nested archives and folders that would not open */
    bool has_unread[SIDES];    /* one of those is on this side, and may hold any class */
    GStringChunk *texts[SIDES];
} DiffPairs;

/* Takes the first input of each side. Entries are paired by path; failing that by path without the
 * version numbers in the names of nested archives; and classes at last by their names. A lone class
 * is paired with a lone class, or with its namesake, and the rest of that input is left out. So is
 * an entry whose partner may lie in what could not be read. */
DiffPairs *diff_pairs_new(Inputs *const inputs[SIDES], unsigned threads);
void diff_pairs_free(DiffPairs *pairs);
