/* Two inputs compared: their entries are paired at once, and each pair is compared on request. */
#pragma once

#include "diff/class_diff.h"
#include "diff/client.h"
#include "diff/pairs.h"
#include "input/scan.h"
#include "program/loader.h"

typedef struct {
    bool debug;       /* debug information counts */
    Impact least;     /* changes of less impact are left out */
    bool api;         /* so are code, resources, and what no client can see */
    unsigned release; /* of the clients' JVM, if it is known */
    /* If set, only the changes that touch this program are kept, once diff_read_client has run. */
    Inputs *program;
    const InputOptions *program_options;
    unsigned threads; /* as for crew_new, for the reading that comes before any pair is compared */
} DiffOptions;

typedef struct Diff Diff;

/* Compares the first input of each. They must outlive it. Comparing is thread-safe. */
Diff *diff_new(Inputs *const inputs[SIDES], const DiffOptions *options);
void diff_free(Diff *diff);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diff, diff_free)

const DiffPairs *diff_pairs(const Diff *diff);
Loader *diff_loader(const Diff *diff, Side side);

typedef struct {
    const DiffPair *pair;
    ClassDiff *classes; /* NULL for a resource, an archive, or if it could not be read */
    /* A resource differs, or an archive or a variant of a class was added, removed or renamed. */
    bool entry_changed;
    Verdict entry_verdict; /* of that; only a manifest has one */
    /* Why it is unreadable or damaged, or cannot be judged, with its source; or NULL. */
    char *problems[SIDES];
    bool is_class; /* it is one, readable or not, and --class lets it through */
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

/* Compares every pair, as an ordered map (base/parallel.h). */
typedef struct {
    /* On any thread, for each pair with a change or a problem: fills in the zeroed result. */
    void (*visit)(const PairDiff *compared, void *result, void *user);
    bool (*deliver)(void *result, void *user);
    size_t result_size;
    GDestroyNotify result_clear;
    void *user;
    unsigned threads;
    Progress *progress;
} DiffRun;

/* Gives the number of classes that it met. */
size_t diff_run(Diff *diff, const DiffRun *run);

/* Finds which classes have changed, and then where the program of the options uses those. No other
 * thread may be comparing. Adds a message to `unreadable` for each entry of the program that it
 * cannot read. The result lives as long as the diff. */
const Client *diff_read_client(Diff *diff, unsigned threads, Progress *progress,
                               GPtrArray *unreadable);
