/* Two inputs compared: their entries are paired at once, and each pair is compared on request. */
#pragma once

#include "diff/class_diff.h"
#include "diff/pairs.h"
#include "input/scan.h"

typedef struct {
    bool debug;       /* debug information counts */
    Impact least;     /* changes of less impact are left out */
    bool api;         /* so are code, resources, and what no client can see */
    unsigned release; /* of the clients' JVM, if it is known */
} DiffOptions;

typedef struct Diff Diff;

/* Compares the first input of each. They must outlive it. All but diff_free is thread-safe. */
Diff *diff_new(Inputs *const inputs[SIDES], const DiffOptions *options);
void diff_free(Diff *diff);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diff, diff_free)

const DiffPairs *diff_pairs(const Diff *diff);

typedef struct {
    const DiffPair *pair;
    ClassDiff *classes; /* NULL for a resource, an archive, or if it could not be read */
    /* A resource differs, or an archive or a variant of a class was added, removed or renamed. */
    bool entry_changed;
    char *problems[SIDES]; /* why it is unreadable or damaged, with its source; or NULL */
    GBytes *bytes[SIDES];
    ClassFile *files[SIDES];
} PairDiff;

PairDiff *pair_diff_new(Diff *diff, const DiffPair *pair);
void pair_diff_free(PairDiff *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PairDiff, pair_diff_free)

static inline uint32_t pair_diff_count(const PairDiff *result)
{
    return result->classes ? result->classes->count : 0;
}

/* Compares every pair on several threads. Only a bounded number of results wait at any time. */
typedef struct {
    /* On any thread, for each pair with a change or a problem. Returns what to deliver. */
    void *(*visit)(const PairDiff *result, void *user);
    /* On the calling thread, in order; it owns `value`. Returning false ends the run. */
    bool (*deliver)(void *value, void *user);
    GDestroyNotify value_free; /* for what an early end leaves undelivered */
    void *user;
    unsigned threads; /* 0 means one a core */
    Progress *progress;
} DiffRun;

void diff_run(Diff *diff, const DiffRun *run);
