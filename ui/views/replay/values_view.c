/* The real stack before and after the present step of a replay, side by side, and the locals. */
#include "present/run/words.h"
#include "present/text/body.h"
#include "ui/views/code/frame_cell.h"
#include "ui/views/replay/replay.h"

enum { MARGINS = 2, DIVIDER = 3, NARROWEST = sizeof "Stack before" - 1, WIDEST = 200 };

static const Hint HINTS[] = {
    {REQUEST_FOLLOW, "go to what made it"}, {REQUEST_RUN_STEP, "step"}, {REQUEST_RUN_BACK, "back"},
    {REQUEST_NEXT_PANEL, "panel"},          {REQUEST_ZOOM, "zoom"},     {REQUEST_NONE, NULL},
};

/* A value's row has its position or slot as `number`. */
typedef enum {
    ROW_BLANK,
    ROW_STACK_HEADING,
    ROW_LOCALS_HEADING,
    ROW_STACK,
    ROW_LOCAL,
    ROW_STORED
} RowKind;

/* Each pair is before and after. It is made afresh for every frame, and so never outlives its run.
 */
typedef struct {
    const Recording *run;
    uint32_t steps[2]; /* the second is RUN_NONE if the step ends its call */
    GArray *stacks[2], *locals[2];
    uint32_t kept; /* the values at the bottom that the step leaves alone */
    int32_t widths[2];
} Sheet;

static void sheet_clear(void *data)
{
    Sheet *const sheet = data;
    for (size_t i = 0; i < 2; i++) {
        g_array_unref(sheet->stacks[i]);
        g_array_unref(sheet->locals[i]);
    }
}

static RunValue value_at(const Sheet *sheet, CellPlace place)
{
    const GArray *const values = (place.is_local ? sheet->locals : sheet->stacks)[place.is_after];
    return place.at < values->len ? g_array_index(values, RunValue, place.at) : (RunValue){0};
}

static bool is_stored(const Sheet *sheet, uint32_t slot)
{
    const RunValue after = value_at(sheet, (CellPlace){true, true, slot});
    return after.type != RUN_UNSET &&
           !run_value_is_same(after, value_at(sheet, (CellPlace){true, false, slot}));
}

static Cell describe(const Sheet *sheet, CellPlace place)
{
    Cell cell = {text_new(TEXT_MARKED), text_new(TEXT_MARKED), text_new(TEXT_MARKED),
                 text_new(TEXT_MARKED), text_new(TEXT_MARKED), place.is_local};
    const RunValue value = value_at(sheet, place);
    const uint32_t step = sheet->steps[place.is_after];
    if (value.type == RUN_UNSET) {
        if (place.at == 0)
            text_styled(&cell.value, STYLE_DIM, step == RUN_NONE ? "  gone" : "  empty");
        return cell;
    }
    const bool changes = place.is_local ? is_stored(sheet, place.at) : place.at >= sheet->kept;
    text_styled(&cell.lead, place.is_after ? STYLE_ADDED : STYLE_REMOVED,
                !changes         ? "  "
                : place.is_after ? "⊕ "
                                 : "⊖ ");
    cell.name.longest = cell.value.longest = cell.brief.longest = WIDEST;
    if (place.is_local) {
        const bool is_named = run_local_name(sheet->run, step, place.at);
        text_styled_number(&cell.lead, STYLE_DIM, place.at);
        text_char(&cell.lead, ' ');
        if (is_named || run_local_name(sheet->run, sheet->steps[0], place.at)) {
            text_run_local_name(&cell.name, sheet->run, is_named ? step : sheet->steps[0],
                                place.at);
            text_add(&cell.name, " = ");
        }
    }
    text_run_value(&cell.value, sheet->run, value, step, DETAIL_BRIEF);
    if (value.type == RUN_UNINITIALIZED)
        text_styled(&cell.brief, STYLE_NOTE, value.bits == RUN_NONE ? "new this" : "new object");
    else if (!place.is_local)
        text_run_value(&cell.brief, sheet->run, value, step, DETAIL_NAME);
    return cell;
}

