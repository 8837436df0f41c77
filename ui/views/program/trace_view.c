/* The rows of a placed trace. Each previews where it leads. */
#include "ui/views/program/trace_view.h"

#include "present/reports/trace/words.h"
#include "present/text/escape.h"
#include "ui/core/link_marks.h"

enum { WIDEST_NAME = 44, FOOTER_LINES = 3, LONGEST_TEXT = 2000 };

static const Hint HINTS[] = {
    {REQUEST_FOLLOW, "go there"}, {REQUEST_BACK, "close"},    {REQUEST_NEXT_METHOD, "next stack"},
    {REQUEST_ZOOM, "zoom"},       {REQUEST_SEARCH, "search"}, {REQUEST_TRACE, "another"},
    {REQUEST_NONE, NULL},
};

static const TraceReport *report_of(const View *view)
{
    return trace_job_report(view->data);
}

static const TraceRow *item_at(const View *view, uint32_t index)
{
    return view_row(view, index).item;
}

/* `made_for` is the column at which the frames' code starts. */
static void load(View *view)
{
    const TraceReport *const report = report_of(view);
    for (uint32_t i = 0; report && i < report->rows->len; i++) {
        if (!trace_row(report, i)->is_folded)
            rows_add(view_rows(view), (Row){.item = trace_row(report, i)});
    }
    for (uint32_t i = 0; report && i < report->frames->len; i++) {
        const TracedFrame *const frame =
            ((const PlacedFrame *)report->frames->pdata[i])->clues.frame;
        const size_t width = slice_tail(frame->class_name, '.').length + frame->method.length;
        view->made_for = MAX(view->made_for, (int32_t)MIN(width + sizeof "  .:1234 ", WIDEST_NAME));
    }
}

/* An edit moves instructions, so the frames are placed again. */
static void prepare(View *view)
{
    TraceJob *job = view->data;
    if (job->edits != program_edit_count(view->explorer)) {
        view_set_data(view, job = trace_job_resume(view->explorer));
        job->cursor = view->cursor;
        view_clear(view);
    }
    if (view_count(view) == 0 && report_of(view)) {
        load(view);
        view_place_cursor(view, job->cursor);
    }
}

static void draw_frame(const View *view, const PlacedFrame *frame, Text *text)
{
    const FramePlace *const place = &frame->place;
    const int32_t column = MIN(view->made_for, view->area.width * 2 / 5);
    text_spaces(text, (size_t)MAX(column - marked_width(marked_of(text->out), column), 2));
    const char *const code = frame->code;
    if (code && fit_is_other_version(place->fit))
        text_styled(text, place->in_jdk ? STYLE_NOTE : STYLE_PROBLEM, "another version: ");
    if (code)
        text_marked(text, code);
    else if (place->fit == FIT_GENERATED || frame->clues.frame->is_native)
        text_styled(text, STYLE_DIM, place->fit == FIT_GENERATED ? "made at run time" : "native");
    else if (place->fit == FIT_NO_CLASS)
        text_styled(text, STYLE_DIM, "not found");
    else
        trace_frame_problem(text, report_of(view), frame);
    if (place->entry) {
        text_styled(text, STYLE_PLAIN, "\t");
        program_add_origin(text, place->entry);
    }
}

static void draw(View *view, const Row *row, Text *text)
{
    const TraceRow *const item = row->item;
    text->longest = LONGEST_TEXT;
    text_spaces(text, 2 * (size_t)(MIN(item->stack->depth, 8) + (item->kind != TRACE_HEADING)));
    trace_row_text(text, item, NAMES_SIMPLE);
    if (item->frame)
        draw_frame(view, item->frame, text);
}

/* What the row has no room for: a frame's jar and package, or the end of a long text. */
static void footer(View *view, Text *text)
{
    const TraceRow *const item = view_current(view).item;
    if (!item)
        return;
    g_auto(Text) whole = text_new(TEXT_MARKED);
    whole.longest = LONGEST_TEXT;
    if (item->frame) {
        const FramePlace *const place = &item->frame->place;
        if (place->entry)
            program_add_origin(&whole, place->entry);
        text_styled(&whole, STYLE_DIM, place->entry ? " › " : "");
        TEXT_IN(&whole, STYLE_DIM,
                text_escaped(&whole, item->frame->clues.frame->class_name, ESCAPE_DOTTED));
        text_add(&whole, "  ");
        trace_frame_problem(&whole, report_of(view), item->frame);
    } else {
        trace_row_text(&whole, item, NAMES_SIMPLE);
        if (marked_width(marked_of(whole.out), view->area.width) < view->area.width - 3)
            return;
    }
    Marked rest = marked_of(whole.out);
    for (uint32_t i = 0; i < FOOTER_LINES && marked_width(rest, 1) > 0; i++) {
        text_styled(text, STYLE_DIM, " ╌ ");
        marked_copy(marked_take_line(&rest, view->area.width - 3), text);
        text_newline(text);
    }
}

