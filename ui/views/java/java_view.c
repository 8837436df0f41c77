/* The class as Java. The scene's `span` is the cursor within a row. */
#include "classfile/code.h"
#include "present/text/constant.h"
#include "ui/core/program.h"
#include "ui/views/java/java_page.h"
#include "ui/views/views.h"

static const Hint HINTS[] = {
    {REQUEST_RIGHT, "expression"}, {REQUEST_FOLLOW, "follow"},
    {REQUEST_BACK, "back"},        {REQUEST_RUN, "run"},
    {REQUEST_CODE, "code"},        {REQUEST_USAGES, "usages"},
    {REQUEST_SEARCH, "search"},    {REQUEST_LEFT, "fold"},
    {REQUEST_MADE_UP, "made-up"},  {REQUEST_NEXT_METHOD, "method"},
    {REQUEST_NEXT_PANEL, "panel"}, {REQUEST_ZOOM, "zoom"},
    {REQUEST_OPEN, "open"},        {REQUEST_NONE, NULL},
};

static const JavaText *java_of(const View *view)
{
    return ((const JavaPage *)view->data)->java;
}

static const Span *selected(const View *view)
{
    return java_span(java_of(view), MIN(view->explorer->scene.span, java_of(view)->spans->len - 1));
}

static bool take_page(View *view, bool starts)
{
    JavaPage *const page = view->data ? NULL : java_page_of(view->explorer, view->document, starts);
    if (page) {
        view_set_data(view, g_rc_box_acquire(page));
        java_rows_load(view);
    }
    return page != NULL;
}

/* A declaration is shown at its name, past its annotations. */
static uint32_t place_of(const JavaPage *page, uint32_t index)
{
    const Span *const span = java_span(page->java, index);
    uint32_t line = java_line_at(page, span->start);
    for (Glyph first; span->kind < SPAN_STATEMENT && java_line(page, line)->end < span->end;
         line++) {
        Marked text = java_line_text(page, line);
        if (!marked_next(&text, &first) ||
            (first.characters[0] != '@' && first.characters[0] != '/') ||
            java_line(page, line)->last > line)
            break;
    }
    return MAX(span->start, java_line(page, line)->start);
}

static bool reveal(View *view, const Node *node)
{
    take_page(view, true);
    if (!view->data)
        return java_page_is_coming(view->explorer);
    const uint32_t kept = view->explorer->scene.span;
    const Row row = view_current(view);
    const bool stays = java_span_selects(view, kept, node);
    const uint32_t span = stays ? kept : java_span_of(view->data, view->document, node);
    if (span == NO_SPAN)
        return false;
    const Span *const range = java_span(java_of(view), span);
    if (!stays || java_row_start(view, &row) >= range->end ||
        java_row_start(view, &row) + row.depth <= range->start)
        view_place_cursor(view, java_rows_reveal(view, place_of(view->data, span)));
    java_light(view, span);
    return true;
}

static const Node *start(View *view, const Node *selection G_GNUC_UNUSED)
{
    const ClassFile *const cls = view->document->cls;
    return node_child(cls, class_root(cls), F_THIS_CLASS);
}

static void prepare(View *view)
{
    const Node *const selection = view->explorer->scene.selection;
    if (take_page(view, !java_page_is_coming(view->explorer)) && !reveal(view, selection))
        reveal(view, start(view, selection));
    if (view->data)
        java_rows_wrap(view);
}

static void header(View *view, Text *text)
{
    if (!view->data)
        text_line(text, java_page_is_coming(view->explorer)
                            ? " Decompiling…"
                            : " This class is too damaged to be shown as Java.");
}

/* The outermost that starts on the row, unless that is only a part of a declaration. */
static uint32_t span_of_row(const View *view, const Row *row)
{
    const JavaText *const java = java_of(view);
    const uint32_t begin = java_row_start(view, row);
    const uint32_t inner = java_span_at(view->data, begin);
    uint32_t span = inner;
    while (span > 0 && (java_span(java, span)->kind == SPAN_TYPE ||
                        java_span(java, java_span(java, span)->parent)->start >= begin))
        span = java_span(java, span)->parent;
    uint32_t next = span;
    while (next < java->spans->len && java_span(java, next)->start < begin)
        next = java_span(java, next)->end <= begin ? java_span_after(java, next) : next + 1;
    const bool starts_one =
        next < java->spans->len && java_span(java, next)->start < begin + row->depth;
    return starts_one && java_span(java, span)->kind >= SPAN_STATEMENT &&
                   java_span(java, next)->kind != SPAN_TYPE
               ? next
               : span;
}

