#include "link/check.h"

#include "cli/from.h"
#include "link/baseline.h"
#include "present/java/declaration.h"
#include "present/reports/linkage.h"
#include "present/reports/linkage_digest.h"
#include "present/text/escape.h"

#include <unistd.h>

enum { ARCHIVES_ON_SCREEN = 5, FEW_STALE = 20 };

typedef struct {
    GPtrArray *ignore, *ignore_in, *from;
    const char *baseline, *write_baseline;
    bool all, deprecated;
} Settings;

static const Option options[] = {
    FROM_OPTION,
    {"baseline", 0, TAKES(TEXT, baseline, "FILE"), "report only the findings that FILE lacks"},
    {"write-baseline", 0, TAKES(TEXT, write_baseline, "FILE"),
     "accept today's findings, and store them in FILE"},
    {"ignore", 0, TAKES(LIST, ignore, "GLOB"), "ignore references to these classes (repeatable)"},
    {"ignore-in", 0, TAKES(LIST, ignore_in, "GLOB"),
     "ignore what these jars or classes do (repeatable)"},
    {"all", 0, FLAG(all), "list every place, not only the first few of a cause"},
    {"deprecated", 0, FLAG(deprecated), "also warn of uses of deprecated classes and members"},
    {0},
};

/* One run, from the findings to the verdict. */
typedef struct {
    Invocation *invocation;
    const Settings *settings;
    Baseline *accepted, *replaced; /* for --baseline and --write-baseline, or NULL */
    Inputs *inputs;
    Checker *checker;
    Reach *reach; /* for --from, or NULL */
    CheckReport *report;
    GPtrArray *stale; /* BaselineLine, or NULL */
    size_t ignored, known, written;
} Gate;

static void add_aside(Text *text, size_t count, const char *one, const char *many)
{
    if (count == 0)
        return;
    text_add(text, "; ");
    text_count(text, count, one, many);
}

static void add_summary(Text *text, const Gate *gate, const LinkageDigest *digest)
{
    const CheckReport *const report = gate->report;
    const bool is_new = gate->accepted != NULL;
    text_count(text, report->classes, gate->reach ? "reachable class" : "class",
               gate->reach ? "reachable classes" : "classes");
    if (checker_knows_release(gate->checker)) {
        text_add(text, " checked for ");
        text_release(text, (int32_t)checker_release(gate->checker));
    } else {
        text_printf(text, " compared with JDK %u only, as Java %u's API is unknown",
                    inputs_jdk(gate->inputs, NULL)->release, checker_release(gate->checker));
    }
    text_add(text, ": ");
    TEXT_IN(text, digest->errors ? STYLE_PROBLEM : STYLE_PLAIN,
            text_count(text, digest->errors, is_new ? "new error" : "error",
                       is_new ? "new errors" : "errors"));
    text_add(text, ", ");
    TEXT_IN(text, digest->warnings ? STYLE_NOTE : STYLE_PLAIN,
            text_count(text, digest->warnings, is_new ? "new warning" : "warning",
                       is_new ? "new warnings" : "warnings"));
    if (report->findings->len > digest->groups->len) {
        text_add(text, ", in ");
        text_count(text, report->findings->len, "place", "places");
    }
    add_aside(text, gate->ignored, "place ignored", "places ignored");
    add_aside(text, gate->known, "place in the baseline", "places in the baseline");
    add_aside(text, gate->stale ? gate->stale->len : 0, "stale line", "stale lines");
    text_newline(text);
}

static void add_stale(Text *text, const Gate *gate)
{
    const GPtrArray *const stale = gate->stale;
    if (!stale || stale->len == 0)
        return;
    const uint32_t shown = gate->settings->all ? stale->len : MIN(stale->len, FEW_STALE);
    text_styled(text, STYLE_NOTE, "stale: ");
    text_line(text, "no longer found, so --write-baseline would take these out");
    for (uint32_t i = 0; i < shown; i++) {
        const BaselineLine *const line = stale->pdata[i];
        text_spaces(text, 4);
        text_name(text, STYLE_DIM, slice_of(gate->settings->baseline));
        TEXT_IN(text, STYLE_DIM, text_printf(text, ":%u: ", line->number));
        text_untrusted(text, line->key);
        text_newline(text);
    }
    if (shown < stale->len) {
        text_add(text, "    and ");
        text_count(text, stale->len - shown, "more line", "more lines");
        text_line(text, ", which --all lists");
    }
    text_newline(text);
}

/* The overview goes where it is seen first: at the top of a file, and at the end on a terminal. */
static void print_text(const Gate *gate)
{
    const Settings *const settings = gate->settings;
    g_autoptr(LinkageDigest) digest =
        linkage_digest_new(gate->report->findings, inputs_get(gate->inputs, 0)->container);
    const bool lists = gate->accepted || !gate->replaced;
    const bool is_large = lists && linkage_digest_is_large(digest);
    const bool is_terminal = isatty(STDOUT_FILENO);
    g_auto(Text) text = text_new(gate->invocation->mode);
    if (is_large && !is_terminal) {
        add_summary(&text, gate, digest);
        linkage_overview(&text, digest, UINT32_MAX);
    }
    if (lists)
        linkage_groups(&text, digest, settings->all, gate->reach);
    add_stale(&text, gate);
    if (is_large && is_terminal)
        linkage_overview(&text, digest, settings->all ? UINT32_MAX : ARCHIVES_ON_SCREEN);
    add_summary(&text, gate, digest);
    if (gate->replaced) {
        text_add(&text, "wrote ");
        text_untrusted(&text, settings->write_baseline);
        text_add(&text, ", which accepts ");
        text_count(&text, gate->written, "finding", "findings");
        text_newline(&text);
    }
    console_print(gate->invocation->console, &text);
}

