/* Copies of the unsaved edits under $XDG_STATE_HOME, for when the explorer ends unasked. They are
 * written with each edit, as a process that is killed has no time to. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Rescue Rescue;

Rescue *rescue_new(void);

/* Leaves the copies where they are. */
void rescue_free(Rescue *rescue);

/* Makes the copies those of the Revisions that are not saved; with NULL, deletes them all. */
bool rescue_update(Rescue *rescue, const GPtrArray *revisions, GError **error);

/* The folders that explorers have left which no longer run, oldest first. */
GPtrArray *rescue_find_abandoned(void);
