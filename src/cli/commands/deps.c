#include "cli/deps_printer.h"
#include "cli/from.h"
#include "query/deps_name.h"

typedef struct {
    unsigned by; /* a DepsLevel */
    const char *of, *to;
    GArray *why;
    GPtrArray *from;
    bool places, missing, internals, cycles, unused, dot;
} Settings;

static const Option options[] = {
    {"by", 0, TAKES(CHOICE, by, "archive|package|class"), "what an edge joins (default: archives)"},
    {"to", 0, TAKES(TEXT, to, "NAME"), "only what needs it"},
    {"of", 0, TAKES(TEXT, of, "NAME"), "only what it needs"},
    {"places", 0, FLAG(places), "also the instructions behind each edge"},
    {"why", 0, TAKES(SEQUENCE, why, "FROM TO"), "a shortest chain from one to the other"},
    {"missing", 0, FLAG(missing), "only the needs that nothing meets"},
    {"internals", 0, FLAG(internals), "only the needs of the JDK's internal classes"},
    {"cycles", 0, FLAG(cycles), "the groups whose members all need each other"},
    {"unused", 0, FLAG(unused), "the archives that no code uses"},
    FROM_OPTION,
    {"dot", 0, FLAG(dot), "write a Graphviz graph"},
    {0},
};

/* Why the options make no sense together, or NULL. */
static const char *conflict(const Invocation *invocation, const Settings *settings)
{
    const int wholes = (settings->why != NULL) + settings->cycles + settings->unused;
    if (wholes + settings->missing + settings->internals + (settings->to != NULL) > 1)
        return "give only one of --to, --why, --missing, --internals, --cycles and --unused";
    if (wholes > 0 && settings->of)
        return "--of does not go with --why, --cycles or --unused";
    if (settings->why && settings->why->len > 1)
        return "give --why only once";
    if (settings->dot && (invocation->json || settings->places))
        return "--dot does not go with --json or --places";
    if (settings->unused && invocation->input.class_globs)
        return "--unused has to see every class, so it does not go with --class";
    if (settings->unused && (settings->dot || settings->places || settings->by != DEPS_ARCHIVE))
        return "--unused lists archives, so it does not go with --by, --dot or --places";
    return NULL;
}

/* Leaves `set` as it is if there is no name. */
static bool read_name(const DepsPrinter *printer, const char *typed, DepsSet **set)
{
    g_autoptr(GError) error = NULL;
    if (typed)
        *set = deps_name_read(printer->graph, typed, &error);
    if (error)
        console_report(printer->invocation->console, STATUS_FAILED, "%s", error->message);
    return !error;
}

static void print_why(DepsPrinter *printer, const Settings *settings)
{
    const char *const *const names = g_array_index(settings->why, OptionUse, 0).values;
    g_autoptr(DepsSet) from = NULL;
    g_autoptr(DepsSet) to = NULL;
    if (!read_name(printer, names[0], &from) || !read_name(printer, names[1], &to))
        return;
    g_autoptr(GArray) chain = deps_chain(printer->graph, from, to, settings->by);
    printer->most_places = MAX(printer->most_places, 1);
    deps_print_chain(printer, chain);
    if (chain->len == 0)
        console_report(printer->invocation->console, STATUS_REPORTED,
                       "no chain leads from %s to %s", names[0], names[1]);
}

static DepsSet *set_of_group(const DepsGraph *graph, DepsGroup group)
{
    DepsSet *const set = deps_set_new(graph);
    g_autoptr(GPtrArray) nodes = deps_group(graph, group);
    for (uint32_t i = 0; i < nodes->len; i++)
        deps_set_add(set, nodes->pdata[i]);
    return set;
}

/* No edge is no proof that an archive can go. */
static void report_no_need(const DepsPrinter *printer, const char *typed, const DepsSet *set)
{
    g_autoptr(GArray) unused =
        set->level == DEPS_ARCHIVE && !inputs_has_filter(loader_inputs(printer->graph->loader))
            ? deps_unused(printer->graph)
            : NULL;
    g_auto(Text) excuse = text_new(TEXT_PLAIN);
    for (uint32_t i = 0; unused && i < unused->len && excuse.out->len == 0; i++) {
        const DepsUnused *const row = &g_array_index(unused, DepsUnused, i);
        if (set->marks[row->archive->id] && deps_is_excused(row))
            deps_excuse_text(&excuse, row);
    }
    if (excuse.out->len > 0)
        console_report(printer->invocation->console, STATUS_REPORTED,
                       "no code uses %s, but it may be needed: it %s", typed, excuse.out->str);
    else
        console_report(printer->invocation->console, STATUS_REPORTED, "nothing needs %s", typed);
}

