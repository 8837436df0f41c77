/* What `classview list` prints: a row a class, or a histogram of releases. */
#pragma once

#include "classfile/class.h"
#include "input/entry.h"
#include "present/text/text.h"

typedef struct {
    const ClassFile *cls;
    const Entry *entry;
    const char *source;
    const char *problem; /* NULL unless it is damaged */
} InventoryRow;

/* Says where the class lies if its name does not: always, given `several_inputs`. */
void inventory_row_text(Text *text, const InventoryRow *row, bool several_inputs);
void inventory_row_json(Text *text, const InventoryRow *row);

typedef struct {
    int32_t release;
    uint16_t major;
    uint64_t classes;
    uint64_t optional; /* of those, the variants and module descriptors that older JVMs pass over */
} ReleaseCount;

/* `counts` holds ReleaseCount, oldest first. */
void inventory_summary_text(Text *text, const GArray *counts);
void inventory_summary_json(Text *text, const GArray *counts);
