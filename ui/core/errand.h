/* What a key has asked for and is not done yet. It goes on in turns between frames, so the screen
 * stays alive. Keys that are typed meanwhile are kept and act on its outcome; those for an open
 * prompt, but for Enter, act at once. Once it shows as slow, Esc calls it off. */
#pragma once

#include "ui/core/request.h"

enum { ERRAND_TURN_US = 1500 };

/* Works, or waits for a job, for up to ERRAND_TURN_US. True once it is done. */
typedef bool (*ErrandTurn)(Explorer *explorer, void *data);

typedef struct {
    ErrandTurn turn; /* NULL if there is none */
    void *data;
    GDestroyNotify free_data;
    int64_t start;
    bool is_slow;
    guint source;
} Errand;

/* Takes the place of any other, and has its first turn at once. A last turn may start the next. */
void errand_start(Explorer *explorer, ErrandTurn turn, void *data, GDestroyNotify free_data);
void errand_cancel(Explorer *explorer);
