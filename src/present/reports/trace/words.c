#include "present/reports/trace/words.h"

#include "present/reports/linkage.h"
#include "present/reports/trace/diagnosis.h"
#include "present/text/escape.h"

enum { INDENT = 2, CODE_INDENT = 7 };

static void add_heading(Text *text, const Stack *stack, Names names)
{
    if (!stack->thrown.data) {
        text_name(text, STYLE_HEADING, stack->heading);
        return;
    }
    const uint32_t lead = (uint32_t)(stack->thrown.data - stack->heading.data);
    const bool is_brief = names == NAMES_SIMPLE;
    if (!is_brief || stack->role != STACK_THROWN)
        text_name(text, STYLE_PLAIN, (Slice){stack->heading.data, lead});
    text_name(text, STYLE_PROBLEM, is_brief ? slice_tail(stack->thrown, '.') : stack->thrown);
    text_name(text, STYLE_HEADING, slice_after(stack->heading, lead + stack->thrown.length));
}

static void add_frame(Text *text, const PlacedFrame *placed, Names names)
{
    const TracedFrame *const frame = placed->clues.frame;
    const bool is_own = placed->place.entry && !placed->place.in_jdk;
    if (names != NAMES_SIMPLE) {
        const uint32_t lead = (uint32_t)(frame->method.data - frame->text.data);
        text_styled(text, STYLE_DIM, "at ");
        text_name(text, is_own ? STYLE_TYPE : STYLE_PLAIN, (Slice){frame->text.data, lead});
        text_name(text, is_own ? STYLE_MEMBER : STYLE_PLAIN, frame->method);
        text_name(text, STYLE_PLAIN, slice_after(frame->text, lead + frame->method.length));
        return;
    }
    text_name(text, is_own ? STYLE_TYPE : STYLE_DIM,
              slice_tail(slice_tail(frame->class_name, '.'), '/'));
    text_styled(text, is_own ? STYLE_PLAIN : STYLE_DIM, ".");
    text_name(text, is_own ? STYLE_MEMBER : STYLE_DIM, frame->method);
    if (frame->line)
        TEXT_IN(text, STYLE_DIM, text_printf(text, ":%u", frame->line));
}

void diagnosis_reason(Text *text, const Diagnosis *diagnosis)
{
    switch (diagnosis->verdict) {
    case VERDICT_CAUSE:
        linkage_reason(text, diagnosis->finding);
        break;
    case VERDICT_INITIALIZER:
        text_add(text, "its static initializer had thrown; look earlier in the log for an "
                       "ExceptionInInitializerError");
        break;
    case VERDICT_PRESENT:
        text_add(text, "here it is in ");
        linkage_origin(text, diagnosis->entry, NAMES_SIMPLE);
        text_add(text, ", so the run had another version, class path or class loader");
        break;
    case VERDICT_VERIFIES:
        text_add(text, "the class in ");
        linkage_origin(text, diagnosis->entry, NAMES_SIMPLE);
        text_add(text, " verifies here, so the run had other versions, or an agent changed it");
        break;
    case VERDICT_UNKNOWN:
        text_add(text,
                 diagnosis->stack->message.length == 0
                     ? "no message was found with it, so its cause is unknown"
                     : "no class that it names fails so here; the run may have had other versions");
    }
}

static void add_diagnosis(Text *text, const TraceRow *row, Names names)
{
    static const char *const LABELS[] = {[TRACE_WHY] = "why    ",
                                         [TRACE_FROM] = "from   ",
                                         [TRACE_HINT] = "hint   ",
                                         [TRACE_SITE] = "where  "};
    const LinkFinding *const finding = row->diagnosis->finding;
    text_styled(text, STYLE_NOTE, LABELS[row->kind]);
    if (row->kind == TRACE_WHY) {
        diagnosis_reason(text, row->diagnosis);
    } else if (row->kind == TRACE_FROM) {
        linkage_origin(text, finding->fault.target_entry, names);
    } else if (row->kind == TRACE_SITE) {
        linkage_site(text, finding);
        linkage_circumstances(text, finding);
    } else if (finding) {
        linkage_near_miss(text, finding);
    } else {
        text_add(text, "a copy of the class with other content is in ");
        linkage_origin(text, row->diagnosis->rival, names);
    }
}

void trace_row_text(Text *text, const TraceRow *row, Names names)
{
    if (row->kind == TRACE_HEADING) {
        add_heading(text, row->stack, names);
    } else if (row->kind == TRACE_FRAME) {
        add_frame(text, row->frame, names);
    } else if (row->kind == TRACE_REPEAT) {
        text_style(text, STYLE_DIM);
        text_printf(text, "... the same %u frames as at line %u of the log",
                    row->stack->frame_count, row->stack->repeats->log_line);
        text_style(text, STYLE_PLAIN);
    } else if (row->kind == TRACE_RECURSION) {
        text_styled(text, STYLE_DIM, "... ");
        TEXT_IN(text, STYLE_DIM, text_count(text, row->turns, "more turn", "more turns"));
        if (row->period > 1)
            TEXT_IN(text, STYLE_DIM, text_printf(text, " of these %u frames", row->period));
    } else if (row->text) {
        Slice rest = *row->text;
        for (; slice_has_prefix(rest, "\t"); rest = slice_after(rest, 1))
            text_spaces(text, INDENT);
        text_name(text, STYLE_DIM, rest);
    } else {
        add_diagnosis(text, row, names);
    }
}

