/* The stack and the locals around the instruction at the Code view's cursor. The stacks before and
 * after stand side by side, on a common floor. So do the locals where there is room; else they are
 * one list, marked as a diff is. frame_cell.c says what is in each cell. */
#include "ui/core/state.h"
#include "ui/views/code/code_page.h"
#include "ui/views/code/frame_cell.h"
#include "ui/views/views.h"

enum {
    ROOM_FOR_COLUMNS = 60,
    MARGINS = 2,
    DIVIDER = 3,
    BEFORE_HEADING = sizeof "Stack before" - 1,
    AFTER_HEADING = sizeof "  empty" - 1,
};

static const Hint HINTS[] = {
    {REQUEST_FOLLOW, "go to what made it"},
    {REQUEST_BACK, "back"},
    {REQUEST_NEXT_PANEL, "panel"},
    {REQUEST_ZOOM, "zoom"},
    {REQUEST_NONE, NULL},
};

/* A value's row has its position or slot as `number`, and as `item` the value that Enter follows.
 */
typedef enum {
    ROW_BLANK,
    ROW_NO_FRAME,
    ROW_STACK_HEADING,
    ROW_LOCALS_HEADING,
    ROW_EMPTY,
    ROW_STACK,
    ROW_STACK_ACROSS,     /* one value, in the room of both stacks */
    ROW_STACK_FIRST_HALF, /* where a value takes two lines */
    ROW_STACK_SECOND_HALF,
    ROW_LOCAL,
    ROW_STORED, /* only in the single list */
} RowKind;

typedef struct {
    CodePage *page;
    Snapshot snapshot;
    bool runs, has_columns; /* the latter for the locals */
    /* Where types would be cut, these values go across both stacks: those that the instruction
     * leaves alone, and those that have none beside them. */
    bool shares_floor, shares_top;
    int32_t width, height;
    int32_t before_width, after_width; /* of the two columns */
} Sheet;

static void sheet_clear(void *data)
{
    Sheet *const sheet = data;
    snapshot_clear(&sheet->snapshot);
    g_rc_box_release_full(sheet->page, code_page_clear);
}

static void add_row(View *view, RowKind kind, uint32_t number, const Value *value)
{
    rows_add(view_rows(view), (Row){.item = value, .number = (int32_t)number, .kind = kind});
}

static uint32_t stack_rows(const Sheet *sheet)
{
    return MAX(MAX(sheet->snapshot.before.depth, sheet->snapshot.after.depth), 1);
}

/* How many values lie under those that the instruction pops. */
static uint32_t floor_of(const Sheet *sheet)
{
    return sheet->snapshot.before.depth - sheet->snapshot.effect.popped;
}

/* The first of those that are in sight at first. */
static uint32_t lowest_in_sight(const Sheet *sheet)
{
    return stack_rows(sheet) - MIN(stack_rows(sheet), (uint32_t)MAX(sheet->height, 0));
}

static bool row_is_cut(const Sheet *sheet, uint32_t at)
{
    const Body *const body = sheet->page->body;
    g_auto(Cell) before = cell_describe(&sheet->snapshot, body, (CellPlace){.at = at});
    g_auto(Cell) after =
        cell_describe(&sheet->snapshot, body, (CellPlace){.is_after = true, .at = at});
    return sheet->runs &&
           (cell_is_cut(&before, sheet->before_width) || cell_is_cut(&after, sheet->after_width));
}

/* From there up, the stack after has nothing to show. */
static uint32_t top_of(const Sheet *sheet)
{
    return MAX(sheet->snapshot.after.depth, 1);
}

static bool goes_across(const Sheet *sheet, uint32_t at)
{
    return (sheet->shares_floor && at < floor_of(sheet)) ||
           (sheet->shares_top && at >= top_of(sheet));
}

/* The top is uppermost. A long type takes a second line while what changes stays in sight. Blank
 * rows keep the locals from moving about. */
