#include "cli/command.h"
#include "present/run/words.h"
#include "record/record.h"

enum { PART_BYTES = 64 << 10 };

typedef struct {
    const char *receiver, *input, *max_steps;
    unsigned time_limit;
    bool quiet;
} Settings;

static const Option options[] = {
    {"new", 0, TAKES(TEXT, receiver, "ARGS"),
     "for an instance method: its constructor's arguments"},
    {"stdin", 0, TAKES(TEXT, input, "FILE"), "what System.in reads; - for ours (default: nothing)"},
    {"quiet", 'q', FLAG(quiet), "print no steps, only the output and the result"},
    {"max-steps", 0, TAKES(TEXT, max_steps, "N"), "stop after N steps (default: 2000000)"},
    {"time-limit", 0, TAKES(NUMBER, time_limit, "SECONDS"), "stop after that long (default: 10)"},
    {0},
};

static void print_run(Invocation *invocation, const RunReport *report, bool is_quiet)
{
    g_auto(Text) text = text_new(invocation->mode);
    if (is_quiet)
        (invocation->json ? run_summary_json : run_summary_lines)(&text, report->run);
    for (uint32_t step = 0; !is_quiet && step < MAX(run_length(report->run), 1); step++) {
        (invocation->json ? run_step_json : run_step_lines)(&text, report, step);
        if (text.out->len < PART_BYTES)
            continue;
        if (!console_print(invocation->console, &text))
            return;
        text = text_on(g_string_truncate(text.out, 0), text.mode);
    }
    console_print(invocation->console, &text);
}

static GBytes *read_input(const char *path, GError **error)
{
    char *bytes = NULL;
    gsize size = 0;
    return path && g_file_get_contents(g_str_equal(path, "-") ? "/dev/stdin" : path, &bytes, &size,
                                       error)
               ? g_bytes_new_take(bytes, size)
               : NULL;
}

static void run(Invocation *invocation, const void *data)
{
    const Settings *const settings = data;
    const size_t method_at = !invocation->demo;
    guint64 steps = 0;
    if (invocation->operand_count <= method_at) {
        invocation_refuse(invocation,
                          "no method: name an input and a method, as in: run Loop.java sum 10");
        return;
    }
    if (settings->max_steps &&
        !g_ascii_string_to_unsigned(settings->max_steps, 10, 1, RUN_MOST_STEPS, &steps, NULL)) {
        invocation_refuse(invocation, "--max-steps takes a whole number from 1 to %d, not '%s'",
                          RUN_MOST_STEPS, settings->max_steps);
        return;
    }
    const char *const *const words = invocation->operands + method_at;
    Invocation opening = *invocation;
    opening.operands = (const char *const[]){method_at ? invocation->operands[0] : NULL, NULL};
    opening.operand_count = method_at;
    opening.input.neighbours = true;
    g_autoptr(Inputs) inputs = invocation_open(&opening, 0);
    if (!inputs)
        return;
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_AS_RUN);
    g_autoptr(GError) error = NULL;
    g_autofree char *java = run_find_java(inputs, &error);
    console_report_all(invocation->console, STATUS_OK, inputs_class_path(inputs)->warnings);
    g_autoptr(RunRequest) request =
        java ? run_request_find(loader, words[0], settings->receiver, words + 1, &error) : NULL;
    g_autoptr(GBytes) input = request ? read_input(settings->input, &error) : NULL;
    g_autoptr(Recording) recording =
        error ? NULL
              : run_record(loader, request,
                           &(RunOptions){(uint32_t)steps, settings->time_limit, input}, &error);
    if (!recording) {
        console_report(invocation->console, STATUS_FAILED, "%s%s", error->message,
                       !request && error->code == FAIL_REFUSED ? "; see --new" : "");
        return;
    }
    console_raise(invocation->console, run_went_well(recording) ? STATUS_OK : STATUS_REPORTED);
    g_autoptr(GArray) values = run_values_new();
    print_run(invocation, &(RunReport){recording, loader, values}, settings->quiet);
    if (recording->wanted_input)
        console_report(invocation->console, STATUS_OK,
                       "the program read System.in, which was empty; give it input with --stdin "
                       "FILE or --stdin -");
}

const Command run_command = {
    .name = "run",
    .operands = "INPUT METHOD [ARG...]",
    .summary = "run a method on a JVM, and show each step",
    .details = "This runs the code, with your rights. Each instruction of the input's classes is\n"
               "shown with the real stack before it; a call into the JDK is one step. Arguments\n"
               "are written as in Java: 42, 'a', \"text\", null, {1, 2}, new Point(1, 2). Exits\n"
               "with 1 if the method throws or is stopped by a limit.\n",
    .examples = "  classview run Loop.java sum 10\n"
                "  classview run --demo main\n"
                "  classview run -q app.jar Sorter.sort '{3, 1, 2}'\n"
                "  classview run Account.class withdraw 30 --new '\"Ada\", 100'\n",
    .options = options,
    .settings_size = sizeof(Settings),
    .run = run,
};
