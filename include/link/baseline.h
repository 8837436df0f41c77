/* Findings that have been accepted, as a text file that people keep. The man page has its format.
 * A line names no place that a rebuild would move, and so may stand for several findings. */
#pragma once

#include "link/report.h"

typedef struct Baseline Baseline;

typedef struct {
    char *key;       /* its four fields, with one space between them */
    uint32_t number; /* in the file */
    char *above;     /* the comment lines before it, each with its end */
    char *beside;    /* the comment at its end, or "" */
    bool is_found;
} BaselineLine;

/* An error names the file and the line. */
Baseline *baseline_read(const char *path, GError **error);

/* For a file that is about to be replaced: it need not exist, and its bad lines are passed over.
 * Fails if it is something other than a baseline. */
Baseline *baseline_read_to_replace(const char *path, GError **error);

void baseline_free(Baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)

/* The BaselineLines that stand for none of the findings, in file order. Ask before any are set
 * aside. */
GPtrArray *baseline_stale(Baseline *baseline, const CheckReport *report);

/* Takes out the findings that it has, and says how many. */
size_t baseline_drop_known(Baseline *baseline, CheckReport *report);

/* Replaces the file that `old` was read from, all at once, keeping the comments of the lines that
 * stay. Sets `count` to the number of lines for findings. */
bool baseline_write(const Baseline *old, const CheckReport *report, size_t *count, GError **error);