static Sheet *sheet_new(const Replay *replay)
{
    Sheet *const sheet = g_rc_box_new(Sheet);
    *sheet = (Sheet){replay->run, {replay->step, run_next_in_call(replay->run, replay->step)}};
    for (size_t i = 0; i < 2; i++) {
        sheet->stacks[i] = run_values_new();
        sheet->locals[i] = run_values_new();
        if (sheet->steps[i] == RUN_NONE)
            continue;
        run_step_stack(sheet->run, sheet->steps[i], sheet->stacks[i]);
        run_step_locals(sheet->run, sheet->steps[i], sheet->locals[i]);
    }
    sheet->kept = run_stack_kept(sheet->stacks[0], sheet->stacks[1]);
    return sheet;
}

static uint32_t stack_rows(const Sheet *sheet)
{
    return MAX(MAX(sheet->stacks[0]->len, sheet->stacks[1]->len), 1);
}

/* Each stack has half, and lends what it does not need. */
static void share_width(Sheet *sheet, Rect area)
{
    const int32_t room = area.width - MARGINS - DIVIDER;
    int32_t wanted[2] = {NARROWEST, NARROWEST / 2};
    const uint32_t rows = stack_rows(sheet);
    for (uint32_t i = 2 * (rows - MIN(rows, (uint32_t)MAX(area.height, 0))); i < 2 * rows; i++) {
        g_auto(Cell) cell = describe(sheet, (CellPlace){.is_after = i % 2, .at = i / 2});
        wanted[i % 2] = MAX(wanted[i % 2], cell_wanted_width(&cell, false));
    }
    sheet->widths[0] =
        CLAMP(room / 2, MIN(wanted[0], room - wanted[1]), MAX(wanted[0], room - wanted[1]));
    sheet->widths[1] = room - sheet->widths[0];
}

static void add_row(View *view, RowKind kind, uint32_t number)
{
    rows_add(view_rows(view), (Row){.number = (int32_t)number, .kind = kind});
}

/* Blank rows keep the locals from moving about, where there is room for that. */
static void add_rows(View *view, const Sheet *sheet)
{
    add_row(view, ROW_STACK_HEADING, 0);
    for (uint32_t i = stack_rows(sheet); i-- > 0;)
        add_row(view, ROW_STACK, i);
    const uint32_t stack_end = view_count(view);
    add_row(view, ROW_LOCALS_HEADING, 0);
    for (uint32_t slot = 0; slot < sheet->locals[0]->len; slot++) {
        if (value_at(sheet, (CellPlace){true, false, slot}).type != RUN_UNSET &&
            (run_local_name(sheet->run, sheet->steps[0], slot) ||
             run_local_is_live(sheet->run, sheet->steps[0], slot)))
            add_row(view, ROW_LOCAL, slot);
        if (is_stored(sheet, slot))
            add_row(view, ROW_STORED, slot);
    }
    const Code *const code = &run_step_body(sheet->run, sheet->steps[0])->graph->code;
    const int32_t usual = MIN(code->max_stack, view->area.height - code->max_locals - 3);
    for (int32_t i = (int32_t)stack_end; i <= usual; i++)
        g_array_insert_vals(view_rows(view), stack_end, &(Row){0}, 1);
}

static void prepare(View *view)
{
    Sheet *const sheet = sheet_new(replay_of(view->explorer));
    const bool is_focused = view->explorer->scene.focus == PANEL_VALUES;
    const uint32_t cursor = view->cursor, top = view->top;
    view_clear(view);
    view_set_data(view, sheet);
    share_width(sheet, view->area);
    add_rows(view, sheet);
    view->cursor = is_focused ? CLAMP(cursor, 1, view_count(view) - 1) : 1;
    view->top = is_focused ? MIN(top, view->cursor) : 0;
    /* What the step stores must be in sight. */
    for (uint32_t i = 0; !is_focused && i < view_count(view); i++) {
        if (view_row(view, i).kind == ROW_STORED && (int64_t)i >= view->area.height)
            view->cursor = i;
    }
}

static void add_cell(Text *text, const Sheet *sheet, CellPlace place, int32_t width)
{
    g_auto(Cell) cell = describe(sheet, place);
    cell_draw(text, &cell, width);
}

static CellPlace place_of(const Row *row)
{
    return (CellPlace){row->kind >= ROW_LOCAL, row->kind == ROW_STORED, (uint32_t)row->number};
}