static void print_json(const Gate *gate)
{
    Console *const console = gate->invocation->console;
    const GPtrArray *const findings = gate->report->findings;
    bool goes_on = true;
    for (uint32_t i = 0; goes_on && i < findings->len; i++) {
        g_auto(Text) text = text_new(TEXT_PLAIN);
        linkage_json(&text, findings->pdata[i], gate->reach);
        goes_on = console_print(console, &text);
    }
    for (uint32_t i = 0; gate->stale && i < gate->stale->len; i++) {
        const BaselineLine *const line = gate->stale->pdata[i];
        console_report(console, STATUS_OK, "%s:%u: stale: %s", gate->settings->baseline,
                       line->number, line->key);
    }
}

static void set_aside(Gate *gate)
{
    const Settings *const settings = gate->settings;
    for (uint32_t i = 0; settings->ignore && i < settings->ignore->len; i++)
        gate->ignored += check_report_drop_targets(gate->report, settings->ignore->pdata[i]);
    for (uint32_t i = 0; settings->ignore_in && i < settings->ignore_in->len; i++)
        gate->ignored += check_report_drop_makers(gate->report, settings->ignore_in->pdata[i]);
}

static void conclude(Gate *gate)
{
    Console *const console = gate->invocation->console;
    CheckReport *const report = gate->report;
    /* What was not looked for is not stale. */
    if (gate->accepted && !inputs_has_filter(gate->inputs))
        gate->stale = baseline_stale(gate->accepted, report);
    set_aside(gate);
    g_autoptr(GError) error = NULL;
    if (gate->replaced && console_status(console) != STATUS_OK)
        fail(&error, FAIL_REFUSED, "will not write %s, as some of the inputs could not be read",
             gate->settings->write_baseline);
    if (error ||
        (gate->replaced && !baseline_write(gate->replaced, report, &gate->written, &error))) {
        console_report(console, STATUS_FAILED, "%s", error->message);
        return;
    }
    if (gate->accepted)
        gate->known = baseline_drop_known(gate->accepted, report);
    const bool fails = (gate->accepted || !gate->replaced) && check_report_has_errors(report);
    console_raise(console, fails ? STATUS_REPORTED : STATUS_OK);
    const Jdk *const jdk = inputs_jdk(gate->inputs, NULL);
    if (!checker_knows_release(gate->checker))
        console_report(console, fails ? STATUS_REPORTED : STATUS_FAILED,
                       "--release %u cannot be judged: the JDK %u in %s does not know its API; "
                       "name one that does with --jdk",
                       checker_release(gate->checker), jdk->release, jdk->home);
    (gate->invocation->json ? print_json : print_text)(gate);
}

static void check(Gate *gate)
{
    Invocation *const invocation = gate->invocation;
    Console *const console = invocation->console;
    g_autoptr(Inputs) inputs = gate->inputs = invocation_open(invocation, 0);
    if (!inputs)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_AS_RUN);
    g_autoptr(Checker) checker = gate->checker = checker_new(loader, &error);
    if (!checker) {
        console_report(console, STATUS_FAILED, "check needs a JDK to check against: %s",
                       error->message);
        return;
    }
    if (!checker_test_options(checker, &error)) {
        invocation_refuse(invocation, "%s", error->message);
        return;
    }
    console_report_all(console, STATUS_OK, inputs_class_path(inputs)->warnings);
    if (gate->settings->deprecated)
        checker_find_deprecated(checker);
    const GPtrArray *const from = gate->settings->from;
    g_autoptr(Reach) reach = gate->reach =
        from ? from_follow(invocation, loader, from, NULL) : NULL;
    if (from && !reach)
        return;
    checker_limit_to(checker, reach);

    const CheckOptions how = {.threads = invocation->threads,
                              .progress = console_progress(console)};
    g_autoptr(CheckReport) report = gate->report = checker_check_inputs(checker, &how);
    console_report_all(console,
                       report->unreadable->len > report->harmless ? STATUS_REPORTED : STATUS_OK,
                       report->unreadable);
    if (report->findings->len > 0 || invocation_saw_classes(invocation, report->classes))
        conclude(gate);
    g_clear_pointer(&gate->stale, g_ptr_array_unref);
}

static void run(Invocation *invocation, const void *data)
{
    const Settings *const settings = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(Baseline) accepted =
        settings->baseline ? baseline_read(settings->baseline, &error) : NULL;
    g_autoptr(Baseline) replaced = settings->write_baseline && !error
                                       ? baseline_read_to_replace(settings->write_baseline, &error)
                                       : NULL;
    if (error)
        console_report(invocation->console, STATUS_FAILED, "%s", error->message);
    else
        check(&(Gate){invocation, settings, accepted, replaced});
}

const Command check_command = {
    .name = "check",
    .operands = "INPUT...",
    .summary = "find what a JVM would refuse to load, verify or link",
    .details = "Verifies the inputs, resolves what they use in the JDK and --class-path, and\n"
               "reports what a JVM would throw, grouped by cause. A use inside a handler for\n"
               "its error, and a class that appears twice, are warnings. Exits with 1 if there\n"
               "is an error; with --baseline, only if there is a new one.\n",
    .examples = "  classview check app.jar --class-path 'lib/*'\n"
                "  classview check app.jar lib/*.jar           the libraries too\n"
                "  classview check app.jar --ignore 'org.slf4j.*'\n"
                "  classview check app.jar 'lib/*' --from app.jar        only what can run\n"
                "  classview check 'lib/*' --write-baseline known.txt    accept what is there\n"
                "  classview check 'lib/*' --baseline known.txt          fail on what is new\n",
    .options = options,
    .settings_size = sizeof(Settings),
    .run = run,
};
