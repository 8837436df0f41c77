/* The Java view's rows: wrapped, folded and drawn. */
#include "base/bisect.h"
#include "ui/core/state.h"
#include "ui/views/java/java_page.h"

enum { NARROWEST = 24, HANGING = 4, ROOM_FOR_FULL_INDENT = 100, MOST_LINES_REVERSED = 4 };

static const JavaPage *page_of(const View *view)
{
    return view->data;
}

static int32_t number_width(const View *view)
{
    return number_cells(page_of(view)->lines->len);
}

/* In a narrow panel, each level takes half the room. */
static int32_t indent_of(const View *view, const JavaLine *line, bool is_first)
{
    const int32_t indent = (int32_t)line->indent / (view->made_for < ROOM_FOR_FULL_INDENT ? 2 : 1);
    return MIN(indent + (is_first ? 0 : HANGING), view->made_for / 2);
}

static void add_line(const View *view, GArray *rows, uint32_t number, bool is_closed)
{
    const JavaLine *const line = java_line(page_of(view), number);
    Marked rest = java_line_text(page_of(view), number);
    Fold fold = line->last == number ? FOLD_NONE : is_closed ? FOLD_CLOSED : FOLD_OPEN;
    for (bool is_first = true; is_first || marked_width(rest, 1) > 0;
         is_first = false, fold = FOLD_NONE) {
        const int32_t room = view->made_for - indent_of(view, line, is_first);
        const bool fits = rest.end - rest.next <= room;
        const Marked piece = fits ? rest : marked_take_line(&rest, room);
        rest.next = fits ? rest.end : rest.next;
        rows_add(rows, (Row){NULL, piece.next, (int32_t)number, piece.style, fold,
                             (uint16_t)MIN(piece.end - piece.next, UINT16_MAX)});
    }
}

static int32_t width_for(const View *view)
{
    /* Less the margin, the number and the sign of a fold. */
    return MAX(view->area.width - number_width(view) - 3, NARROWEST);
}

void java_rows_load(View *view)
{
    view_clear(view);
    view->made_for = view->area.width > 0 ? width_for(view) : G_MAXINT16;
    for (uint32_t i = 0; i < page_of(view)->lines->len; i++)
        add_line(view, view_rows(view), i, false);
}

/* The indentation belongs to the first row of its line. */
static uint32_t start_with_indent(const View *view, uint32_t index)
{
    const Row row = view_row(view, index);
    return view_row(view, index - 1).number != row.number
               ? java_line(page_of(view), (uint32_t)row.number)->start
               : java_row_start(view, &row);
}

/* The last row that starts at or before that byte. */
static uint32_t row_at(const View *view, uint32_t offset)
{
    uint32_t row = 0;
    BISECT(row, MAX(view_count(view), 1) - 1, start_with_indent(view, row + 1) <= offset);
    return row;
}

void java_rows_wrap(View *view)
{
    if (view->made_for == width_for(view))
        return;
    g_autoptr(GArray) old = g_array_copy(view->rows);
    const Row cursor = view_current(view), top = view_row(view, view->top);
    view->made_for = width_for(view);
    GArray *const rows = g_array_set_size(view_rows(view), 0);
    for (uint32_t i = 0; i < old->len; i++) {
        const Row row = g_array_index(old, Row, i);
        if (i == 0 || g_array_index(old, Row, i - 1).number != row.number)
            add_line(view, rows, (uint32_t)row.number, row.fold == FOLD_CLOSED);
    }
    view->cursor = row_at(view, java_row_start(view, &cursor));
    view->top = row_at(view, java_row_start(view, &top));
}

void java_rows_fold(View *view, uint32_t row, bool closes)
{
    GArray *const rows = view_rows(view);
    const uint32_t number = (uint32_t)view_row(view, row).number;
    const uint32_t last = java_line(page_of(view), number)->last;
    uint32_t first = row;
    while (first < rows->len && (uint32_t)view_row(view, first).number == number)
        first++;
    uint32_t end = first;
    while (end < rows->len && (uint32_t)view_row(view, end).number <= last)
        end++;
    g_autoptr(GArray) inner = g_array_new(FALSE, FALSE, sizeof(Row));
    for (uint32_t i = number + 1; !closes && i <= last; i++)
        add_line(view, inner, i, false);
    g_array_insert_vals(g_array_remove_range(rows, first, end - first), first, inner->data,
                        inner->len);
    g_array_index(rows, Row, row).fold = closes ? FOLD_CLOSED : FOLD_OPEN;
}

