/* Runs a function over every class of the inputs, nested archives included, on several threads.
 * Results arrive in input order. */
#pragma once

#include "base/parallel.h"
#include "input/inputs.h"

/* A class, as `visit` gets it. */
typedef struct {
    const Entry *entry;
    Slice bytes;         /* valid during the call */
    const char *problem; /* NULL, or a wrong CRC or size */
    GString *out;        /* append only: it already holds the text of other classes */
    void *result;        /* zeroed, to be filled in */
    void *state;         /* this thread's */
} ScanClass;

/* A class that was visited, or an entry that could not be read. */
typedef struct {
    const Entry *entry;
    const GError *error; /* if set, the entry was not visited. The message names the source */
    const char *problem; /* as in ScanClass; does not name the source */
    const char *text;    /* what `visit` appended; not NUL-terminated */
    size_t length;
    void *result;
} ScanResult;

/* Only `visit` is required. */
typedef struct {
    /* On any thread. */
    void (*visit)(const ScanClass *item, void *user);
    /* On the calling thread, in input order. Returning false ends the scan. */
    bool (*deliver)(const ScanResult *scanned, void *user);
    size_t result_size;
    GDestroyNotify result_clear; /* for every result, also one that is still zeroed */
    size_t state_size;           /* of the zeroed `state` that each thread gets */
    void (*state_clear)(void *state, void *user); /* on the calling thread, after all visits */
    /* On any thread: hands over the sound bytes of a class that the caller has read already, or
     * gives NULL. */
    GBytes *(*recall)(const Entry *entry, void *user);
    /* Like `visit`, for what is neither class nor archive, unless --class is in force. Of a large
     * file, `bytes` has only the start. */
    void (*visit_resource)(const ScanClass *item, void *user);
    void *user;
    unsigned threads;         /* as for crew_new */
    Progress *progress;       /* counts entries, resources included */
    const GPtrArray *entries; /* only these, in place of all */
    bool unfiltered;          /* ignore --class */
    /* Close each nested archive after its last result, so that memory does not grow with their
     * number. An Entry is then valid only until its `deliver` returns. */
    bool streaming;
} Scan;

/* False if cancelled or ended by `deliver`. Several scans may run at once. */
bool scan_inputs(Inputs *inputs, const Scan *scan);
