/* The old and the new version of one class, side by side; one above the other in a narrow panel. */
#include "classfile/member.h"
#include "diff/counterpart.h"
#include "present/text/escape.h"
#include "ui/core/state.h"
#include "ui/views/diff/comparison.h"
#include "ui/views/diff/versions.h"

enum { ROOM_FOR_COLUMNS = 72, SHIFT_CELLS = 16, DIVIDER_CELLS = 3, MARK_CELLS = 2 };

static const char DIVIDER[] = " │ ";

/* A row's kind is the layout that it was made for. */
enum { COLUMNS, STACKED };

/* A row's number is an index into `lines`; inside a gap, its item is the change and its number a
 * row of that code. */
typedef struct {
    PairDiff *result;
    GArray *lines; /* VersionLine; only added to */
} Versions;

static const Hint HINTS[] = {
    {REQUEST_FOLLOW, "open"},   {REQUEST_LEFT, "old"},        {REQUEST_RIGHT, "new"},
    {REQUEST_JAVA, "Java"},     {REQUEST_BACK, "back"},       {REQUEST_SCROLL_RIGHT, "scroll"},
    {REQUEST_SEARCH, "search"}, {REQUEST_PROBLEMS, "filter"}, {REQUEST_ZOOM, "zoom"},
    {REQUEST_NONE, NULL},
};

static void versions_clear(void *data)
{
    Versions *const versions = data;
    pair_diff_free(versions->result);
    g_array_unref(versions->lines);
}

static const PairDiff *result_of(const View *view)
{
    return ((const Versions *)view->data)->result;
}

static VersionLine line_of(const View *view, const Row *row)
{
    if (row->item)
        return version_line_of_row(row->item, (uint32_t)row->number);
    const GArray *const lines = ((const Versions *)view->data)->lines;
    return lines->len > 0 ? g_array_index(lines, VersionLine, row->number) : (VersionLine){0};
}

static void go_to_change(View *view, const Change *change)
{
    for (uint32_t i = 0; i < view_count(view); i++) {
        const Row row = view_row(view, i);
        if (line_of(view, &row).change == change) {
            view_place_cursor(view, i);
            view->top = i;
            return;
        }
    }
}

static void lay_out(View *view, uint8_t layout)
{
    Versions *const versions = view->data;
    const Row current = view_current(view);
    const Change *const change = line_of(view, &current).change;
    const guint first = versions->lines->len;
    view_clear(view);
    version_lines_add(versions->lines, versions->result, layout == STACKED);
    for (guint i = first; i < versions->lines->len; i++) {
        const bool is_gap = g_array_index(versions->lines, VersionLine, i).kind == LINE_GAP;
        rows_add(
            view_rows(view),
            (Row){.number = (int32_t)i, .kind = layout, .fold = is_gap ? FOLD_CLOSED : FOLD_NONE});
    }
    go_to_change(view, change);
}

static void prepare(View *view)
{
    const uint8_t layout = view->area.width < ROOM_FOR_COLUMNS ? STACKED : COLUMNS;
    if (view_row(view, 0).kind != layout)
        lay_out(view, layout);
}

static void children(View *view, const Row *row, GArray *rows)
{
    const VersionLine gap = line_of(view, row);
    for (uint32_t i = 0; i < gap.at[1]; i++)
        rows_add(rows,
                 (Row){.item = gap.change, .number = (int32_t)(gap.at[0] + i), .kind = row->kind});
}

/* Adds exactly `width` cells of it, from `skip` on. */
static void add_cells(Text *text, const GString *marked, int32_t skip, int32_t width)
{
    Marked start = marked_of(marked);
    Glyph glyph;
    while (skip > 0 && marked_next(&start, &glyph))
        skip -= glyph.width;
    const int32_t used = marked_fit(start, text, width);
    text_spaces(text, (size_t)MAX(width - used, 0));
}

/* Colour tells what changed, so a changed line is all in one, and unchanged code in none. */
static void add_side(Text *text, const PairDiff *result, const VersionLine *line, Side side,
                     Names names)
{
    if (!line->differs && line->kind != LINE_CODE) {
        version_line_text(text, result, line, side, names);
        return;
    }
    if (line->differs)
        text_style(text, side == OLD ? STYLE_REMOVED : STYLE_ADDED);
    Text plain = text_on(text->out, TEXT_PLAIN);
    version_line_text(&plain, result, line, side, names);
    text_style(text, STYLE_PLAIN);
}

