/* What there is to say of an archive, or of all of them, a fact at a time. */
#pragma once

#include "present/text/text.h"
#include "program/contents/contents.h"

typedef enum {
    FACT_ERROR,
    FACT_COORDINATES,
    FACT_MODULE,
    FACT_MAIN_CLASS,
    FACT_START_CLASS,
    FACT_LIBRARIES,
    FACT_JAVA,
    FACT_LANGUAGES,
    FACT_SIGNATURE,
    FACT_SERVICES,
    FACT_METHODS,
    FACT_DUPLICATES,
    FACT_COUNT
} Fact;

typedef struct {
    const Contents *contents;
    const Archive *archive;    /* NULL for all */
    const GPtrArray *overlaps; /* of all the inputs; NULL while they are unknown */
} Subject;

/* Whether there is, or may yet be, anything to say. */
bool fact_applies(Fact fact, const Subject *subject);

/* Its label and its value, which is "…" until that is known. */
void fact_row(Text *text, Fact fact, const Subject *subject);

/* The facts that need no list, run together on a line. */
void facts_brief(Text *text, const Subject *subject);

/* Pointers to the Overlap that the subject has a part in. */
GPtrArray *subject_overlaps(const Subject *subject);

/* "group:artifact:version", without the parts that are unknown. */
void library_coordinates(Text *text, const KnownLibrary *library);

/* Rows of lists. None ends its line. */
void library_row(Text *text, const KnownLibrary *library);
void large_method_heading(Text *text);
void large_method_row(Text *text, const LargeMethod *method);
void provider_row(Text *text, const Provider *provider);

/* In whole lines: all that is known of it, and from where. */
void library_explain(Text *text, const KnownLibrary *library);
