/* What the selection means. */
#include "present/explain/explain.h"
#include "present/explain/trail.h"
#include "ui/core/state.h"
#include "ui/views/views.h"

static const Hint HINTS[] = {
    {REQUEST_DOWN, "scroll"},   {REQUEST_BACK, "back"},        {REQUEST_ZOOM, "zoom"},
    {REQUEST_SEARCH, "search"}, {REQUEST_NEXT_PANEL, "panel"}, {REQUEST_NONE, NULL},
};

enum { FINDINGS_SHOWN = 3 };

/* Those at the selection or inside it, and those of the instruction or entry that it is part of. */
static uint32_t add_findings(Text *text, const GPtrArray *findings, const Node *selection)
{
    uint32_t shown = 0;
    for (uint32_t i = 0; i < findings->len && shown < FINDINGS_SHOWN; i++) {
        const Finding *const finding = findings->pdata[i];
        if (finding->node != selection->parent && !node_contains(selection, finding->node))
            continue;
        explain_problem(text, finding->node, finding->is_note, finding->message);
        shown++;
    }
    return shown;
}

/* A class opens at its first bytes, which are seldom where it is broken. */
static void add_first_problem(Text *text, const Explorer *explorer)
{
    const GPtrArray *const findings = explorer->scene.document->findings;
    for (uint32_t i = 0; i < findings->len; i++) {
        const Finding *const finding = findings->pdata[i];
        if (finding->is_note || finding->node == explorer->scene.selection)
            continue;
        explain_problem(text, finding->node, false, finding->message);
        text_add(text, "Press ");
        text_key(text, explorer, REQUEST_PROBLEMS);
        text_line(text, " to go to this class's problems.");
        return;
    }
}

static bool origin_fits(const View *view, const ClassFile *cls, const Node *node)
{
    g_auto(Text) text = text_new(TEXT_MARKED);
    explain_heading(&text, cls, node, true);
    g_string_truncate(text.out, text.out->len - 1);
    return marked_width(marked_of(text.out), view->area.width) <= view->area.width - 2;
}

static void add_selection(Text *text, const View *view)
{
    const Scene *const scene = &view->explorer->scene;
    const ClassFile *const cls = scene->document->cls;
    if (scene->step_origin) {
        g_autoptr(Trail) trail = trail_new(cls, scene->step_origin);
        trail_explain(text, trail, scene->steps);
        return;
    }
    if (scene->selection->field == F_MAGIC)
        add_first_problem(text, view->explorer);
    /* A narrow pane has too few lines to spend its second on the end of the heading. */
    const bool fits = origin_fits(view, cls, scene->selection);
    explain_heading(text, cls, scene->selection, fits);
    if (add_findings(text, scene->document->findings, scene->selection) == 0)
        add_findings(text, scene->document->echoes, scene->selection);
    explain_body(text, cls, scene->selection, scene->byte);
    if (!fits && scene->selection->field != F_DAMAGE) {
        explain_origin(text, cls, scene->selection);
        text_newline(text);
    }
}

static bool speaks(View *view, Text *text)
{
    return view->type->explain && view->type->explain(view, text);
}

static void prepare(View *view)
{
    Explorer *const explorer = view->explorer;
    const Scene *const scene = &explorer->scene;
    g_auto(Text) text = text_new(TEXT_MARKED);
    tour_explain(&text, explorer);
    View *const main = scene_panel(explorer, PANEL_MAIN);
    if ((scene_focused(explorer) == main || !speaks(scene_focused(explorer), &text)) &&
        !speaks(main, &text) && scene->selection)
        add_selection(&text, view);
    wrapped_set(view, text.out);
}

static void title(View *view, Text *text)
{
    text_add(text, view->type->name);
    const int64_t hidden = (int64_t)view_count(view) - view->top - view->body.height;
    if (hidden <= 0)
        return;
    text_style(text, STYLE_DIM);
    text_add(text, " · ");
    text_count(text, (uint64_t)hidden, "more line", "more lines");
    if (view->explorer->scene.focus != PANEL_LOWER) {
        text_add(text, ": ");
        text_key(text, view->explorer, REQUEST_EXPLAIN);
    }
}

void request_explain(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    Scene *const scene = &explorer->scene;
    if (scene->zoomed && scene_focused(explorer)->type == &explain_view) {
        scene_close_list(explorer);
        return;
    }
    history_remember(explorer);
    scene_close_list(explorer);
    scene->focus = PANEL_LOWER;
    scene->zoomed = true;
}

const ViewType explain_view = {
    .name = "Explain",
    .hints = HINTS,
    .has_no_cursor = true,
    .prepare = prepare,
    .draw = wrapped_draw,
    .title = title,

};
