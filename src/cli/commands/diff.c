#include "cli/command.h"
#include "diff/relocation.h"
#include "present/reports/diff_report.h"
#include "ui/core/explorer.h"

/* Past this many, classes that changed only their version are counted and not listed. */
enum { LISTED_VERSION_CHANGES = 5 };

typedef struct {
    bool interactive, breaking, api, brief, debug, java;
    GPtrArray *used_by, *relocate;
} Settings;

static const Option options[] = {
    {"interactive", 'i', FLAG(interactive), "explore the changes, with both versions side by side"},
    {"breaking", 0, FLAG(breaking), "only what breaks clients; exit 1 only for that"},
    {"api", 0, FLAG(api), "only the declarations that clients can see"},
    {"used-by", 0, TAKES(LIST, used_by, "INPUT"), "only what touches this program (repeatable)"},
    {"relocate", 0, TAKES(LIST, relocate, "OLD=NEW"), "package OLD was shaded as NEW (repeatable)"},
    {"brief", 0, FLAG(brief), "say that code changed, without its instructions"},
    {"java", 0, FLAG(java), "show a changed method as Java"},
    {"debug", 0, FLAG(debug), "compare lines, local names and source files too"},
    {0},
};

typedef struct {
    Invocation *invocation;
    const Settings *settings;
    const Diff *diff;
    DiffTally total;
    GArray *shifts; /* VersionShift */
    uint64_t version_only;
    bool differs;
} Report;

/* One pair's share of the report. */
typedef struct {
    GString *text;
    DiffTally tally;
    char *problems[SIDES];
    char *cut_path; /* of the class, if its text is past the limit */
} Part;

static void part_clear(gpointer data)
{
    Part *part = data;
    g_string_free(part->text, TRUE);
    FOR_EACH_SIDE (side)
        g_free(part->problems[side]);
    g_free(part->cut_path);
}

static void write_part(const PairDiff *result, void *slot, void *user)
{
    const Report *report = user;
    Part *part = slot;
    *part = (Part){g_string_new(NULL),
                   diff_tally(result),
                   {g_strdup(result->problems[OLD]), g_strdup(result->problems[NEW])}};
    if (report->settings->java)
        pair_diff_show_java(report->diff, result);
    Text text = text_on(part->text, report->invocation->mode);
    text_set_limit(&text);
    (report->invocation->json ? diff_report_json : diff_report_text)(&text, result,
                                                                     report->settings->brief);
    if (text_cut_to_limit(&text))
        part->cut_path = diff_pair_path(result->pair, result->files[NEW] ? NEW : OLD);
}

static bool print_part(void *slot, void *user)
{
    Report *report = user;
    const Part *part = slot;
    Console *console = report->invocation->console;
    FOR_EACH_SIDE (side) {
        if (part->problems[side])
            console_report(console, STATUS_REPORTED, "%s", part->problems[side]);
    }
    if (part->cut_path)
        console_report(console, STATUS_REPORTED,
                       "%s: past the limit of %d MB of changes for one class", part->cut_path,
                       TEXT_LIMIT_MB);
    diff_tally_add(&report->total, &part->tally, report->shifts);
    report->differs |= part->text->len > 0;
    const bool is_listed = report->invocation->json || !part->tally.version_only ||
                           ++report->version_only <= LISTED_VERSION_CHANGES;
    return !is_listed || console_write(console, part->text->str, part->text->len);
}

static bool has_old_class(const DiffPairs *pairs)
{
    for (uint32_t i = 0; i < pairs->count; i++) {
        if (pairs->items[i].kind == ENTRY_CLASS && pairs->items[i].entries[OLD])
            return true;
    }
    return pairs->has_unread[OLD] || pairs->has_unread[NEW];
}

static void print_diff(Invocation *invocation, const Settings *settings, Diff *diff)
{
    Console *console = invocation->console;
    g_autoptr(GArray) shifts = g_array_new(FALSE, FALSE, sizeof(VersionShift));
    Report report = {invocation, settings, diff, .shifts = shifts,
                     .total.is_partial = diff_pairs(diff)->errors->len > 0};
    const size_t classes =
        diff_run(diff, &(DiffRun){write_part, print_part, sizeof(Part), part_clear, &report,
                                  invocation->threads, console_progress(console)});
    /* Resources alone may be compared, but say nothing of an API. */
    if (!report.differs && (settings->breaking || settings->api || invocation->input.class_globs) &&
        invocation_saw_classes(invocation, classes) && !has_old_class(diff_pairs(diff)))
        console_report(console, STATUS_FAILED,
                       "nothing was judged: the old version has no class to compare");
    if (!report.differs)
        return;
    console_raise(console, STATUS_REPORTED);
    if (invocation->json)
        return;
    g_auto(Text) text = text_new(invocation->mode);
    diff_report_summary(&text, &report.total, shifts,
                        report.version_only - MIN(report.version_only, LISTED_VERSION_CHANGES));
    console_print(console, &text);
}