static void add_stack_rows(View *view, const Sheet *sheet)
{
    const Snapshot *const snapshot = &sheet->snapshot;
    const uint32_t usual =
        MIN(frames_max_stack(sheet->page->body->frames), (uint32_t)MAX(sheet->height, 0) * 2 / 5);
    add_row(view, ROW_STACK_HEADING, 0, NULL);
    for (uint32_t i = stack_rows(sheet); i-- > 0;) {
        const Value *const value =
            cell_value(snapshot, (CellPlace){.is_after = i >= snapshot->before.depth, .at = i});
        const RowKind kind = goes_across(sheet, i) ? ROW_STACK_ACROSS : ROW_STACK;
        const bool wraps = kind == ROW_STACK && i >= floor_of(sheet) &&
                           (int64_t)view_count(view) + i - floor_of(sheet) + 2 <= sheet->height &&
                           row_is_cut(sheet, i);
        add_row(view, wraps ? ROW_STACK_FIRST_HALF : kind, i, value);
        if (wraps)
            add_row(view, ROW_STACK_SECOND_HALF, i, value);
    }
    while (view_count(view) <= usual)
        add_row(view, ROW_BLANK, 0, NULL);
}

/* Going by the values that are in sight at first. */
static int32_t wanted_width(const Sheet *sheet, bool is_after, bool with_origins)
{
    int32_t width = is_after ? AFTER_HEADING : BEFORE_HEADING;
    for (uint32_t i = lowest_in_sight(sheet); i < stack_rows(sheet); i++) {
        if (goes_across(sheet, i))
            continue;
        g_auto(Cell) cell = cell_describe(&sheet->snapshot, sheet->page->body,
                                          (CellPlace){.is_after = is_after, .at = i});
        width = MAX(width, cell_wanted_width(&cell, with_origins));
    }
    return width;
}

/* Each stack has half, and lends what it does not need if the other is short of room. */
static void share_width(Sheet *sheet)
{
    const int32_t room = sheet->width - MARGINS - DIVIDER;
    int32_t before = room / 2;
    if (!sheet->has_columns) {
        const bool all_fits =
            wanted_width(sheet, false, true) + wanted_width(sheet, true, true) <= room;
        const int32_t wanted = wanted_width(sheet, false, all_fits);
        const int32_t left_over = room - wanted_width(sheet, true, all_fits);
        before = CLAMP(before, MIN(wanted, left_over), MAX(wanted, left_over));
    }
    sheet->before_width = sheet->runs ? before : sheet->width - MARGINS;
    sheet->after_width = room - before;
}

static bool any_is_cut(const Sheet *sheet, uint32_t first, uint32_t end)
{
    for (uint32_t i = MAX(first, lowest_in_sight(sheet)); i < end; i++) {
        if (row_is_cut(sheet, i))
            return true;
    }
    return false;
}

static void plan_columns(Sheet *sheet)
{
    share_width(sheet);
    sheet->shares_floor =
        any_is_cut(sheet, 0, floor_of(sheet)) && !snapshot_changes_floor(&sheet->snapshot);
    sheet->shares_top = any_is_cut(sheet, top_of(sheet), stack_rows(sheet));
    if (sheet->shares_floor || sheet->shares_top)
        share_width(sheet);
}

static void add_local_rows(View *view, const Sheet *sheet, uint32_t slot)
{
    const Snapshot *const snapshot = &sheet->snapshot;
    const Value *const before = &snapshot->before.locals[slot];
    const Value *const after = &snapshot->after.locals[slot];
    const bool stores =
        local_is_live(after) && snapshot_changes_local(snapshot, sheet->page->body, slot);
    if (local_is_live(before) || (stores && sheet->has_columns))
        add_row(view, ROW_LOCAL, slot, local_is_live(before) ? before : after);
    if (stores && !sheet->has_columns)
        add_row(view, ROW_STORED, slot, after);
}

