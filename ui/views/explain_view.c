/* What the selection means. */
#include "present/explain/anatomy.h"
#include "present/explain/explain.h"
#include "present/run/words.h"
#include "query/place.h"
#include "ui/actions/tour.h"
#include "ui/core/state.h"
#include "ui/views/replay/replay.h"
#include "ui/views/trail_pane.h"
#include "ui/views/views.h"

static const Hint HINTS[] = {
    {REQUEST_DOWN, "scroll"},   {REQUEST_BACK, "back"},        {REQUEST_ZOOM, "zoom"},
    {REQUEST_SEARCH, "search"}, {REQUEST_NEXT_PANEL, "panel"}, {REQUEST_NONE, NULL},
};

enum { FINDINGS_SHOWN = 3, ROOM_FOR_CONTEXT = 7, CELLS_FOR_A_BYTE = 15, CELLS_FOR_THE_END = 200 };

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

/* Fills the lines that the words have left blank. */
static void add_anatomy(Text *text, const View *view)
{
    const Scene *const scene = &view->explorer->scene;
    const int32_t blank = view->area.height - wrapped_height(view, marked_of(text->out));
    if (blank <= 0)
        return;
    g_auto(Text) table = text_new(TEXT_MARKED);
    table.longest = (uint32_t)view->area.width;
    anatomy_table(&table, scene->document->cls, scene->selection,
                  (AnatomyRoom){(uint32_t)blank, (uint32_t)view->area.width / CELLS_FOR_A_BYTE,
                                view->area.height >= ROOM_FOR_CONTEXT});
    wrapped_add_cut(view, text, table.out);
}

static void add_selection(Text *text, const View *view)
{
    const Scene *const scene = &view->explorer->scene;
    const ClassFile *const cls = scene->document->cls;
    if (scene->step_origin) {
        trail_pane_add(text, view);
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
    if (!tour_is_at_stop(scene))
        add_anatomy(text, view);
}

/* Keeps the paragraphs that fit the panel, and always the first. */
static void drop_overflow(GString *text, const View *view)
{
    size_t kept = strcspn(text->str, "\n");
    for (const char *end = text->str; (end = strchr(end, '\n')); end++) {
        if (wrapped_height(view, (Marked){text->str, end + 1}) <= view->area.height)
            kept = (size_t)(end + 1 - text->str);
    }
    g_string_truncate(text, kept);
}

static bool speaks(View *view, Text *text)
{
    return view->type->explain && view->type->explain(view, text);
}

/* The values panel explains its own cursor. */
static bool tells_of_step(const Explorer *explorer)
{
    const Replay *const replay = replay_of(explorer);
    return replay && replay_is_at_step(replay) && explorer->scene.focus != PANEL_VALUES;
}

static void prepare(View *view)
{
    Explorer *const explorer = view->explorer;
    const Scene *const scene = &explorer->scene;
    g_auto(Text) text = text_new(TEXT_MARKED);
    tour_explain(&text, explorer);
    View *const main = scene_panel(explorer, PANEL_MAIN);
    if (tells_of_step(explorer))
        run_pane_add(&text, view, view->area.height);
    else if ((scene_focused(explorer) == main || !speaks(scene_focused(explorer), &text)) &&
             !speaks(main, &text) && scene->selection)
        add_selection(&text, view);
    if (tour_is_at_stop(scene) && !scene->zoomed)
        drop_overflow(text.out, view);
    wrapped_set(view, text.out);
}

/* The place that is written at cell `x` of a row: "#12", "#12 Utf8" or "main@5". */
static const Node *place_at(const View *view, const Row *row, int32_t x)
{
    g_auto(Text) line = text_new(TEXT_PLAIN);
    wrapped_draw(NULL, row, &line);
    g_autoptr(GRegex) places =
        g_regex_new("#[0-9]+(?![0-9:])( [A-Z][A-Za-z0-9]+)?|[^ ,]+@[0-9]+", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(places, line.out->str, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start = 0, end = 0;
        g_match_info_fetch_pos(match, 0, &start, &end);
        if (marked_width((Marked){line.out->str, line.out->str + start}, x) > x ||
            marked_width((Marked){line.out->str, line.out->str + end}, x) <= x)
            continue;
        g_autofree char *typed = g_strndup(
            line.out->str + start, MIN((size_t)(end - start), strcspn(line.out->str + start, " ")));
        const Scene *const scene = &view->explorer->scene;
        Place place;
        return place_find(scene->document->cls, typed, scene->selection, &place, NULL) ? place.node
                                                                                       : NULL;
    }
    return NULL;
}

static void click(View *view, int32_t x, int32_t y)
{
    Explorer *const explorer = view->explorer;
    const Scene *const scene = &explorer->scene;
    const Row row = view_row(view, view->top + (uint32_t)y);
    if (!row.item || !scene->selection || scene_shows_program(scene))
        return;
    if (scene->step_origin) {
        trail_pane_click(view, view->top + (uint32_t)y, x - 1);
        return;
    }
    const Node *const place = place_at(view, &row, x - 1);
    if (place) {
        explorer->scene.focus = scene->zoomed ? PANEL_LOWER : PANEL_MAIN;
        scene_jump(explorer, scene->document, place);
    }
}

static void title(View *view, Text *text)
{
    const Replay *const replay = replay_of(view->explorer);
    if (replay) {
        text_add(text, tells_of_step(view->explorer) ? "Step " : "Explain · the run is at step ");
        text_count(text, replay->step + 1, "of ", "of ");
        text_count(text, run_length(replay->run), "", "");
        g_string_truncate(text->out, text->out->len - 1);
    } else {
        text_add(text, view->type->name);
    }
    if (tells_of_step(view->explorer)) {
        text_styled(text, STYLE_DIM, " · in the end it ");
        text->longest = text->enough = CELLS_FOR_THE_END;
        text_run_end(text, replay->run);
        return;
    }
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
    .click = click,
};
