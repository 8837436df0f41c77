/* The Bytes panel. Its cursor is the scene's `byte`, and its rows only scroll after that. */
#include "present/explain/label.h"
#include "ui/core/state.h"
#include "ui/views/hex.h"
#include "ui/views/views.h"

enum { PEEK_ROWS = 3, ROOM_FOR_PEEK = 11 };

static const Hint HINTS[] = {
    {REQUEST_RIGHT, "next byte"},  {REQUEST_FOLLOW, "follow"}, {REQUEST_BACK, "back"},
    {REQUEST_NEXT_PANEL, "panel"}, {REQUEST_SEARCH, "search"}, {REQUEST_GO_TO, "go to"},
    {REQUEST_ZOOM, "zoom"},        {REQUEST_COPY, "copy"},     {REQUEST_NONE, NULL},
};

static const Hex *hex_of(const View *view)
{
    return view->data;
}

static void prepare(View *view)
{
    const Scene *const scene = &view->explorer->scene;
    Hex hex = hex_plan(scene, MAX(view->area.width - 1, 0));
    if (view->data)
        view->top = view->top * hex_of(view)->columns / hex.columns;
    view_set_data(view, g_rc_box_dup(sizeof hex, &hex));
    view->virtual_count = (hex.bytes.length + hex.columns - 1) / hex.columns;
    view->cursor = scene->byte / hex.columns;
    if (!scene->selection || hex.has_cursor)
        return;
    /* Shows the selection to its end, as far as its start can stay in sight. */
    const int64_t last = (scene->selection->offset + scene->selection->length) / hex.columns;
    const int64_t rows =
        view->area.height - 1 - (view->area.height > ROOM_FOR_PEEK ? PEEK_ROWS + 1 : 0);
    if (view->cursor >= view->top && view->cursor < view->top + rows && last >= view->top + rows)
        view->top = (uint32_t)MIN(view->cursor, last - rows + 1);
}

static void draw(View *view, const Row *row, Text *text)
{
    hex_row(text, hex_of(view), (uint32_t)row->number);
}

static void header(View *view, Text *text)
{
    if (!view->document->cls)
        return;
    text_char(text, ' ');
    hex_section_bar(text, &view->explorer->scene, view->area.width - 2);
    text_newline(text);
}

/* Shows the target's bytes under the others when they are out of sight. */
static void footer(View *view, Text *text)
{
    const Hex *const hex = hex_of(view);
    if (!hex->target || view->body.height < ROOM_FOR_PEEK)
        return;
    const uint32_t first = hex->target->offset / hex->columns;
    if (first >= view->top && first < view->top + (uint32_t)view->body.height)
        return;
    text_styled(text, STYLE_DIM, hex->scene->step_origin ? " ┄┄ came from " : " ┄┄ points at ");
    label_place(text, view->document->cls, hex->target);
    text_newline(text);
    const uint32_t last = (hex->target->offset + MAX(hex->target->length, 1) - 1) / hex->columns;
    for (uint32_t row = first; row <= last && row < MIN(first + PEEK_ROWS, view_count(view));
         row++) {
        text_char(text, ' ');
        hex_row(text, hex, row);
        text_newline(text);
    }
}

static bool reveal(View *view, const Node *node G_GNUC_UNUSED)
{
    view->jumped = true;
    return true;
}

static void go_to_byte(View *view, int64_t offset)
{
    const int64_t size = document_bytes(view->document).length;
    if (size == 0)
        return;
    Explorer *const explorer = view->explorer;
    explorer->scene.byte = (uint32_t)CLAMP(offset, 0, size - 1);
    if (view->document->cls)
        scene_select(explorer, node_at_offset(view->document->cls, explorer->scene.byte), view);
}

/* The panel was scrolled, by the wheel or by pages. */
static void moved(View *view, const Row *row)
{
    const uint32_t columns = hex_of(view)->columns;
    go_to_byte(view, (int64_t)row->number * columns + view->explorer->scene.byte % columns);
}

static bool request(View *view, Request request)
{
    if (!view->data)
        prepare(view);
    const int64_t byte = view->explorer->scene.byte;
    const int64_t columns = hex_of(view)->columns;
    const int64_t rows = view_distance(view, request);
    if (request == REQUEST_LEFT || request == REQUEST_RIGHT) {
        go_to_byte(view, byte + (request == REQUEST_LEFT ? -1 : 1));
    } else if (request == REQUEST_FIRST || request == REQUEST_LAST) {
        go_to_byte(view, request == REQUEST_FIRST ? 0 : hex_of(view)->bytes.length);
    } else if (rows != 0) {
        if (request != REQUEST_UP && request != REQUEST_DOWN)
            view->top = (uint32_t)MAX(0, view->top + rows);
        go_to_byte(view, MAX(byte + rows * columns, byte % columns));
    } else {
        return false;
    }
    return true;
}

static void click(View *view, int32_t x, int32_t y)
{
    if (!view->data)
        return;
    const Hex *const hex = hex_of(view);
    const int32_t row = y - (view->body.y - view->area.y);
    if (row < 0)
        go_to_byte(view, (int64_t)hex->bytes.length * (x - 1) / MAX(view->area.width - 2, 1));
    else if (row < view->body.height)
        go_to_byte(view, ((int64_t)view->top + row) * hex->columns + hex_column_at(hex, x - 1));
    else if (hex->target)
        go_to_byte(view, hex->target->offset);
    view->jumped = true;
}

static bool starts_with(Slice bytes, const void *start, size_t length)
{
    return length > 0 && bytes.length >= length && bytes.data[0] == *(const uint8_t *)start &&
           memcmp(bytes.data, start, length) == 0;
}

static bool find(View *view, const char *pattern, int32_t direction)
{
    const Slice bytes = document_bytes(view->document);
    g_autoptr(GString) spelt = g_string_new(NULL);
    if (!hex_read(g_str_has_prefix(pattern, "0x") ? pattern + 2 : pattern, spelt))
        g_string_truncate(spelt, 0);
    const size_t length = strlen(pattern);
    int64_t offset = (int64_t)view->explorer->scene.byte + direction;
    for (uint32_t left = bytes.length; left > 0; left--, offset += direction < 0 ? -1 : 1) {
        if (offset < 0 || offset >= bytes.length)
            offset = offset < 0 ? bytes.length - 1 : 0;
        const Slice rest = slice_after(bytes, (uint32_t)offset);
        if (starts_with(rest, spelt->str, spelt->len) || starts_with(rest, pattern, length)) {
            go_to_byte(view, offset);
            view->jumped = true;
            return true;
        }
    }
    return false;
}

const ViewType bytes_view = {
    .name = "Bytes",
    .hints = HINTS,
    .is_virtual = true,
    .has_no_cursor = true,
    .prepare = prepare,
    .draw = draw,
    .header = header,
    .footer = footer,
    .reveal = reveal,
    .moved = moved,
    .request = request,
    .click = click,
    .find = find,
};
