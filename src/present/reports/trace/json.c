#include "present/text/json.h"

#include "present/reports/linkage.h"
#include "present/reports/trace/diagnosis.h"
#include "present/reports/trace/words.h"

static void add_frame(Text *text, const PlacedFrame *placed)
{
    const TracedFrame *const frame = placed->clues.frame;
    const FramePlace *const place = &placed->place;
    json_method(text, frame->class_name, frame->method,
                place->method && place->fit != FIT_GENERATED ? member_descriptor(place->method)
                                                             : (Slice){NULL, 0});
    json_optional(text, "line", frame->line > 0, frame->line);
    json_source(text, "source", place->entry);
    json_optional(text, "pc", place->pc >= 0 && place->fit != FIT_GENERATED, place->pc);
    json_string(text, "code", placed->code);
    json_bool(text, "decompiled", placed->code && placed->is_decompiled);
    json_bool(text, "generated", place->fit == FIT_GENERATED);
}

/* For an error that has no frames, the place of its cause stands in. */
static void add_site(Text *text, const Diagnosis *diagnosis)
{
    const LinkFinding finding = diagnosis->finding ? *diagnosis->finding : (LinkFinding){0};
    json_method(text, finding.site.owner, finding.site.name, finding.site.descriptor);
    json_optional(text, "line", finding.line > 0, finding.line);
    json_source(text, "source", diagnosis->entry);
    json_optional(text, "pc", finding.role >= ROLE_CATCH, finding.pc);
    json_string(text, "code", NULL);
    json_bool(text, "decompiled", false);
    json_bool(text, "generated", false);
}

static void add_problem(Text *text, const TraceReport *report, const TraceRow *row)
{
    g_auto(Text) words = text_new(TEXT_PLAIN);
    if (row->frame)
        trace_frame_problem(&words, report, row->frame);
    if (row->diagnosis) {
        text_add(&words, words.out->len > 0 ? "; " : "");
        text_printf(&words, "%s: ", link_error_name(row->diagnosis->error));
        diagnosis_reason(&words, row->diagnosis);
    }
    json_string(text, "problem", words.out->len > 0 ? words.out->str : NULL);
}

static void add_cause(Text *text, const LinkFinding *finding)
{
    g_auto(Text) line = text_new(TEXT_PLAIN);
    if (finding)
        linkage_json(&line, finding, NULL);
    json_key(text, "cause");
    text_add(text, finding ? g_strchomp(line.out->str) : "null");
}

void trace_row_json(Text *text, const TraceReport *report, uint32_t index)
{
    static const char *const ROLES[] = {
        [STACK_THROWN] = "thrown", [STACK_CAUSE] = "cause", [STACK_SUPPRESSED] = "suppressed",
        [STACK_THREAD] = "thread", [STACK_HEADLESS] = NULL,
    };
    const TraceRow *const row = trace_row(report, index);
    const Stack *const stack = row->stack;
    if (!row->frame && !(row->kind == TRACE_HEADING && row->diagnosis && stack->frame_count == 0))
        return;
    json_open(text, NULL, '{');
    if (row->frame)
        add_frame(text, row->frame);
    else
        add_site(text, row->diagnosis);
    add_problem(text, report, row);
    add_cause(text, row->diagnosis ? row->diagnosis->finding : NULL);
    json_number(text, "trace", stack->trace);
    json_number(text, "log_line", stack->log_line);
    json_string(text, "role", ROLES[stack->role]);
    json_slice(text, "exception", stack->thrown);
    text_line(text, "}");
}
