/* The verifier within the link check: what it cannot load is a finding, and so is what it rejects.
 */
#include "link/judge.h"

#include "code/frames.h"
#include "program/ancestry.h"
#include "program/surroundings.h"

enum { STEPS_BACK = 32 };

typedef struct {
    Viewpoint viewpoint; /* first, as the surroundings take the whole for it */
    ClassCheck *check;
    MethodCheck method; /* of the last finding */
    uint32_t method_offset;
    Graph *graph; /* this and the next are of the same method, and made on first use */
    Frames *frames;
} Watch;

static void forget_method(Watch *watch)
{
    g_clear_pointer(&watch->method.debug, debug_info_free);
    g_clear_pointer(&watch->frames, frames_free);
    g_clear_pointer(&watch->graph, graph_free);
}

static MethodCheck *method_at(Watch *watch, CodeSite site)
{
    if (watch->method_offset != site.method->offset) {
        forget_method(watch);
        watch->method_offset = site.method->offset;
        method_check_start(&watch->method, watch->check, site.method);
    }
    return &watch->method;
}

static const void *load(void *user, Slice name, CodeSite site, bool *is_interface)
{
    Watch *const watch = user;
    const Summary *summary = NULL;
    const Fault fault = check_loading(watch->check, name, &summary);
    if (fault.cause)
        method_check_report(method_at(watch, site), ROLE_VERIFY, site.pc, &fault);
    *is_interface = summary && summary_is_interface(summary);
    return fault.cause ? NULL : summary;
}

/* Whether a value can only have been made by `new`, going back through a few loads and stores. */
static bool is_from_new(const Watch *watch, Value value, uint32_t *budget)
{
    const Origins origins = frames_origins(watch->frames, &value);
    for (uint32_t i = 0; i < origins.count; i++) {
        const uint32_t index = graph_index(watch->graph, origins.items[i]);
        const Frame *const frame =
            index == GRAPH_NONE || *budget == 0 ? NULL : frames_before(watch->frames, index);
        if (!frame)
            return false;
        --*budget;
        const Instruction *const maker = &watch->graph->instructions[index];
        const LocalUse use = OPCODES[maker->opcode].local;
        const Value *const source =
            use == LOCAL_LOAD && (uint32_t)maker->operand < frame->local_count
                ? &frame->locals[maker->operand]
            : use == LOCAL_STORE && frame->depth > 0 ? &frame->stack[frame->depth - 1]
                                                     : NULL;
        if (maker->opcode != OP_NEW && (!source || !is_from_new(watch, *source, budget)))
            return false;
    }
    return origins.count > 0;
}

/* Whether the receiver of a call can only have been made by `new`, and so is of no subclass. */
static bool is_fresh(Watch *watch, CodeSite site)
{
    const ClassFile *const cls = watch->check->cls;
    method_at(watch, site);
    if (!watch->graph && (watch->graph = graph_new(cls, node_at_offset(cls, site.method->offset))))
        watch->frames = frames_new(cls, watch->graph, FRAMES_IGNORE_STACK_MAPS);
    const uint32_t index = watch->graph ? graph_index(watch->graph, site.pc) : GRAPH_NONE;
    Effect effect;
    if (index == GRAPH_NONE || !frames_after(watch->frames, index, &effect))
        return false;
    const Frame *const frame = frames_before(watch->frames, index);
    return effect.popped > 0 &&
           is_from_new(watch, frame->stack[frame->depth - effect.popped], &(uint32_t){STEPS_BACK});
}

/* The verifier lets any object pass for an interface, and so the call is where it fails. */
static void calls_interface(void *user, CodeSite site, Slice receiver, Slice interface)
{
    Watch *const watch = user;
    const Summary *const type = viewpoint_misfit(&watch->viewpoint, receiver, interface);
    if (!type)
        return;
    g_auto(Ancestry) ancestry = ancestry_of(watch->check->loader, type);
    if (ancestry.missing || (!(type->flags & ACC_FINAL) && !is_fresh(watch, site)))
        return;
    Fault fault = fault_in_class(CAUSE_DROPPED_INTERFACE, type);
    fault.other.owner = interface;
    method_check_report(method_at(watch, site), ROLE_CODE, site.pc, &fault);
}

static Fault fault_of(ClassCheck *check, const Rejection *rejection, GString *words)
{
    static const Cause CAUSES_BY_KIND[] = {CAUSE_REJECTED, CAUSE_DAMAGED, CAUSE_TOO_COSTLY};
    const Summary *const given = rejection->given.data ? check_find(check, rejection->given) : NULL;
    const SummaryMember *const member =
        rejection->index ? check_resolve(check, rejection->index)->member : NULL;
    /* Between two classes, the cause is most often that one of them has changed. */
    Fault fault = given    ? fault_in_class(CAUSE_NOT_ASSIGNABLE, given)
                  : member ? fault_in_member(CAUSE_PROTECTED_RECEIVER, member)
                           : fault_in_class(CAUSES_BY_KIND[rejection->kind], check->self);
    fault.other = member ? fault.target : (Symbol){rejection->wanted};
    fault.index = rejection->index;
    g_string_printf(words, "at pc %u: %s", rejection->pc, rejection->message);
    /* Where another class is the cause, equal reasons should make one group. */
    return judge_explain(fault, given || member ? rejection->message : words->str, rejection->fix);
}

/* Reach has verified the class already, though without asking whether what it needs can load. */
static bool has_passed(const ClassCheck *check)
{
    const Reach *const reach = check->checker->reach;
    if (!reach || reach_loader(reach) != check->loader || check->self->entry != check->entry)
        return false;
    const Summary *const *loaded = reach_verifier_loads(reach, check->entry);
    while (loaded && *loaded && (*loaded == check->self || !check_load(check->checker, *loaded)))
        loaded++;
    return loaded && !*loaded;
}

void judge_verify(ClassCheck *check)
{
    if (has_passed(check))
        return;
    Watch watch = {{check->loader, check->self}, check};
    Surroundings surroundings = surroundings_of(&watch.viewpoint);
    surroundings.load = load;
    surroundings.calls_interface = calls_interface;
    g_autoptr(Verifier) verifier = verifier_new(check->cls, &surroundings);
    SkimMember method;
    for (SkimList list = skim_class(check->cls).methods;
         skim_next_member(check->cls, &list, &method);) {
        const Rejection *const rejection = verifier_run(verifier, &method);
        if (!rejection)
            continue;
        g_autoptr(GString) words = g_string_new(NULL);
        const Fault fault = fault_of(check, rejection, words);
        method_check_report(method_at(&watch, (CodeSite){&method}), ROLE_VERIFY, rejection->pc,
                            &fault);
    }
    forget_method(&watch);
}
