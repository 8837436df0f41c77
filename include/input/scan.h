/* Runs a function over every class of the inputs, nested archives included, on several threads.
 * Results arrive in input order, and only a bounded number wait at any time. */
#pragma once

#include "input/inputs.h"

#include <stdatomic.h>

/* A class, as `visit` gets it. */
typedef struct {
    const Entry *entry;
    const uint8_t *bytes; /* valid during the call */
    size_t size;
    const char *problem; /* NULL, or a wrong CRC or size */
    GString *out;        /* append only: it already holds the text of other classes */
} ScanClass;

/* A class that was visited, or an entry that could not be read. */
typedef struct {
    const Entry *entry;
    const GError *error; /* if set, the entry was not visited. The message names the source */
    const char *problem; /* as in ScanClass; does not name the source */
    const char *text;    /* what `visit` appended; not NUL-terminated */
    size_t length;
    void *value; /* what `visit` returned; `deliver` now owns it */
} ScanResult;

/* Shared with other threads, which may read the counts and set `cancel`. Start it zeroed. */
typedef struct {
    atomic_size_t done;  /* entries dealt with, resources included */
    atomic_size_t total; /* grows as nested archives are found */
    atomic_bool cancel;
} Progress;

/* Only `visit` is required. */
typedef struct {
    /* On any thread, with that thread's state. */
    void *(*visit)(const ScanClass *item, void *state, void *user);
    /* On the calling thread, in input order. Returning false ends the scan. */
    bool (*deliver)(const ScanResult *result, void *user);
    /* Both on the calling thread, before and after all visits, so state_free can merge. */
    void *(*state_new)(void *user);
    void (*state_free)(void *state, void *user);
    /* On any thread: hands over the sound bytes of a class that the caller has read already, or
     * gives NULL. */
    GBytes *(*recall)(const Entry *entry, void *user);
    /* For the values that an early end leaves undelivered. */
    GDestroyNotify value_free;
    void *user;

    unsigned threads; /* threads, the caller's included; 0 means one a core */
    Progress *progress;
    bool unfiltered; /* ignore --class */
    /* Close each nested archive after its last result, so that memory does not grow with their
     * number. An Entry is then valid only until its `deliver` returns. */
    bool streaming;
} Scan;

/* False if cancelled or ended by `deliver`. Several scans may run at once. */
bool scan_inputs(Inputs *inputs, const Scan *scan);
