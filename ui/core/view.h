/* A view is a list of rows in a panel. Moving, scrolling, folding, searching and history are
 * written once, here; a ViewType only says what the rows are. */
#pragma once

#include "ui/core/document.h"
#include "ui/core/request.h"
#include "ui/terminal/canvas.h"

typedef enum {
    FOLD_NONE,
    FOLD_CLOSED,
    FOLD_OPEN,
    FOLD_PEEKED, /* opened to reveal the selection, and closed again when that moves on */
} Fold;

typedef struct {
    const Node *node; /* what the row selects, in the view's document; may be NULL */
    const void *item; /* this and the next two are the view type's own */
    int32_t number;
    uint8_t kind;
    uint8_t fold; /* a Fold */
    uint16_t depth;
} Row;

/* Who wants a hint most: one who studies a class or a source file, or one who has a program open.
 * The other gets it after all of their own. */
typedef enum { FOR_ALL, FOR_STUDY, FOR_PROGRAM } Audience;

/* For the hint bar, which shows as many as fit. A list of them ends with REQUEST_NONE. */
typedef struct {
    Request request;
    const char *label;
    Audience audience;
} Hint;

typedef struct View View;

typedef bool (*RowTest)(const View *view, const Row *row, const char *pattern);

/* Only `name` and `draw` are required. */
typedef struct ViewType {
    const char *name;
    const Hint *hints;
    bool is_tree;           /* rows are indented, and have fold marks */
    bool search_folded;     /* search looks inside folded rows too */
    bool has_no_cursor;     /* rows only scroll */
    bool hides_idle_cursor; /* it is not shown while the focus is elsewhere */
    bool marks_own_cursor;  /* `draw` shows what is selected within the row */
    bool wraps;             /* a long row goes on in the lines below */
    bool fills_screen;      /* as a list, it opens zoomed */
    bool is_virtual; /* it keeps no rows: it sets `virtual_count`, and a row is its `number` */
    const struct ViewType *side; /* a companion, shown while this is the main view */

    /* Adds the top-level rows. */
    void (*load)(View *view);
    /* Adds the rows that unfolding `row` shows; their depth is set for them. */
    void (*children)(View *view, const Row *row, GArray *rows);
    /* Before each frame, with `area` set: for rows that depend on the size or on other state. */
    void (*prepare)(View *view);
    /* One line. What follows a tab is set against the right edge, if there is room. */
    void (*draw)(View *view, const Row *row, Text *text);
    /* Fixed lines above and below the rows, each ended by text_newline. */
    void (*header)(View *view, Text *text);
    void (*footer)(View *view, Text *text);
    /* In the panel's frame, in place of `name`, and before the view's `subject`. */
    void (*title)(View *view, Text *text);
    /* What Explain says while this view has the focus. With false, the main view or the selection
     * goes on. */
    bool (*explain)(View *view, Text *text);

    /* Puts the cursor on the row for `node`, loading others if need be. False if it has none. */
    bool (*reveal)(View *view, const Node *node);
    /* What to select when the user picks this view and it cannot reveal `selection`. May be NULL.
     */
    const Node *(*start)(View *view, const Node *selection);
    /* The row to keep in sight with the cursor's, if both fit; else the cursor's own. */
    uint32_t (*partner)(const View *view);
    /* The user moved the cursor to `row`. Without this, the row's node is selected. */
    void (*moved)(View *view, const Row *row);
    /* The first go at a request while it has the focus. True if that dealt with it. */
    bool (*request)(View *view, Request request);
    /* A click, in cells from the top left of `area`. Without this, the cursor goes to the row. */
    void (*click)(View *view, int32_t x, int32_t y);
    /* Moves to a match, in place of searching the rows' text; `direction` is 0 to allow the present
     * place, else 1 or -1. */
    bool (*find)(View *view, const char *pattern, int32_t direction);
    /* A test, faster than `draw`, that only rows without the pattern pass; or NULL. */
    RowTest (*rule_out)(const char *pattern);

    GDestroyNotify clear_data;
} ViewType;

struct View {
    const ViewType *type;
    Explorer *explorer;
    Document *document; /* may be NULL */
    /* NULL or a g_rc_box, which the copies in history share: replace it, or only add to it. */
    void *data;

    char *subject;    /* NULL, or marked text for the title, as a GRefString */
    int32_t made_for; /* the type's own: a width or the like, that the rows depend on */
    GArray *rows;     /* of Row. Change it only through view_rows or view_clear */
    bool rows_shared;
    uint32_t virtual_count;
    uint32_t cursor, top;
    int32_t left;      /* cells scrolled sideways */
    bool is_cut;       /* some row was too long in the last frame */
    bool jumped;       /* the next frame centres the cursor if it is out of sight */
    bool has_arrival;  /* `prepare` put another kind of row under the cursor */
    Rect area;         /* as last drawn */
    Rect body;         /* the part of it that holds the rows */
    uint32_t in_sight; /* how many it held whole */
};

/* Takes over `data`, and loads the rows. */
View *view_new(const ViewType *type, Explorer *explorer, Document *document, void *data);
View *view_copy(View *view);
void view_free(View *view);

/* Replaces `data`, which it takes over. */
void view_set_data(View *view, void *data);

/* A `clear_data` for data that points at a GArray. */
static inline void view_clear_array(void *data)
{
    g_array_unref(*(GArray **)data);
}

uint32_t view_count(const View *view);

/* All zero past the end. */
Row view_row(const View *view, uint32_t index);

static inline Row view_current(const View *view)
{
    return view_row(view, view->cursor);
}

/* The rows, to be changed. */
GArray *view_rows(View *view);

/* Drops all rows, and goes back to the top. */
void view_clear(View *view);

static inline void rows_add(GArray *rows, Row row)
{
    g_array_append_val(rows, row);
}

/* Puts any number of rows in the place of one. The cursor stays on the row that it was on. */
void view_replace_row(View *view, uint32_t index, const GArray *rows);

/* Unfolds a closed row as FOLD_OPEN or FOLD_PEEKED. */
void view_unfold(View *view, uint32_t index, Fold fold);
void view_fold(View *view, uint32_t index);

/* Unfolds the row under the cursor, and scrolls to show what it holds. */
void view_open_current(View *view);

/* The index of the `position`th child of an open row; of the top level if `parent` is -1. */
uint32_t view_child(const View *view, int64_t parent, uint32_t position);

/* Puts the cursor there without telling anyone, as `reveal` does. */
void view_place_cursor(View *view, int64_t index);

void view_prepare(View *view);

/* Moves it as the user would, so that the selection follows. */
void view_move_cursor(View *view, int64_t index);

/* How many rows down a request moves; 0 for one that does not move up or down. */
int64_t view_distance(const View *view, Request request);

/* Carries out a request of the Move group. */
void view_move(View *view, Request request);

/* Scrolls by `rows`, taking the cursor along where it would go out of sight. */
void view_scroll(View *view, int32_t rows);

/* The row that is drawn in that line of `body`; past the last if there is none. */
int64_t view_index_at(View *view, int32_t line);

/* `pattern`, which may be NULL, is highlighted. */
void view_draw(View *view, const Canvas *canvas, Rect area, bool focused, const char *pattern);