static void moved(View *view, const Row *row)
{
    java_select(view, span_of_row(view, row));
}

static void go_to_span(View *view, uint32_t span, uint32_t offset)
{
    const uint32_t row = java_rows_reveal(view, offset);
    const bool is_near = row + 1 >= view->cursor && row <= view->cursor + 1;
    view_place_cursor(view, row);
    view->jumped = !is_near;
    java_select(view, span);
}

/* An expression that is all of its statement is no stop of its own. */
static bool is_stop(const JavaText *java, uint32_t index)
{
    const Span *const span = java_span(java, index), *const parent = java_span(
                                                         java, index > 0 ? span->parent : 0);
    return span->start != parent->start || span->end + 1 < parent->end || index == 0;
}

static uint32_t first_row_of_line(const View *view)
{
    uint32_t row = view->cursor;
    while (row > 0 && view_row(view, row - 1).number == view_current(view).number)
        row--;
    return row;
}

static void move_right(View *view)
{
    const JavaText *const java = java_of(view);
    const JavaLine *const line = java_line(view->data, (uint32_t)view_current(view).number);
    if (view_row(view, first_row_of_line(view)).fold == FOLD_CLOSED) {
        java_rows_fold(view, first_row_of_line(view), false);
        return;
    }
    uint32_t next = view->explorer->scene.span + 1;
    while (next < java->spans->len &&
           (java_span(java, next)->start < line->start || !is_stop(java, next)))
        next++;
    if (next < java->spans->len && java_span(java, next)->start < line->end)
        go_to_span(view, next, java_span(java, next)->start);
}

/* Back along the line; from its start, it folds, or goes out to the line that opens the block. */
static void move_left(View *view)
{
    const JavaText *const java = java_of(view);
    const uint32_t first = first_row_of_line(view);
    const Row row = view_row(view, first);
    const uint32_t whole = span_of_row(view, &row);
    uint32_t span = view->explorer->scene.span;
    if (span > whole && java_span(java, span)->start >= java_row_start(view, &row)) {
        do
            span--;
        while (span > whole && !is_stop(java, span));
        if (span > whole && java_span(java, span)->start >= java_row_start(view, &row))
            go_to_span(view, span, java_span(java, span)->start);
        else
            view_move_cursor(view, first);
    } else if (row.fold == FOLD_OPEN) {
        java_rows_fold(view, first, true);
    } else {
        uint32_t outer = first;
        while (outer > 0 && (view_row(view, outer).fold != FOLD_OPEN ||
                             java_line(view->data, (uint32_t)view_row(view, outer).number)->last <
                                 (uint32_t)row.number))
            outer--;
        view_move_cursor(view, outer > 0 ? outer : first);
    }
}

static bool names_member(const Explorer *explorer)
{
    Instruction instruction;
    const ClassFile *const cls = explorer->scene.document->cls;
    return instruction_of_node(cls, explorer->scene.selection, &instruction) &&
           pool_is(cls, instruction_pool_index(&instruction), TAGS_MEMBER | TAG_BIT(TAG_CLASS));
}

static bool go_to_variable(View *view)
{
    const uint32_t offset = selected(view)->declared_at;
    if (offset > 0) {
        history_remember(view->explorer);
        go_to_span(view, java_span_at(view->data, offset), offset);
    }
    return offset > 0;
}

/* In the order of the text, which has the methods of nested classes too. */
static bool go_to_method(View *view, int32_t direction)
{
    const JavaText *const java = java_of(view);
    const uint32_t line = (uint32_t)view_current(view).number;
    uint32_t span = java_span_at(view->data, java_line(view->data, line)->start);
    while (direction < 0 && span + 1 < java->spans->len &&
           java_span(java, span + 1)->start < java_line(view->data, line)->start)
        span++;
    for (; span < java->spans->len; span += (uint32_t)direction) {
        const Span *const at = java_span(java, span);
        if (at->kind != SPAN_MEMBER || java_part(java, at->part)->instruction_count == 0)
            continue;
        const uint32_t offset = place_of(view->data, span),
                       there = java_line_at(view->data, offset);
        if (direction > 0 ? there > line : there < line) {
            go_to_span(view, span, offset);
            return true;
        }
    }
    explorer_say(view->explorer, STYLE_PLAIN, "No %s method with code",
                 direction > 0 ? "later" : "earlier");
    return true;
}