uint32_t java_rows_reveal(View *view, uint32_t offset)
{
    uint32_t row = row_at(view, offset);
    const int32_t number = view_row(view, row).number;
    if ((uint32_t)number == java_line_at(page_of(view), offset))
        return row;
    while (row > 0 && view_row(view, row - 1).number == number)
        row--;
    java_rows_fold(view, row, false);
    return row_at(view, offset);
}

/* What is drawn as selected: a short expression, or else the part on the cursor's line. */
static Span selected_range(const View *view)
{
    const JavaPage *const page = page_of(view);
    const uint32_t index = view->explorer->scene.span;
    Span span = index < page->java->spans->len ? *java_span(page->java, index) : (Span){0};
    if (span.kind >= SPAN_EXPRESSION &&
        java_line_at(page, span.end) - java_line_at(page, span.start) < MOST_LINES_REVERSED)
        return span;
    const JavaLine *const line = java_line(page, (uint32_t)view_current(view).number);
    if (span.start > line->end || span.end < line->start)
        return (Span){line->start, line->end};
    return (Span){MAX(span.start, line->start), MIN(span.end, line->end)};
}

static void add_piece(Text *text, const View *view, const Row *row)
{
    const uint32_t start = java_row_start(view, row), end = start + row->depth;
    const Span range = selected_range(view);
    const uint32_t cuts[] = {start, CLAMP(range.start, start, end), CLAMP(range.end, start, end),
                             end};
    const char *const all = page_of(view)->java->text->str;
    if (text->mode != TEXT_MARKED) {
        marked_copy((Marked){all + start, all + end, row->kind, 0}, text);
        return;
    }
    text_style(text, row->kind);
    for (uint32_t i = 0; i < 3; i++) {
        text_emphasis(text, i != 1 ? 0
                            : view->explorer->scene.focus == PANEL_MAIN
                                ? LOOK_REVERSE
                                : LOOK_UNDERLINE | LOOK_BOLD);
        text_bytes(text, all + cuts[i], cuts[i + 1] - cuts[i]);
    }
    text_write_style(text, STYLE_PLAIN);
}

static bool starts_line(const View *view, const Row *row)
{
    const JavaLine *const line = java_line(page_of(view), (uint32_t)row->number);
    return java_row_start(view, row) == line->start + line->indent;
}

int32_t java_row_margin(const View *view, const Row *row)
{
    return number_width(view) + 2 +
           indent_of(view, java_line(page_of(view), (uint32_t)row->number), starts_line(view, row));
}

void java_row_draw(View *view, const Row *row, Text *text)
{
    const JavaLine *const line = java_line(page_of(view), (uint32_t)row->number);
    const bool is_first = starts_line(view, row);
    if (text->mode == TEXT_MARKED) {
        if (is_first)
            TEXT_IN(text, STYLE_DIM,
                    text_number_right(text, row->number + 1, (size_t)number_width(view)));
        else
            text_spaces(text, (size_t)number_width(view));
        text_styled(text, STYLE_DIM, row->fold == FOLD_CLOSED ? "▸ " : "  ");
        text_spaces(text, (size_t)indent_of(view, line, is_first));
    }
    add_piece(text, view, row);
    const bool is_last = java_row_start(view, row) + row->depth == line->end;
    const uint32_t next = row_at(view, line->end + 1);
    if (is_last && line->last > (uint32_t)row->number && view_row(view, next).number == row->number)
        text_styled(text, STYLE_DIM, " … }");
    if (view->explorer->scene.focus == PANEL_MAIN && text->mode == TEXT_MARKED &&
        search_pattern(view->explorer))
        marked_highlight(text->out, search_pattern(view->explorer));
}