/* The local that the instruction uses comes first if it would be out of sight otherwise. */
static void add_locals_rows(View *view, const Sheet *sheet)
{
    const Snapshot *const snapshot = &sheet->snapshot;
    add_row(view, ROW_LOCALS_HEADING, 0, NULL);
    const uint32_t first = view_count(view);
    for (uint32_t slot = 0; slot < snapshot->before.local_count; slot++) {
        const uint32_t start = view_count(view);
        add_local_rows(view, sheet, slot);
        if (slot != snapshot->local || (int64_t)view_count(view) <= sheet->height)
            continue;
        GArray *const rows = view_rows(view);
        for (uint32_t i = start; i < rows->len; i++) {
            const Row row = view_row(view, i);
            g_array_insert_val(g_array_remove_index(rows, i), first + i - start, row);
        }
    }
    if (view_count(view) == first)
        add_row(view, ROW_EMPTY, 0, NULL);
}

static void prepare(View *view)
{
    const View *const code = view->explorer->scene.views[SLOT_CODE];
    if (!code || !code->data)
        return;
    CodePage *const page = code->data;
    const LineKind kind = view_current(code).kind;
    const uint32_t index = code_page_line(page, code->cursor).instruction;
    Sheet wanted = {page, .runs = kind > LINE_FACTS && kind != LINE_HANDLER,
                    .has_columns = view->area.width >= ROOM_FOR_COLUMNS, .width = view->area.width,
                    .height = view->area.height};
    const Sheet *const shown = view->data;
    if (shown && shown->page == page && shown->snapshot.index == index &&
        shown->runs == wanted.runs && shown->width == wanted.width &&
        shown->height == wanted.height)
        return;
    Sheet *const sheet = g_rc_box_dup(sizeof wanted, &wanted);
    g_rc_box_acquire(page);
    snapshot_take(&sheet->snapshot, page->body, index, wanted.runs);
    view_clear(view);
    view_set_data(view, sheet);
    if (!sheet->snapshot.exists) {
        add_row(view, ROW_NO_FRAME, 0, NULL);
        return;
    }
    plan_columns(sheet);
    add_stack_rows(view, sheet);
    add_locals_rows(view, sheet);
    while (view->cursor + 1 < view_count(view) && !view_current(view).item)
        view->cursor++;
}

static void add_cell(Text *text, const Sheet *sheet, CellPlace place, RowKind kind, int32_t width)
{
    g_auto(Cell) cell = cell_describe(&sheet->snapshot, sheet->page->body, place);
    if (!place.is_local && place.at == 0 && !cell_value(&sheet->snapshot, place))
        text_styled(&cell.value, STYLE_DIM, "  empty");
    if ((kind == ROW_STACK_FIRST_HALF || kind == ROW_STACK_SECOND_HALF) &&
        cell_is_cut(&cell, width))
        cell_draw_half(text, &cell, width, kind == ROW_STACK_SECOND_HALF);
    else if (kind == ROW_STACK_SECOND_HALF)
        text_spaces(text, (size_t)MAX(width, 0));
    else
        cell_draw(text, &cell, width);
}

static void add_pair(Text *text, const Sheet *sheet, CellPlace place, RowKind kind)
{
    add_cell(text, sheet, place, kind, sheet->before_width);
    if (!sheet->runs)
        return;
    text_styled(text, STYLE_BORDER, " │ ");
    place.is_after = true;
    if (!place.is_local || snapshot_changes_local(&sheet->snapshot, sheet->page->body, place.at))
        add_cell(text, sheet, place, kind, sheet->after_width);
}

static void add_heading(Text *text, const Sheet *sheet, const char *name, const char *after)
{
    text_styled(text, STYLE_HEADING, name);
    if (sheet->runs && after) {
        text_styled(text, STYLE_HEADING, " before");
        text_pad(text, (size_t)MAX(sheet->before_width + 1, 0));
        text_styled(text, STYLE_BORDER, "│ ");
        text_styled(text, STYLE_HEADING, after);
    }
}

