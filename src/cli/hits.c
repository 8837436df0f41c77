#include "cli/hits.h"

#include "classfile/skim.h"
#include "cli/from.h"
#include "cli/print_classes.h"
#include "input/entry.h"
#include "present/reports/hit.h"
#include "present/reports/path.h"
#include "query/class_lookup.h"
#include "query/entry_point.h"

typedef struct {
    const HitsRequest *request;
    const Search *search;
    const HitPrinter *printer;
    bool json;
    bool several_inputs;
    TextMode mode;
    atomic_bool has_failed;
} Run;

typedef struct {
    const Run *run;
    const PrintedClass *item;
    HitClass in; /* filled at the first hit */
} Visit;

static HitClass describe_class(const Run *run, const PrintedClass *item)
{
    const ClassFile *const cls = item->cls;
    const Container *const container = item->entry->container;
    HitClass in = {.cls = cls, .source = item->source};
    if (run->json)
        return in;
    if (run->several_inputs || container->parent)
        in.origin = container->source;
    const Slice attribute = skim_attribute(cls, skim_class(cls).attributes, F_SOURCE_FILE);
    in.source_file = pool_utf8(cls, attribute.length >= 2 ? read_u2(attribute.data) : 0);
    return in;
}

static void print_hit(const ClassFile *cls, const Use *use, void *data)
{
    Visit *const visit = data;
    const Run *const run = visit->run;
    if (text_is_full(visit->item->text) ||
        (run->request->kinds && !(run->request->kinds & 1U << use->kind)))
        return;
    if (visit->in.cls != cls)
        visit->in = describe_class(run, visit->item);
    (run->json ? hit_row_json : hit_row_text)(visit->item->text, run->printer, &visit->in, use);
}

static void visit_class(const PrintedClass *item, void *user)
{
    Run *const run = user;
    text_set_limit(item->text);
    g_autoptr(GError) error = NULL;
    if (!search_class(run->search, item->cls, print_hit, &(Visit){run, item}, &error)) {
        printed_class_report(item, "%s", error->message);
        run->has_failed = true;
    }
    if (text_cut_to_limit(item->text))
        printed_class_report(item, "past the limit of %d MB of hits for one class", TEXT_LIMIT_MB);
}

static void print_resource_hit(const ResourceHit *hit, void *data)
{
    const Visit *const visit = data;
    if (text_is_full(visit->item->text))
        return;
    if (visit->run->json)
        resource_hit_json(visit->item->text, hit);
    else
        resource_hit_text(visit->item->text, hit, visit->run->several_inputs);
}

static void visit_resource(const PrintedClass *item, Slice head, void *user)
{
    Run *const run = user;
    text_set_limit(item->text);
    g_autoptr(GError) error = NULL;
    if (!search_resource(run->search, item->entry, head, print_resource_hit, &(Visit){run, item},
                         &error)) {
        printed_class_report(item, "%s", error->message);
        run->has_failed = true;
    }
    if (text_cut_to_limit(item->text))
        printed_class_report(item, "past the limit of %d MB of hits for one file", TEXT_LIMIT_MB);
}

/* A row without its end, so that a path can follow. */
static char *describe_use(const Entry *entry, const ClassFile *cls, const Use *use, void *data)
{
    const Run *const run = data;
    g_autofree char *source = entry_source(entry);
    g_auto(Text) text = text_new(run->mode);
    const PrintedClass item = {cls, entry, source, .text = &text};
    print_hit(cls, use, &(Visit){run, &item});
    return text.out->len > 0 ? g_strndup(text.out->str, text.out->len - (run->json ? 2 : 1)) : NULL;
}

/* A script that guards against a use must not pass because the name is misspelt. */
static void report_unreached(Console *console, const Reach *reach, const Run *run)
{
    const Target *const target = run->search->target;
    g_autofree char *hint = target->summary || target->pattern
                                ? NULL
                                : class_lookup_hint(target->loader, target->typed.owner, AMONG_ALL);
    const bool lacks_member =
        target->summary && !target->any_package && target->member && target->declarations->len == 0;
    if (lacks_member || (hint && *hint))
        console_raise(console, STATUS_FAILED);
    else
        console_report(console, STATUS_OK, "%s is not reached, in %u classes that may be loaded",
                       run->request->what, reach_entries(reach)->len);
}

