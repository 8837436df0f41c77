/* Rows of running text. A row's item and number are its range, its kind is its first style, and its
 * depth its indent. */
#include "ui/views/views.h"

enum { HANG = 2 };

int32_t wrapped_width(const View *view)
{
    return MAX(view->area.width - 2, 1);
}

/* Where the rest of a paragraph starts: further in than a first line that is part of a table or a
 * tree. */
static int32_t hang_of(Marked paragraph)
{
    int32_t lead = 0;
    for (Glyph glyph; marked_next(&paragraph, &glyph) &&
                      (glyph.characters[0] == ' ' || paragraph.style == STYLE_BORDER);)
        lead += glyph.width;
    return lead > 0 ? lead + HANG : 0;
}

/* Adds to `rows`, which may be NULL, and gives how many there are. */
static int32_t wrap(const View *view, Marked text, GArray *rows)
{
    const int32_t width = wrapped_width(view);
    int32_t count = 0;
    while (text.next < text.end) {
        const int32_t hang = MIN(hang_of(text), width / 2);
        int32_t indent = 0;
        do {
            const Marked line = marked_take_line(&text, width - indent);
            if (rows)
                rows_add(rows, (Row){.item = line.next,
                                     .number = (int32_t)(line.end - line.next),
                                     .kind = (uint8_t)line.style,
                                     .depth = (uint16_t)indent});
            count++;
            indent = hang;
        } while (text.next < text.end && text.next[-1] != '\n');
    }
    return count;
}

int32_t wrapped_height(const View *view, Marked text)
{
    return wrap(view, text, NULL);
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
    wrap(view, (Marked){copy, copy + marked->len}, view_rows(view));
}

void wrapped_draw(View *view G_GNUC_UNUSED, const Row *row, Text *text)
{
    const char *const start = row->item;
    text_spaces(text, row->depth);
    marked_copy((Marked){start, start + row->number, row->kind, 0}, text);
}