/* To what it names; else it folds or unfolds; else to its instructions. */
static void follow(View *view)
{
    Explorer *const explorer = view->explorer;
    const uint32_t first = first_row_of_line(view);
    const Row row = view_row(view, first);
    const bool is_whole = explorer->scene.span == span_of_row(view, &row);
    if (row.fold == FOLD_CLOSED || (row.fold == FOLD_OPEN && is_whole)) {
        java_rows_fold(view, first, row.fold == FOLD_OPEN);
    } else if (java_view_type(explorer) || selected(view)->declared_at || names_member(explorer)) {
        explorer_request(explorer, REQUEST_DEFINITION);
    } else {
        history_remember(explorer);
        scene_choose(explorer, selected(view)->kind >= SPAN_STATEMENT ? SLOT_CODE : SLOT_OUTLINE);
    }
}

static void copy(View *view)
{
    const char *const all = java_of(view)->text->str;
    g_auto(Text) text = text_new(TEXT_PLAIN);
    marked_copy((Marked){all + selected(view)->start, all + selected(view)->end, STYLE_PLAIN, 0},
                &text);
    terminal_copy(text.out->str, text.out->len);
    explorer_say(view->explorer, STYLE_PLAIN, "Copied: %.*s%s", (int)strcspn(text.out->str, "\n"),
                 text.out->str, strchr(text.out->str, '\n') ? " …" : "");
}

/* Those that lead away from the text, or leave it alone, need not wait for it. */
static bool needs_text(Request request)
{
    static const Request FREE[] = {
        REQUEST_BACK,           REQUEST_FORWARD, REQUEST_OVERVIEW, REQUEST_STRUCTURE,
        REQUEST_POOL,           REQUEST_CODE,    REQUEST_OUTLINE,  REQUEST_JAVA,
        REQUEST_MADE_UP,        REQUEST_OPEN,    REQUEST_GO_TO,    REQUEST_FIND,
        REQUEST_DEPS,           REQUEST_TRACE,   REQUEST_PROBLEMS, REQUEST_NEXT_PANEL,
        REQUEST_PREVIOUS_PANEL, REQUEST_ZOOM,    REQUEST_HELP,     REQUEST_REDRAW,
        REQUEST_SUSPEND,        REQUEST_QUIT,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(FREE); i++) {
        if (FREE[i] == request)
            return false;
    }
    return true;
}

static bool ask_again_with_text(Explorer *explorer, void *request)
{
    if (!java_page_wait(explorer, ERRAND_TURN_US))
        return false;
    explorer_compose(explorer);
    explorer_request(explorer, GPOINTER_TO_UINT(request));
    return true;
}

static bool request(View *view, Request request)
{
    if (!view->data && needs_text(request)) {
        /* The text may have come since the last frame. */
        const bool is_coming = java_page_is_coming(view->explorer);
        if (!is_coming)
            prepare(view);
        if (!view->data && (is_coming || java_page_is_coming(view->explorer))) {
            errand_start(view->explorer, ask_again_with_text, GUINT_TO_POINTER(request), NULL);
            return true;
        }
    }
    if (!view->data)
        return false;
    if (request == REQUEST_LEFT)
        move_left(view);
    else if (request == REQUEST_RIGHT)
        move_right(view);
    else if (request == REQUEST_FOLLOW)
        follow(view);
    else if (request == REQUEST_COPY)
        copy(view);
    else if (request == REQUEST_DEFINITION)
        return go_to_variable(view);
    else if (request == REQUEST_NEXT_METHOD || request == REQUEST_PREVIOUS_METHOD)
        return go_to_method(view, request == REQUEST_NEXT_METHOD ? 1 : -1);
    else
        return false;
    return true;
}

