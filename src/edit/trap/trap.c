/* --trap: which instructions are meant. */
#include "edit/trap/trap.h"

#include "classfile/names.h"
#include "classfile/version.h"
#include "code/frames.h"
#include "program/ancestry.h"

static TrapKinds take_kinds(char **typed)
{
    static const char *const WORDS[] = {"read", "write", "call", "new"};
    for (uint32_t i = 0; i < G_N_ELEMENTS(WORDS); i++) {
        const size_t length = strlen(WORDS[i]);
        if (strncmp(*typed, WORDS[i], length) == 0 && (*typed)[length] &&
            strchr(": ", (*typed)[length])) {
            *typed += length + 1;
            return 1U << i;
        }
    }
    return TRAP_ANY;
}

static bool read_hook(Pass *pass, const char *typed, GError **error)
{
    TrapPlan *const plan = pass->plan;
    g_auto(TypedName) hook = {0};
    if (!typed || !typed_name_read_member(&hook, typed + 1) || !hook.owner)
        return refuse(error,
                      "expected TARGET=CLASS#HOOK, such as 'app.Cart#total=app.Hooks#total'");
    const Slice owner = pass_class_name(pass, hook.owner, AMONG_APPLICATION, error);
    plan->hooks = owner.data ? loader_find(pass->loader, owner) : NULL;
    plan->hook_name = pass_text(pass, hook.member);
    return plan->hooks ||
           refuse(error,
                  "there is no class %s to find the hook in; give it with --add-class "
                  "before this, or with --class-path",
                  hook.owner);
}

static bool prepare(Pass *pass, GError **error)
{
    TrapPlan *const plan = pass->plan;
    const char *const typed = pass->edit->values[0];
    const char *const equals = strrchr(typed, '=');
    if (!read_hook(pass, equals, error))
        return false;
    g_autofree char *whole = g_strndup(typed, (size_t)(equals - typed));
    char *target = whole;
    plan->kinds = take_kinds(&target);
    /* new:Cart(int) */
    const int name_length = (int)strcspn(target, "(");
    g_autofree char *constructor =
        plan->kinds == TRAP_NEW && target[name_length] && !strstr(target, "<init>")
            ? g_strdup_printf("%.*s#<init>%s", name_length, target, target + name_length)
            : NULL;
    plan->target = target_parse(pass->loader, constructor ? constructor : target, AMONG_ALL, error);
    if (plan->target && !plan->target->member && !(plan->kinds &= TRAP_NEW))
        return refuse(error, "expected a member, such as app.Cart#total; a class alone means its "
                             "creations");
    return plan->target != NULL;
}

/* A call through a subtype that overrides the method is a call of it too. */
static bool is_override(const Pass *pass, const Target *target, const Reference *used)
{
    for (guint i = 0; target->declarations && i < target->declarations->len; i++) {
        const SummaryMember *const method = target->declarations->pdata[i];
        if (!method->is_method || !summary_member_is_virtual(method) ||
            !slice_equal(used->name, member_name(method)) ||
            !slice_equal(used->descriptor, member_descriptor(method)))
            continue;
        const Summary *const owner = loader_find(pass->loader, used->owner);
        if (owner && ancestry_is_subtype(pass->loader, owner, target_class_name(target)))
            return true;
    }
    return false;
}

static TrapKinds kind_of_use(Opcode opcode, const Reference *used)
{
    if (opcode <= OP_PUTFIELD)
        return opcode == OP_GETFIELD || opcode == OP_GETSTATIC ? TRAP_READ : TRAP_WRITE;
    return slice_is(used->name, "<init>") ? TRAP_NEW : TRAP_CALL;
}

static bool is_target(const Pass *pass, const Reference *used)
{
    const Target *const target = ((const TrapPlan *)pass->plan)->target;
    if (!target->member)
        return slice_is(used->name, "<init>") && target_is_class(target, used->owner);
    return target_is_meant(target, used) || is_override(pass, target, used);
}

bool trap_means(const Pass *pass, Opcode opcode, const Reference *used)
{
    return (kind_of_use(opcode, used) & ((const TrapPlan *)pass->plan)->kinds) &&
           (used->tag == TAG_FIELDREF) == (opcode <= OP_PUTFIELD) && is_target(pass, used);
}

/* One class on its way. */
typedef struct {
    const Pass *pass;
    Work *work;
    bool *is_meant;       /* by pool index */
    uint16_t *call_sites; /* what takes the place of each; 0 until known */
    /* Of the method at hand: */
    Graph *graph;
    Frames *frames; /* made on first use */
    bool *is_gone;  /* by instruction */
} Trapper;

