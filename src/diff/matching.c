#include "diff/matching.h"

#include "base/bisect.h"

#include <string.h>

static uint32_t *new_unmatched(size_t count)
{
    return memset(g_new(uint32_t, count + 1), 0xFF, (count + 1) * sizeof(uint32_t));
}

void matching_init(Matching *matching, uint32_t old_count, uint32_t new_count)
{
    *matching = (Matching){.counts = {old_count, new_count}};
    FOR_EACH_SIDE (side) {
        matching->keys[side] = g_new0(uint64_t, (size_t)matching->counts[side] + 1);
        matching->partners[side] = new_unmatched(matching->counts[side]);
    }
}

void matching_clear(Matching *matching)
{
    FOR_EACH_SIDE (side) {
        g_clear_pointer(&matching->keys[side], g_free);
        g_clear_pointer(&matching->partners[side], g_free);
    }
}

typedef struct {
    uint64_t key;
    uint32_t first; /* of the old items with this key, counted from 1 */
} Slot;

static Slot *find_slot(Slot *slots, size_t mask, uint64_t key)
{
    size_t at = (size_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> 32) & mask;
    while (slots[at].key != 0 && slots[at].key != key)
        at = (at + 1) & mask;
    return &slots[at];
}

void matching_by_key(Matching *matching)
{
    const size_t mask = ((size_t)2 << g_bit_storage(matching->counts[OLD])) - 1;
    g_autofree Slot *slots = g_new0(Slot, mask + 1);
    g_autofree uint32_t *next = new_unmatched(matching->counts[OLD]);
    for (uint32_t i = matching->counts[OLD]; i-- > 0;) {
        const uint64_t key = matching->keys[OLD][i];
        if (key == 0 || matching->partners[OLD][i] != UNMATCHED)
            continue;
        Slot *const slot = find_slot(slots, mask, key);
        next[i] = slot->first;
        *slot = (Slot){key, i + 1};
    }
    for (uint32_t i = 0; i < matching->counts[NEW]; i++) {
        Slot *const slot = find_slot(slots, mask, matching->keys[NEW][i]);
        if (slot->first == 0 || matching->partners[NEW][i] != UNMATCHED)
            continue;
        matching_pair(matching, slot->first - 1, i);
        slot->first = next[slot->first - 1];
    }
}

/* The part of both lists that is still to be aligned. */
typedef struct {
    uint32_t starts[SIDES], ends[SIDES];
} Span;

static bool span_is_done(const Span *span)
{
    return span->starts[OLD] == span->ends[OLD] || span->starts[NEW] == span->ends[NEW];
}

static void trim(Matching *matching, Span *span)
{
    const uint64_t *const old = matching->keys[OLD], *const new = matching->keys[NEW];
    while (!span_is_done(span) && old[span->starts[OLD]] == new[span->starts[NEW]])
        matching_pair(matching, span->starts[OLD]++, span->starts[NEW]++);
    while (!span_is_done(span) && old[span->ends[OLD] - 1] == new[span->ends[NEW] - 1])
        matching_pair(matching, --span->ends[OLD], --span->ends[NEW]);
}

/* Myers's greedy search. Cell i of row d is the furthest old position, from the span's start, that
 * i removals and d - i additions reach; or -1. */
typedef struct {
    Matching *matching;
    Span *span;
    int32_t lengths[SIDES];
    int32_t *cells;
    int32_t edits, removals; /* of the cell that got furthest */
} Search;

static int32_t *search_row(const Search *search, int32_t edits)
{
    return search->cells + (size_t)edits * (size_t)(edits + 1) / 2;
}

/* The old position after the last edit on the best way to a cell, or -1. */
static inline int32_t enter_cell(const Search *search, int32_t edits, int32_t removals,
                                 bool *removed)
{
    if (edits == 0)
        return 0;
    const int32_t *const above = search_row(search, edits - 1);
    int32_t adding = removals < edits ? above[removals] : -1;
    if (adding + edits - 2 * removals > search->lengths[NEW])
        adding = -1;
    const int32_t before = removals > 0 ? above[removals - 1] : -1;
    *removed = before >= 0 && before < search->lengths[OLD] && before >= adding;
    return *removed ? before + 1 : adding;
}

/* Whether it got to the end of both lists. */
static bool search_forward(Search *search)
{
    const uint64_t *const old = search->matching->keys[OLD] + search->span->starts[OLD];
    const uint64_t *const new = search->matching->keys[NEW] + search->span->starts[NEW];
    int32_t furthest = -1;
    for (int32_t edits = 0; edits <= ALIGN_EDITS; edits++) {
        int32_t *const row = search_row(search, edits);
        for (int32_t removals = 0; removals <= edits; removals++) {
            bool removed = false;
            int32_t x = enter_cell(search, edits, removals, &removed);
            int32_t y = x + edits - 2 * removals;
            for (;
                 x >= 0 && x < search->lengths[OLD] && y < search->lengths[NEW] && old[x] == new[y];
                 y++)
                x++;
            row[removals] = x;
            if (x < 0 || x + y <= furthest)
                continue;
            furthest = x + y;
            search->edits = edits;
            search->removals = removals;
            if (furthest == search->lengths[OLD] + search->lengths[NEW])
                return true;
        }
    }
    return false;
}

