/* How a Recording keeps what its functions give. */
#pragma once

#include "record/recording.h"

/* A value in a list that later steps share. A stack is a list from its top. The locals are a list
 * of stores, latest first, which is begun anew before it gets long. Cell 0 is the empty list. */
typedef struct {
    uint64_t bits;
    uint32_t origin, rest;
    uint16_t slot;
    char type;
} Cell;

static inline const Cell *cell_at(const Recording *run, uint32_t cell)
{
    return &g_array_index(run->cells, Cell, cell);
}

static inline RunValue cell_value(const Cell *cell)
{
    return (RunValue){cell->bits, cell->origin, cell->type};
}

/* Fills `values`, by slot, from a list of stores. */
void cells_read_locals(const Recording *run, uint32_t cell, uint32_t count, GArray *values);

/* The key of a sequence's length. Its elements follow, and fields count from 1 too. */
enum { KEY_LENGTH };

/* What an object holds from a step on. Sorted by the first three. */
typedef struct {
    uint32_t object, key, step;
    char type; /* of a field */
    uint64_t bits;
} Change;

/* How much had been printed before a step. */
typedef struct {
    uint32_t step, size;
} Printing;

Recording *recording_new(void);

/* Once all steps are there: sorts what is searched, and lists the visits of each instruction. */
void recording_index(Recording *run);

/* log_reader.c: takes in a log. False if the JVM could not make the call. `has_end` tells whether
 * the log says how the run ended. */
bool log_read(Recording *run, Loader *loader, const SummaryMember *method, const char *path,
              bool *has_end, GError **error);
