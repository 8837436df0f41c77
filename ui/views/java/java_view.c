/* The class as Java. */
#include "classfile/code.h"
#include "present/text/constant.h"
#include "ui/core/program.h"
#include "ui/views/java/java_cursor.h"
#include "ui/views/views.h"

static const Hint HINTS[] = {
    {REQUEST_RIGHT, "expression"},
    {REQUEST_FOLLOW, "follow"},
    {REQUEST_BACK, "back"},
    {REQUEST_RUN, "run", FOR_STUDY},
    {REQUEST_USAGES, "usages", FOR_PROGRAM},
    {REQUEST_REACH, "reach", FOR_PROGRAM},
    {REQUEST_EDITOR, "change", FOR_STUDY},
    {REQUEST_SEARCH, "search"},
    {REQUEST_LEFT, "fold"},
    {REQUEST_MADE_UP, "made-up"},
    {REQUEST_NEXT_METHOD, "method"},
    {REQUEST_NEXT_PANEL, "panel"},
    {REQUEST_NONE, NULL},
};

static bool take_page(View *view, bool starts)
{
    JavaPage *const page = view->data ? NULL : java_page_of(view->explorer, view->document, starts);
    if (page) {
        view_set_data(view, g_rc_box_acquire(page));
        java_rows_load(view);
    }
    return page != NULL;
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
        view_place_cursor(view, java_rows_reveal(view, java_span_place(view->data, span)));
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

static bool names_member(const Explorer *explorer)
{
    Instruction instruction;
    const ClassFile *const cls = explorer->scene.document->cls;
    return instruction_of_node(cls, explorer->scene.selection, &instruction) &&
           pool_is(cls, instruction_pool_index(&instruction), TAGS_MEMBER | TAG_BIT(TAG_CLASS));
}

/* To what it names; else it folds or unfolds; else to its instructions. */
static void follow(View *view)
{
    Explorer *const explorer = view->explorer;
    const uint32_t first = java_first_row_of_line(view);
    const Row row = view_row(view, first);
    const bool is_whole = explorer->scene.span == java_span_of_row(view, &row);
    if (row.fold == FOLD_CLOSED || (row.fold == FOLD_OPEN && is_whole)) {
        java_rows_fold(view, first, row.fold == FOLD_OPEN);
    } else if (java_view_type(explorer) || java_selected_span(view)->declared_at ||
               names_member(explorer)) {
        explorer_request(explorer, REQUEST_DEFINITION);
    } else {
        history_remember(explorer);
        scene_choose(explorer,
                     java_selected_span(view)->kind >= SPAN_STATEMENT ? SLOT_CODE : SLOT_OUTLINE);
    }
}

static void copy(View *view)
{
    const char *const all = java_of(view)->text->str;
    g_auto(Text) text = text_new(TEXT_PLAIN);
    marked_copy((Marked){all + java_selected_span(view)->start, all + java_selected_span(view)->end,
                         STYLE_PLAIN, 0},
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
        java_cursor_left(view);
    else if (request == REQUEST_RIGHT)
        java_cursor_right(view);
    else if (request == REQUEST_FOLLOW)
        follow(view);
    else if (request == REQUEST_COPY)
        copy(view);
    else if (request == REQUEST_DEFINITION)
        return java_cursor_to_variable(view);
    else if (request == REQUEST_NEXT_METHOD || request == REQUEST_PREVIOUS_METHOD)
        java_cursor_to_method(view, request == REQUEST_NEXT_METHOD ? 1 : -1);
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
    return java_selected_span(view)->kind == SPAN_TYPE ? java_selected_span(view)->name : NULL;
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
        text_styled(text, STYLE_DIM, count == 0 ? "Code: " : count < MOST_SHOWN ? " · " : " …");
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
    .moved = java_cursor_moved,
    .request = request,
    .click = java_cursor_click,
    .find = java_cursor_find,
    .clear_data = java_page_clear,
};