static void print_edges(DepsPrinter *printer, const Settings *settings)
{
    Console *const console = printer->invocation->console;
    g_autoptr(DepsSet) from = NULL;
    g_autoptr(DepsSet) to = NULL;
    if (!read_name(printer, settings->of, &from) || !read_name(printer, settings->to, &to))
        return;
    if (settings->missing || settings->internals)
        to = set_of_group(printer->graph,
                          settings->missing ? DEPS_MISSING_PACKAGES : DEPS_INTERNAL_CLASSES);
    /* What was named is shown as it was named, and not as the archive that holds it. */
    deps_print_query(printer,
                     &(DepsQuery){{MAX(settings->by, from ? from->level : 0), .set = from},
                                  {MAX(settings->by, to ? to->level : 0), .set = to},
                                  settings->to || (from && !to) ? DEPS_USES_AND_STRINGS : DEPS_USES,
                                  .from_outside = to && !from});
    if (printer->printed > 0) {
        if (!from && !to && !settings->dot && !printer->invocation->json)
            deps_summary_lines(&printer->text, printer->graph, settings->by);
        return;
    }
    if (settings->missing || settings->internals)
        console_report(console, STATUS_OK, "no %s",
                       settings->missing ? "class is missing" : "internal class is used");
    else if (from)
        console_report(console, STATUS_REPORTED, "%s needs nothing%s%s", settings->of,
                       to ? " of " : "", to ? settings->to : "");
    else if (to)
        report_no_need(printer, settings->to, to);
    else
        console_report(console, STATUS_OK, "no %s needs another%s", deps_level_name(settings->by),
                       settings->by == DEPS_CLASS ? "" : "; try --by class");
}

static void report_problems(Console *console, const DepsGraph *graph)
{
    console_report_all(console, STATUS_OK,
                       inputs_class_path(loader_inputs(graph->loader))->warnings);
    console_report_all(console, STATUS_REPORTED, graph->problems);
    const char *const problem = loader_jdk_problem(graph->loader);
    if (problem)
        console_report(console, STATUS_OK, "classes of the JDK count as missing: %s", problem);
}

static bool is_class_reached(const Entry *entry, void *reach)
{
    return reach_of_class(reach, entry) != REACHED_NOT;
}

static bool is_method_reached(const Entry *entry, uint16_t position, void *reach)
{
    return reach_distance(reach, entry, position) != REACH_NEVER;
}

static void run(Invocation *invocation, const void *data)
{
    const Settings *const settings = data;
    const char *const refusal = conflict(invocation, settings);
    if (refusal) {
        invocation_refuse(invocation, "%s", refusal);
        return;
    }
    g_autoptr(Inputs) inputs = invocation_open(invocation, 0);
    if (!inputs)
        return;
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_AS_RUN);
    g_autoptr(Reach) reach =
        settings->from ? from_follow(invocation, loader, settings->from, NULL) : NULL;
    if (settings->from && !reach)
        return;
    const DepsOptions how = {
        .scope = reach ? (DepsScope){is_class_reached, is_method_reached, reach} : (DepsScope){0},
        .reads_libraries = settings->why || settings->unused || settings->of || settings->to,
        .threads = invocation->threads,
        .progress = console_progress(invocation->console)};
    g_autoptr(DepsGraph) graph = deps_graph_new(loader, &how);
    if (!graph)
        return;
    report_problems(invocation->console, graph);
    if (!invocation_saw_classes(invocation, graph->classes_read))
        return;

    DepsPrinter printer = deps_printer_start(invocation, graph, settings->dot);
    printer.most_places = settings->places ? UINT32_MAX : 0;
    if (settings->why)
        print_why(&printer, settings);
    else if (settings->cycles)
        deps_print_cycles(&printer, settings->by);
    else if (settings->unused)
        deps_print_unused(&printer);
    else
        print_edges(&printer, settings);
    deps_printer_finish(&printer);
}

const Command deps_command = {
    .name = "deps",
    .operands = "INPUT...",
    .summary = "show which archives, packages or classes need which",
    .details = "A name is an archive (derby, derby-10.14.jar, or its path), a module of the\n"
               "JDK, a package with those below it, or a class; * and ? stand for any text.\n"
               "--to, --of and --why also follow the class path, and strings that spell a\n"
               "class's name. They exit with 1 if they find nothing.\n",
    .examples = "  classview deps lib/\n"
                "  classview deps lib/ --to derby --places       who needs it, and where?\n"
                "  classview deps lib/ --why app derby --by class\n"
                "  classview deps app.jar --class-path 'lib/*' --unused\n"
                "  classview deps app.jar --by package --dot | dot -Tsvg > packages.svg\n",
    .options = options,
    .settings_size = sizeof(Settings),
    .run = run,
};
