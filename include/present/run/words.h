/* What happens in a recorded run, in words. */
#pragma once

#include "present/run/values.h"

/* "Demo.sum(10)", for the call that the step is in. */
void text_run_call(Text *text, const Recording *run, uint32_t step, bool names_class);

/* "pops 3 and 4, pushes 7"; nothing if the step leaves the stack alone, or ends its call. */
void text_run_effect(Text *text, const Recording *run, uint32_t step);

/* How many values at the bottom of a stack are still there in a later one. */
uint32_t run_stack_kept(const GArray *before, const GArray *after);

/* What the step did, if that is more than a push: "i = 3", "jumps to 22", "returns 55". */
void text_run_outcome(Text *text, const Recording *run, Loader *loader, uint32_t step);

/* "loads Point". Nothing for a NOTE_THROWS, which is an outcome. */
void text_run_note(Text *text, const Recording *run, const RunNote *note);

/* "returned 55", "threw ArithmeticException: / by zero", "stopped at the limit on steps". */
void text_run_end(Text *text, const Recording *run);

/* The program's output from `start` to `end`, escaped; each line follows `prefix`, and is ended. */
void text_run_output(Text *text, const Recording *run, size_t start, size_t end,
                     const char *prefix);

/* report.c: what `classview run` prints. */
typedef struct {
    const Recording *run;
    Loader *loader;
    GArray *values; /* from run_values_new, for its use */
} RunReport;

/* A step's lines; the last step's include the end. A run with no steps has a step 0 for that. */
void run_step_lines(Text *text, const RunReport *report, uint32_t step);
void run_step_json(Text *text, const RunReport *report, uint32_t step);

/* Only the output and the end. */
void run_summary_lines(Text *text, const Recording *run);
void run_summary_json(Text *text, const Recording *run);