static void add_missing_line(Text *text, const PlacedFrame *placed)
{
    const FramePlace *const place = &placed->place;
    text_printf(text, "the method has no line %u here", placed->clues.frame->line);
    if (place->last_line == 0)
        text_add(text, ", nor any other");
    else if (place->first_line == place->last_line)
        text_printf(text, ", only %u", place->first_line);
    else
        text_printf(text, "; it spans %u to %u", place->first_line, place->last_line);
}

static void add_jar(Text *text, Slice name, Slice version)
{
    text_escaped(text, name, ESCAPE_NAME);
    if (version.data && !slice_contains(name, version)) {
        text_add(text, name.data ? " " : "");
        text_escaped(text, version, ESCAPE_NAME);
    }
}

static void add_misfit(Text *text, const TraceReport *report, const PlacedFrame *placed)
{
    const TracedFrame *const frame = placed->clues.frame;
    const FramePlace *const place = &placed->place;
    text_add(text, place->in_jdk ? "another version of the JDK: " : "another version: ");
    if (place->fit == FIT_NO_METHOD) {
        text_add(text, "the class has no such method here");
    } else if (place->fit == FIT_NO_LINE) {
        add_missing_line(text, placed);
    } else if (place->fit == FIT_NOT_NATIVE) {
        text_add(text, "the method is not native here");
    } else if (place->fit == FIT_COINCIDENCE) {
        text_add(text, "frames beside it do not fit, so this is probably not the line that ran");
    } else if (place->fit == FIT_OTHER_JDK) {
        add_jar(text, (Slice){NULL, 0},
                frame->module_version.data ? frame->module_version : frame->jar_version);
        text_printf(text, " ran, and this is %u", report->jdk_release);
    } else {
        add_jar(text, frame->jar, frame->jar_version);
        text_add(text, " ran, and this is ");
        add_jar(text, container_short_name(place->entry->container), place->version);
    }
}

void trace_frame_problem(Text *text, const TraceReport *report, const PlacedFrame *frame)
{
    const FramePlace *const place = &frame->place;
    const bool is_grave = fit_is_other_version(place->fit) && !place->in_jdk;
    text_style(text, is_grave ? STYLE_PROBLEM : STYLE_NOTE);
    if (fit_is_other_version(place->fit)) {
        add_misfit(text, report, frame);
    } else if (place->fit == FIT_NO_CLASS) {
        text_add(text, "not in the inputs, on the class path or in the JDK");
    } else if (place->fit == FIT_UNREADABLE) {
        text_add(text, "its class file is damaged, or cannot be read");
    } else if (place->shadowed_by) {
        text_add(text, "this copy ran, not the one that comes first here, in ");
        linkage_origin(text, place->shadowed_by, NAMES_SIMPLE);
    }
    text_style(text, STYLE_PLAIN);
}

static void add_count(Text *text, Style style, size_t count, const char *words)
{
    if (count > 0) {
        text_add(text, ", ");
        TEXT_IN(text, style, text_count(text, count, words, words));
    }
}

void trace_report_summary(Text *text, const TraceReport *report)
{
    text_count(text, report->log->trace_count, "trace", "traces");
    text_add(text, ", ");
    text_count(text, report->log->frame_count, "frame", "frames");
    add_count(text, STYLE_PROBLEM, report->counts.other_version, "of another version");
    add_count(text, STYLE_NOTE, report->counts.other_jdk, "of another JDK");
    add_count(text, STYLE_NOTE, report->counts.missing, "not found");
}

static void add_origin(Text *text, const TraceRow *row)
{
    uint32_t offset = 0;
    const Entry *const entry = trace_row_target(row, &offset);
    const bool is_generated = row->frame && row->frame->place.fit == FIT_GENERATED;
    if (!entry && !is_generated)
        return;
    text_style(text, STYLE_DIM);
    text_add(text, is_generated ? "  [made at run time" : "  [");
    if (entry) {
        text_add(text, is_generated ? ", from " : "");
        linkage_origin(text, entry, NAMES_SIMPLE);
    }
    text_char(text, ']');
}

static void add_under_frame(Text *text, const TraceReport *report, const TraceRow *row,
                            size_t indent)
{
    const PlacedFrame *const frame = row->frame;
    if (frame->place.fit > FIT_GENERATED || frame->place.shadowed_by) {
        text_spaces(text, indent);
        trace_frame_problem(text, report, frame);
        text_newline(text);
    }
    if (frame->code) {
        text_spaces(text, indent);
        text_line(text, frame->code);
    }
}

void trace_row_lines(Text *text, const TraceReport *report, uint32_t index)
{
    const TraceRow *const row = trace_row(report, index);
    if (row->is_folded)
        return;
    if (index > 0 && row[-1].stack->trace != row->stack->trace)
        text_newline(text);
    const size_t indent = (size_t)MIN(row->stack->depth, 20) * INDENT;
    text_spaces(text, indent + (row->kind == TRACE_HEADING ? 0 : INDENT));
    trace_row_text(text, row, NAMES_QUALIFIED);
    if (row->kind == TRACE_FRAME || row->kind == TRACE_SITE)
        add_origin(text, row);
    text_newline(text);
    if (row->frame)
        add_under_frame(text, report, row, indent + CODE_INDENT);
}
