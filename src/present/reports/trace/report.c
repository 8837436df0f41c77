#include "present/reports/trace/report.h"

#include "input/jdk.h"
#include "present/reports/trace/diagnosis.h"
#include "present/reports/trace/placing.h"

typedef struct {
    TraceReport *report;
    GHashTable *frames;    /* PlacedFrame, by its clues */
    GHashTable *diagnoses; /* Stack -> its Diagnosis */
} Builder;

static guint hash_clues(const void *data)
{
    const Clues *const clues = data;
    return g_direct_hash(clues->frame) * 31 + g_direct_hash(clues->callee) +
           slice_hash(clues->message);
}

static gboolean equal_clues(const void *first, const void *second)
{
    const Clues *const a = first, *const b = second;
    return a->frame == b->frame && a->callee == b->callee && a->failed_pc == b->failed_pc &&
           slice_equal(a->thrown, b->thrown) && slice_equal(a->message, b->message);
}

/* A ClassNotFoundException under the error that it became tells nothing new. */
static bool needs_diagnosis(const Stack *stack, const Stack *outer)
{
    return stack_is_linkage_error(stack) &&
           !(outer && slice_has_suffix(stack->thrown, ".ClassNotFoundException") &&
             slice_has_suffix(outer->thrown, ".NoClassDefFoundError"));
}

/* A log may have one error thousands of times. */
static char *error_key(const Diagnosis *diagnosis)
{
    const Stack *const stack = diagnosis->stack;
    GString *const key = g_string_new(NULL);
    g_string_printf(key, "%.*s %.*s", SLICE_ARGS(stack->thrown), SLICE_ARGS(stack->message));
    for (uint32_t i = 0; i < stack->details.count; i++)
        g_string_append_printf(key, " %.*s", SLICE_ARGS(stack->details.items[i]));
    for (uint32_t i = 0; i < diagnosis->frames->len; i++)
        g_string_append_printf(key, " %p", diagnosis->frames->pdata[i]);
    return g_string_free(key, FALSE);
}

static void find_errors(Builder *builder, const Progress *progress)
{
    Log *const log = builder->report->log;
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = 0; i < log->stacks.count && !progress->cancel; i++) {
        Stack *const stack = log->stacks.items[i];
        const Stack *const outer =
            i > 0 && stack->role == STACK_CAUSE ? log->stacks.items[i - 1] : NULL;
        const bool has_cause =
            i + 1 < log->stacks.count && log->stacks.items[i + 1]->role == STACK_CAUSE;
        const Stack *const error = has_cause ? stack : stack_quoted_error(log, stack);
        if (!needs_diagnosis(error, outer))
            continue;
        Diagnosis *const diagnosis = diagnosis_new(error, outer);
        char *const key = error_key(diagnosis);
        Diagnosis *const earlier = g_hash_table_lookup(known, key);
        if (earlier)
            diagnosis_free(diagnosis);
        else
            g_ptr_array_add(builder->report->diagnoses, diagnosis);
        g_hash_table_insert(known, key, earlier ? earlier : diagnosis);
        g_hash_table_insert(builder->diagnoses, stack, earlier ? earlier : diagnosis);
    }
}

static PlacedFrame *share_frame(Builder *builder, const Clues *clues)
{
    PlacedFrame *frame = g_hash_table_lookup(builder->frames, clues);
    if (!frame) {
        frame = g_new0(PlacedFrame, 1);
        frame->clues = *clues;
        g_hash_table_add(builder->frames, frame);
        g_ptr_array_add(builder->report->frames, frame);
    }
    return frame;
}

static void add_row(Builder *builder, TraceRow row)
{
    g_array_append_val(builder->report->rows, row);
}

static void add_diagnosis(Builder *builder, const Stack *stack, const Diagnosis *diagnosis)
{
    const LinkFinding *const finding = diagnosis->finding;
    const bool has_row[] = {
        [TRACE_WHY] = true,
        [TRACE_FROM] = finding && finding->fault.target_entry,
        [TRACE_HINT] = finding ? finding->fault.near_kind != NEAR_NONE : diagnosis->rival != NULL,
        [TRACE_SITE] = finding && finding->entry,
    };
    for (TraceRowKind kind = TRACE_WHY; kind <= TRACE_SITE; kind++) {
        if (has_row[kind])
            add_row(builder, (TraceRow){kind, .stack = stack, .diagnosis = diagnosis});
    }
}

/* The frame in which the finding strikes, or else the first. */
static uint32_t failing_line(const Stack *stack, const LinkFinding *finding, bool *strikes)
{
    uint32_t first = UINT32_MAX;
    for (uint32_t i = 0; i < stack->lines.count; i++) {
        const TracedFrame *const frame = stack->lines.items[i].frame;
        first = frame ? MIN(first, i) : first;
        *strikes = frame && finding && finding->role >= ROLE_CODE && finding_is_at(finding, frame);
        if (*strikes)
            return i;
    }
    return first;
}

/* What the top frame of an ExceptionInInitializerError called is the last frame of its cause. */
static const TracedFrame *failed_initializer(const Stack *stack, const Stack *next)
{
    if (!next || next->role != STACK_CAUSE || next->lines.count < 2 ||
        !slice_is(stack->thrown, "java.lang.ExceptionInInitializerError"))
        return NULL;
    const TracedFrame *const last = next->lines.items[next->lines.count - 2].frame;
    return last && slice_is(last->method, "<clinit>") ? last : NULL;
}