static void title(View *view, Text *text)
{
    if (report_of(view))
        trace_report_summary(text, report_of(view));
    else
        text_add(text, view->type->name);
}

/* The first bytes of a member or of a handler stand for all of it. */
static const Node *whole_at(const Node *node, uint32_t offset)
{
    const Node *const handler = node_ancestor(node, F_HANDLER);
    const Node *const whole = handler ? handler : node_ancestor_meaning(node, MEANS_MEMBER);
    return whole && whole->offset == offset ? whole : node;
}

static void moved(View *view, const Row *row)
{
    TraceJob *const job = view->data;
    uint32_t offset = 0;
    const Entry *const entry = row->item ? trace_row_target(row->item, &offset) : NULL;
    job->cursor = view->cursor;
    if (!entry || job->edits != program_edit_count(view->explorer))
        return;
    g_autoptr(Document) document = explorer_document(view->explorer, entry);
    const ClassFile *const cls = document->cls;
    const Node *const node = cls && offset ? link_marks_node(cls, offset) : NULL;
    scene_show(view->explorer, document, node ? whole_at(node, offset) : NULL);
    if (cls && !node && view->explorer->scene.shown != SLOT_JAVA)
        scene_choose(view->explorer, SLOT_OUTLINE);
}

static void move_to_stack(View *view, int64_t step)
{
    for (int64_t i = view->cursor + step; i >= 0 && i < view_count(view); i += step) {
        if (i == 0 || item_at(view, (uint32_t)i)->stack != item_at(view, (uint32_t)i - 1)->stack) {
            view->top = (uint32_t)i;
            view_move_cursor(view, i);
            return;
        }
    }
}

/* True if the row is no link, or has been followed within the list. */
static bool follow(View *view, const TraceRow *item)
{
    uint32_t offset = 0;
    if (item && trace_row_target(item, &offset))
        return false;
    for (uint32_t i = 0; item && item->kind == TRACE_REPEAT && i < view_count(view); i++) {
        const TraceRow *const other = item_at(view, i);
        if (other->stack == item->stack->repeats && other->frame) {
            history_remember(view->explorer);
            view_move_cursor(view, i);
            return true;
        }
    }
    explorer_say(view->explorer, STYLE_PLAIN,
                 item && item->frame ? "Its class is not at hand" : "Nothing to follow here");
    return true;
}

static bool request(View *view, Request request)
{
    if (request == REQUEST_BACK)
        job_cancel(((TraceJob *)view->data)->job);
    if (request == REQUEST_FOLLOW)
        return follow(view, view_current(view).item);
    if (request != REQUEST_NEXT_METHOD && request != REQUEST_PREVIOUS_METHOD)
        return false;
    move_to_stack(view, request == REQUEST_NEXT_METHOD ? 1 : -1);
    return true;
}

static const ViewType trace_view = {
    .name = "Trace",
    .hints = HINTS,
    .load = load,
    .prepare = prepare,
    .draw = draw,
    .footer = footer,
    .title = title,
    .moved = moved,
    .request = request,
    .clear_data = trace_job_clear,
};

/* In the first trace: a linkage error's cause, or else the first frame outside the JDK. */
static uint32_t first_link(const View *view)
{
    uint32_t own = UINT32_MAX;
    for (uint32_t i = 0; i < view_count(view) && item_at(view, i)->stack->trace == 1; i++) {
        const TraceRow *const item = item_at(view, i);
        if (item->kind == TRACE_WHY)
            return i;
        if (item->frame && item->frame->place.entry && !item->frame->place.in_jdk)
            own = MIN(own, i);
    }
    return own != UINT32_MAX ? own : MIN(1, view_count(view) - 1);
}

View *trace_view_new(Explorer *explorer, TraceJob *job)
{
    View *const view = view_new(&trace_view, explorer, NULL, job);
    view_place_cursor(view, job->cursor ? job->cursor : first_link(view));
    return view;
}

bool trace_view_is_open(const Explorer *explorer)
{
    const View *const list = explorer->scene.views[SLOT_LIST];
    return list && list->type == &trace_view;
}
