/* Rows of running text. A row's item and number are its range, and its kind is its first style. */
#include "ui/views/views.h"

int32_t wrapped_width(const View *view)
{
    return MAX(view->area.width - 2, 1);
}

int32_t wrapped_height(const View *view, Marked text)
{
    int32_t height = 0;
    for (; text.next < text.end; height++)
        marked_take_line(&text, wrapped_width(view));
    return height;
}

void wrapped_add_cut(const View *view, Text *text, const GString *lines)
{
    for (Marked rest = marked_of(lines); rest.next < rest.end;) {
        marked_fit(marked_take_line(&rest, G_MAXINT32 / 2), text, wrapped_width(view));
        text_newline(text);
    }
}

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
        const Marked line = marked_take_line(&rest, wrapped_width(view));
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
