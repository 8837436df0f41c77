/* A switch on strings first switches on their hashes, so a changed label needs another key. */
#pragma once

#include "edit/draft/draft.h"

/* Gives the hash of `new` to each case that tests for `old`: by way of that Utf8 or String entry,
 * or of any if `entry` is 0. Refuses where cases share a hash. */
void switches_relabel(Draft *draft, uint32_t entry, Slice old, Slice new);
