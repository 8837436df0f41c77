/* An archive that lists its folders goes on doing so: class-path scanners find a package by its
 * folder's entry. */
#pragma once

#include "base/slice.h"

/* Sets of Slice: paths with their last slash, which point into the names that were given. */
typedef struct {
    GHashTable *listed;
    GHashTable *left, *entered, *used; /* by an entry that goes, that comes, and that is there */
} Folders;

Folders folders_new(void);
void folders_clear(Folders *folders);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Folders, folders_clear)

/* Tell it of each entry, folders included, by its name before and after. Either may have no data.
 */
void folders_note(Folders *folders, Slice old, Slice new);

/* Then: whether this entry is a folder that has lost all that was in it. */
bool folders_is_emptied(const Folders *folders, Slice name);
/* The folders that lack an entry, as Slice *. */
GPtrArray *folders_missing(const Folders *folders);
