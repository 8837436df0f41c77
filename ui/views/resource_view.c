/* The main view of what is no class: its text if it has any, else what it is. */
#include "input/describe.h"
#include "present/text/escape.h"
#include "ui/core/state.h"
#include "ui/views/views.h"

enum { SNIFFED_BYTES = 4096, TAB_WIDTH = 4 };

static const Hint HINTS[] = {
    {REQUEST_BACK, "back"}, {REQUEST_NEXT_PANEL, "panel"}, {REQUEST_SEARCH, "search"},
    {REQUEST_OPEN, "open"}, {REQUEST_ZOOM, "zoom"},        {REQUEST_NONE, NULL},
};

static const char *description(Document *document)
{
    const Slice bytes = document_bytes(document);
    if (!document->description)
        document->description = describe_bytes(bytes.data, bytes.length);
    return document->description;
}

static void load(View *view)
{
    Slice rest = view->document ? document_bytes(view->document) : slice_of("");
    if (memchr(rest.data, 0, MIN(rest.length, SNIFFED_BYTES)))
        return;
    while (rest.length > 0) {
        const uint8_t *const end = memchr(rest.data, '\n', rest.length);
        const uint32_t length = end ? (uint32_t)(end - rest.data) : rest.length;
        const bool has_return = length > 0 && rest.data[length - 1] == '\r';
        rows_add(view_rows(view), (Row){.item = rest.data, .number = (int32_t)length - has_return});
        rest = slice_after(rest, length + (end != NULL));
    }
}

static void draw(View *view G_GNUC_UNUSED, const Row *row, Text *text)
{
    Slice rest = {row->item, (uint32_t)row->number};
    for (const uint8_t *tab = NULL; (tab = memchr(rest.data, '\t', rest.length));) {
        const uint32_t length = (uint32_t)(tab - rest.data);
        text_escaped(text, (Slice){rest.data, length}, ESCAPE_NAME);
        text_spaces(text, TAB_WIDTH - text_column(text) % TAB_WIDTH);
        rest = slice_after(rest, length + 1);
    }
    text_escaped(text, rest, ESCAPE_NAME);
}

static bool is_unread(const Document *document)
{
    return document->trouble && document_bytes(document).length == 0;
}

static void header(View *view, Text *text)
{
    if (view_count(view) > 0)
        return;
    text_char(text, ' ');
    if (!view->document)
        text_add(text, "There is nothing in here.");
    else if (is_unread(view->document))
        text_styled(text, STYLE_PROBLEM, "✗ This entry cannot be read.");
    else
        text_untrusted(text, description(view->document));
    text_newline(text);
}

static bool explain(View *view, Text *text)
{
    Document *const document = view->document;
    if (!document)
        return false;
    if (document->trouble) {
        text_styled(text, STYLE_PROBLEM, "✗ ");
        text_name(text, STYLE_PROBLEM, slice_of(document->trouble));
        text_newline(text);
    }
    if (is_unread(document))
        return true;
    text_name(text, STYLE_HEADING, slice_of(document->source));
    text_newline(text);
    text_add(text, "A resource: ");
    text_untrusted(text, description(document));
    if (document->entry && document_bytes(document).length < document->entry->size) {
        text_add(text, ". Shown here: its first ");
        text_count(text, document_bytes(document).length, "byte", "bytes");
    }
    return true;
}

static void moved(View *view, const Row *row)
{
    const uint8_t *const line = row->item;
    view->explorer->scene.byte = (uint32_t)(line - document_bytes(view->document).data);
}

const ViewType resource_view = {
    .name = "Resource",
    .hints = HINTS,
    .load = load,
    .draw = draw,
    .header = header,
    .explain = explain,
    .moved = moved,
};
