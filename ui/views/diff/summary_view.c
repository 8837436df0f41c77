/* The totals of a comparison. */
#include "ui/core/state.h"
#include "ui/views/diff/comparison.h"
#include "ui/views/views.h"

static const Hint HINTS[] = {
    {REQUEST_DOWN, "scroll"},
    {REQUEST_NEXT_PANEL, "panel"},
    {REQUEST_PROBLEMS, "filter"},
    {REQUEST_NONE, NULL},
};

/* A long line goes on under its figures. */
static void add_line(Text *text, const View *view, Marked line)
{
    for (int32_t indent = 0; marked_width(line, 1) > 0; indent = DIFF_SUMMARY_INDENT) {
        text_spaces(text, (size_t)indent);
        marked_copy(marked_take_line(&line, MAX(wrapped_width(view) - indent, 1)), text);
        text_newline(text);
    }
}

/* The report ends with the verdict, which comes first here, as the rest may not be in sight. */
static void add_totals(Text *text, const View *view)
{
    const Comparison *const comparison = view->explorer->comparison;
    g_auto(Text) report = text_new(TEXT_MARKED);
    diff_report_summary(&report, &comparison->total, comparison->shifts, 0);
    Marked rest = marked_of(g_string_truncate(report.out, report.out->len - 1));
    rest.end = strrchr(rest.next, '\n');
    add_line(text, view, marked_in(STYLE_PLAIN, rest.end + 1));
    while (rest.next < rest.end)
        add_line(text, view, marked_take_line(&rest, G_MAXINT16));
}

static void prepare(View *view)
{
    const Comparison *const comparison = view->explorer->comparison;
    g_auto(Text) text = text_new(TEXT_MARKED);
    if (comparison->is_ready && comparison->root->children->len > 0)
        add_totals(&text, view);
    else
        text_line(&text, comparison->is_ready ? "No differences." : "Comparing…");
    wrapped_set(view, text.out);
}

static bool explain(View *view, Text *text)
{
    text_add(text, "+ added, - removed, ~ changed. ! breaks code that was compiled against the old "
                   "version; * links, but matters. The key ");
    text_key(text, view->explorer, REQUEST_PROBLEMS);
    text_add(text, " shows only those.");
    return true;
}

static bool request(View *view, Request request)
{
    if (request == REQUEST_PROBLEMS)
        changes_view_filter(view->explorer);
    return request == REQUEST_PROBLEMS;
}

const ViewType summary_view = {
    .name = "Summary",
    .hints = HINTS,
    .has_no_cursor = true,
    .prepare = prepare,
    .draw = wrapped_draw,
    .explain = explain,
    .request = request,
};
