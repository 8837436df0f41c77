/* The lines of the side-by-side view, apart from how they are drawn. */
#pragma once

#include "present/reports/change.h"

typedef enum {
    LINE_BLANK,
    LINE_TITLE,
    LINE_PROBLEM, /* of the side in `at[0]` */
    LINE_LISTED,  /* member `at[side]` of a class that only one side has; fields come first */
    LINE_MEMBER,
    LINE_VALUE,
    LINE_VERDICT,
    LINE_PLACE, /* the client's place `at[0]` */
    LINE_CODE,  /* code lines `at` */
    LINE_GAP,   /* `at[1]` unchanged rows of code from `at[0]` on */
} VersionLineKind;

typedef struct {
    VersionLineKind kind;
    const Change *change; /* NULL for what is about the whole pair */
    bool has[SIDES];
    bool differs;
    uint32_t at[SIDES];
} VersionLine;

/* Appends the lines of a pair. With `stacked`, one that differs is two: the old, then the new. */
void version_lines_add(GArray *lines, const PairDiff *result, bool stacked);

/* Row `row` of a change of code, as a line. */
VersionLine version_line_of_row(const Change *change, uint32_t row);

/* What one side has there, after its mark; for a line that spans both, `side` is ignored. */
void version_line_text(Text *text, const PairDiff *result, const VersionLine *line, Side side,
                       Names names);

/* The node that it stands for on a side that has it; NULL for a resource. */
const Node *version_line_node(const PairDiff *result, const VersionLine *line, Side side);
