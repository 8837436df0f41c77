/* A row is a term, and below the rows is the page of the one at the cursor. */
#include "ui/views/reference/reference_view.h"

#include "present/explain/reference.h"
#include "present/text/escape.h"
#include "query/reference/lookup.h"
#include "ui/views/views.h"

enum { KIND_COLUMN = 24, SUMMARY_COLUMN = 35, FEWEST_ROWS = 5, FEWEST_PAGE_LINES = 4, HANG = 3 };

/* A line of a table goes on under its text. Gives the lines, each marked text. */
static GPtrArray *lay_out_page(const Term *term, int32_t width)
{
    g_auto(Text) page = text_new(TEXT_MARKED);
    page.longest = 2000;
    term_page(&page, term);
    GPtrArray *const lines = g_ptr_array_new_with_free_func(g_free);
    for (Marked rest = marked_of(page.out); rest.next < rest.end;) {
        Marked paragraph = marked_take_line(&rest, G_MAXINT32 / 2);
        const int32_t lead = (int32_t)strspn(paragraph.next, " ");
        for (int32_t indent = 0; paragraph.next < paragraph.end; indent = lead ? lead + HANG : 0) {
            Text line = text_new(TEXT_MARKED);
            text_spaces(&line, (size_t)indent);
            marked_copy(marked_take_line(&paragraph, MAX(width - indent, 1)), &line);
            text_style(&line, STYLE_PLAIN);
            g_ptr_array_add(lines, g_string_free(line.out, FALSE));
        }
    }
    return lines;
}

/* The page alone. */

typedef struct {
    Term term;
    GPtrArray *lines; /* for the width that the view is `made_for`; NULL at first */
} Page;

static void page_clear(void *data)
{
    g_clear_pointer(&((Page *)data)->lines, g_ptr_array_unref);
}

static void prepare_page(View *view)
{
    if (view->made_for == view->area.width)
        return;
    Page page = *(Page *)view->data;
    page.lines = lay_out_page(&page.term, view->area.width - 2);
    view_set_data(view, g_rc_box_dup(sizeof page, &page));
    view->made_for = view->area.width;
    view->virtual_count = page.lines->len;
}

static void draw_page(View *view, const Row *row, Text *text)
{
    text_marked(text, ((const Page *)view->data)->lines->pdata[row->number]);
}

static bool page_request(View *view, Request request)
{
    if (request == REQUEST_FOLLOW)
        example_visit(view->explorer, &((const Page *)view->data)->term);
    else if (request == REQUEST_EXPLAIN || request == REQUEST_REFERENCE)
        history_cancel(view->explorer);
    else
        return false;
    return true;
}

static const Hint PAGE_HINTS[] = {{REQUEST_DOWN, "scroll"},
                                  {REQUEST_FOLLOW, "example"},
                                  {REQUEST_BACK, "back"},
                                  {REQUEST_SEARCH, "search"},
                                  {REQUEST_NONE, NULL}};

static const ViewType page_view = {
    .name = "Reference",
    .hints = PAGE_HINTS,
    .has_no_cursor = true,
    .fills_screen = true,
    .is_virtual = true,
    .prepare = prepare_page,
    .draw = draw_page,
    .request = page_request,
    .clear_data = page_clear,
};

/* The list. Its data points at a GArray of Term. */

static const Term *term_in(const View *view, uint32_t index)
{
    const GArray *const terms = *(GArray **)view->data;
    return index < terms->len ? &g_array_index(terms, Term, index) : NULL;
}

static void set_terms(View *view, GArray *terms, uint32_t cursor)
{
    view_clear(view);
    view_set_data(view, g_rc_box_dup(sizeof(GArray *), (void *)&terms));
    view->virtual_count = terms->len;
    view_place_cursor(view, cursor);
}

static void draw(View *view, const Row *row, Text *text)
{
    const Term *const term = term_in(view, (uint32_t)row->number);
    text->longest = 200;
    term_name(text, term);
    text_pad(text, KIND_COLUMN);
    text_styled(text, STYLE_DIM, term_kind_name(term));
    text_pad(text, SUMMARY_COLUMN);
    term_summary(text, term);
}

