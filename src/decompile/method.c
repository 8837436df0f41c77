#include "decompile/method.h"

#include "decompile/idioms/idioms.h"
#include "decompile/lift/lift.h"

/* Even a short method may have to look at other classes. */
enum { LEAST_STEPS = 200000 };

void give_up(Unit *unit, const char *reason)
{
    unit->method->problem = reason;
    longjmp(*unit->escape, 1);
}

static void make_parameters(Unit *unit, Definition *method)
{
    const Feature *const feature = method->feature;
    const ClassFile *const file = feature->owner->file;
    const Node *const names =
        node_child(file, node_attribute(file, feature->node, F_METHOD_PARAMETERS), F_PARAMETERS);
    method->parameters = (Variables){0};
    for (uint32_t i = 0; i < feature->parameters.count; i++) {
        Variable *const parameter =
            variable_new(unit, ROLE_PARAMETER, letter_of(feature->parameters.items[i]));
        parameter->type = feature->parameters.items[i];
        parameter->writes = 1;
        if (node_children(file, names).count == feature->parameters.count)
            parameter->name = node_utf8(file, node_nth(file, names, i), F_PARAMETER_NAME);
        ADD(unit, method->parameters, parameter);
    }
}

void method_prepare(Unit *unit, Definition *method)
{
    const ClassFile *const file = method->feature->owner->file;
    Code code;
    make_parameters(unit, method);
    method->first_origin = unit->heirs.count;
    if (!code_read(file, method->feature->node, &code))
        return;
    const uint32_t length = MIN(code.bytes.length, GRAPH_CODE_LIMIT);
    uint16_t *const pcs = ARENA_NEW(&unit->arena, uint16_t, length);
    Instruction at;
    for (uint32_t pc = 0; pc < length; pc += at.length) {
        instruction_decode(code.bytes, pc, &at);
        pcs[method->instruction_count++] = (uint16_t)pc;
        const uint32_t origin = unit->heirs.count;
        ADD(unit, unit->heirs, origin);
    }
    method->pcs = pcs;
}

static void inline_all(Chart *chart)
{
    for (uint32_t i = 0; i < chart->vertices.count; i++)
        block_inline(chart->unit, chart->vertices.items[i]->code);
    chart_refresh(chart);
}

/* What is tried for a method. Each failure takes something away, or adds effort. */
typedef struct {
    bool finds_records;
    bool only_locks;  /* of all clean-ups */
    bool straightens; /* for code that no compiler wrote */
} Attempt;

static Tree *structure(Unit *unit, const Graph *graph, const DebugInfo *debug, Attempt attempt)
{
    Chart chart = {unit};
    arena_reset(&unit->scratch);
    make_parameters(unit, unit->method);
    unit->inlines_locals = attempt.straightens;
    if (!chart_lift(&chart, graph, debug, false)) {
        chart = (Chart){unit};
        make_parameters(unit, unit->method);
        chart_lift(&chart, graph, debug, true);
    }
    if (attempt.finds_records && chart.catchers.count > 0)
        chart_find_record_patterns(&chart);
    inline_all(&chart);
    if (attempt.straightens) {
        chart_uncover_handlers(&chart);
        chart_straighten(&chart);
    }
    if (chart.catchers.count > 0) {
        chart_find_cleanups(&chart, attempt.only_locks);
        chart_prune_covers(&chart);
        chart_widen_covers(&chart);
    }
    chart_find_string_switches(&chart);
    chart_fold_conditions(&chart);
    chart_find_pattern_switches(&chart);
    return chart_structure(&chart);
}

/* Where `new` has become a statement of its own, the class is still initialised where it was. */
static Tree *initializing(Unit *unit, const Tree *allocation)
{
    Tree *const literal = LEAF(unit, TREE_CLASS);
    literal->named = allocation->named;
    literal->type = &library_named(unit->library, "java/lang/Class")->raw;
    Tree *const name = tree_invoke(unit, "java/lang/Class", "getName", "()Ljava/lang/String;");
    name->flags = 0;
    tree_add(unit, name, literal);
    Tree *const loading =
        tree_invoke(unit, "java/lang/Class", "forName", "(Ljava/lang/String;)Ljava/lang/Class;");
    tree_add(unit, loading, name);
    Variable *const missing = variable_new(unit, ROLE_BOUND, 'A');
    missing->type = &library_named(unit->library, "java/lang/ClassNotFoundException")->raw;
    missing->name = slice_of("impossible");
    Types *const types = NEW(unit, Types);
    ADD(unit, *types, missing->type);
    Tree *const nothing = LEAF(unit, TREE_BLOCK);
    Tree *const clause = NODE(unit, TREE_CATCH, tree_read(unit, missing), nothing);
    clause->caught = types;
    Tree *const resources = LEAF(unit, TREE_BLOCK), *const body = NODE(unit, TREE_BLOCK, loading);
    return NODE(unit, TREE_TRY, resources, body, clause);
}

