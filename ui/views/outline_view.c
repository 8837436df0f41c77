/* The class as Java declares it. A row's kind is an OutlineKind. A line that is too wide takes
 * several rows, whose `number` counts its pieces from 0. */
#include "classfile/code.h"
#include "present/java/outline.h"
#include "ui/core/program.h"
#include "ui/core/state.h"
#include "ui/terminal/marked.h"
#include "ui/views/views.h"

enum { HANGING_INDENT = 6, NARROWEST_WRAP = 24, MOST_PIECES = 8 };

/* Wrapping formats every line, so a class with more than this many scrolls sideways instead. */
enum { MOST_WRAPPED_LINES = 3000 };

/* What a line is cut to, in bytes. Its whole is in the Structure view. */
enum { LONGEST_LINE = 4000 };

static const Hint HINTS[] = {
    {REQUEST_FOLLOW, "open"},         {REQUEST_BACK, "back"},
    {REQUEST_USAGES, "usages"},       {REQUEST_DEFINITION, "definition"},
    {REQUEST_HIERARCHY, "hierarchy"}, {REQUEST_INHERITED, "inherited"},
    {REQUEST_NEXT_PANEL, "panel"},    {REQUEST_SEARCH, "search"},
    {REQUEST_OPEN, "open class"},     {REQUEST_ZOOM, "zoom"},
    {REQUEST_COPY, "copy"},           {REQUEST_NONE, NULL},
};

static void load(View *view)
{
    g_autoptr(GArray) lines = outline_lines(view->document->cls);
    for (uint32_t i = 0; i < lines->len; i++) {
        const OutlineLine line = g_array_index(lines, OutlineLine, i);
        rows_add(view_rows(view), (Row){.node = line.node, .kind = (uint8_t)line.kind});
    }
    if (view->explorer->shows_inherited)
        inherited_rows_add(view);
}

static const Summary *nested_class(const View *view, const Row *row)
{
    const Document *const document = view->document;
    Loader *const loader = program_loader(view->explorer);
    const Entry *const entry =
        row->kind == OUTLINE_NESTED
            ? loader_find_beside(loader, document->entry,
                                 node_class_name(document->cls, row->node, F_INNER_INFO))
            : NULL;
    return entry ? loader_summarize(loader, entry, NULL) : NULL;
}

static void add_line(const View *view, const Row *row, Text *text)
{
    if (row->item)
        inherited_row_text(text, view, row);
    else
        text_outline_line(text, view->document->cls,
                          (OutlineLine){row->node, row->kind, nested_class(view, row)});
}

static Marked format_line(const View *view, const Row *row, GString *line)
{
    Text text = text_on(g_string_truncate(line, 0), TEXT_MARKED);
    text.enough = text.longest = LONGEST_LINE;
    add_line(view, row, &text);
    return marked_of(line);
}

/* The last piece that there may be takes all the rest. */
static Marked take_piece(Marked *rest, int32_t piece, int32_t width)
{
    if (piece == MOST_PIECES - 1)
        width = G_MAXINT32 / 2;
    return marked_take_line(rest, piece == 0 ? width : width - HANGING_INDENT);
}

static void draw(View *view, const Row *row, Text *text)
{
    g_autoptr(GString) line = g_string_new(NULL);
    Marked rest = format_line(view, row, line);
    Marked piece = rest;
    for (int32_t i = 0; view->made_for > 0 && i <= row->number; i++)
        piece = take_piece(&rest, i, view->made_for);
    text_spaces(text, row->number > 0 ? HANGING_INDENT : 0);
    marked_copy(piece, text);
}

static void wrap(View *view, int32_t width)
{
    g_autoptr(GArray) old = g_array_copy(view->rows);
    g_autoptr(GString) line = g_string_new(NULL);
    GArray *const rows = g_array_set_size(view_rows(view), 0);
    const uint32_t cursor = view->cursor;
    const uint32_t top = view->top;
    for (uint32_t i = 0; i < old->len; i++) {
        Row row = g_array_index(old, Row, i);
        if (row.number > 0)
            continue;
        view->cursor = i <= cursor ? rows->len : view->cursor;
        view->top = i <= top ? rows->len : view->top;
        Marked rest = format_line(view, &row, line);
        do {
            rows_add(rows, row);
            take_piece(&rest, row.number++, width);
        } while (marked_width(rest, 1) > 0);
    }
    view->made_for = width;
}

static void prepare(View *view)
{
    /* The first cell is the margin's. */
    const int32_t width = MAX(view->area.width - 1, NARROWEST_WRAP);
    if (width != view->made_for && (view->made_for > 0 || view_count(view) <= MOST_WRAPPED_LINES))
        wrap(view, width);
}

/* The row of the smallest structure that holds the node; an annotation lies within its member. */
static bool reveal(View *view, const Node *node)
{
    const Node *best = NULL;
    for (uint32_t i = 0; i < view_count(view) && best != node; i++) {
        const Row row = view_row(view, i);
        if (row.node && row.kind != OUTLINE_PACKAGE && (!best || row.node->length < best->length) &&
            node_contains(row.node, node)) {
            best = row.node;
            view_place_cursor(view, i);
        }
    }
    return best != NULL;
}

static const Node *start(View *view, const Node *selection G_GNUC_UNUSED)
{
    for (uint32_t i = 0; i < view_count(view); i++) {
        const Row row = view_row(view, i);
        if (row.kind == OUTLINE_CLASS || row.kind == OUTLINE_MODULE)
            return row.node;
    }
    return NULL;
}

/* Enter opens a method's code, and for anything else the structure that the line comes from. */
static bool request(View *view, Request request)
{
    if (view_current(view).item)
        return inherited_row_request(view, request);
    const Node *const node = view_current(view).node;
    if (request != REQUEST_FOLLOW || !node)
        return false;
    Explorer *const explorer = view->explorer;
    Code code;
    scene_jump(explorer, view->document, node);
    if (node->field == F_METHOD_INFO && code_read(view->document->cls, node, &code))
        return true;
    scene_choose(explorer, SLOT_STRUCTURE);
    view_open_current(scene_view(explorer, SLOT_STRUCTURE));
    if (node->field == F_METHOD_INFO)
        explorer_say(explorer, STYLE_PLAIN, "This method has no code");
    return true;
}

const ViewType outline_view = {
    .name = "Outline",
    .hints = HINTS,
    .load = load,
    .prepare = prepare,
    .draw = draw,
    .reveal = reveal,
    .start = start,
    .request = request,
};
