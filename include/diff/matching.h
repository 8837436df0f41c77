/* Pairing the items of an old list with those of a new one, by a 64-bit key for each. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum { OLD, NEW, SIDES } Side;

#define FOR_EACH_SIDE(side) for (Side side = OLD; (side) < SIDES; (side)++)

static inline Side side_other(Side side)
{
    return side == OLD ? NEW : OLD;
}

#define UNMATCHED UINT32_MAX

typedef struct {
    uint32_t counts[SIDES];
    uint64_t *keys[SIDES];     /* for the caller to fill in; they start as 0 */
    uint32_t *partners[SIDES]; /* an index on the other side, or UNMATCHED */
} Matching;

void matching_init(Matching *matching, uint32_t old_count, uint32_t new_count);
void matching_clear(Matching *matching);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Matching, matching_clear)

static inline void matching_pair(Matching *matching, uint32_t old, uint32_t new)
{
    matching->partners[OLD][old] = new;
    matching->partners[NEW][new] = old;
}

/* Pairs unmatched items with equal keys wherever they stand, the first with the first. Key 0 pairs
 * with nothing. May be called again with looser keys. */
void matching_by_key(Matching *matching);

/* Pairs items with equal keys so that both lists keep their order. That is a longest common
 * subsequence if they differ in up to ALIGN_EDITS items; past that it is a good one, in linear
 * time. For a fresh Matching. */
#define ALIGN_EDITS 256
void matching_align(Matching *matching);
