/* Rows that take too long to work out between two keys. A job makes them, and a row of the view
 * stands in for those that have not come yet. */
#pragma once

#include "ui/core/program.h"

enum { LATE_SCREENFUL = 60 };

typedef struct {
    Loader *loader;
    const Hierarchy *hierarchy;
    const void *subject;
} LateQuestion;

/* On the job's thread. Appends the rows; it may stop once there are `enough`. */
typedef void (*LateAnswer)(const LateQuestion *question, uint32_t enough, GArray *rows);

typedef struct LateRows LateRows;

/* The index must be complete. Waits a moment for a screenful, if `is_urgent`; the answer is then
 * asked for that first. */
LateRows *late_rows_start(Explorer *explorer, LateAnswer answer, const void *subject,
                          bool is_urgent);
void late_rows_free(LateRows *late);

/* For a row whose item is a LateRows, and whose number says how many of those the view has. Puts
 * the further ones that have come before it, and drops it after the last. */
void late_rows_catch_up(View *view, uint32_t index);