static bool is_uninitialized(const Value *value, const Value *object)
{
    return value->kind == VALUE_UNINITIALIZED && value->constant == object->constant;
}

/* With no stack map between them, the new and its dup are not needed. */
static bool take_out_new(Trapper *trapper, uint32_t first, uint32_t call)
{
    const Graph *const graph = trapper->graph;
    if (first == GRAPH_NONE || graph->block_of[first] != graph->block_of[call] ||
        graph->instructions[first + 1].opcode != OP_DUP)
        return false;
    trapper->is_gone[first] = trapper->is_gone[first + 1] = true;
    return true;
}

/* False for super(...) and this(...), and where nothing gets. */
static bool look_at_receiver(Trapper *trapper, uint32_t index, Site *site)
{
    if (!trapper->frames)
        trapper->frames = frames_new(trapper->work->cls, trapper->graph, FRAMES_WITH_STACK_MAPS);
    Effect effect = {0};
    const Frame *const frame = frames_after(trapper->frames, index, &effect)
                                   ? frames_before(trapper->frames, index)
                                   : NULL;
    if (frames_refusal(trapper->frames))
        refuse(&trapper->work->draft->error, "%s", frames_refusal(trapper->frames));
    if (!frame || effect.popped == 0 || effect.popped > frame->depth)
        return false;
    const Value *const object = &frame->stack[frame->depth - effect.popped];
    site->hides_receiver = object->kind == VALUE_UNINITIALIZED_THIS;
    if (site->item.opcode == OP_PUTFIELD || object->kind != VALUE_UNINITIALIZED)
        return site->item.opcode == OP_PUTFIELD;
    uint32_t copies = 0;
    for (uint32_t i = 0; i < frame->depth; i++)
        copies += is_uninitialized(&frame->stack[i], object);
    for (uint32_t i = 0; i < frame->local_count; i++)
        copies += 2 * is_uninitialized(&frame->locals[i], object);
    const bool is_double =
        copies == 2 && object > frame->stack && is_uninitialized(object - 1, object);
    if (copies > 1 && !is_double)
        return refuse(&trapper->work->draft->error,
                      "an object is kept in several places before its constructor runs, so that "
                      "no hook can take its place");
    site->creation = is_double ? CREATION_DOUBLE : CREATION_SINGLE;
    if (is_double && !site->hook.comes_after &&
        take_out_new(trapper, graph_index(trapper->graph, object->constant), index))
        site->creation = CREATION_GONE;
    return true;
}

static bool find_site(Trapper *trapper, uint32_t index, Site *site)
{
    Work *const work = trapper->work;
    const Instruction *const instruction = &trapper->graph->instructions[index];
    const Opcode opcode = instruction->opcode;
    *site = (Site){{opcode, .origin = instruction->pc}};
    if (opcode < OP_GETSTATIC || opcode > OP_INVOKEINTERFACE ||
        !pool_reference(work->cls, (uint32_t)instruction->operand, &site->used) ||
        !trapper->is_meant[instruction->operand] || !trap_means(trapper->pass, opcode, &site->used))
        return false;
    const bool creates = slice_is(site->used.name, "<init>");
    /* A constructor that only super(...) calls needs no hook, so that is asked first. */
    site->hook.comes_after = true;
    if ((creates || opcode == OP_PUTFIELD) && !look_at_receiver(trapper, index, site))
        return false;
    if (!hook_find(trapper->pass, opcode, &site->used, &site->hook, &work->draft->error))
        return false;
    if (creates)
        return look_at_receiver(trapper, index, site);
    /* A hook cannot call super.m() itself, and m() would lead back here. */
    if (opcode != OP_INVOKESPECIAL || site->hook.comes_after ||
        slice_equal(site->used.owner, class_name(work->cls)))
        return true;
    if (!work->note)
        work->note = g_strdup("a call through super is trapped only by a hook that runs after it");
    return false;
}

static uint16_t call_site_for(Trapper *trapper, const Instruction *instruction)
{
    const uint16_t index = (uint16_t)instruction->operand;
    if (instruction->opcode != OP_INVOKEDYNAMIC ||
        !pool_is(trapper->work->cls, index, TAGS_DYNAMIC))
        return index;
    if (!trapper->call_sites[index])
        trapper->call_sites[index] = trap_reference(trapper->pass, trapper->work, index);
    return trapper->call_sites[index];
}

