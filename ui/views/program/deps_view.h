/* What the files of the Dependencies view share. */
#pragma once

#include "present/reports/deps.h"
#include "ui/views/query.h"

/* Made once by a job, and kept until an edit or a reload. */
typedef struct {
    Loader *loader;
    Job *job;
    /* These belong to the job until it is done. */
    DepsGraph *graph;
    GPtrArray *nodes[DEPS_LEVEL_COUNT]; /* those that have a row at the top level */
    GPtrArray *cycles[DEPS_LEVEL_COUNT];
    GPtrArray *groups[DEPS_GROUP_COUNT];
    GArray *unused;

    Arena items; /* that rows point at */
} DepsSurvey;

/* Starts it unless it is under way or done; one that was stopped, only with `restarts`. */
DepsSurvey *deps_survey(Explorer *explorer, bool restarts);

typedef enum {
    ROW_WAITING,
    ROW_NOTE,    /* item: text that lasts */
    ROW_NODE,    /* item: a DepsNode */
    ROW_NEEDS,   /* item: a DepsEdge, seen from its start */
    ROW_NEEDED,  /* the same, seen from its end */
    ROW_EDGE,    /* the same, with both ends */
    ROW_PLACE,   /* item: a Hit, whose `holder` is the whole text */
    ROW_INSIDE,  /* item: the DepsNode whose children it unfolds into */
    ROW_GROUP,   /* number: a DepsGroup */
    ROW_CYCLES,  /* number: a DepsLevel */
    ROW_CYCLE,   /* item: a DepsCycle */
    ROW_UNUSED,  /* unfolds into the next */
    ROW_EXCUSE,  /* item: a DepsUnused */
    ROW_CHAIN,   /* item: a ChainRow */
    ROW_PROBLEMS /* unfolds into notes */
} DepsRowKind;

typedef struct {
    const DepsEdge *edges;
    uint32_t count;
} ChainRow;

/* deps_rows.c */
void deps_rows_top(DepsSurvey *survey, DepsLevel level, GArray *rows);
void deps_rows_children(View *view, const Row *row, GArray *rows);
Row deps_chain_row(DepsSurvey *survey, const GArray *chain);

/* The archive, package or class that a row leads to; or NULL. */
const DepsNode *deps_row_node(const Row *row);

/* deps_draw.c */
void deps_row_draw(View *view, const Row *row, Text *text);
bool deps_row_explain(View *view, Text *text);