static void draw(View *view, const Row *row, Text *text)
{
    const Sheet *const sheet = view->data;
    if (row->kind == ROW_STACK_HEADING) {
        text_styled(text, STYLE_HEADING, "Stack before");
        text_pad(text, (size_t)MAX(sheet->widths[0] + 1, 0));
        text_styled(text, STYLE_BORDER, "│ ");
        text_styled(text, STYLE_HEADING, "after");
    } else if (row->kind == ROW_LOCALS_HEADING) {
        text_styled(text, STYLE_HEADING, "Locals");
    } else if (row->kind == ROW_STACK) {
        add_cell(text, sheet, place_of(row), sheet->widths[0]);
        text_styled(text, STYLE_BORDER, " │ ");
        add_cell(text, sheet, (CellPlace){false, true, (uint32_t)row->number}, sheet->widths[1]);
    } else if (row->kind != ROW_BLANK) {
        add_cell(text, sheet, place_of(row), view->area.width - MARGINS);
    }
}

/* A row of the stack stands for its value before the step, if it has one. */
static CellPlace cursor_place(View *view)
{
    prepare(view);
    const Row row = view_current(view);
    CellPlace place = place_of(&row);
    place.is_after |= value_at(view->data, place).type == RUN_UNSET;
    place.at = row.kind >= ROW_STACK ? place.at : RUN_NONE;
    return place;
}

RunValue values_view_subject(Explorer *explorer)
{
    View *const view = scene_panel(explorer, PANEL_VALUES);
    if (view && explorer->scene.focus == PANEL_VALUES) {
        const CellPlace place = cursor_place(view);
        return value_at(view->data, place);
    }
    const Replay *const replay = replay_of(explorer);
    const Instruction *const instruction = run_step_instruction(replay->run, replay->step);
    const LocalUse use = OPCODES[instruction->opcode].local;
    const bool reads_local = use == LOCAL_LOAD || use == LOCAL_INCREMENT;
    g_autoptr(GArray) values = run_values_new();
    (reads_local ? run_step_locals : run_step_stack)(replay->run, replay->step, values);
    const uint32_t at = reads_local ? (uint32_t)instruction->operand : values->len - 1;
    return at < values->len ? g_array_index(values, RunValue, at) : (RunValue){0};
}

static bool explain(View *view, Text *text)
{
    const CellPlace place = cursor_place(view);
    const Sheet *const sheet = view->data;
    const Recording *const run = sheet->run;
    const RunValue value = value_at(sheet, place);
    if (value.type == RUN_UNSET)
        return false;
    const RunObject *const object = run_object(run, value);
    if (!object || object->kind == OBJECT_STRING || object->class_name.data[0] == '[') {
        text_run_type(text, run, value);
        if (object)
            TEXT_IN(text, STYLE_DIM, text_printf(text, "#%u", object->ordinal));
        text_add(text, object || signature_primitive((uint8_t)value.type) ? " " : "\n");
    }
    if (object || signature_primitive((uint8_t)value.type)) {
        text_run_value(text, run, value, sheet->steps[place.is_after], DETAIL_FULL);
        text_newline(text);
    }
    if (value.origin >= run_length(run)) {
        text_line(text, "No step made it: it is an argument from you, or from the JDK.");
        return true;
    }
    const Body *const body = run_step_body(run, value.origin);
    text_printf(text, "From step %u: ", value.origin + 1);
    text_name(text, STYLE_MEMBER, body->method.name);
    text_printf(text, "@%u ", run_step_instruction(run, value.origin)->pc);
    text_body_instruction(text, body, run_step(run, value.origin)->index, 0);
    text_newline(text);
    if (object && object->kind == OBJECT_PLAIN)
        text_styled(text, STYLE_DIM, "Fields are shown as recorded code last read or wrote them.");
    return true;
}

static bool on_request(View *view, Request request)
{
    prepare(view);
    if (request == REQUEST_FOLLOW && view_current(view).kind >= ROW_STACK)
        replay_go_to_origin(replay_of(view->explorer), values_view_subject(view->explorer));
    return request == REQUEST_FOLLOW;
}

const ViewType values_view = {
    .name = "Real values",
    .hints = HINTS,
    .hides_idle_cursor = true,
    .prepare = prepare,
    .draw = draw,
    .explain = explain,
    .request = on_request,
    .clear_data = sheet_clear,
};
