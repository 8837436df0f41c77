/* The outlines of the classes of both versions. They are read together, on all cores, when the
 * first is asked for; a class that both versions store alike is read once. Thread-safe. */
#pragma once

#include "diff/api/outline.h"
#include "diff/pairs.h"

typedef struct Atlas Atlas;

/* The pairs must outlive it. */
Atlas *atlas_new(const DiffPairs *pairs, unsigned threads);
void atlas_free(Atlas *atlas);

OutlineStore *atlas_store(const Atlas *atlas);

/* Of any entry, as outline_read gives it. One that is in no pair, or has none, is read at each
 * call. */
const Outline *atlas_outline(Atlas *atlas, const Entry *entry);

/* The name of the pair's class, if it is known by now to be sound and the same in both versions;
 * else no data. Reads nothing, and never waits. */
Slice atlas_unchanged_name(const Atlas *atlas, const DiffPair *pair);
