/* A switch on strings first switches on their hashes, so a changed label needs another key. */
#pragma once

#include "edit/draft/draft.h"

/* Sets `out` to the new text of a case's label, which is the String at `index`; false if it stays.
 */
typedef bool (*LabelMap)(const void *data, uint16_t index, Slice label, GString *out);

/* Gives each case of a switch node the hash of its new label. Refuses where cases share a hash. */
void switches_rekey(Draft *draft, const Node *node, LabelMap map, const void *data);

/* Gives the hash of `new` to each case that tests for `old`: by way of that Utf8 or String entry,
 * or of any if `entry` is 0. Refuses where cases share a hash. */
void switches_relabel(Draft *draft, uint32_t entry, Slice old, Slice new);
