#include "ui/core/view.h"

#include "ui/core/state.h"

enum { SIDEWAYS_CELLS = 16 };

static GArray *rows_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Row));
}

View *view_new(const ViewType *type, Explorer *explorer, Document *document, void *data)
{
    View *const view = g_new(View, 1);
    *view = (View){.type = type,
                   .explorer = explorer,
                   .document = document_ref(document),
                   .data = data,
                   .rows = rows_new()};
    if (type->load)
        type->load(view);
    return view;
}

View *view_copy(View *view)
{
    view->rows_shared = true;
    g_array_ref(view->rows);
    document_ref(view->document);
    if (view->data)
        g_rc_box_acquire(view->data);
    if (view->subject)
        g_ref_string_acquire(view->subject);
    return g_memdup2(view, sizeof *view);
}

void view_set_data(View *view, void *data)
{
    if (view->data)
        g_rc_box_release_full(view->data, view->type->clear_data);
    view->data = data;
}

void view_free(View *view)
{
    if (!view)
        return;
    view_set_data(view, NULL);
    g_clear_pointer(&view->subject, g_ref_string_release);
    g_array_unref(view->rows);
    document_unref(view->document);
    g_free(view);
}

uint32_t view_count(const View *view)
{
    return view->type->is_virtual ? view->virtual_count : view->rows->len;
}

Row view_row(const View *view, uint32_t index)
{
    if (index >= view_count(view))
        return (Row){0};
    if (view->type->is_virtual)
        return (Row){.number = (int32_t)index};
    return g_array_index(view->rows, Row, index);
}

static void replace_rows(View *view, GArray *rows)
{
    g_array_unref(view->rows);
    view->rows = rows;
    view->rows_shared = false;
}

GArray *view_rows(View *view)
{
    if (view->rows_shared)
        replace_rows(view, g_array_copy(view->rows));
    return view->rows;
}

void view_clear(View *view)
{
    replace_rows(view, rows_new());
    view->cursor = view->top = 0;
    view->left = 0;
}

void view_replace_row(View *view, uint32_t index, const GArray *rows)
{
    g_array_insert_vals(g_array_remove_index(view_rows(view), index), index, rows->data, rows->len);
    view->cursor += view->cursor > index ? rows->len - 1 : 0;
    view->top += view->top > index ? rows->len - 1 : 0;
    view->cursor = MIN(view->cursor, MAX(view->rows->len, 1) - 1);
}

void view_unfold(View *view, uint32_t index, Fold fold)
{
    const Row row = view_row(view, index);
    if (row.fold != FOLD_CLOSED || row.depth == UINT16_MAX)
        return;
    g_autoptr(GArray) children = rows_new();
    view->type->children(view, &row, children);
    for (uint32_t i = 0; i < children->len; i++)
        g_array_index(children, Row, i).depth = (uint16_t)(row.depth + 1);
    GArray *const rows = view_rows(view);
    g_array_index(rows, Row, index).fold = (uint8_t)fold;
    g_array_insert_vals(rows, index + 1, children->data, children->len);
    view->cursor += view->cursor > index ? children->len : 0;
    view->top += view->top > index ? children->len : 0;
}

/* The first row after `index` that is not inside it. */
static uint32_t end_of(const View *view, uint32_t index)
{
    const Row *const rows = (const Row *)view->rows->data;
    uint32_t end = index + 1;
    while (end < view->rows->len && rows[end].depth > rows[index].depth)
        end++;
    return end;
}

static uint32_t after_folding(uint32_t position, uint32_t index, uint32_t hidden)
{
    return position > index + hidden ? position - hidden : MIN(position, index);
}

void view_fold(View *view, uint32_t index)
{
    if (view_row(view, index).fold < FOLD_OPEN)
        return;
    const uint32_t hidden = end_of(view, index) - index - 1;
    GArray *const rows = view_rows(view);
    g_array_index(rows, Row, index).fold = FOLD_CLOSED;
    g_array_remove_range(rows, index + 1, hidden);
    view->cursor = after_folding(view->cursor, index, hidden);
    view->top = after_folding(view->top, index, hidden);
}

uint32_t view_child(const View *view, int64_t parent, uint32_t position)
{
    uint32_t index = (uint32_t)(parent + 1);
    while (position-- > 0 && index < view->rows->len)
        index = end_of(view, index);
    return index;
}

void view_place_cursor(View *view, int64_t index)
{
    view->cursor = (uint32_t)MAX(0, MIN(index, (int64_t)view_count(view) - 1));
    view->jumped = true;
}

