/* How the Java view's cursor moves: by rows, along the spans of a line, to a click or a match. */
#include "ui/views/java/java_cursor.h"

#include "ui/core/state.h"

const Span *java_selected_span(const View *view)
{
    return java_span(java_of(view), MIN(view->explorer->scene.span, java_of(view)->spans->len - 1));
}

uint32_t java_span_place(const JavaPage *page, uint32_t index)
{
    const Span *const span = java_span(page->java, index);
    uint32_t line = java_line_at(page, span->start);
    for (Glyph first; span->kind < SPAN_STATEMENT && java_line(page, line)->end < span->end;
         line++) {
        Marked text = java_line_text(page, line);
        if (!marked_next(&text, &first) ||
            (first.characters[0] != '@' && first.characters[0] != '/') ||
            java_line(page, line)->last > line)
            break;
    }
    return MAX(span->start, java_line(page, line)->start);
}

uint32_t java_span_of_row(const View *view, const Row *row)
{
    const JavaText *const java = java_of(view);
    const uint32_t begin = java_row_start(view, row);
    const uint32_t inner = java_span_at(view->data, begin);
    uint32_t span = inner;
    while (span > 0 && (java_span(java, span)->kind == SPAN_TYPE ||
                        java_span(java, java_span(java, span)->parent)->start >= begin))
        span = java_span(java, span)->parent;
    uint32_t next = span;
    while (next < java->spans->len && java_span(java, next)->start < begin)
        next = java_span(java, next)->end <= begin ? java_span_after(java, next) : next + 1;
    const bool starts_one =
        next < java->spans->len && java_span(java, next)->start < begin + row->depth;
    return starts_one && java_span(java, span)->kind >= SPAN_STATEMENT &&
                   java_span(java, next)->kind != SPAN_TYPE
               ? next
               : span;
}

void java_cursor_moved(View *view, const Row *row)
{
    java_select(view, java_span_of_row(view, row));
}

static void go_to_span(View *view, uint32_t span, uint32_t offset)
{
    const uint32_t row = java_rows_reveal(view, offset);
    const bool is_near = row + 1 >= view->cursor && row <= view->cursor + 1;
    view_place_cursor(view, row);
    view->jumped = !is_near;
    java_select(view, span);
}

/* An expression that is all of its statement is no stop of its own. */
static bool is_stop(const JavaText *java, uint32_t index)
{
    const Span *const span = java_span(java, index), *const parent = java_span(
                                                         java, index > 0 ? span->parent : 0);
    return span->start != parent->start || span->end + 1 < parent->end || index == 0;
}

uint32_t java_first_row_of_line(const View *view)
{
    uint32_t row = view->cursor;
    while (row > 0 && view_row(view, row - 1).number == view_current(view).number)
        row--;
    return row;
}

void java_cursor_right(View *view)
{
    const JavaText *const java = java_of(view);
    const JavaLine *const line = java_line(view->data, (uint32_t)view_current(view).number);
    if (view_row(view, java_first_row_of_line(view)).fold == FOLD_CLOSED) {
        java_rows_fold(view, java_first_row_of_line(view), false);
        return;
    }
    uint32_t next = view->explorer->scene.span + 1;
    while (next < java->spans->len &&
           (java_span(java, next)->start < line->start || !is_stop(java, next)))
        next++;
    if (next < java->spans->len && java_span(java, next)->start < line->end)
        go_to_span(view, next, java_span(java, next)->start);
}

void java_cursor_left(View *view)
{
    const JavaText *const java = java_of(view);
    const uint32_t first = java_first_row_of_line(view);
    const Row row = view_row(view, first);
    const uint32_t whole = java_span_of_row(view, &row);
    uint32_t span = view->explorer->scene.span;
    if (span > whole && java_span(java, span)->start >= java_row_start(view, &row)) {
        do
            span--;
        while (span > whole && !is_stop(java, span));
        if (span > whole && java_span(java, span)->start >= java_row_start(view, &row))
            go_to_span(view, span, java_span(java, span)->start);
        else
            view_move_cursor(view, first);
    } else if (row.fold == FOLD_OPEN) {
        java_rows_fold(view, first, true);
    } else {
        uint32_t outer = first;
        while (outer > 0 && (view_row(view, outer).fold != FOLD_OPEN ||
                             java_line(view->data, (uint32_t)view_row(view, outer).number)->last <
                                 (uint32_t)row.number))
            outer--;
        view_move_cursor(view, outer > 0 ? outer : first);
    }
}

bool java_cursor_to_variable(View *view)
{
    const uint32_t offset = java_selected_span(view)->declared_at;
    if (offset > 0) {
        history_remember(view->explorer);
        go_to_span(view, java_span_at(view->data, offset), offset);
    }
    return offset > 0;
}

void java_cursor_to_method(View *view, int32_t direction)
{
    const JavaText *const java = java_of(view);
    const uint32_t line = (uint32_t)view_current(view).number;
    uint32_t span = java_span_at(view->data, java_line(view->data, line)->start);
    while (direction < 0 && span + 1 < java->spans->len &&
           java_span(java, span + 1)->start < java_line(view->data, line)->start)
        span++;
    for (; span < java->spans->len; span += (uint32_t)direction) {
        const Span *const at = java_span(java, span);
        if (at->kind != SPAN_MEMBER || java_part(java, at->part)->instruction_count == 0)
            continue;
        const uint32_t offset = java_span_place(view->data, span),
                       there = java_line_at(view->data, offset);
        if (direction > 0 ? there > line : there < line) {
            go_to_span(view, span, offset);
            return;
        }
    }
    explorer_say(view->explorer, STYLE_PLAIN, "No %s method with code",
                 direction > 0 ? "later" : "earlier");
}

/* The byte of the text that is drawn `cells` into a piece. */
static uint32_t offset_after(const View *view, Marked piece, int32_t cells)
{
    Glyph glyph;
    while (cells >= 0 && marked_next(&piece, &glyph))
        cells -= glyph.width;
    return (uint32_t)(piece.next - java_of(view)->text->str) - 1;
}

void java_cursor_click(View *view, int32_t x, int32_t y)
{
    const uint32_t index = view->top + (uint32_t)y;
    if (index >= view_count(view))
        return;
    const Row row = view_row(view, index);
    const Marked piece = {row.item, (const char *)row.item + row.depth, row.kind, 0};
    const int32_t cell = x - 1 - java_row_margin(view, &row);
    view_move_cursor(view, index);
    if (cell >= 0 && cell < marked_width(piece, cell + 1))
        java_select(view, java_span_at(view->data, offset_after(view, piece, cell)));
}

bool java_cursor_find(View *view, const char *pattern, int32_t direction)
{
    const JavaPage *const page = view->data;
    const uint32_t count = page ? page->lines->len : 0;
    g_autoptr(GString) plain = g_string_new(NULL);
    uint32_t number = (uint32_t)view_current(view).number + count + (uint32_t)direction;
    for (uint32_t left = count; left > 0; left--, number += direction < 0 ? count - 1 : 1) {
        number %= count;
        Text text = text_on(g_string_truncate(plain, 0), TEXT_PLAIN);
        marked_copy(java_line_text(page, number), &text);
        const char *const match = pattern_find(plain->str, pattern);
        if (!match)
            continue;
        const uint32_t offset =
            offset_after(view, java_line_text(page, number),
                         marked_width((Marked){plain->str, match, STYLE_PLAIN, 0}, G_MAXINT32 / 2));
        go_to_span(view, java_span_at(page, offset), offset);
        return true;
    }
    return false;
}
