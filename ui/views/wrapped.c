/* Rows of running text. A row's item and number are its range, and its kind is its first style. */
#include "ui/views/views.h"

void wrapped_set(View *view, const GString *marked)
{
    const bool same_text = view->data && g_str_equal(view->data, marked->str);
    if (same_text && view->made_for == view->area.width)
        return;
    char *const copy = g_rc_box_dup(marked->len + 1, marked->str);
    view->made_for = view->area.width;
    const uint32_t top = same_text ? view->top : 0;
    view_clear(view);
    view_set_data(view, copy);
    view->cursor = view->top = top;
    for (Marked rest = {copy, copy + marked->len}; rest.next < rest.end;) {
        const Marked line = marked_take_line(&rest, MAX(view->area.width - 2, 1));
        rows_add(view_rows(view), (Row){.item = line.next,
                                        .number = (int32_t)(line.end - line.next),
                                        .kind = (uint8_t)line.style});
    }
}

void wrapped_draw(View *view G_GNUC_UNUSED, const Row *row, Text *text)
{
    const char *const start = row->item;
    marked_copy((Marked){start, start + row->number, row->kind, 0}, text);
}