static void add_mark(Text *text, const VersionLine *line, Side side)
{
    if (line->differs && line->has[side])
        text_change_mark(text, side == OLD ? CHANGE_REMOVED : CHANGE_ADDED);
    else
        text_spaces(text, MARK_CELLS);
}

static int32_t column_width(const View *view, bool is_stacked)
{
    return is_stacked ? view->area.width - 1 : (view->area.width - 1 - DIVIDER_CELLS) / 2;
}

static void draw_column(View *view, const VersionLine *line, Side side, int32_t width, Text *text)
{
    g_auto(Text) inner = text_new(TEXT_MARKED);
    if (line->has[side])
        add_side(&inner, result_of(view), line, side, NAMES_SIMPLE);
    add_mark(text, line, side);
    /* Search and copy get all of the text. */
    if (text->mode == TEXT_MARKED)
        add_cells(text, inner.out, view->explorer->comparison->shift, width - MARK_CELLS);
    else
        marked_copy(marked_of(inner.out), text);
}

static void draw(View *view, const Row *row, Text *text)
{
    const VersionLine line = line_of(view, row);
    const int32_t width = column_width(view, row->kind == STACKED);
    if (line.kind == LINE_GAP) {
        text_style(text, STYLE_DIM);
        text_add(text, row->fold == FOLD_CLOSED ? "     ▸ " : "     ▾ ");
        version_line_text(text, result_of(view), &line, NEW, NAMES_SIMPLE);
        text_style(text, STYLE_PLAIN);
        if (row->kind == COLUMNS && text->mode == TEXT_MARKED) {
            text_spaces(text, (size_t)MAX(width - marked_width(marked_of(text->out), width), 0));
            text_styled(text, STYLE_BORDER, DIVIDER);
        }
    } else if (line.kind == LINE_VERDICT || line.kind == LINE_PLACE || line.kind == LINE_PROBLEM) {
        text_spaces(text, MARK_CELLS);
        version_line_text(text, result_of(view), &line, NEW, NAMES_SIMPLE);
    } else if (row->kind == STACKED) {
        draw_column(view, &line, line.has[NEW] ? NEW : OLD, width, text);
    } else {
        draw_column(view, &line, OLD, width, text);
        text_styled(text, STYLE_BORDER, DIVIDER);
        draw_column(view, &line, NEW, width, text);
    }
}

static void header(View *view, Text *text)
{
    if (view_row(view, 0).kind == STACKED)
        return;
    FOR_EACH_SIDE (side) {
        const bool is_chosen = side == view->explorer->comparison->side;
        g_auto(Text) inner = text_new(TEXT_MARKED);
        text_style(&inner, is_chosen ? STYLE_HEADING : STYLE_DIM);
        text_printf(&inner, " %s%s: ", is_chosen ? "[" : " ", side == OLD ? "old" : "new");
        comparison_input_name(&inner, view->explorer, side);
        text_add(&inner, is_chosen ? "]" : "");
        text_styled(text, STYLE_BORDER, side == OLD ? " " : DIVIDER);
        add_cells(text, inner.out, 0, column_width(view, false));
    }
    text_newline(text);
}

static void title(View *view, Text *text)
{
    const PairDiff *const result = result_of(view);
    if (result->classes)
        text_escaped(text, pair_class_name(result), ESCAPE_DOTTED);
    else
        text_untrusted(text, result->pair->name);
}

/* The verdict, then both sides in full, with their packages. */
static bool explain(View *view, Text *text)
{
    const Row row = view_current(view);
    const VersionLine line = line_of(view, &row);
    if (line.change && line.change->verdict.reason) {
        text_verdict(text, &line.change->verdict);
        text_newline(text);
    }
    if (line.kind == LINE_GAP) {
        text_key(text, view->explorer, REQUEST_FOLLOW);
        text_add(text, " unfolds the instructions that both versions share, and folds them again.");
    }
    if (line.kind == LINE_PROBLEM || line.kind == LINE_PLACE)
        version_line_text(text, result_of(view), &line, NEW, NAMES_QUALIFIED);
    FOR_EACH_SIDE (side) {
        if (!line.has[side] || (side == OLD && !line.differs && line.kind != LINE_TITLE))
            continue;
        add_mark(text, &line, side);
        if (line.kind == LINE_TITLE) {
            g_autofree char *source = entry_source(result_of(view)->pair->entries[side]);
            text_untrusted(text, source);
        } else {
            add_side(text, result_of(view), &line, side, NAMES_QUALIFIED);
        }
        text_newline(text);
    }
    return true;
}