/* Pairs the items on the way to the furthest cell, and moves the span's start there. */
static void search_commit(const Search *search)
{
    const Span span = *search->span;
    int32_t removals = search->removals;
    const int32_t reached = search_row(search, search->edits)[removals];
    search->span->starts[OLD] += (uint32_t)reached;
    search->span->starts[NEW] += (uint32_t)(reached + search->edits - 2 * removals);
    for (int32_t edits = search->edits; edits >= 0; edits--) {
        bool removed = false;
        for (int32_t x = enter_cell(search, edits, removals, &removed);
             x < search_row(search, edits)[removals]; x++)
            matching_pair(search->matching, span.starts[OLD] + (uint32_t)x,
                          span.starts[NEW] + (uint32_t)(x + edits - 2 * removals));
        removals -= removed;
    }
}

/* With `whole`, pairs nothing unless one search covers the span. */
static bool align_greedily(Matching *matching, Span span, bool whole)
{
    for (trim(matching, &span); !span_is_done(&span);) {
        Search search = {matching, &span};
        FOR_EACH_SIDE (side)
            search.lengths[side] = (int32_t)(span.ends[side] - span.starts[side]);
        const size_t rows = (size_t)MIN(search.lengths[OLD] + search.lengths[NEW], ALIGN_EDITS) + 1;
        g_autofree int32_t *cells = g_new(int32_t, rows * (rows + 1) / 2);
        search.cells = cells;
        if (!search_forward(&search) && whole)
            return false;
        search_commit(&search);
    }
    return true;
}

enum { ANCHOR_ITEMS = 4 };

/* Keys each item by the run that it starts, and keeps only the runs that occur once. */
static void key_unique_runs(const uint64_t *keys, uint32_t count, uint64_t *runs)
{
    const size_t mask = ((size_t)2 << g_bit_storage(count)) - 1;
    g_autofree Slot *slots = g_new0(Slot, mask + 1);
    for (uint32_t i = 0; i + ANCHOR_ITEMS <= count; i++) {
        uint64_t run = 0;
        for (uint32_t j = 0; j < ANCHOR_ITEMS; j++)
            run = (run + keys[i + j]) * UINT64_C(0x94D049BB133111EB);
        Slot *const slot = find_slot(slots, mask, run);
        if (slot->first != 0)
            runs[slot->first - 1] = 0;
        else
            runs[i] = run;
        *slot = (Slot){run, i + 1};
    }
}

/* Patience sorting: the longest chain of paired items whose partners rise too. Returns its last
 * item; `previous` leads to the others. */
static uint32_t longest_chain(const Matching *runs, uint32_t *previous)
{
    const uint32_t *const partners = runs->partners[OLD];
    g_autofree uint32_t *tails = new_unmatched(runs->counts[OLD]);
    uint32_t length = 0;
    for (uint32_t i = 0; i < runs->counts[OLD]; i++) {
        if (partners[i] == UNMATCHED)
            continue;
        uint32_t at = 0;
        BISECT(at, length, partners[tails[at]] < partners[i]);
        previous[i] = at > 0 ? tails[at - 1] : UNMATCHED;
        tails[at] = i;
        length = MAX(length, at + 1);
    }
    return length > 0 ? tails[length - 1] : UNMATCHED;
}

/* A bounded search cannot see across a long insertion, so split where the lists surely agree. */
static void align_between_anchors(Matching *matching, Span span)
{
    g_auto(Matching) runs;
    matching_init(&runs, span.ends[OLD] - span.starts[OLD], span.ends[NEW] - span.starts[NEW]);
    FOR_EACH_SIDE (side)
        key_unique_runs(matching->keys[side] + span.starts[side], runs.counts[side],
                        runs.keys[side]);
    matching_by_key(&runs);
    g_autofree uint32_t *previous = new_unmatched(runs.counts[OLD]);
    for (uint32_t i = longest_chain(&runs, previous); i != UNMATCHED; i = previous[i]) {
        const uint32_t old = span.starts[OLD] + i, new = span.starts[NEW] + runs.partners[OLD][i];
        align_greedily(matching, (Span){{old, new}, {span.ends[OLD], span.ends[NEW]}}, false);
        span.ends[OLD] = old;
        span.ends[NEW] = new;
    }
    align_greedily(matching, span, false);
}

void matching_align(Matching *matching)
{
    Span span = {{0, 0}, {matching->counts[OLD], matching->counts[NEW]}};
    trim(matching, &span);
    if (!align_greedily(matching, span, true))
        align_between_anchors(matching, span);
}
