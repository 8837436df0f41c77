#include "present/run/words.h"

#include "present/text/body.h"
#include "present/text/constant.h"
#include "present/text/json.h"

enum { MOST_INDENTS = 12, PC_WIDTH = 5, MNEMONIC_WIDTH = 14, STACK_COLUMN = 46 };

static size_t indent_of(const Recording *run, uint32_t step)
{
    return step < run_length(run) ? 2 * (size_t)MIN(run_step_call(run, step)->depth, MOST_INDENTS)
                                  : 0;
}

static void add_notes(Text *text, const Recording *run, uint32_t step, bool are_before)
{
    uint32_t count = 0;
    const RunNote *const notes = run_step_notes(run, step, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (notes[i].is_before != are_before || notes[i].kind == NOTE_THROWS)
            continue;
        text_spaces(text, indent_of(run, step) + (are_before ? 0 : PC_WIDTH + 2));
        text_styled(text, STYLE_NOTE, "· ");
        text_run_note(text, run, &notes[i]);
        text_newline(text);
    }
}

static void add_instruction(Text *text, const RunReport *report, uint32_t step)
{
    const Recording *const run = report->run;
    const size_t indent = indent_of(run, step);
    if (run_step_call(run, step)->first == step) {
        text_spaces(text, indent);
        text_run_call(text, run, step, true);
        text_newline(text);
    }
    TEXT_IN(text, STYLE_DIM,
            text_number_right(text, run_step_instruction(run, step)->pc, indent + PC_WIDTH));
    text_add(text, ": ");
    text->longest = BODY_LONGEST_TEXT;
    text_body_instruction(text, run_step_body(run, step), run_step(run, step)->index,
                          MNEMONIC_WIDTH);
    text->longest = UINT32_MAX;
    text_pad(text, indent + STACK_COLUMN);
    text_char(text, '[');
    run_step_stack(run, step, report->values);
    for (uint32_t i = 0; i < report->values->len && text_next_item(text, i == 0); i++)
        text_run_value(text, run, g_array_index(report->values, RunValue, i), step, DETAIL_NAME);
    text_add(text, "]  ");
    const size_t length = text->out->len;
    text_run_outcome(text, run, report->loader, step);
    if (text->out->len == length)
        g_string_truncate(text->out, length - 2);
    text_newline(text);
}

static void add_end(Text *text, const Recording *run)
{
    add_notes(text, run, run_length(run), true);
    text_run_end(text, run);
    text_style(text, STYLE_DIM);
    text_add(text, " (");
    text_count(text, run_length(run), "step", "steps");
    text_line(text, ")");
}

static size_t printed_before(const Recording *run, uint32_t step)
{
    return step > 0 ? run_printed(run, step) : 0;
}

void run_step_lines(Text *text, const RunReport *report, uint32_t step)
{
    const Recording *const run = report->run;
    if (step < run_length(run)) {
        add_notes(text, run, step, true);
        add_instruction(text, report, step);
        add_notes(text, run, step, false);
    }
    text_run_output(text, run, printed_before(run, step), run_printed(run, step + 1), "> ");
    if (step + 1 >= run_length(run))
        add_end(text, run);
}

void run_summary_lines(Text *text, const Recording *run)
{
    text_run_output(text, run, 0, run->output->len, "");
    add_end(text, run);
}

static void json_values(Text *text, const char *key, const RunReport *report, uint32_t step)
{
    json_open(text, key, '[');
    for (uint32_t i = 0; i < report->values->len; i++)
        json_run_value(text, NULL, report->run, g_array_index(report->values, RunValue, i), step,
                       false);
    text_char(text, ']');
}

/* The locals again, by name. */
static void json_variables(Text *text, const RunReport *report, uint32_t step)
{
    json_open(text, "variables", '{');
    for (uint32_t slot = 0; slot < report->values->len; slot++) {
        const LocalName *const name = run_local_name(report->run, step, slot);
        if (!name)
            continue;
        json_slice(text, NULL, name->name);
        text_char(text, ':');
        Text value = text_part_of(text, text->out);
        json_run_value(&value, NULL, report->run, g_array_index(report->values, RunValue, slot),
                       step, false);
    }
    text_char(text, '}');
}

