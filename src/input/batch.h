/* A run of entries that one thread reads and visits in one turn. */
#pragma once

#include "input/backend.h"
#include "input/scan.h"

/* Enough to make taking the locks cheap, and little enough to keep the waiting output small. */
enum { BATCH_ENTRIES = 64, BATCH_BYTES = 128 << 10 };

typedef enum { ITEM_SKIPPED, ITEM_RESULT, ITEM_ARCHIVE } ItemKind;

typedef struct {
    const Entry *entry;
    ItemKind kind;
    GError *error;
    char *problem;
    size_t text_start, text_length;
    void *value;
} BatchItem;

typedef struct {
    BatchItem items[BATCH_ENTRIES];
    size_t count;
    bool named; /* the user named these entries, so one that is no class is an error */
    bool done;
    GString *text;
} Batch;

/* One thread's share of a scan. */
typedef struct {
    const Scan *scan;
    const Inputs *filter; /* NULL to visit every class */
    void *state;
    Reader reader;
} Visitor;

Batch *batch_new(void);
void batch_free(Batch *batch);

/* Takes entries from the front of a list; returns how many, at least one. */
size_t batch_fill(Batch *batch, const Entry *const *entries, size_t count);
void batch_visit(Batch *batch, Visitor *visitor);
/* Frees what the items still hold. */
void batch_reset(Batch *batch, GDestroyNotify value_free);