static void settle_allocations(Unit *unit, Tree *tree)
{
    if (tree->flags & HAS_ALLOCATION) {
        tree_remove(tree, 0, 1);
        tree->flags &= ~(uint32_t)HAS_ALLOCATION;
    }
    for (uint32_t i = 0; i < tree->count; i++) {
        const Tree *const kid = tree->kids[i];
        if (tree->kind == TREE_BLOCK && tree_assigned(kid) && kid->kids[1]->kind == TREE_ALLOCATION)
            tree->kids[i] = initializing(unit, kid->kids[1]);
        else
            settle_allocations(unit, tree->kids[i]);
    }
}

static void simplify(Unit *unit, Tree *body)
{
    body_tidy(unit, body);
    simplify_expressions(unit, &body);
    tree_count_variables(body, new_stamp(unit));
    simplify_statements(unit, body);
    settle_allocations(unit, body);
    tree_count_variables(body, new_stamp(unit));
    drop_copies(unit, body);
}

static bool has_locks(Unit *unit, const Tree *tree)
{
    if (tree->kind == TREE_ALLOCATION)
        give_up(unit, "Java cannot use an object before its constructor has run");
    bool has_one = tree->kind == TREE_LOCK || tree->kind == TREE_UNLOCK;
    for (uint32_t i = 0; !has_one && i < tree->count; i++)
        has_one = has_locks(unit, tree->kids[i]);
    return has_one;
}

static void build_body(Unit *unit, const Graph *graph, const DebugInfo *debug)
{
    Definition *const method = unit->method;
    for (Attempt attempt = {.finds_records = true};;) {
        for (uint32_t i = 0; i < method->instruction_count; i++)
            unit->heirs.items[method->first_origin + i] = method->first_origin + i;
        Tree *const body = structure(unit, graph, debug, attempt);
        if (body)
            simplify(unit, body);
        const bool is_bound = body && settle_bindings(unit, body);
        if (is_bound && !has_locks(unit, body)) {
            method->body = body;
            return;
        }
        if (body && !is_bound && attempt.finds_records)
            attempt.finds_records = false;
        else if (!body && !attempt.only_locks)
            attempt.only_locks = true;
        else if (!attempt.straightens)
            attempt = (Attempt){.straightens = true};
        else
            give_up(unit,
                    "its locks are not taken and released as a synchronized statement does it");
    }
}

static void build_or_give_up(Unit *unit, const Graph *graph, const DebugInfo *debug)
{
    jmp_buf escape;
    unit->escape = &escape;
    if (setjmp(escape) == 0)
        build_body(unit, graph, debug);
    unit->escape = NULL;
}

void method_decompile(Unit *unit, Definition *method)
{
    const ClassFile *const file = method->feature->owner->file;
    g_autoptr(Graph) graph = graph_new(file, method->feature->node);
    g_autoptr(DebugInfo) debug = debug_info_new(file, &graph->code);
    uint16_t *const lines = ARENA_NEW(&unit->arena, uint16_t, graph->count);
    for (uint32_t i = 0; i < graph->count; i++)
        lines[i] = debug_info_traced_line(debug, method->pcs[i]);
    method->lines = lines;
    method->body = NULL;
    unit->method = method;
    unit->file = file;
    unit->has_names = debug_info_local_count(debug) > 0;
    unit->steps_left = LEAST_STEPS + (uint64_t)STEPS_A_BYTE * graph->length;
    build_or_give_up(unit, graph, debug);
    unit->steps_left = UINT64_MAX;
}

const char *tree_unsayable(const Tree *tree)
{

    if (tree->kind == TREE_DYNAMIC)
        return "Java has no form for a call site or a constant that it uses";
    if (tree->kind == TREE_CALL && (tree->flags & IS_SPECIAL) && !tree_calls_super(tree))
        return "Java can pass over an override only through super";
    const char *reason = NULL;
    for (uint32_t i = 0; !reason && i < tree->count; i++)
        reason = tree_unsayable(tree->kids[i]);
    return reason;
}
