/* The findings of a whole check, and the steps that set some of them aside. */
#pragma once

#include "link/finding.h"

typedef struct {
    GPtrArray *findings;   /* LinkFinding, in input order and without repeats */
    GPtrArray *unreadable; /* char *: entries that could not be read, or had a bad checksum */
    size_t classes;
    size_t harmless; /* of `unreadable`: those that were read, as a JVM tests no checksum */
} CheckReport;

void check_report_free(CheckReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CheckReport, check_report_free)

bool check_report_has_errors(const CheckReport *report);

/* May also change the finding. */
typedef bool (*FindingTest)(LinkFinding *finding, void *data);

/* Takes out the findings that pass the test, and says how many. So do the next two. */
size_t check_report_drop(CheckReport *report, FindingTest test, void *data);

/* Those about the classes that a glob, as typed, matches. */
size_t check_report_drop_targets(CheckReport *report, const char *glob);

/* Those made by a class that it matches or that is nested in one, or by anything within an archive
 * or folder whose name or path it matches. */
size_t check_report_drop_makers(CheckReport *report, const char *glob);
