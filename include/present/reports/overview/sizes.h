/* Sizes as a table with bars: # for classes, = for native libraries, : for resources. No function
 * ends its line. */
#pragma once

#include "present/text/text.h"
#include "program/contents/shares.h"

/* Before what a row can do without: the explorer sets that against the right edge. */
static inline void text_aside(Text *text)
{
    text_styled(text, STYLE_PLAIN, text->mode == TEXT_MARKED ? "\t" : "  ");
}

typedef struct {
    ShareOrder order;
    uint64_t largest;
    bool in_class;
    bool is_wide;       /* longer bars, and more columns */
    bool shows_sources; /* an archive goes by its source, and not by its name */
} SizeTable;

/* Sorts the shares, and gives a table that suits them. */
SizeTable size_table(GArray *shares, ShareOrder order);

void size_heading(Text *text, const SizeTable *table);
void size_row(Text *text, const SizeTable *table, const Share *share);

/* "59.1 MB, 150 MB inflated · 230 classes". */
void size_summary(Text *text, uint64_t packed, const Weight *weight);

/* "[#] classes 1.2 MB  [=] native code 57.9 MB": the key to the bars. */
void size_legend(Text *text, const Weight *weight, ShareOrder order);

/* Which of HotSpot's limits a method is past, as a remark and as a whole sentence. */
void limit_remark(Text *text, Slice name, uint32_t code_length);
void limit_explain(Text *text, uint32_t code_length);
