#include "present/reports/frames.h"
#include "classfile/format.h"
#include "classfile/mutf8.h"
#include "cli/methods.h"
#include "cli/print_classes.h"
#include "program/surroundings.h"

/* A class's text is held in memory until it is its turn. */
#define OUTPUT_LIMIT_MB 256

typedef struct {
    GPtrArray *methods;
    const char *source_path;
    bool dot, source, problems, no_stack_maps;
} Settings;

static const Option options[] = {
    METHOD_OPTION,
    {"problems", 0, FLAG(problems), "only methods that a JVM's verifier rejects"},
    {"dot", 0, FLAG(dot), "write control-flow graphs for Graphviz"},
    {"source", 0, FLAG(source), "show source lines; --source-path implies it"},
    SOURCE_PATH_OPTION,
    {"no-stack-maps", 0, FLAG(no_stack_maps), "infer all types, as for a class older than Java 6"},
    {0},
};

typedef struct {
    const Settings *settings;
    const GArray *methods; /* TypedName */
    bool (*print)(Text *text, const FramesListing *listing);
    SourceFinder *finder; /* NULL unless sources are wanted */
    Loader *loader;
    atomic_bool matched;
} Printing;

static bool is_selected(const GArray *methods, const ClassFile *cls, const Node *node)
{
    Member method;
    return member_read(cls, node, &method)
               ? methods_select(methods, class_name(cls), method.name, method.descriptor)
               : methods->len == 0;
}

/* Names the place in the message; `pc` is negative for the method as a whole. */
static void complain(const PrintedClass *item, const Body *body, int64_t pc, const char *problem)
{
    g_autoptr(GString) place = g_string_new(NULL);
    mutf8_decode(place, body->method.name);
    if (pc >= 0)
        g_string_append_printf(place, "@%u", (uint32_t)pc);
    printed_class_report(item, "%s: %s", place->str, problem);
}

static void report_problem(const PrintedClass *item, const Body *body)
{
    if (body->rejection)
        complain(item, body, body->rejection->pc, body->rejection->message);
    else if (frames_refusal(body->frames))
        complain(item, body, -1, frames_refusal(body->frames));
}

/* Whether a JVM would get as far as verifying. Other damage has been reported already. */
static bool report_format(const PrintedClass *item, Loader *loader)
{
    Refusal refusal;
    const bool is_sound = format_check(item->cls, inputs_release(loader_inputs(loader)), &refusal);
    if (!is_sound && !item->damage && refusal.kind != REFUSED_MODULE)
        printed_class_report(item, "a JVM refuses it at 0x%04X: %s", refusal.offset,
                             refusal.message);
    return is_sound;
}

static void visit(const PrintedClass *item, void *user)
{
    Printing *const printing = user;
    const Settings *const settings = printing->settings;
    GString *const out = item->text->out;
    g_autoptr(Source) source = NULL;
    bool source_sought = !printing->finder;
    Memo *const memo = item->state;
    memo->round++;
    const size_t limit = out->len + ((size_t)OUTPUT_LIMIT_MB << 20);
    const ClassFile *const cls = item->cls;
    Viewpoint viewpoint = {printing->loader,
                           report_format(item, printing->loader)
                               ? loader_summarize(printing->loader, item->entry, cls)
                               : NULL};
    const Surroundings surroundings = surroundings_of(&viewpoint);
    g_autoptr(Verifier) verifier = viewpoint.self ? verifier_new(cls, &surroundings) : NULL;
    if (verifier && settings->no_stack_maps)
        verifier_ignore_maps(verifier);
    SkimList methods = skim_class(cls).methods;
    NODE_FOR_EACH (node, cls, node_child(cls, class_root(cls), F_METHODS)) {
        SkimMember method;
        const bool is_whole = skim_next_member(cls, &methods, &method);
        if (!is_selected(printing->methods, cls, node) || !code_attribute(cls, node))
            continue;
        if (!atomic_load(&printing->matched))
            atomic_store(&printing->matched, true);
        const Rejection *const rejection =
            verifier && is_whole ? verifier_run(verifier, &method) : NULL;
        g_autoptr(Body) body = rejection || !settings->problems
                                   ? body_new(cls, node,
                                              settings->no_stack_maps ? FRAMES_IGNORE_STACK_MAPS
                                                                      : FRAMES_WITH_STACK_MAPS)
                                   : NULL;
        if (!body)
            continue;
        body->rejection = rejection;
        report_problem(item, body);
        if (!source_sought)
            source = source_of_class(printing->finder, item->entry, item->cls);
        source_sought = true;
        const size_t start = out->len;
        if (!printing->print(item->text,
                             &(FramesListing){body, item->source, source, limit, memo})) {
            g_string_truncate(out, start);
            complain(
                item, body, -1,
                "past the limit of " G_STRINGIFY(OUTPUT_LIMIT_MB) " MB of frames for one class");
            return;
        }
    }
}

static void run(Invocation *invocation, const void *data)
{
    const Settings *const settings = data;
    if (settings->dot && invocation->json) {
        invocation_refuse(invocation, "--dot does not go with --json");
        return;
    }
    const bool shows_source = settings->source || settings->source_path;
    g_autoptr(SourceFinder) finder =
        shows_source ? invocation_find_sources(invocation, settings->source_path) : NULL;
    if (shows_source && !finder)
        return;
    g_autoptr(Inputs) inputs = invocation_open(invocation, 0);
    if (!inputs)
        return;
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_INPUTS_FIRST);
    g_autoptr(GArray) methods = methods_read(invocation->console, loader, settings->methods);
    if (!methods)
        return;
    Printing printing = {settings, methods,
                         settings->dot      ? frames_dot
                         : invocation->json ? frames_json
                                            : frames_text,
                         invocation->json ? NULL : finder, loader};
    print_classes(invocation, inputs,
                  &(ClassPrinter){visit, .state_size = sizeof(Memo), .user = &printing,
                                  .keeps_entries = true, .is_gate = settings->problems});
    if (settings->methods && !atomic_load(&printing.matched))
        console_report(invocation->console, settings->problems ? STATUS_FAILED : STATUS_OK,
                       "no method with code matches --method");
}

const Command frames_command = {
    .name = "frames",
    .operands = "INPUT...",
    .summary = "show the stack and locals before each instruction",
    .details = "The stack is shown from the bottom up, each value with the pc that made it.\n"
               "Locals are shown when they change. Code that a JVM rejects is marked with !.\n"
               "Exits with 1 if there is any.\n",
    .examples = "  classview frames -m main Hello.class\n"
                "  classview frames --source -m indexOf java.util.Vector\n"
                "  classview frames --problems generated.jar      where is the VerifyError?\n"
                "  classview frames --dot -m main Hello.class | dot -Tsvg >main.svg\n",
    .options = options,
    .settings_size = sizeof(Settings),
    .run = run,
};
