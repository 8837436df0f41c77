/* The lower panel of a replay: what the step does, and under that the calls, the turns of the loop
 * and the output, side by side. */
#include "present/run/words.h"
#include "present/text/body.h"
#include "ui/views/replay/replay.h"
#include "ui/views/views.h"

enum { COLUMNS = 3, DIVIDER = 3, WIDEST = 200, MOST_ROWS = 500, MOST_VARIABLES = 12 };

static Text new_part(void)
{
    Text part = text_new(TEXT_MARKED);
    part.longest = WIDEST;
    return part;
}

static void add_notes(Text *text, const Recording *run, uint32_t step)
{
    enum { MOST_NOTES = 20 };
    uint32_t count = 0;
    const RunNote *const notes = run_step_notes(run, step, &count);
    for (uint32_t i = 0; i < MIN(count, MOST_NOTES); i++) {
        if (notes[i].kind == NOTE_THROWS)
            continue;
        text_styled(text, STYLE_DIM, " · ");
        text_run_note(text, run, &notes[i]);
    }
}

static void add_story(Text *text, const Replay *replay, bool has_room)
{
    const Recording *const run = replay->run;
    const Opcode opcode = run_step_instruction(run, replay->step)->opcode;
    g_auto(Text) outcome = new_part();
    text_run_outcome(&outcome, run, replay->loader, replay->step);
    if (outcome.out->len == 0)
        text_run_effect(&outcome, run, replay->step);
    text_styled(text, STYLE_MNEMONIC, OPCODES[opcode].mnemonic);
    text_add(text, outcome.out->len > 0 ? ": " : "");
    marked_copy(marked_of(outcome.out), text);
    add_notes(text, run, replay->step);
    text_newline(text);
    if (replay->step + 1 == run_length(run)) {
        text_styled(text, STYLE_HEADING, "The end: ");
        text_add(text, "the run ");
        text->enough = text->out->len + 4 * (size_t)WIDEST;
        text->longest = WIDEST;
        text_run_end(text, run);
        text_newline(text);
    } else if (has_room) {
        text_styled(text, STYLE_DIM, OPCODES[opcode].help);
        text_newline(text);
    }
}

/* Each of these three adds a heading, and at most `rows` lines under it; or nothing. */

static void add_calls(Text *text, const Replay *replay, uint32_t rows)
{
    const Recording *const run = replay->run;
    const uint32_t depth = run_step_call(run, replay->step)->depth + 1;
    text_styled(text, STYLE_HEADING, "Calls");
    if (depth > 1)
        TEXT_IN(text, STYLE_DIM, text_printf(text, " · %u deep", depth));
    text_newline(text);
    for (uint32_t step = replay->step; step != RUN_NONE && rows > 0; rows--) {
        const RunCall *const call = run_step_call(run, step);
        const bool is_plain = call->is_direct || call->caller == RUN_NONE ||
                              slice_is(call->method->member.name, "<clinit>");
        text_styled(text, STYLE_DIM, step == replay->step ? "" : "from ");
        text_run_call(text, run, step,
                      run_step_body(run, step)->cls != run_step_body(run, replay->step)->cls);
        text_styled(text, STYLE_DIM, is_plain ? "" : " via the JDK");
        text_newline(text);
        step = call->caller;
    }
}

/* A column of the table: its heading, then a value a turn. False if the variable never changes. */
static bool fill_variable(Text *column, const Recording *run, const RunTurn *turn, uint32_t rows,
                          uint32_t slot)
{
    g_autoptr(GArray) locals = run_values_new();
    g_auto(Text) first = new_part();
    text_style(column, STYLE_HEADING);
    text_run_local_name(column, run, turn->step, slot);
    text_newline(column);
    /* The next turn and the one before count too, so that a column is there from the start. */
    const RunTurn *const next = run_next_turn(run, turn);
    const RunTurn *const start = turn + 1 - rows;
    bool changes = false;
    for (const RunTurn *at = start - (start->number > 1); at <= (next ? next : turn); at++) {
        g_auto(Text) value = new_part();
        run_step_locals(run, at->step, locals);
        text_run_value(&value, run, g_array_index(locals, RunValue, slot), at->step, DETAIL_BRIEF);
        if (first.out->len == 0)
            g_string_assign(first.out, value.out->str);
        changes |= !g_string_equal(first.out, value.out);
        if (at >= start && at <= turn) {
            marked_copy(marked_of(value.out), column);
            text_newline(column);
        }
    }
    return changes;
}

static int32_t widest_line(const GString *lines)
{
    int32_t width = 0;
    for (Marked rest = marked_of(lines); rest.next < rest.end;) {
        const int32_t line = marked_width(marked_take_line(&rest, G_MAXINT32 / 2), WIDEST);
        width = MAX(width, line);
    }
    return width;
}

