/* The Overview shows one page at a time, as ncdu shows one directory. A page is its view's data. */
#pragma once

#include "present/reports/overview/facts.h"
#include "present/reports/overview/sizes.h"
#include "program/contents/duplicates.h"
#include "ui/core/view.h"
#include "ui/views/overview/survey.h"

typedef enum {
    PAGE_WHOLE, /* an archive, or all: its facts, and its sizes */
    PAGE_FOLDER,
    PAGE_CLASS,
    PAGE_LIBRARIES,
    PAGE_METHODS,
    PAGE_SERVICES,
    PAGE_OVERLAPS,
    PAGE_DUPLICATES,
} PageKind;

/* Which page it is. */
typedef struct {
    PageKind kind;
    const Archive *archive; /* NULL for all */
    Slice folder;
    const Entry *entry; /* of a class */
    const Overlap *overlap;
    ShareOrder order;
} Address;

typedef struct {
    Address address;
    Survey *survey;
    View *above; /* the Overview as it was on the page that led here, or NULL */

    uint32_t stage; /* how much was known when the rows were made */
    Document *document;
    GArray *shares; /* NULL if it has no sizes; else they add up to the next two */
    uint64_t packed;
    Weight weight;
    SizeTable table;
} Page;

typedef enum {
    ROW_FACT, /* its number is a Fact */
    ROW_HEADING,
    /* The item of each of these is a: */
    ROW_SHARE,
    ROW_LIBRARY,
    ROW_LARGE_METHOD,
    ROW_PROVIDER,
    ROW_OVERLAP,
    ROW_DUPLICATE,
} RowKind;

static inline Page *page_of(const View *view)
{
    return view->data;
}

static inline Subject page_subject(const Page *page, const Archive *archive)
{
    return (Subject){page->survey->contents, archive, page->survey->overlaps};
}

/* page.c. The view's `clear_data`. */
void page_clear(void *data);

/* Shows the first page, of the program as it is now. */
void page_go_home(View *view);

/* These are moves that Back undoes. Going up may free the view. */
void page_enter(View *view, Address address);
void page_go_up(View *view);

/* Makes the rows afresh if more is known by now. The cursor keeps to its row. */
void page_refresh(View *view);
void page_sort(View *view);

/* Whether rows may be missing, as the survey has not come far enough. */
bool page_is_waiting(const Page *page);

/* row_text.c: what the view draws, and its words for Explain. */
void row_draw(View *view, const Row *row, Text *text);
bool row_explain(View *view, Text *text);

/* row_links.c: does what Enter does. */
void row_follow(View *view, const Row *row);

/* Opens the class or method that a row is; false if it is none. */
bool row_open_class(View *view, const Row *row);

/* Some class of what the row is about, or NULL. */
const Entry *row_some_class(const Row *row);