const char *java_view_type(Explorer *explorer)
{
    const View *const view =
        explorer->scene.focus == PANEL_MAIN && explorer->scene.shown == SLOT_JAVA
            ? scene_view(explorer, SLOT_JAVA)
            : NULL;
    if (!view || !view->data)
        return NULL;
    const JavaText *const java = java_of(view);
    for (uint32_t i = 0; i < java->imports.count; i++) {
        if (java->imports.items[i].start ==
            java_line(view->data, (uint32_t)view_current(view).number)->start)
            return java->imports.items[i].name;
    }
    return selected(view)->kind == SPAN_TYPE ? selected(view)->name : NULL;
}

/* The byte of the text that is drawn `cells` into a piece. */
static uint32_t offset_after(const View *view, Marked piece, int32_t cells)
{
    Glyph glyph;
    while (cells >= 0 && marked_next(&piece, &glyph))
        cells -= glyph.width;
    return (uint32_t)(piece.next - java_of(view)->text->str) - 1;
}

static void click(View *view, int32_t x, int32_t y)
{
    const uint32_t index = view->top + (uint32_t)y;
    if (index >= view_count(view))
        return;
    const Row row = view_row(view, index);
    const Marked piece = {row.item, (const char *)row.item + row.depth, row.kind, 0};
    const int32_t cell = x - 1 - java_row_margin(view, &row);
    view_move_cursor(view, index);
    if (cell >= 0 && cell < marked_width(piece, cell + 1))
        java_select(view, java_span_at(view->data, offset_after(view, piece, cell)));
}

static bool find(View *view, const char *pattern, int32_t direction)
{
    const JavaPage *const page = view->data;
    const uint32_t count = page ? page->lines->len : 0;
    g_autoptr(GString) plain = g_string_new(NULL);
    uint32_t number = (uint32_t)view_current(view).number + count + (uint32_t)direction;
    for (uint32_t left = count; left > 0; left--, number += direction < 0 ? count - 1 : 1) {
        number %= count;
        Text text = text_on(g_string_truncate(plain, 0), TEXT_PLAIN);
        marked_copy(java_line_text(page, number), &text);
        const char *const match = pattern_find(plain->str, pattern);
        if (!match)
            continue;
        const uint32_t offset =
            offset_after(view, java_line_text(page, number),
                         marked_width((Marked){plain->str, match, STYLE_PLAIN, 0}, G_MAXINT32 / 2));
        go_to_span(view, java_span_at(page, offset), offset);
        return true;
    }
    return false;
}

/* Where there is no room for Code, the instructions come first here. */
static bool explain(View *view, Text *text)
{
    enum { MOST_SHOWN = 12 };
    const Scene *const scene = &view->explorer->scene;
    const Node *const code = scene->lights && view->explorer->panels[PANEL_SIDE].width == 0
                                 ? node_ancestor(scene->selection, F_CODE_ARRAY)
                                 : NULL;
    uint32_t count = 0;
    NODE_FOR_EACH (node, view->document->cls, code) {
        Instruction instruction;
        if (scene_light(scene, node->offset) != LIT_FULLY || count > MOST_SHOWN ||
            !instruction_of_node(view->document->cls, node, &instruction))
            continue;
        text_styled(text, STYLE_DIM, count == 0 ? "" : count < MOST_SHOWN ? " · " : " …");
        if (count++ < MOST_SHOWN)
            text_mnemonic(text, &instruction);
    }
    if (count > 0)
        text_newline(text);
    return false;
}

void request_made_up(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    if (!explorer_need_class(explorer))
        return;
    explorer->shows_made_up = !explorer->shows_made_up;
    g_clear_pointer(&explorer->scene.views[SLOT_JAVA], view_free);
    explorer->scene.span = NO_SPAN;
    scene_choose(explorer, SLOT_JAVA);
    explorer_say(explorer, STYLE_PLAIN, "%s what the compiler made up",
                 explorer->shows_made_up ? "Showing" : "Hiding");
}

const ViewType java_view = {
    .name = "Java",
    .hints = HINTS,
    .marks_own_cursor = true,
    .side = &code_view,
    .prepare = prepare,
    .draw = java_row_draw,
    .header = header,
    .explain = explain,
    .reveal = reveal,
    .start = start,
    .moved = moved,
    .request = request,
    .click = click,
    .find = find,
    .clear_data = java_page_clear,
};