/* Sets texts of several lines side by side. */
static void add_columns(Text *text, const Text *columns, const int32_t *widths, uint32_t count,
                        const char *divider)
{
    Marked rests[MOST_VARIABLES + 1];
    for (uint32_t i = 0; i < count; i++)
        rests[i] = marked_of(columns[i].out);
    for (bool has_more = true; has_more; text_newline(text)) {
        has_more = false;
        for (uint32_t i = 0; i < count; i++) {
            text_styled(text, STYLE_BORDER, i > 0 ? divider : "");
            const int32_t taken =
                marked_fit(marked_take_line(&rests[i], G_MAXINT32 / 2), text, widths[i]);
            text_spaces(text, i + 1 < count ? (size_t)MAX(widths[i] - taken, 0) : 0);
            has_more |= rests[i].next < rests[i].end;
        }
    }
}

/* The variables that change, as each turn begins. */
static void add_turns(Text *text, const Replay *replay, uint32_t rows)
{
    const Recording *const run = replay->run;
    const RunTurn *const turn = run_step_turn(run, replay->step);
    if (!turn)
        return;
    rows = MIN(rows, turn->number);
    Text columns[MOST_VARIABLES + 1];
    columns[0] = new_part();
    int32_t widths[MOST_VARIABLES + 1];
    text_styled(columns, STYLE_HEADING, "Turn");
    text_newline(columns);
    for (uint32_t number = turn->number + 1 - rows; number <= turn->number; number++) {
        TEXT_IN(columns, STYLE_DIM, text_number_right(columns, number, strlen("Turn")));
        text_newline(columns);
    }
    uint32_t count = 1;
    const uint32_t slots = run_step_body(run, turn->step)->graph->code.max_locals;
    for (uint32_t slot = 0; slot < MIN(slots, WIDEST / 4) && count <= MOST_VARIABLES; slot++) {
        if (!run_local_is_live(run, turn->step, slot))
            continue;
        columns[count] = new_part();
        if (fill_variable(&columns[count], run, turn, rows, slot))
            count++;
        else
            text_clear(&columns[count]);
    }
    for (uint32_t i = 0; i < count; i++)
        widths[i] = widest_line(columns[i].out);
    add_columns(text, columns, widths, count, "  ");
    for (uint32_t i = 0; i < count; i++)
        text_clear(&columns[i]);
}

/* What the step itself prints is there already, as the stack after it is. */
static void add_output(Text *text, const Replay *replay, uint32_t rows)
{
    const Recording *const run = replay->run;
    const char *const output = run->output->str;
    const size_t end = run_printed(run, replay->step + 1);
    if (run->output->len == 0)
        return;
    size_t start = end - (end > 0);
    const size_t earliest = end - MIN(end, (size_t)rows * 4 * WIDEST);
    while (start > earliest && (output[start - 1] != '\n' || --rows > 0))
        start--;
    text_styled(text, STYLE_HEADING, "Output so far");
    text_newline(text);
    text_run_output(text, run, start, end, "");
}

/* A column that needs less than an equal share leaves the rest to the others. */
static void share_room(int32_t *widths, uint32_t count, int32_t room)
{
    for (int32_t cap = room; cap > 0; cap--) {
        int32_t total = 0;
        for (uint32_t i = 0; i < count; i++)
            total += widths[i] = MIN(widths[i], cap);
        if (total <= room)
            return;
    }
}

void run_pane_add(Text *text, const View *view, int32_t height)
{
    enum { ROOM_FOR_HELP = 8, USUAL_WIDTH = 18 };
    static void (*const PARTS[])(Text *, const Replay *, uint32_t) = {add_calls, add_turns,
                                                                      add_output};
    const Replay *const replay = replay_of(view->explorer);
    add_story(text, replay, height >= ROOM_FOR_HELP);
    const int32_t rows = height - wrapped_height(view, marked_of(text->out)) - 1;
    Text columns[COLUMNS];
    int32_t widths[COLUMNS];
    uint32_t count = 0;
    for (size_t i = 0; i < COLUMNS; i++) {
        columns[count] = new_part();
        PARTS[i](&columns[count], replay, (uint32_t)CLAMP(rows, 1, MOST_ROWS));
        widths[count] = MAX(widest_line(columns[count].out), USUAL_WIDTH);
        if (columns[count].out->len > 0)
            count++;
        else
            text_clear(&columns[count]);
    }
    share_room(widths, count, wrapped_width(view) - DIVIDER * ((int32_t)count - 1));
    add_columns(text, columns, widths, count, " │ ");
    for (uint32_t i = 0; i < count; i++)
        text_clear(&columns[i]);
}
