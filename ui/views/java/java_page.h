/* A top-level class as marked Java, cut into lines. It is a g_rc_box, and never changes. */
#pragma once

#include "present/java/source/java_text.h"
#include "ui/core/view.h"

typedef struct {
    uint32_t start, end; /* in the text, without the line break */
    uint32_t indent;
    uint32_t last; /* the last line that folding it hides; itself if it opens no block */
} JavaLine;

typedef struct {
    JavaText *java;
    GArray *lines; /* JavaLine */
} JavaPage;

static inline const JavaLine *java_line(const JavaPage *page, uint32_t number)
{
    return &g_array_index(page->lines, JavaLine, number);
}

/* The line that has this byte of the text. */
uint32_t java_line_at(const JavaPage *page, uint32_t offset);

/* Without its indentation. */
Marked java_line_text(const JavaPage *page, uint32_t number);

/* The innermost span that has this byte; the class's for the head of the file. */
uint32_t java_span_at(const JavaPage *page, uint32_t offset);

/* The page that shows a document. If it is not at hand and `starts`, has it made and waits a
 * moment. NULL while that goes on, and if the class has no name. The caller gets no reference. */
JavaPage *java_page_of(Explorer *explorer, const Document *document, bool starts);
bool java_page_is_coming(const Explorer *explorer);

/* Waits up to that long for the page that is coming. True once none is. */
bool java_page_wait(Explorer *explorer, int64_t microseconds);
void java_page_clear(void *page);

/* The explorer's latest page, and the job that makes the next. All jobs must have been stopped. */
typedef struct JavaCache JavaCache;
void java_cache_free(JavaCache *cache);

/* java_selection.c: the span that stands for a node of the document, or NO_SPAN. */
uint32_t java_span_of(const JavaPage *page, const Document *document, const Node *node);

/* Selects a span, and its main instruction or its member, which may be in another document. */
void java_select(View *view, uint32_t span);

/* Makes a span the scene's and lights its instructions, once its node is the selection. */
void java_light(View *view, uint32_t span);

/* Whether selecting the span would select that node of the view's document. */
bool java_span_selects(const View *view, uint32_t span, const Node *node);

/* java_rows.c: a row is a piece of line `number`: `depth` bytes from `item`, which start in the
 * style `kind`. The first piece of a line that can be folded has its `fold`. */
void java_rows_load(View *view);
void java_rows_wrap(View *view);
void java_row_draw(View *view, const Row *row, Text *text);
int32_t java_row_margin(const View *view, const Row *row); /* the cells before its text */
void java_rows_fold(View *view, uint32_t row, bool closes);

/* The row that has this byte of the text, which it unfolds. */
uint32_t java_rows_reveal(View *view, uint32_t offset);

static inline const JavaText *java_of(const View *view)
{
    return ((const JavaPage *)view->data)->java;
}

static inline uint32_t java_row_start(const View *view, const Row *row)
{
    return (uint32_t)((const char *)row->item - java_of(view)->text->str);
}
