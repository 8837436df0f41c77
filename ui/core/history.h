/* Back and forward. */
#pragma once

#include "ui/core/scene.h"

typedef struct {
    GQueue back, forward; /* of Scene, the nearest first */
} History;

void history_clear(History *history);

/* Call before a move that Back should undo. */
void history_remember(Explorer *explorer);

/* Goes back, leaving nothing to go forward to: for what the user has called off. */
void history_cancel(Explorer *explorer);

/* Drops the scene that was last remembered. */
void history_forget(Explorer *explorer);

/* Makes a copy of `saved` the scene. If the inputs were reopened since, it finds the same place in
 * the new ones by name; false if the class is gone. */
bool history_restore(Explorer *explorer, const Scene *saved);
