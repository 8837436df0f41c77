#include "ui/core/view.h"

#include "present/explain/label.h"
#include "present/text/escape.h"

enum { SCROLL_MARGIN = 2, HANGING_INDENT = 4 };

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

static const Finding *finding_of(const View *view, const Row *row)
{
    return view->document && row->node ? document_finding(view->document, row->node) : NULL;
}

static void add_message(Text *text, const Finding *finding)
{
    text_style(text, finding->is_note ? STYLE_NOTE : STYLE_PROBLEM);
    text_add(text, finding->is_note ? "note: " : "✗ ");
    text_untrusted(text, finding->message);
    text_style(text, STYLE_PLAIN);
}

static void add_finding(const View *view, const Row *row, GString *line, size_t end)
{
    const Finding *const finding = finding_of(view, row);
    if (!finding)
        return;
    g_auto(Text) text = text_new(TEXT_MARKED);
    text_spaces(&text, 2);
    add_message(&text, finding);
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

/* What is before the tab of the row that was last made. */
static Marked body_of(const Painter *painter)
{
    Marked body = marked_of(painter->line);
    body.end = body.next + strcspn(body.next, "\t");
    return body;
}

static int32_t indent_of(const View *view, int32_t line)
{
    return line > 0 ? MIN(HANGING_INDENT, view->area.width / 4) : 0;
}

static Marked take_line(const View *view, Marked *rest, int32_t line)
{
    return marked_take_line(rest, MAX(view->area.width - 1 - indent_of(view, line), 1));
}

static int32_t row_height(const Painter *painter, uint32_t index)
{
    if (!painter->view->type->wraps)
        return 1;
    const Row row = view_row(painter->view, index);
    make_row(painter, &row);
    int32_t height = 0;
    for (Marked rest = body_of(painter);
         marked_width(rest, 0) > 0 && height < painter->view->body.height; height++)
        take_line(painter->view, &rest, height);
    return MAX(height, 1);
}

/* The first row from which all up to `last` fit. */
static int64_t top_to_see(const Painter *painter, int64_t last)
{
    int64_t top = last;
    int32_t room = painter->view->body.height - row_height(painter, (uint32_t)last);
    while (top > 0 && (room -= row_height(painter, (uint32_t)top - 1)) >= 0)
        top--;
    return top;
}

static void scroll_to_cursor(const Painter *painter)
{
    View *const view = painter->view;
    const int64_t height = view->body.height;
    const int64_t count = view_count(view);
    const int64_t cursor = view->cursor = (uint32_t)MAX(0, MIN(view->cursor, count - 1));
    const bool has_margin = !view->type->has_no_cursor && !view->type->wraps;
    const int64_t margin = has_margin ? MIN(SCROLL_MARGIN, (height - 1) / 4) : 0;
    const int64_t partner = view->type->partner && count > 0 ? view->type->partner(view) : cursor;
    int64_t top = view->top;
    /* Moving row by row must not make the view leap to a partner. */
    const bool keeps_partner = ABS(partner - cursor) < height &&
                               (view->jumped || (partner >= top && partner < top + height));
    if (view->jumped && (cursor < top || cursor >= top + height))
        top = cursor - height / 3;
    top = MAX(MIN(top, cursor - margin), cursor + margin - height + 1);
    if (keeps_partner)
        top = CLAMP(top, partner - height + 1, partner);
    if (view->type->wraps && count > 0)
        top = MIN(MAX(top, top_to_see(painter, cursor)), top_to_see(painter, count - 1));
    else
        top = MIN(top, count - height);
    view->top = (uint32_t)MAX(0, top);
}

/* One line of a row. The `tail`, which may be empty, is set against the edge if there is room. */
static void draw_line(const Painter *painter, Rect area, Marked body, Marked tail, Style cover)
{
    View *const view = painter->view;
    const int32_t body_width = marked_width(body, view->left + area.width) - view->left;
    const int32_t tail_width = marked_width(tail, area.width) + 2;
    view->is_cut |= body_width > area.width;
    canvas_line(painter->canvas, area, body, view->left, cover);
    if (tail_width > 2 && body_width + tail_width <= area.width)
        canvas_line(painter->canvas,
                    (Rect){area.x + area.width - tail_width + 1, area.y, tail_width - 1, 1}, tail,
                    0, cover);
}

static void draw_row(const Painter *painter, uint32_t index, Rect area)
{
    View *const view = painter->view;
    const Row row = view_row(view, index);
    const bool is_cursor = index == view->cursor && !view->type->has_no_cursor;
    const bool is_covered = is_cursor && painter->focused && !view->type->marks_own_cursor;
    const Style cover = is_covered ? STYLE_CURSOR : STYLE_PLAIN;
    make_row(painter, &row);
    Marked rest = body_of(painter);
    const char *const end = painter->line->str + painter->line->len;
    const Marked tail = {MIN(rest.end + 1, end), end, STYLE_PLAIN, 0};
    const Marked sign =
        margin_sign(view, &row, is_cursor && !is_covered && !view->type->hides_idle_cursor);
    for (int32_t line = 0; line < area.height; line++) {
        const int32_t margin = 1 + indent_of(view, line);
        const bool is_last = line + 1 == area.height;
        canvas_line(painter->canvas, (Rect){area.x, area.y + line, margin, 1},
                    line == 0 ? sign : (Marked){end, end}, 0, cover);
        draw_line(painter, (Rect){area.x + margin, area.y + line, area.width - margin, 1},
                  is_last ? rest : take_line(view, &rest, line),
                  is_last ? tail : (Marked){end, end}, cover);
    }
}

/* The lines that the rows leave blank spell out the problems that were cut short on them. */
static void draw_cut_findings(const Painter *painter, Rect blank)
{
    const View *const view = painter->view;
    int32_t y = 1;
    for (uint32_t i = view->top; i < view_count(view) && y < blank.height; i++) {
        const Row row = view_row(view, i);
        const Finding *const finding = finding_of(view, &row);
        if (!finding)
            continue;
        make_row(painter, &row);
        if (marked_width(body_of(painter), blank.width) < blank.width)
            continue;
        Text text = text_on(g_string_truncate(painter->line, 0), TEXT_MARKED);
        label_place(&text, view->document->cls, row.node);
        text_char(&text, ' ');
        add_message(&text, finding);
        Marked rest = marked_of(painter->line);
        for (int32_t line = 0; marked_width(rest, 0) > 0 && y < blank.height; line++, y++) {
            const int32_t margin = 1 + indent_of(view, line);
            canvas_line(painter->canvas,
                        (Rect){blank.x + margin, blank.y + y, blank.width - margin, 1},
                        y + 1 < blank.height ? take_line(view, &rest, line) : rest, 0, STYLE_PLAIN);
        }
    }
}

int64_t view_index_at(View *view, int32_t line)
{
    g_autoptr(GString) scratch = g_string_new(NULL);
    const Painter painter = {.view = view, .line = scratch};
    uint32_t index = view->top;
    while (index < view_count(view) && (line -= row_height(&painter, index)) >= 0)
        index++;
    return index;
}

void view_draw(View *view, const Canvas *canvas, Rect area, bool focused, const char *pattern)
{
    g_autoptr(GString) line = g_string_sized_new(1024);
    const Painter painter = {view, canvas, line, pattern, focused};
    view->area = view->body = area;
    view_prepare(view);

    const int32_t header = make_fixed(&painter, view->type->header);
    draw_fixed(&painter, area.y, header);
    view->body.y += header;
    view->body.height -= header;
    /* A footer may depend on which rows are in sight, and then changes how many are. */
    scroll_to_cursor(&painter);
    view->jumped = false;
    const int32_t footer = make_fixed(&painter, view->type->footer);
    view->body.height -= footer;
    draw_fixed(&painter, view->body.y + view->body.height, footer);
    scroll_to_cursor(&painter);

    view->is_cut = false;
    Rect rest = view->body;
    view->in_sight = 0;
    for (uint32_t i = view->top; rest.height > 0 && i < view_count(view); i++) {
        const int32_t height = row_height(&painter, i);
        draw_row(&painter, i, (Rect){rest.x, rest.y, rest.width, MIN(height, rest.height)});
        view->in_sight += height <= rest.height;
        rest.y += height;
        rest.height -= height;
    }
    if (view->is_cut)
        draw_cut_findings(&painter, rest);
}
