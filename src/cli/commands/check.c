#include "link/check.h"

#include "cli/print_classes.h"
#include "present/java/declaration.h"
#include "present/reports/linkage.h"

typedef struct {
    GPtrArray *ignore;
    bool all, deprecated;
} Settings;

static const Option options[] = {
    {"ignore", 0, TAKES(LIST, ignore, "GLOB"), "set aside references to these classes; repeatable"},
    {"all", 0, FLAG(all), "list every place, not only the first few of a cause"},
    {"deprecated", 0, FLAG(deprecated), "also warn of uses of deprecated classes and members"},
    {0},
};

static void add_summary(Text *text, const CheckReport *report, LinkageCounts counts,
                        const Checker *checker, const Jdk *jdk)
{
    text_count(text, report->classes, "class", "classes");
    if (checker_knows_release(checker)) {
        text_add(text, " checked for ");
        text_release(text, (int32_t)checker_release(checker));
    } else {
        text_printf(text, " compared with JDK %u only, as Java %u's API is unknown", jdk->release,
                    checker_release(checker));
    }
    text_add(text, ": ");
    TEXT_IN(text, counts.errors ? STYLE_PROBLEM : STYLE_PLAIN,
            text_count(text, counts.errors, "error", "errors"));
    text_add(text, ", ");
    TEXT_IN(text, counts.warnings ? STYLE_NOTE : STYLE_PLAIN,
            text_count(text, counts.warnings, "warning", "warnings"));
    if (report->findings->len > counts.errors + counts.warnings) {
        text_add(text, ", in ");
        text_count(text, report->findings->len, "place", "places");
    }
    if (report->ignored > 0) {
        text_add(text, "; ");
        text_count(text, report->ignored, "place ignored", "places ignored");
    }
    text_newline(text);
}

static void print_json(Console *console, const GPtrArray *findings)
{
    bool goes_on = true;
    for (uint32_t i = 0; goes_on && i < findings->len; i++) {
        g_auto(Text) text = text_new(TEXT_PLAIN);
        linkage_json(&text, findings->pdata[i]);
        goes_on = console_print(console, &text);
    }
}

static void run(Invocation *invocation, const void *data)
{
    const Settings *const settings = data;
    Console *const console = invocation->console;
    g_autoptr(Inputs) inputs = invocation_open(invocation, 0);
    if (!inputs)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_AS_RUN);
    g_autoptr(Checker) checker = checker_new(loader, &error);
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
    if (settings->deprecated)
        checker_find_deprecated(checker);

    const CheckOptions check = {
        .ignore = settings->ignore ? (const char *const *)settings->ignore->pdata : NULL,
        .threads = invocation->threads,
        .progress = console_progress(console)};
    g_autoptr(CheckReport) report = checker_check_inputs(checker, &check);
    console_report_all(console,
                       report->unreadable->len > report->harmless ? STATUS_REPORTED : STATUS_OK,
                       report->unreadable);
    if (report->findings->len == 0 && !invocation_saw_classes(invocation, report->classes))
        return;
    bool has_errors = false;
    for (uint32_t i = 0; i < report->findings->len; i++)
        has_errors |= !((const LinkFinding *)report->findings->pdata[i])->fault.is_warning;
    console_raise(console, has_errors ? STATUS_REPORTED : STATUS_OK);
    const Jdk *const jdk = inputs_jdk(inputs, NULL);
    if (!checker_knows_release(checker))
        console_report(console, has_errors ? STATUS_REPORTED : STATUS_FAILED,
                       "--release %u cannot be judged: the JDK %u in %s does not know its API; "
                       "name one that does with --jdk",
                       checker_release(checker), jdk->release, jdk->home);
    if (invocation->json) {
        print_json(console, report->findings);
        return;
    }
    g_auto(Text) text = text_new(invocation->mode);
    const LinkageCounts counts = linkage_report(&text, report->findings, settings->all);
    add_summary(&text, report, counts, checker, jdk);
    console_print(console, &text);
}

const Command check_command = {
    .name = "check",
    .operands = "INPUT...",
    .summary = "find what a JVM would refuse to load, verify or link",
    .details = "Verifies the inputs, resolves what they use in the JDK and --class-path, and\n"
               "reports what a JVM would throw, grouped by cause. A use inside a handler for\n"
               "its error, and a class that appears twice, are warnings. Exits 1 if there is\n"
               "an error.\n",
    .examples = "  classview check app.jar --class-path 'lib/*'\n"
                "  classview check app.jar lib/*.jar           the libraries too\n"
                "  classview check app.jar --ignore 'org.slf4j.*'\n",
    .options = options,
    .settings_size = sizeof(Settings),
    .run = run,
};
