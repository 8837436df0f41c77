#include "ui/core/view.h"

#include "present/text/escape.h"

enum { SCROLL_MARGIN = 2 };

typedef struct {
    View *view;
    const Canvas *canvas;
    GString *line;
    const char *pattern;
    bool focused;
} Painter;

static int32_t count_lines(const GString *text)
{
    int32_t count = 0;
    for (const char *next = text->str; (next = strchr(next, '\n')); next++)
        count++;
    return count;
}

/* Fills the painter's line with a header or footer, and gives its height: none if it crowds the
 * rows out. */
static int32_t make_fixed(const Painter *painter, void (*make)(View *, Text *))
{
    Text text = text_on(g_string_truncate(painter->line, 0), TEXT_MARKED);
    if (make)
        make(painter->view, &text);
    const int32_t height = count_lines(painter->line);
    return height < painter->view->body.height ? height : 0;
}

static void draw_fixed(const Painter *painter, int32_t y, int32_t height)
{
    const Rect area = painter->view->area;
    Marked rest = marked_of(painter->line);
    for (int32_t i = 0; i < height; i++)
        canvas_line(painter->canvas, (Rect){area.x, y + i, area.width, 1},
                    marked_take_line(&rest, G_MAXINT32 / 2), 0, STYLE_PLAIN);
}

static void scroll_to_cursor(View *view)
{
    const int64_t height = view->body.height;
    const int64_t count = view_count(view);
    const int64_t cursor = view->cursor = (uint32_t)MAX(0, MIN(view->cursor, count - 1));
    const int64_t margin = view->type->has_no_cursor ? 0 : MIN(SCROLL_MARGIN, (height - 1) / 4);
    int64_t top = view->top;
    if (view->jumped && (cursor < top || cursor >= top + height))
        top = cursor - height / 3;
    top = MAX(MIN(top, cursor - margin), cursor + margin - height + 1);
    view->top = (uint32_t)MAX(0, MIN(top, count - height));
}

static void add_finding(const View *view, const Row *row, GString *line, size_t end)
{
    const Finding *const finding =
        view->document && row->node ? document_finding(view->document, row->node) : NULL;
    if (!finding)
        return;
    g_auto(Text) text = text_new(TEXT_MARKED);
    text_style(&text, finding->is_note ? STYLE_NOTE : STYLE_PROBLEM);
    text_add(&text, finding->is_note ? "  note: " : "  ✗ ");
    text_untrusted(&text, finding->message);
    text_style(&text, STYLE_PLAIN);
    g_string_insert(line, (gssize)end, text.out->str);
}

static void make_row(const Painter *painter, const Row *row)
{
    View *const view = painter->view;
    Text text = text_on(g_string_truncate(painter->line, 0), TEXT_MARKED);
    if (view->type->is_tree) {
        /* Deep rows must not be pushed out of the panel. */
        const int32_t indent = view->area.width < 60 ? 1 : 2;
        text_spaces(&text, (size_t)MIN(row->depth * indent, view->area.width / 2));
        if (row->fold == FOLD_NONE)
            text_spaces(&text, 2);
        else
            text_styled(&text, STYLE_DIM, row->fold == FOLD_CLOSED ? "▸ " : "▾ ");
    }
    view->type->draw(view, row, &text);
    add_finding(view, row, painter->line, strcspn(painter->line->str, "\t"));
    if (painter->pattern)
        marked_highlight(painter->line, painter->pattern);
}

/* The first cell of a row tells of problems, and of the cursor while the focus is elsewhere. */
static Marked margin_sign(const View *view, const Row *row, bool is_cursor)
{
    static const char SIGNS[] = "!> ";
    if (view->document && row->node && document_is_marked(view->document, row->node))
        return (Marked){SIGNS, SIGNS + 1, STYLE_PROBLEM, is_cursor ? LOOK_REVERSE : 0};
    const char *const sign = is_cursor ? SIGNS + 1 : SIGNS + 2;
    return (Marked){sign, sign + 1, STYLE_FOCUS, 0};
}

static void draw_row(const Painter *painter, uint32_t index, Rect area)
{
    View *const view = painter->view;
    const Row row = view_row(view, index);
    const bool is_cursor = index == view->cursor && !view->type->has_no_cursor;
    const bool is_covered = is_cursor && painter->focused && !view->type->marks_own_cursor;
    const Style cover = is_covered ? STYLE_CURSOR : STYLE_PLAIN;
    make_row(painter, &row);
    canvas_line(painter->canvas, (Rect){area.x, area.y, 1, 1},
                margin_sign(view, &row, is_cursor && !is_covered && !view->type->hides_idle_cursor),
                0, cover);
    area.x++;
    area.width--;

    Marked body = marked_of(painter->line);
    const char *const tab = strchr(body.next, '\t');
    const Marked tail = {tab ? tab + 1 : body.end, body.end, STYLE_PLAIN, 0};
    body.end = tab ? tab : body.end;
    const int32_t body_width = marked_width(body, view->left + area.width) - view->left;
    const int32_t tail_width = tab ? marked_width(tail, area.width) + 2 : 0;
    view->is_cut |= body_width > area.width;
    canvas_line(painter->canvas, area, body, view->left, cover);
    if (tail_width > 2 && body_width + tail_width <= area.width)
        canvas_line(painter->canvas,
                    (Rect){area.x + area.width - tail_width + 1, area.y, tail_width - 1, 1}, tail,
                    0, cover);
}

void view_draw(View *view, const Canvas *canvas, Rect area, bool focused, const char *pattern)
{
    g_autoptr(GString) line = g_string_sized_new(1024);
    const Painter painter = {view, canvas, line, pattern, focused};
    view->area = view->body = area;
    if (view->type->prepare)
        view->type->prepare(view);

    const int32_t header = make_fixed(&painter, view->type->header);
    draw_fixed(&painter, area.y, header);
    view->body.y += header;
    view->body.height -= header;
    /* A footer may depend on which rows are in sight, and then changes how many are. */
    scroll_to_cursor(view);
    view->jumped = false;
    const int32_t footer = make_fixed(&painter, view->type->footer);
    view->body.height -= footer;
    draw_fixed(&painter, view->body.y + view->body.height, footer);
    scroll_to_cursor(view);

    view->is_cut = false;
    for (int32_t i = 0; i < view->body.height && view->top + (uint32_t)i < view_count(view); i++)
        draw_row(&painter, view->top + (uint32_t)i,
                 (Rect){area.x, view->body.y + i, area.width, 1});
}