static void json_notes(Text *text, const Recording *run, uint32_t step, NoteKind kind,
                       const char *key)
{
    uint32_t count = 0, found = 0;
    const RunNote *const notes = run_step_notes(run, step, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (notes[i].kind != kind)
            continue;
        if (found++ == 0)
            json_open(text, key, '[');
        const RunMethod *const method =
            kind == NOTE_SKIPS ? run->methods->pdata[notes[i].number] : NULL;
        if (method)
            json_member(text, NULL, class_name(method->owner->cls), method->member.name,
                        method->member.descriptor);
        else
            json_class(text, NULL, notes[i].name);
    }
    text_add(text, found > 0 ? "]" : "");
}

static void json_instruction(Text *text, const RunReport *report, uint32_t step)
{
    const Recording *const run = report->run;
    const Body *const body = run_step_body(run, step);
    const Instruction *const instruction = run_step_instruction(run, step);
    const uint16_t line = debug_info_line(body->debug, instruction->pc);
    json_source(text, "source", run_step_call(run, step)->method->owner->entry);
    json_class(text, "class", class_name(body->cls));
    json_slice(text, "method", body->method.name);
    json_slice(text, "descriptor", body->method.descriptor);
    json_number(text, "pc", instruction->pc);
    json_optional(text, "line", line > 0, line);
    json_string(text, "opcode", OPCODES[instruction->opcode].mnemonic);
    json_number(text, "depth", run_step_call(run, step)->depth);
    run_step_stack(run, step, report->values);
    json_values(text, "stack", report, step);
    run_step_locals(run, step, report->values);
    json_values(text, "locals", report, step);
    json_variables(text, report, step);
    const SummaryMember *const reached = run_step_reached(run, report->loader, step);
    if (reached)
        json_member(text, "reaches", member_owner(reached)->name, member_name(reached),
                    member_descriptor(reached));
    const RunObject *const thrown = run_object(run, run_step_thrown(run, step));
    if (thrown)
        json_class(text, "throws", thrown->class_name);
}

static void json_end(Text *text, const Recording *run)
{
    static const char *const STOPS[] = {[END_CRASHED] = "signal",
                                        [END_STEP_LIMIT] = "steps",
                                        [END_TIME_LIMIT] = "time",
                                        [END_OUTPUT_LIMIT] = "output",
                                        [END_CANCELLED] = "cancelled"};
    const RunObject *const thrown = run_object(run, run->result);
    json_number(text, "steps", run_length(run));
    if (run->end == END_RETURNED) {
        json_run_value(text, "result", run, run->result, run_length(run), true);
    } else if (run->end == END_THREW) {
        json_class(text, "thrown", thrown ? thrown->class_name : slice_of("java/lang/Throwable"));
        json_slice(text, "message", thrown ? thrown->text : (Slice){0});
    } else if (run->end == END_EXITED) {
        json_number(text, "exit", run->status);
    } else {
        json_string(text, "stopped", STOPS[run->end]);
    }
}

void run_step_json(Text *text, const RunReport *report, uint32_t step)
{
    const Recording *const run = report->run;
    json_open(text, NULL, '{');
    if (step < run_length(run))
        json_instruction(text, report, step);
    json_notes(text, run, step, NOTE_LOADS, "loads");
    json_notes(text, run, step, NOTE_INITIALISES, "initialises");
    json_notes(text, run, step, NOTE_SKIPS, "skips");
    const size_t start = printed_before(run, step), end = run_printed(run, step + 1);
    if (start < end)
        json_slice(text, "output", slice_of_chars(run->output->str + start, end - start));
    if (step + 1 >= run_length(run))
        json_end(text, run);
    text_line(text, "}");
}

void run_summary_json(Text *text, const Recording *run)
{
    json_open(text, NULL, '{');
    json_slice(text, "output", slice_of_string(run->output));
    json_end(text, run);
    text_line(text, "}");
}
