/* "Did you mean": collects the names nearest to a mistyped one. A name may have a package. */
#pragma once

#include "base/slice.h"

/* How many insertions, deletions, changes and swaps part two words, ignoring case. Any result
 * above `most` means only "further than that". */
unsigned name_distance(Slice first, Slice second, unsigned most);

/* "; did you mean a, b or c?" for an array of strings, or "" for none. Free it with g_free. */
char *suggestion_of(const GPtrArray *names);

typedef struct NameHints NameHints;

NameHints *name_hints_new(const char *typed);
void name_hints_offer(NameHints *hints, Slice offered);
/* Frees `hints`. Returns "; did you mean a.B or c.D?", or "" if nothing came close. */
char *name_hints_finish(NameHints *hints);