/* With no `turns` unless the frames before that line go on repeating. */
static TraceRow recursion_at(const Stack *stack, uint32_t start)
{
    enum { LONGEST_PERIOD = 32, FEWEST_FOLDED = 8 };
    const StackLine *const lines = stack->lines.items;
    for (uint32_t period = 1; period <= MIN(start, LONGEST_PERIOD); period++) {
        uint32_t end = start;
        while (end < stack->lines.count && lines[end].frame &&
               lines[end].frame == lines[end - period].frame)
            end++;
        if (end - start >= MAX(2 * period, FEWEST_FOLDED))
            return (TraceRow){TRACE_RECURSION, stack->repeats != NULL, stack, .period = period,
                              .turns = (end - start) / period};
    }
    return (TraceRow){0};
}

static void add_lines(Builder *builder, const Stack *stack, const Stack *next,
                      const Diagnosis *diagnosis)
{
    bool strikes = false;
    const uint32_t failing = diagnosis ? failing_line(stack, diagnosis->finding, &strikes) : 0;
    Clues clues = {.callee = failed_initializer(stack, next),
                   .thrown = stack->thrown,
                   .message = stack->message};
    for (uint32_t i = 0, folded_end = 0; i < stack->lines.count; i++) {
        const StackLine *const line = &stack->lines.items[i];
        const TraceRow recursion = i < folded_end ? (TraceRow){0} : recursion_at(stack, i);
        if (recursion.turns > 0) {
            add_row(builder, recursion);
            folded_end = i + recursion.period * recursion.turns;
        }
        TraceRow row = {TRACE_REMARK, stack->repeats || i < folded_end, stack, &line->remark};
        if (line->frame) {
            clues.frame = line->frame;
            clues.failed_pc = strikes && i == failing ? (int32_t)diagnosis->finding->pc : -1;
            row.kind = TRACE_FRAME;
            row.frame = share_frame(builder, &clues);
            row.diagnosis = i == failing ? diagnosis : NULL;
        }
        add_row(builder, row);
        /* A lock comes between a frame and its caller; dots stand for frames. */
        if (!slice_has_prefix(line->remark, "-"))
            clues = (Clues){.callee = line->frame};
    }
}

static void add_stack(Builder *builder, const Stack *stack, const Stack *next)
{
    const Diagnosis *const diagnosis = g_hash_table_lookup(builder->diagnoses, stack);
    if (stack->role != STACK_HEADLESS)
        add_row(builder, (TraceRow){TRACE_HEADING, .stack = stack, .diagnosis = diagnosis});
    if (diagnosis && (diagnosis->stack == stack || !stack->repeats))
        add_diagnosis(builder, stack, diagnosis);
    for (uint32_t i = 0; i < stack->details.count; i++)
        add_row(builder, (TraceRow){TRACE_DETAIL, .stack = stack, &stack->details.items[i]});
    if (stack->repeats)
        add_row(builder, (TraceRow){TRACE_REPEAT, .stack = stack});
    add_lines(builder, stack, next, diagnosis);
}

static void frame_free(void *frame)
{
    g_free(((PlacedFrame *)frame)->code);
    g_free(frame);
}

TraceReport *trace_report_new(Log *log, Loader *loader, Checker *checker, Progress *progress)
{
    const Jdk *const jdk = inputs_jdk(loader_inputs(loader), NULL);
    TraceReport *const report = g_new(TraceReport, 1);
    *report = (TraceReport){log, g_array_new(FALSE, FALSE, sizeof(TraceRow)),
                            g_ptr_array_new_with_free_func(frame_free),
                            g_ptr_array_new_with_free_func((GDestroyNotify)diagnosis_free),
                            jdk ? jdk->release : 0};
    g_autoptr(GHashTable) frames = g_hash_table_new(hash_clues, equal_clues);
    g_autoptr(GHashTable) diagnoses = g_hash_table_new(NULL, NULL);
    Builder builder = {report, frames, diagnoses};
    if (checker) {
        find_errors(&builder, progress);
        diagnoses_settle(report->diagnoses, loader, checker, progress);
    }
    for (uint32_t i = 0; i < log->stacks.count && !progress->cancel; i++)
        add_stack(&builder, log->stacks.items[i],
                  i + 1 < log->stacks.count ? log->stacks.items[i + 1] : NULL);
    place_frames(report, loader, progress);
    return report;
}

void trace_report_free(TraceReport *report)
{
    if (!report)
        return;
    g_array_unref(report->rows);
    g_ptr_array_unref(report->frames);
    g_ptr_array_unref(report->diagnoses);
    log_free(report->log);
    g_free(report);
}

const Entry *trace_row_target(const TraceRow *row, uint32_t *offset)
{
    const Diagnosis *const diagnosis = row->diagnosis;
    *offset = row->frame ? row->frame->place.offset : diagnosis ? diagnosis->offset : 0;
    if (row->frame || !diagnosis)
        return row->frame ? row->frame->place.entry : NULL;
    if (row->kind != TRACE_FROM && (row->kind != TRACE_HINT || diagnosis->finding))
        return diagnosis->entry;
    *offset = 0;
    return row->kind == TRACE_FROM ? diagnosis->finding->fault.target_entry : diagnosis->rival;
}
