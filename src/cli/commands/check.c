#include "link/check.h"

#include "cli/print_classes.h"
#include "present/java/declaration.h"
#include "present/reports/linkage.h"

enum { OUTPUT_CHUNK = 64 << 10 };

typedef struct {
    GPtrArray *ignore;
    bool all;
} Settings;

static const Option options[] = {
    {"ignore", 0, OPTION_LIST, offsetof(Settings, ignore), "GLOB",
     "set aside references to these classes; repeatable"},
    {"all", 0, OPTION_FLAG, offsetof(Settings, all), NULL,
     "list every place, not only the first few of a cause"},
    {0},
};

static void add_count(Text *text, Style style, size_t count, const char *one, const char *many)
{
    text_style(text, count > 0 ? style : STYLE_PLAIN);
    text_count(text, count, one, many);
    text_style(text, STYLE_PLAIN);
}

static void add_summary(Text *text, const CheckReport *report, LinkageCounts counts,
                        unsigned release, const Jdk *jdk)
{
    text_count(text, report->classes, "class", "classes");
    text_add(text, " checked for ");
    text_release(text, (int32_t)release);
    /* --release decides versions and variants, but the library is still that of the JDK at hand. */
    if (jdk->release > release)
        text_printf(text, " against the library of JDK %u", jdk->release);
    text_add(text, ": ");
    add_count(text, STYLE_PROBLEM, counts.errors, "error", "errors");
    text_add(text, ", ");
    add_count(text, STYLE_NOTE, counts.warnings, "warning", "warnings");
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
    g_autoptr(GString) out = g_string_new(NULL);
    for (uint32_t i = 0; i < findings->len;) {
        Text text = text_on(g_string_truncate(out, 0), TEXT_PLAIN);
        for (; i < findings->len && out->len < OUTPUT_CHUNK; i++)
            linkage_json(&text, findings->pdata[i]);
        if (!console_write(console, out->str, out->len))
            return;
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
    invocation_report_class_path(invocation, inputs);

    const CheckOptions check = {
        .ignore = settings->ignore ? (const char *const *)settings->ignore->pdata : NULL,
        .threads = invocation->threads,
        .progress = console_progress(console)};
    g_autoptr(CheckReport) report = checker_check_inputs(checker, &check);
    for (uint32_t i = 0; i < report->unreadable->len; i++)
        console_report(console, STATUS_REPORTED, "%s", (const char *)report->unreadable->pdata[i]);
    for (uint32_t i = 0; i < report->findings->len; i++) {
        if (!((const LinkFinding *)report->findings->pdata[i])->fault.is_warning)
            console_raise(console, STATUS_REPORTED);
    }
    if (invocation->json) {
        print_json(console, report->findings);
        return;
    }
    g_autoptr(GString) out = g_string_new(NULL);
    Text text = invocation_text(invocation, out);
    const LinkageCounts counts = linkage_report(&text, report->findings, settings->all);
    add_summary(&text, report, counts, checker_release(checker), inputs_jdk(inputs, NULL));
    console_write(console, out->str, out->len);
}

const Command check_command = {
    .name = "check",
    .operands = "INPUT...",
    .summary = "find the references that would fail to link",
    .details = "Resolves what the inputs use in the JDK and --class-path, and reports what a\n"
               "JVM would throw, grouped by cause. A use inside a handler for its error, and a\n"
               "class that appears twice, are warnings. Exits 1 if there is an error.\n",
    .examples = "  classview check app.jar --class-path 'lib/*'\n"
                "  classview check app.jar lib/*.jar           the libraries too\n"
                "  classview check app.jar --ignore 'org.slf4j.*'\n",
    .options = options,
    .settings_size = sizeof(Settings),
    .run = run,
};
