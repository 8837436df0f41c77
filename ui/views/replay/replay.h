/* A recorded run that is being stepped through. It is no part of the scene: the user may look
 * anywhere meanwhile, and a step brings the selection back. An edit or a reload ends it. */
#pragma once

#include "record/record.h"
#include "ui/core/state.h"

typedef struct Replay {
    Explorer *explorer;
    RunRequest *request;
    GBytes *input; /* for System.in; or NULL */
    char *key;     /* of the call with its arguments, in the explorer's `run_memory` */
    Loader *loader;
    Job *job;
    bool is_stopped_by_user;
    GError *error;

    /* For the main thread, once `is_shown`. */
    Recording *run;
    bool is_shown;
    uint32_t step;
    uint32_t history_length; /* when it began; Back leaves it from there */
    const RunMethod *counts; /* the last that replay_method found */
} Replay;

/* NULL unless one is shown. */
static inline Replay *replay_of(const Explorer *explorer)
{
    return explorer->replay && explorer->replay->is_shown ? explorer->replay : NULL;
}

/* Records the request, which it takes over, and then shows its first step. `input` may be NULL.
 * If the run misses that, the request's method gets a row in `run_memory`; see replay_input_key. */
void replay_start(Explorer *explorer, RunRequest *request, const char *key, const char *input);
/* Where `run_memory` has the last input of a method that reads System.in. For g_free. */
char *replay_input_key(const SummaryMember *method);
/* Nothing happens if there is none. */
void replay_end(Explorer *explorer);

/* For Back: stops the JVM, or leaves the replay. False if Back is to do as it always does. */
bool replay_go_back(Explorer *explorer);

/* Makes it the present step, and selects its instruction. */
void replay_go(Replay *replay, uint32_t step);

/* Goes to the step that made a value, or says why not. */
void replay_go_to_origin(Replay *replay, RunValue value);

/* Whether the selection is the present step's instruction. */
bool replay_is_at_step(const Replay *replay);

/* What was recorded of a method of the scene's document; NULL if it did not run. */
const RunMethod *replay_method(Replay *replay, const Node *method);

/* For a row of Code: how often its instruction ran, and a mark if it is the present one. `index` is
 * GRAPH_NONE for any other row. */
void replay_add_count(Text *text, Replay *replay, const Node *method, uint32_t index);

/* For the hint bar; NULL if there is no run. */
const Hint *replay_hints(const Explorer *explorer);

/* run_pane.c: what the lower panel says about the present step, in `height` lines if it can. */
void run_pane_add(Text *text, const View *view, int32_t height);

/* The real stack and locals around the present step. */
extern const ViewType values_view;

/* The value at its cursor, while it has the focus; else the top of the stack. */
RunValue values_view_subject(Explorer *explorer);
