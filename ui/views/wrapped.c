/* Rows of running text. A row's item and number are its range, and its kind is its first style. */
#include "ui/views/views.h"

typedef struct {
    GString *marked;
    int32_t width;
} Wrapped;

void wrapped_clear(void *data)
{
    g_string_free(((Wrapped *)data)->marked, TRUE);
}

void wrapped_set(View *view, const GString *marked)
{
    const Wrapped *const old = view->data;
    const bool same_text = old && g_string_equal(old->marked, marked);
    if (same_text && old->width == view->area.width)
        return;
    Wrapped *const wrapped = g_rc_box_new(Wrapped);
    *wrapped = (Wrapped){g_string_new_len(marked->str, (gssize)marked->len), view->area.width};
    const uint32_t top = same_text ? view->top : 0;
    view_clear(view);
    view_set_data(view, wrapped);
    view->cursor = view->top = top;
    for (Marked rest = marked_of(wrapped->marked); rest.next < rest.end;) {
        const Marked line = marked_take_line(&rest, MAX(wrapped->width - 2, 1));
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