/* Opens the chosen version in the usual views, or the only one that has this line. */
static void open_line(View *view, const VersionLine *line)
{
    const PairDiff *const result = result_of(view);
    Side side = view->explorer->comparison->side;
    const bool spans = !line->has[OLD] && !line->has[NEW];
    if (spans ? !result->pair->entries[side] || (line->change && !line->change->nodes[side])
              : !line->has[side])
        side = side_other(side);
    g_autoptr(Document) document = explorer_document(view->explorer, result->pair->entries[side]);
    const Node *const node = document->cls ? version_line_node(result, line, side) : NULL;
    scene_jump(view->explorer, document,
               node && node->parent ? node_counterpart(result->files[side], node, document->cls)
                                    : NULL);
}

static Versions *versions_new(const Explorer *explorer, const DiffPair *pair)
{
    Diff *const diff = explorer->comparison->diff;
    Versions *const versions = g_rc_box_new(Versions);
    *versions =
        (Versions){pair_diff_new(diff, pair), g_array_new(FALSE, FALSE, sizeof(VersionLine))};
    if (explorer->diffs_java)
        pair_diff_show_java(diff, versions->result);
    return versions;
}

void versions_view_switch_java(Explorer *explorer)
{
    View *const view = scene_view(explorer, SLOT_VERSIONS);
    explorer->diffs_java = !explorer->diffs_java;
    explorer_say(explorer, STYLE_PLAIN, "Showing changed methods as %s",
                 explorer->diffs_java ? "Java" : "instructions");
    if (view->type == &summary_view)
        return;
    const Row row = view_current(view);
    const Change *const change = line_of(view, &row).change;
    const ptrdiff_t index = change ? change - result_of(view)->classes->changes : -1;
    view_clear(view);
    view_set_data(view, versions_new(explorer, result_of(view)->pair));
    lay_out(view, row.kind);
    go_to_change(view, index < 0 ? NULL : &result_of(view)->classes->changes[index]);
}

static bool request(View *view, Request request)
{
    Comparison *const comparison = view->explorer->comparison;
    const Row row = view_current(view);
    const VersionLine line = line_of(view, &row);
    if (request == REQUEST_PROBLEMS)
        changes_view_filter(view->explorer);
    else if (request == REQUEST_LEFT || request == REQUEST_RIGHT)
        comparison->side = request == REQUEST_LEFT ? OLD : NEW;
    else if (request == REQUEST_SCROLL_LEFT || request == REQUEST_SCROLL_RIGHT)
        comparison->shift = MAX(
            0, comparison->shift + (request == REQUEST_SCROLL_LEFT ? -SHIFT_CELLS : SHIFT_CELLS));
    else if (request == REQUEST_FOLLOW && row.fold >= FOLD_OPEN)
        view_fold(view, view->cursor);
    else if (request == REQUEST_FOLLOW && row.fold == FOLD_NONE)
        open_line(view, &line);
    else
        return false;
    return true;
}

static const ViewType versions_view = {
    .name = "Versions",
    .hints = HINTS,
    .search_folded = true,
    .children = children,
    .prepare = prepare,
    .draw = draw,
    .header = header,
    .title = title,
    .explain = explain,
    .request = request,
    .clear_data = versions_clear,
};

void versions_view_show(Explorer *explorer, const DiffBranch *branch)
{
    Comparison *const comparison = explorer->comparison;
    const DiffPair *const pair = branch ? branch->pair : NULL;
    View *view = explorer->scene.views[SLOT_VERSIONS];
    if (!pair || !view || view->type == &summary_view || result_of(view)->pair != pair) {
        view_free(view);
        view = explorer->scene.views[SLOT_VERSIONS] =
            pair ? view_new(&versions_view, explorer, NULL, versions_new(explorer, pair))
                 : view_new(&summary_view, explorer, NULL, NULL);
        if (pair)
            lay_out(view, COLUMNS);
    }
    scene_set_document(explorer, NULL);
    scene_choose(explorer, SLOT_VERSIONS);
    comparison->shift = 0;
    if (!pair)
        return;
    const bool is_member = !branch->children && branch->change < pair_diff_count(result_of(view));
    go_to_change(view, is_member ? &result_of(view)->classes->changes[branch->change] : NULL);
}