/* The second input, as it was before any shading. */
static Inputs *open_new(Invocation *invocation, const Settings *settings)
{
    if (!settings->relocate)
        return invocation_open_one(invocation, NEW);
    g_autoptr(GError) error = NULL;
    g_autoptr(Relocations) relocations =
        relocations_new((const char *const *)settings->relocate->pdata, &error);
    g_autoptr(Inputs) shaded = relocations ? invocation_open_one(invocation, NEW) : NULL;
    g_autoptr(Inputs) restored = inputs_new(&invocation->input);
    if (shaded && relocations_undo(relocations, inputs_get(shaded, 0), restored, &error))
        return g_steal_pointer(&restored);
    if (error)
        console_report(invocation->console, STATUS_FAILED, "%s", error->message);
    return NULL;
}

/* NULL, having said why, if some part of it does not open. */
static Inputs *open_program(Invocation *invocation, const GPtrArray *typed)
{
    g_autoptr(Inputs) inputs = inputs_new(&invocation->input);
    for (uint32_t i = 0; i < typed->len; i++)
        invocation_add(invocation, inputs, typed->pdata[i]);
    return console_status(invocation->console) == STATUS_FAILED ? NULL : g_steal_pointer(&inputs);
}

/* False, having said why, if it cannot be known what the program uses. */
static bool read_client(Invocation *invocation, Diff *diff)
{
    Console *const console = invocation->console;
    g_autoptr(GPtrArray) unreadable = g_ptr_array_new_with_free_func(g_free);
    const Client *const client =
        diff_read_client(diff, invocation->threads, console_progress(console), unreadable);
    console_report_all(console, STATUS_REPORTED, unreadable);
    const bool has_classes = client_class_count(client) > 0;
    g_autofree char *doubt =
        client_doubt(client, invocation->demo ? DEMO_SOURCE : invocation->operands[OLD]);
    if (doubt)
        console_report(console, has_classes ? STATUS_OK : STATUS_FAILED, "%s", doubt);
    return has_classes;
}

static void run(Invocation *invocation, const void *data)
{
    const Settings *settings = data;
    if (invocation->operand_count + invocation->demo != SIDES) {
        invocation_refuse(invocation, "diff takes two inputs, OLD and NEW");
        return;
    }
    if (settings->interactive && invocation->json) {
        invocation_refuse(invocation,
                          "--interactive shows a screen, so it does not go with --json");
        return;
    }
    g_autoptr(Inputs) old = invocation_open_one(invocation, OLD);
    g_autoptr(Inputs) new = open_new(invocation, settings);
    if (!old || !new)
        return;
    Inputs *const sides[] = {old, new};
    g_autoptr(Inputs) program =
        settings->used_by ? open_program(invocation, settings->used_by) : NULL;
    if (settings->used_by && !program)
        return;
    const DiffOptions wanted = {settings->debug,
                                settings->breaking ? IMPACT_BREAKING : IMPACT_NONE,
                                settings->api,
                                invocation->input.release,
                                program,
                                &invocation->input,
                                invocation->threads};
    if (settings->interactive) {
        const ExplorerOptions screen = {.inputs = g_steal_pointer(&new),
                                        .color = invocation->mode == TEXT_ANSI,
                                        .mouse = !invocation->no_mouse,
                                        .old_inputs = g_steal_pointer(&old),
                                        .diff_options = &wanted,
                                        .diffs_java = settings->java};
        g_autoptr(GError) error = NULL;
        if (!explorer_run(&screen, &error))
            console_report(invocation->console, STATUS_FAILED, "%s", error->message);
        return;
    }
    g_autoptr(Diff) diff = diff_new(sides, &wanted);
    if (program && !read_client(invocation, diff))
        return;
    console_report_all(invocation->console, STATUS_REPORTED, diff_pairs(diff)->errors);
    if (invocation->input.class_path)
        console_report_all(invocation->console, STATUS_OK, inputs_class_path(new)->warnings);
    print_diff(invocation, settings, diff);
}

const Command diff_command = {
    .name = "diff",
    .operands = "OLD NEW",
    .summary = "show what changed between two versions, and what that breaks",
    .details = "Compares meaning: a renumbered pool, shifted offsets and reordered members are\n"
               "no change. + is added, - removed, ~ changed. ! breaks code that was compiled\n"
               "against OLD; * links but matters. --class-path supplies missing supertypes, and\n"
               "--release N makes a class too new for Java N a breaking change. Exits with 1 if\n"
               "there is a change to show.\n",
    .examples = "  classview diff old.jar new.jar\n"
                "  classview diff --breaking old.jar new.jar    is the upgrade safe?\n"
                "  classview diff --api old.jar new.jar         for the release notes\n"
                "  classview diff -i old.jar new.jar            browse them side by side\n"
                "  classview diff old.jar new.jar --used-by app.jar\n"
                "  classview diff guava.jar fat.jar --relocate com.google=shaded.com.google\n",
    .options = options,
    .settings_size = sizeof(Settings),
    .run = run,
};