/* What the user has moved about in stays open. */
static void keep_peeked_rows(View *view)
{
    for (uint32_t i = 0; view->type->is_tree && i < view->rows->len; i++) {
        if (g_array_index(view->rows, Row, i).fold == FOLD_PEEKED)
            g_array_index(view_rows(view), Row, i).fold = FOLD_OPEN;
    }
}

void view_prepare(View *view)
{
    if (!view->type->prepare)
        return;
    const Row before = view_current(view);
    view->type->prepare(view);
    view->has_arrival |= view_current(view).kind != before.kind;
}

void view_move_cursor(View *view, int64_t index)
{
    const uint32_t before = view->cursor;
    view->has_arrival = false;
    view_place_cursor(view, index);
    view->jumped = view->cursor > before + 1 || view->cursor + 1 < before;
    keep_peeked_rows(view);
    if (view_count(view) == 0)
        return;
    const Row row = view_current(view);
    if (view->type->moved)
        view->type->moved(view, &row);
    else if (row.node)
        scene_select(view->explorer, row.node, view);
}

static int64_t page_rows(const View *view)
{
    return view->type->wraps ? (int64_t)view->in_sight : view->body.height;
}

static void set_top(View *view, int64_t top)
{
    view->top = (uint32_t)MAX(0, MIN(top, (int64_t)view_count(view) - page_rows(view)));
}

static void move_page(View *view, int64_t rows)
{
    set_top(view, view->top + rows);
    view_move_cursor(view, view->type->has_no_cursor ? view->top : view->cursor + rows);
    view->jumped = false;
}

void view_scroll(View *view, int32_t rows)
{
    const uint32_t before = view->top;
    set_top(view, (int64_t)view->top + rows);
    view_move_cursor(view, (int64_t)view->cursor + view->top - before);
    view->jumped = false;
}

static void move_out(View *view)
{
    const Row row = view_current(view);
    if (view->left > 0 || !view->type->is_tree) {
        view_move(view, REQUEST_SCROLL_LEFT);
    } else if (row.fold >= FOLD_OPEN) {
        view_fold(view, view->cursor);
        view_move_cursor(view, view->cursor);
    } else if (row.depth > 0) {
        uint32_t parent = view->cursor;
        while (parent > 0 && view_row(view, parent).depth >= row.depth)
            parent--;
        view_move_cursor(view, parent);
    }
}

static void move_in(View *view)
{
    const Row row = view_current(view);
    if (!view->type->is_tree)
        view_move(view, REQUEST_SCROLL_RIGHT);
    else if (row.fold == FOLD_CLOSED)
        view_open_current(view);
    else if (view_row(view, view->cursor + 1).depth > row.depth)
        view_move_cursor(view, view->cursor + 1);
}

void view_open_current(View *view)
{
    view_unfold(view, view->cursor, FOLD_OPEN);
    /* Brings what was unfolded into sight, as far as the cursor can stay there too. */
    const int64_t needed = (int64_t)end_of(view, view->cursor) - view->body.height;
    if (view->type->wraps)
        view->top = view->cursor;
    else if (view->body.height > 0 && needed > view->top)
        view->top = (uint32_t)MIN(needed, view->cursor);
}

int64_t view_distance(const View *view, Request request)
{
    const int64_t page = MAX(page_rows(view) - 1, 1);
    const int64_t rows[REQUEST_COUNT] = {[REQUEST_UP] = -1,
                                         [REQUEST_DOWN] = 1,
                                         [REQUEST_PAGE_UP] = -page,
                                         [REQUEST_PAGE_DOWN] = page,
                                         [REQUEST_HALF_UP] = -(page + 1) / 2,
                                         [REQUEST_HALF_DOWN] = (page + 1) / 2,
                                         [REQUEST_FIRST] = -(int64_t)view_count(view),
                                         [REQUEST_LAST] = view_count(view)};
    return rows[request];
}

void view_move(View *view, Request request)
{
    const int64_t rows = view_distance(view, request);
    if (request == REQUEST_LEFT)
        move_out(view);
    else if (request == REQUEST_RIGHT)
        move_in(view);
    else if (request == REQUEST_SCROLL_LEFT)
        view->left = MAX(0, view->left - SIDEWAYS_CELLS);
    else if (request == REQUEST_SCROLL_RIGHT)
        view->left += view->is_cut ? SIDEWAYS_CELLS : 0;
    else if ((request == REQUEST_UP || request == REQUEST_DOWN) && !view->type->has_no_cursor)
        view_move_cursor(view, view->cursor + rows);
    else
        move_page(view, rows);
}
