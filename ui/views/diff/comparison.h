/* The explorer's state under `diff -i`: a tree of what changed stands in for the Classes panel, and
 * the two versions side by side are the main view whenever no class is open. */
#pragma once

#include "present/reports/diff_report.h"
#include "ui/core/job.h"
#include "ui/core/view.h"

/* A row of the tree: a package, a class or resource, or a member. */
typedef struct {
    char *label; /* marked */
    ChangeKind kind;
    Impact impact;        /* the worst at or below it */
    const DiffPair *pair; /* NULL for a group */
    uint32_t change;      /* a member's first */
    GPtrArray *children;  /* DiffBranch; NULL for a member */
    Slice package;        /* of a group that is one; it points into a pair's name */
} DiffBranch;

typedef struct Comparison {
    Diff *diff;
    const char *library; /* the old input as typed, with --used-by; else NULL */
    Job *job;
    bool is_ready;       /* until then the job is filling in the next four */
    GPtrArray *problems; /* char *: with the program of --used-by */
    DiffBranch *root;
    DiffTally total;
    GArray *shifts; /* VersionShift */

    Impact least;       /* what the tree shows */
    uint32_t cut_parts; /* of each package there */
    Side side;          /* the version that Enter opens */
    int32_t shift;      /* cells that both columns are scrolled sideways */
} Comparison;

/* Starts comparing, and fills an empty scene. */
void comparison_open(Explorer *explorer);
/* Its job must have been stopped. */
void comparison_free(Comparison *comparison);

/* "old.jar", for a heading. */
void comparison_input_name(Text *text, const Explorer *explorer, Side side);

/* For the title line. */
void comparison_breadcrumbs(Text *text, const Explorer *explorer);

/* changes_view.c: the tree; and going on to its next filter. */
extern const ViewType changes_view;
void changes_view_filter(Explorer *explorer);

/* The main view while the tree is on no class or resource. */
extern const ViewType summary_view;

/* versions_view.c: makes the main view show a row of the tree, which may be NULL. */
void versions_view_show(Explorer *explorer, const DiffBranch *branch);

/* From instructions to Java, or back. */
void versions_view_switch_java(Explorer *explorer);