/* As text, only the nearest has its path. */
static bool print_reached(Invocation *invocation, const Reach *reach, Run *run)
{
    g_autoptr(GArray) uses = reached_uses(reach, run->search,
                                          (ReachedOptions){describe_use, run, invocation->threads,
                                                           console_progress(invocation->console)});
    bool goes_on = uses != NULL;
    for (uint32_t i = 0; goes_on && i < uses->len; i++) {
        const ReachedUse *const use = &g_array_index(uses, ReachedUse, i);
        g_autoptr(GArray) path =
            run->json || i == 0 ? reach_path(reach, use->entry, use->position, use->pc) : NULL;
        g_auto(Text) text = text_new(invocation->mode);
        text_add(&text, use->text);
        if (run->json)
            path_json(&text, path);
        text_line(&text, run->json ? "}" : "");
        if (!run->json && path) {
            path_text(&text, path, 2);
            text_add(&text, uses->len > 1 ? "\n" : "");
        }
        goes_on = console_print(invocation->console, &text);
    }
    if (uses && uses->len == 0)
        report_unreached(invocation->console, reach, run);
    return uses && uses->len > 0;
}

static void explain_target(Invocation *invocation, const Target *target)
{
    console_report_all(invocation->console, STATUS_OK,
                       inputs_class_path(loader_inputs(target->loader))->warnings);
    g_autofree char *remark = target->summary ? target_remark(target) : NULL;
    const char *const problem = loader_jdk_problem(target->loader);
    if (remark)
        console_report(invocation->console, STATUS_OK, "%s", remark);
    if (problem && target->summary)
        console_report(invocation->console, STATUS_OK, "classes of the JDK were not looked up: %s",
                       problem);
}

/* Uses of a class that does not load show that its name was typed right. */
static void explain_result(Invocation *invocation, const Search *search, bool found)
{
    const Target *const target = search->target;
    g_autofree char *remark = found ? NULL : target_remark_on_no_use(target);
    if (remark)
        console_report(invocation->console, STATUS_OK, "%s", remark);
    else if (!target->summary && !target->pattern)
        console_report(invocation->console, STATUS_OK, "%s is not on the class path, so %s",
                       target->typed.owner,
                       search->kind == SEARCH_ANNOTATION ? "its default values are not shown"
                                                         : "it was matched by name");
}

void hits_run(Invocation *invocation, const HitsRequest *request)
{
    g_autoptr(Inputs) inputs = invocation_open(invocation, request->first_input);
    if (!inputs)
        return;
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_AS_RUN);
    g_autoptr(GError) error = NULL;
    g_autoptr(Search) search =
        search_parse(loader, request->kind, request->what, request->ignore_case, &error);
    if (!search) {
        invocation_refuse(invocation, "%s", error->message);
        return;
    }
    if (search->target)
        explain_target(invocation, search->target);
    if (request->overridden)
        target_add_entrances(search->target, invocation->threads);
    g_autoptr(HitPrinter) printer = hit_printer_new(search);
    const bool has_several =
        request->from ? inputs_class_path(inputs)->items->len > 1 : inputs_count(inputs) > 1;
    Run run = {request, search, printer, invocation->json, has_several, invocation->mode};
    g_autoptr(Reach) reach =
        request->from ? from_follow(invocation, loader, request->from, search) : NULL;
    if (request->from && !reach)
        return;
    const ClassPrinter class_printer = {visit_class, .user = &run,
                                        .visit_resource =
                                            search_takes_resources(search) ? visit_resource : NULL,
                                        .keeps_entries = search->target != NULL};
    const bool found = reach ? print_reached(invocation, reach, &run)
                             : print_classes(invocation, inputs, &class_printer) > 0;
    if (!found || run.has_failed)
        console_raise(invocation->console, run.has_failed ? STATUS_FAILED : STATUS_REPORTED);
    if (search->target && !(reach && search->target->summary))
        explain_result(invocation, search, found);
}
