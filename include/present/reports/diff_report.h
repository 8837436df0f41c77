/* The output of the diff command, in whole lines. */
#pragma once

#include "present/reports/change.h"

/* Classes that differ in nothing but their version are one line of the summary. */
typedef struct {
    uint16_t majors[SIDES], minors[SIDES];
    uint64_t count;
} VersionShift;

typedef struct {
    uint64_t classes[CHANGE_ALTERED + 1], others[CHANGE_ALTERED + 1]; /* by ChangeKind */
    uint64_t impacts[IMPACT_BREAKING + 1];                            /* changes, by Impact */
    VersionShift shift; /* `count` is 1 if the pair's version changed and that breaks nothing */
    bool version_only;  /* and nothing else did */
    bool is_partial;    /* something was not read, or is damaged */
} DiffTally;

DiffTally diff_tally(const PairDiff *result);

/* Adds the counts of `part`, and its shift to `shifts`, an array of VersionShift. */
void diff_tally_add(DiffTally *total, const DiffTally *part, GArray *shifts);

/* With `brief`, a method's body is one line. */
void diff_report_text(Text *text, const PairDiff *result, bool brief);
void diff_report_json(Text *text, const PairDiff *result, bool brief);

/* The width of the labels that start its lines. */
#define DIFF_SUMMARY_INDENT 11

/* `unlisted` classes, which changed only their version, were left out. */
void diff_report_summary(Text *text, const DiffTally *total, const GArray *shifts,
                         uint64_t unlisted);
