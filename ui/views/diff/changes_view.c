/* The tree of what changed. Moving in it shows the two versions in the main view. */
#include "ui/core/state.h"
#include "ui/views/diff/comparison.h"
#include "ui/views/package_name.h"

/* Up to this many classes, the tree starts with them in sight. */
enum { UNFOLDED_CLASSES = 40 };
/* The marks before it, and the count after it. */
enum { CELLS_BESIDE_PACKAGE = 9 };

static const Hint HINTS[] = {
    {REQUEST_FOLLOW, "compare"}, {REQUEST_RIGHT, "unfold"},     {REQUEST_PROBLEMS, "filter"},
    {REQUEST_SEARCH, "search"},  {REQUEST_NEXT_PANEL, "panel"}, {REQUEST_NONE, NULL},
};

static uint32_t count_shown(const DiffBranch *parent, Impact least)
{
    uint32_t count = 0;
    for (guint i = 0; parent->children && i < parent->children->len; i++)
        count += ((const DiffBranch *)parent->children->pdata[i])->impact >= least;
    return count;
}

static void children(View *view, const Row *row, GArray *rows)
{
    const Impact least = view->explorer->comparison->least;
    const GPtrArray *const items = ((const DiffBranch *)row->item)->children;
    for (guint i = 0; i < items->len; i++) {
        const DiffBranch *const item = items->pdata[i];
        const uint32_t count = count_shown(item, least);
        if (item->impact >= least)
            rows_add(rows, (Row){.item = item,
                                 .number = (int32_t)count,
                                 .fold = count ? FOLD_CLOSED : FOLD_NONE});
    }
}

static void moved(View *view, const Row *row)
{
    versions_view_show(view->explorer, row->item);
}

/* All packages lose the same parts, so that a part looks alike in every row. */
static uint32_t parts_to_cut(const View *view)
{
    const GPtrArray *const groups = view->explorer->comparison->root->children;
    uint32_t parts = 0;
    for (guint i = 0; i < groups->len; i++)
        parts = MAX(parts, package_parts_to_cut(((const DiffBranch *)groups->pdata[i])->package,
                                                view->area.width - CELLS_BESIDE_PACKAGE));
    return parts;
}

/* The rows come once the comparison has ended, and again when the filter changes. */
static void prepare(View *view)
{
    Comparison *const comparison = view->explorer->comparison;
    if (comparison->is_ready)
        comparison->cut_parts = parts_to_cut(view);
    if (!comparison->is_ready || view->made_for == 1 + (int32_t)comparison->least)
        return;
    view->made_for = 1 + (int32_t)comparison->least;
    view_clear(view);
    children(view, &(Row){.item = comparison->root}, view_rows(view));
    uint32_t classes = 0;
    for (uint32_t i = 0; i < view_count(view); i++)
        classes += (uint32_t)view_row(view, i).number;
    for (uint32_t i = view_count(view); classes <= UNFOLDED_CLASSES && i-- > 0;)
        view_unfold(view, i, FOLD_OPEN);
    if (classes == 1)
        view_unfold(view, 1, FOLD_OPEN);
    view_place_cursor(view, classes <= UNFOLDED_CLASSES);
    if (!view->explorer->scene.document)
        versions_view_show(view->explorer, view_current(view).item);
}

static void draw(View *view, const Row *row, Text *text)
{
    const DiffBranch *const branch = row->item;
    if (branch->pair)
        text_change_mark(text, branch->kind);
    text_impact_mark(text, branch->impact);
    if (branch->package.length > 0 && text->mode == TEXT_MARKED)
        package_add_name(text, branch->package, view->explorer->comparison->cut_parts);
    else
        text_marked(text, branch->label);
    if (!branch->pair) {
        text_char(text, '\t');
        text_styled_number(text, STYLE_DIM, row->number);
    }
}

/* The tree has little room for a package's name. */
static bool explain(View *view, Text *text)
{
    const DiffBranch *const branch = view_current(view).item;
    if (branch && branch->package.length > 0) {
        text_marked(text, branch->label);
        text_newline(text);
    }
    return false;
}

static void title(View *view, Text *text)
{
    static const char *const names[] = {"Changes", "Changes that matter", "Breaking changes"};
    text_add(text, names[view->explorer->comparison->least]);
}

void changes_view_filter(Explorer *explorer)
{
    Comparison *const comparison = explorer->comparison;
    comparison->least = comparison->least == IMPACT_NONE ? IMPACT_BREAKING : comparison->least - 1;
    explorer->scene.focus = PANEL_CLASSES;
    explorer->scene.zoomed = false;
    versions_view_show(explorer, NULL);
}

static bool request(View *view, Request request)
{
    const Row row = view_current(view);
    const DiffBranch *const branch = row.item;
    if (request == REQUEST_PROBLEMS) {
        changes_view_filter(view->explorer);
        return true;
    }
    if (!branch ||
        (request != REQUEST_FOLLOW && (request != REQUEST_RIGHT || row.fold != FOLD_NONE)))
        return false;
    if (branch->pair) {
        moved(view, &row);
        history_remember(view->explorer);
        view->explorer->scene.focus = PANEL_MAIN;
        view->explorer->scene.zoomed = false;
    } else {
        view_move(view, row.fold == FOLD_CLOSED ? REQUEST_RIGHT : REQUEST_LEFT);
    }
    return true;
}

const ViewType changes_view = {
    .name = "Changes",
    .hints = HINTS,
    .is_tree = true,
    .search_folded = true,
    .children = children,
    .prepare = prepare,
    .draw = draw,
    .title = title,
    .explain = explain,
    .moved = moved,
    .request = request,
};
