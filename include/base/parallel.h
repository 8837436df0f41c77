/* The one way to use several cores: a map over numbered items, whose results arrive in order.
 * Only a bounded number of results, and of bytes of their text, wait at any time. */
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>

/* Shared with other threads, which may read the counts and set `cancel`. Start it zeroed. */
typedef struct {
    atomic_size_t done, total;
    atomic_bool cancel;
} Progress;

/* Neighbouring items that one thread does in one go. */
typedef struct {
    size_t first, count;
    void *results;   /* zeroed, `result_size` bytes an item */
    GString *text;   /* for what the results have to print */
    unsigned thread; /* below crew_size; 0 is the caller's */
} Turn;

typedef struct {
    size_t count, result_size;
    /* How many items the turn that starts at `first` should take; at least 1. If it is NULL, each
     * takes `turn_items`. */
    size_t (*measure)(size_t first, void *user);
    /* On any thread. Once the work is cancelled, it may leave results as they are. */
    void (*work)(const Turn *turn, void *user);
    /* Optional. On the calling thread, in order. Returning false ends this map and those around it.
     */
    bool (*deliver)(void *result, const GString *text, void *user);
    /* Optional. Frees what a result holds, whether or not it was delivered. */
    void (*clear)(void *result, void *user);
    void *user;
    size_t turn_items;
} OrderedMap;

/* Threads that serve one map after another. They start when there is work for a second one. */
typedef struct Crew Crew;

/* `threads` counts the caller's; 0 means one a core. The crew adds each item that it delivers to
 * `progress->done`. */
Crew *crew_new(unsigned threads, Progress *progress);
void crew_free(Crew *crew);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Crew, crew_free)

unsigned crew_size(const Crew *crew);

/* The `threads` for work that must not keep the user's screen waiting for a core. */
unsigned threads_sparing_a_core(void);

/* False if it was cancelled or ended. `deliver` may run a map of its own, which then comes first.
 */
bool crew_map(Crew *crew, const OrderedMap *map);