static void add_effect(Text *text, Effect effect, bool in_words)
{
    text_char(text, '\t');
    if (effect.popped > 0) {
        text_styled(text, STYLE_REMOVED, in_words ? "pops " : "−");
        text_styled_number(text, STYLE_REMOVED, effect.popped);
    }
    if (effect.pushed > 0) {
        text_spaces(text, effect.popped > 0);
        text_styled(text, STYLE_ADDED, in_words ? "pushes " : "+");
        text_styled_number(text, STYLE_ADDED, effect.pushed);
    }
}

static void draw(View *view, const Row *row, Text *text)
{
    const Sheet *const sheet = view->data;
    const CellPlace place = {row->kind >= ROW_LOCAL, row->kind == ROW_STORED,
                             (uint32_t)row->number};
    if (row->kind == ROW_NO_FRAME) {
        text_styled(text, STYLE_NOTE, body_why_no_frame(sheet->page->body, sheet->snapshot.index));
    } else if (row->kind == ROW_STACK_HEADING) {
        add_heading(text, sheet, "Stack", "after");
        add_effect(text, sheet->snapshot.effect, sheet->has_columns);
    } else if (row->kind == ROW_LOCALS_HEADING) {
        add_heading(text, sheet, "Locals", sheet->has_columns ? "changed to" : NULL);
    } else if (row->kind == ROW_EMPTY) {
        text_styled(text, STYLE_DIM, "  empty");
    } else if (row->kind == ROW_STACK_ACROSS || (place.is_local && !sheet->has_columns)) {
        add_cell(text, sheet, place, row->kind, sheet->width - MARGINS);
    } else if (row->kind != ROW_BLANK) {
        add_pair(text, sheet, place, row->kind);
    }
}

/* A row of the stack may hold a popped value and the one that takes its place. */
static bool explain(View *view, Text *text)
{
    const Sheet *const sheet = view->data;
    const Row row = view_current(view);
    if (!row.item)
        return false;
    const Snapshot *const snapshot = &sheet->snapshot;
    const CellPlace place = {.is_after = true, .at = (uint32_t)row.number};
    const Value *const after = row.kind < ROW_LOCAL ? cell_value(snapshot, place) : NULL;
    value_explain(text, sheet->page->body, row.item, row.kind >= ROW_LOCAL);
    if (after && after != row.item && place.at >= floor_of(sheet)) {
        text_newline(text);
        text_styled(text, STYLE_HEADING, "In its place after: ");
        value_explain(text, sheet->page->body, after, false);
    }
    return true;
}

/* What comes from the caller leads to the method's declaration. */
static void follow(View *view, const Value *value)
{
    const Sheet *const sheet = view->data;
    const Body *const body = sheet->page->body;
    const Origins origins = frames_origins(body->frames, value);
    g_autoptr(GPtrArray) makers = g_ptr_array_new();
    for (uint32_t i = 0; i < origins.count; i++) {
        const uint32_t index = graph_index(body->graph, origin_pc(origins.items[i]));
        g_ptr_array_add(makers, (void *)(index == GRAPH_NONE ? body->method.node
                                                             : code_page_node(sheet->page, index)));
    }

    view->explorer->scene.zoomed = false;
    if (makers->len == 1)
        scene_jump(view->explorer, view->document, makers->pdata[0]);
    else if (makers->len > 1)
        node_list_open(view->explorer, "What may have made this value",
                       (const Node *const *)makers->pdata, makers->len);
}

static bool on_request(View *view, Request request)
{
    prepare(view);
    const Value *const value = view_current(view).item;
    if (request == REQUEST_FOLLOW && value)
        follow(view, value);
    return request == REQUEST_FOLLOW;
}

const ViewType frame_view = {
    .name = "Stack and locals",
    .hints = HINTS,
    .hides_idle_cursor = true,
    .prepare = prepare,
    .draw = draw,
    .explain = explain,
    .request = on_request,
    .clear_data = sheet_clear,
};
