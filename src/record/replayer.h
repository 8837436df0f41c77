/* Rebuilds the JVM's frames from the events of a log. It computes nothing: values that are only
 * moved are followed here, and all others come from the log. A program can write over its log, so
 * an event that fits nothing is passed over. */
#pragma once

#include "record/probes.h"
#include "record/store.h"

/* A frame that has not ended. */
typedef struct {
    RunMethod *method;
    uint32_t call; /* RUN_NONE until its first step */
    uint32_t stack, locals;
    uint32_t stores; /* how long the list of its locals is */
    uint32_t step;   /* its latest, or RUN_NONE */
    bool is_pending; /* the effect of that step is still to come */
    bool is_direct;
    bool has_made;
    uint64_t made;      /* what that step logged */
    uint32_t made_at;   /* the step that returned it */
    Slice parameters;   /* the types whose values are still to come */
    uint32_t slot, nth; /* of the next of those */
    uint32_t turning;   /* in how many loops it has begun a turn */
} OpenFrame;

typedef struct {
    Recording *run;
    Loader *loader;
    GArray *frames;      /* OpenFrame, by depth */
    GArray *values;      /* RunValue, for any function's use */
    GHashTable *fields;  /* SummaryMember to its key */
    GHashTable *classes; /* RunClass, by name */
} Replayer;

/* frames.c. `depth` is from 1, as in the log. */
void replayer_enter(Replayer *replayer, uint32_t depth, uint32_t method);
void replayer_step(Replayer *replayer, uint32_t depth, uint32_t pc);
void replayer_value(Replayer *replayer, uint32_t depth, uint64_t bits);
void replayer_throw(Replayer *replayer, uint32_t depth, uint32_t exception, bool is_caught);
/* Ends the frames deeper than `depth`; by an exception, unless that is 0. */
void replayer_leave(Replayer *replayer, uint32_t depth, uint32_t exception);
/* Adds a note to the step that is running. */
void replayer_note(Replayer *replayer, NoteKind kind, uint32_t number, Slice name);

/* initialisation.c: notes the classes that the JVM has initialised for a method to run, and for
 * the frame's latest step to be completed. */
void replayer_initialise_for_method(Replayer *replayer, const RunMethod *method);
void replayer_initialise_for_step(Replayer *replayer, const OpenFrame *frame);

/* effects.c */
RunValue replayer_logged_value(const Replayer *replayer, char type, uint64_t bits, uint32_t origin);
void replayer_push(Replayer *replayer, OpenFrame *frame, RunValue value);
void replayer_store(Replayer *replayer, OpenFrame *frame, uint32_t slot, RunValue value);
/* The value `below` the top of the frame's stack. */
RunValue replayer_peek(const Replayer *replayer, const OpenFrame *frame, uint32_t below);
/* Gives the frame the effect of its latest step. */
void replayer_complete(Replayer *replayer, OpenFrame *frame);
