#include "cli/command.h"
#include "present/reports/trace/words.h"

typedef struct {
    const char *source_path;
} Settings;

static const Option options[] = {
    SOURCE_PATH_OPTION,
    {0},
};

static void print_report(Invocation *invocation, const TraceReport *report)
{
    for (uint32_t i = 0; i < report->rows->len; i++) {
        g_auto(Text) text = text_new(invocation->mode);
        (invocation->json ? trace_row_json : trace_row_lines)(&text, report, i);
        if (!console_print(invocation->console, &text))
            return;
    }
    if (invocation->json)
        return;
    g_auto(Text) text = text_new(invocation->mode);
    text_newline(&text);
    trace_report_summary(&text, report);
    text_newline(&text);
    console_print(invocation->console, &text);
}

/* NULL, having reported why, if there is no trace. */
static Log *read_log(Invocation *invocation)
{
    const char *const path = invocation->operands[0];
    const bool is_piped = g_str_equal(path, "-");
    if (is_piped && g_strv_contains(invocation->operands + 1, "-")) {
        invocation_refuse(invocation, "the trace and an input cannot both be standard input");
        return NULL;
    }
    if (g_str_has_suffix(path, ".jar") || g_str_has_suffix(path, ".class")) {
        invocation_refuse(invocation, "%s is no log: name the trace first, then the inputs", path);
        return NULL;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(Log) log = log_of_file(path, NULL, &error);
    if (!log)
        console_report(invocation->console, STATUS_FAILED, "%s", error->message);
    else if (log->stacks.count > 0)
        return g_steal_pointer(&log);
    else
        console_report(invocation->console, STATUS_REPORTED,
                       "%s: found no stack trace, thread dump or linkage error",
                       is_piped ? "(standard input)" : path);
    return NULL;
}

static void run(Invocation *invocation, const void *data)
{
    const Settings *const settings = data;
    Console *const console = invocation->console;
    if (invocation->operand_count == 0) {
        invocation_refuse(invocation, "no trace: name a file, or - for standard input");
        return;
    }
    g_autoptr(SourceFinder) finder = invocation_find_sources(invocation, settings->source_path);
    if (!finder)
        return;
    g_autoptr(Log) log = read_log(invocation);
    if (!log)
        return;
    g_autoptr(Inputs) inputs = invocation_open_any(invocation, 1);
    if (!inputs)
        return;
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_AS_RUN);
    g_autoptr(GError) error = NULL;
    g_autoptr(Checker) checker = checker_new(loader, &error);
    if (!checker)
        console_report(console, STATUS_OK, "linkage errors are not explained: %s", error->message);
    console_report_all(console, STATUS_OK, inputs_class_path(inputs)->warnings);
    console_report_all(console, STATUS_OK, inputs_class_path(inputs)->unopened);

    Progress *const progress = console_progress(console);
    g_autoptr(TraceReport) report =
        trace_report_new(g_steal_pointer(&log), loader, checker, progress);
    trace_report_add_code(report, loader, finder, invocation->mode, progress);
    console_raise(console, report->counts.other_version > 0 ? STATUS_REPORTED : STATUS_OK);
    print_report(invocation, report);
}

const Command trace_command = {
    .name = "trace",
    .operands = "FILE [INPUT...]",
    .summary = "place a stack trace in the code",
    .details = "Finds the stack traces and thread dumps in FILE, a log or - for standard input.\n"
               "Each frame gets its jar and its line of source or of decompiled Java, and a\n"
               "linkage error its cause. Exits with 1 if there is no trace, or if a frame\n"
               "outside the JDK is of another version than the class at hand.\n",
    .examples = "  classview trace server.log app.jar lib/*.jar\n"
                "  jstack 4242 | classview trace - app.jar\n",
    .options = options,
    .settings_size = sizeof(Settings),
    .run = run,
};