static void rewrite_method(Trapper *trapper, const Node *method, const GArray *sites)
{
    Assembly *const code = assembly_read(trapper->work->draft, method);
    if (!code)
        return;
    const CodeItems items = assembly_take_items(code);
    guint next = 0;
    for (uint32_t i = 0; i < items.count; i++) {
        const CodeItem *const item = &items.items[i];
        const uint32_t index =
            item->opcode == OP_LABEL ? GRAPH_NONE : graph_index(trapper->graph, item->origin);
        CodeItem copy = *item;
        Site *const site = next < sites->len ? &g_array_index(sites, Site, next) : NULL;
        if (item->opcode == OP_INVOKEDYNAMIC && index != GRAPH_NONE)
            copy.operand = call_site_for(trapper, &trapper->graph->instructions[index]);
        if (index != GRAPH_NONE && site && site->item.origin == item->origin) {
            site->item = *item;
            site_put(trapper->pass, code, site);
            next++;
        } else if (index == GRAPH_NONE || !trapper->is_gone[index]) {
            assembly_add(code, copy);
        }
    }
    draft_set_code(trapper->work->draft, method, code);
}

static void trap_method(Trapper *trapper, const Node *method)
{
    g_autoptr(Graph) graph = trapper->graph = graph_new(trapper->work->cls, method);
    if (!graph)
        return;
    g_autofree bool *is_gone = g_new0(bool, graph->count + 1);
    trapper->is_gone = is_gone;
    g_autoptr(GArray) sites = g_array_new(FALSE, FALSE, sizeof(Site));
    bool has_references = false;
    for (uint32_t i = 0; i < graph->count && !trapper->work->draft->error; i++) {
        Site site;
        if (find_site(trapper, i, &site))
            g_array_append_val(sites, site);
        has_references |= call_site_for(trapper, &graph->instructions[i]) !=
                          (uint16_t)graph->instructions[i].operand;
    }
    g_clear_pointer(&trapper->frames, frames_free);
    if (sites->len > 0 || has_references)
        rewrite_method(trapper, method, sites);
}

/* What came with the hook is left alone, so that it can do the real thing. */
static bool belongs_to_hook(const Pass *pass, Slice name)
{
    const Slice hooks = ((const TrapPlan *)pass->plan)->hooks->name;
    const Edit *const adder = g_hash_table_lookup(pass->rewrite->adders, &hooks);
    return name_is_within(name, hooks) ||
           (adder && adder == g_hash_table_lookup(pass->rewrite->adders, &name));
}

static void change(const Pass *pass, Work *work)
{
    const TrapPlan *const plan = pass->plan;
    const ClassFile *const cls = work->cls;
    g_autofree bool *is_meant = g_new0(bool, cls->pool_count + 1U);
    bool has_any = false;
    for (uint32_t i = 1; i < cls->pool_readable; i++) {
        Reference used;
        has_any |= is_meant[i] =
            pool_is(cls, i, TAGS_MEMBER) && pool_reference(cls, i, &used) && is_target(pass, &used);
    }
    if (!has_any || belongs_to_hook(pass, class_name(cls)))
        return;
    g_autofree uint16_t *call_sites = g_new0(uint16_t, cls->pool_count);
    Trapper trapper = {pass, work, is_meant, call_sites};
    NODE_FOR_EACH (method, cls, node_child(cls, class_root(cls), F_METHODS))
        trap_method(&trapper, method);
    if (draft_is_used(work->draft) && summary_is_interface(plan->hooks) && cls->major < JAVA_8)
        refuse(&work->draft->error,
               "before Java 8, no class can call an interface's static method");
}

static bool finish(Pass *pass, GError **error)
{
    const Target *const target = ((const TrapPlan *)pass->plan)->target;
    g_autofree char *remark = pass->edit->classes > 0 ? NULL : target_remark(target);
    g_autofree char *reason = pass->edit->classes > 0 ? NULL : target_remark_on_no_use(target);
    return pass->edit->classes > 0 ||
           refuse(error, "no selected class uses that%s%s", remark || reason ? "; " : "",
                  remark   ? remark
                  : reason ? reason
                           : "");
}

static void plan_clear(void *plan)
{
    g_clear_pointer(&((TrapPlan *)plan)->target, target_free);
}

const Operation trap_operation = {
    COVERS_SELECTED, sizeof(TrapPlan),           prepare, change, finish,
    plan_clear,      .writes_only_methods = true};