/* It keeps one height, so that the rows stay where they are. */
static void footer(View *view, Text *text)
{
    const Term *const term = term_in(view, view->cursor);
    const int32_t height = view->area.height - MAX(FEWEST_ROWS, view->area.height / 3) - 1;
    if (!term || height < FEWEST_PAGE_LINES)
        return;
    text_style(text, STYLE_BORDER);
    for (int32_t i = 0; i < view->area.width; i++)
        text_add(text, "─");
    text_newline(text);
    g_autoptr(GPtrArray) lines = lay_out_page(term, view->area.width - 2);
    for (uint32_t i = 0; i < (uint32_t)height; i++) {
        text_char(text, ' ');
        if (i + 1 == (uint32_t)height && lines->len > i + 1) {
            text_style(text, STYLE_DIM);
            text_printf(text, "%u more lines: ", lines->len - i);
            text_key(text, view->explorer, REQUEST_EXPLAIN);
        } else if (i < lines->len) {
            text_marked(text, lines->pdata[i]);
        }
        text_newline(text);
    }
}

static void header(View *view, Text *text)
{
    if (view_count(view) == 0)
        text_line(text, " No word of the format, descriptor or signature fits.");
}

static void on_change(Explorer *explorer, const char *answer, void *data G_GNUC_UNUSED)
{
    View *const view = explorer->scene.views[SLOT_LIST];
    g_auto(Text) subject = text_new(TEXT_MARKED);
    text_add(&subject, *answer ? "Reference · " : "Reference");
    text_untrusted(&subject, answer);
    g_clear_pointer(&view->subject, g_ref_string_release);
    view->subject = g_ref_string_new(subject.out->str);
    set_terms(view, terms_search(answer), 0);
}

static void on_cancel(Explorer *explorer, void *data G_GNUC_UNUSED)
{
    history_cancel(explorer);
}

static void on_accept(Explorer *explorer, const char *answer G_GNUC_UNUSED, void *was_open)
{
    if (was_open)
        history_forget(explorer);
}

/* Esc leads back to the scene that was last remembered. */
static void ask(Explorer *explorer, bool was_open)
{
    prompt_open(explorer,
                &(Question){.label = "look up: ",
                            .placeholder = "dup2_x1, 0x60, Utf8, bridge, (IJ)V, or words of a text",
                            .changed = on_change,
                            .accept = on_accept,
                            .cancel = on_cancel,
                            .data = was_open ? explorer : NULL});
}

static bool request(View *view, Request request)
{
    Explorer *const explorer = view->explorer;
    const Term *const term = term_in(view, view->cursor);
    if (request == REQUEST_SEARCH || request == REQUEST_REFERENCE) {
        history_remember(explorer);
        ask(explorer, true);
    } else if (request == REQUEST_FOLLOW) {
        if (term)
            example_visit(explorer, term);
    } else if (request == REQUEST_EXPLAIN && term) {
        Page page = {*term};
        scene_open_list(explorer,
                        view_new(&page_view, explorer, NULL, g_rc_box_dup(sizeof page, &page)));
    } else {
        return false;
    }
    return true;
}

static const Hint HINTS[] = {{REQUEST_SEARCH, "look up"},
                             {REQUEST_FOLLOW, "example"},
                             {REQUEST_EXPLAIN, "whole page"},
                             {REQUEST_BACK, "close"},
                             {REQUEST_NONE, NULL}};

static const ViewType reference_view = {
    .name = "Reference",
    .hints = HINTS,
    .fills_screen = true,
    .is_virtual = true,
    .draw = draw,
    .header = header,
    .footer = footer,
    .request = request,
    .clear_data = view_clear_array,
};

void reference_view_open(Explorer *explorer, GArray *terms)
{
    GArray *const all = terms_all();
    const bool asks = terms->len == 0;
    /* One term is shown among its neighbours, and several come first. */
    uint32_t cursor = terms->len == 1 ? 0 : all->len;
    while (cursor < all->len &&
           !term_equal(&g_array_index(all, Term, cursor), (Term *)(void *)terms->data))
        cursor++;
    if (cursor == all->len) {
        g_array_prepend_vals(all, terms->data, terms->len);
        cursor = 0;
    }
    g_array_unref(terms);
    View *const view = view_new(&reference_view, explorer, NULL, NULL);
    set_terms(view, all, cursor);
    scene_open_list(explorer, view);
    view->jumped = true;
    if (asks)
        ask(explorer, false);
}
