/* A switch on patterns asks a MATCH for the first label that fits. Each case binds its variable,
 * and a guard that fails sends it back to ask again from the next. */
#include "decompile/flow/chart.h"

typedef struct {
    Vertex *vertex;
    Match match; /* S is the selector, and I where to start */
    uint32_t guards;
} Choosing;

static bool is_restart(Choosing *choosing, const Vertex *vertex, int64_t key)
{
    return vertex->entries == 1 && vertex_is_plain(vertex) &&
           vertex->next.items[0].to == choosing->vertex &&
           tree_match(vertex->code, "(block (= I number))", &choosing->match) &&
           vertex->code->kids[0]->kids[1]->number == key + 1;
}

/* The variable that a case's first statement binds, or NULL. */
static Variable *binding_of(const Choosing *choosing, const Vertex *target, const Type *type)
{
    Match match = choosing->match;
    if (target->entries != 1 || target->code->count == 0 ||
        !tree_match(target->code->kids[0], "(= V c)", &match))
        return NULL;
    Tree *const value = captured(&match, 'c');
    Variable *const bound = captured_variable(&match, 'V');
    const bool is_cast = tree_match(value, "(cast S)", &match) && type_equal(value->named, type);
    return (is_cast || tree_match(value, "S", &match)) && bound->role == ROLE_LOCAL &&
                   bound->writes == 1
               ? bound
               : NULL;
}

/* The first of the conditions that have to hold. */
static Tree **first_conjunct(Tree **condition)
{
    while ((*condition)->op == OPERATOR_AND)
        condition = &(*condition)->kids[0];
    return condition;
}

/* The RECORD that a case starts by testing for, or NULL. */
static Tree *record_of(const Choosing *choosing, const Vertex *target, const Type *type)
{
    Match match = choosing->match;
    if (target->entries != 1 || target->code->count != 1 || !vertex_test(target) ||
        !tree_match(*first_conjunct(&vertex_test(target)->kids[0]), "(instanceof S r)", &match))
        return NULL;
    return type_equal(captured(&match, 'r')->named, type) ? captured(&match, 'r') : NULL;
}

/* The side on which the guard of a case fails, or -1 if it has none. */
static int32_t failing_side(Choosing *choosing, const Vertex *target, const Tree *label,
                            int64_t key)
{
    const bool has_record = record_of(choosing, target, label->named);
    if (!has_record && (!binding_of(choosing, target, label->named) || target->code->count != 2))
        return -1;
    for (int32_t side = has_record; side < 2 && vertex_test(target); side++) {
        if (target->cover == choosing->vertex->cover &&
            is_restart(choosing, target->next.items[side].to, key))
            return side;
    }
    return -1;
}

static Tree *label_for(const Tree *choice, uint32_t position)
{
    const Tree *const match = choice->kids[0];
    const int64_t key = choice->kids[position]->number;
    return key >= 0 && key + 2 < match->count ? match->kids[key + 2] : NULL;
}

/* The last label, if the switch has no key for it; else NULL. */
static const Tree *total_label(const Tree *choice)
{
    const Tree *const last = tree_last(choice->kids[0]);
    for (uint32_t i = 1; i < choice->count; i++) {
        if (label_for(choice, i) == last)
            return NULL;
    }
    return last->kind == TREE_CLASS ? last : NULL;
}

static bool fits(Choosing *choosing, const Vertex *before)
{
    const Vertex *const vertex = choosing->vertex;
    const Tree *const choice = tree_last(vertex->code);
    uint32_t labels = 0;
    for (uint32_t i = 1; i < choice->count; i++) {
        const Tree *const label = label_for(choice, i);
        const Vertex *const target = vertex->next.items[i - 1].to;
        if (!label && choice->kids[i]->number != -1)
            return false;
        labels += label != NULL;
        choosing->guards += tree_is(label, TREE_CLASS) &&
                            failing_side(choosing, target, label, choice->kids[i]->number) >= 0;
    }
    /* The last label may be the one that takes all the rest. */
    const Variable *const start = captured_variable(&choosing->match, 'I');
    return labels + 3 >= choice->kids[0]->count && start->reads == 1 &&
           start->writes == choosing->guards + 1 &&
           (before == vertex ? choosing->guards == 0 : vertex->entries == choosing->guards + 1);
}

/* What is left of a condition without its first conjunct; NULL if nothing is. */
static Tree *without_first_conjunct(Tree *condition)
{
    if (condition->op != OPERATOR_AND)
        return NULL;
    condition->kids[0] = without_first_conjunct(condition->kids[0]);
    return condition->kids[0] ? condition : condition->kids[1];
}

static Tree *record_pattern_for(Unit *unit, Link *link, Tree *record)
{
    Tree *const pattern = NODE(unit, TREE_PATTERN, record);
    Tree *const guard = without_first_conjunct(vertex_test(link->to)->kids[0]);
    pattern->named = record->named;
    tree_inherit_all(unit, pattern, link->to->next.items[1].to->code);
    if (guard)
        tree_add(unit, pattern, NODE(unit, TREE_GUARD, guard));
    *link = link->to->next.items[0];
    return pattern;
}

static Tree *pattern_for(Unit *unit, Choosing *choosing, Link *link, const Tree *label, int64_t key)
{
    Vertex *const target = link->to;
    Variable *bound = binding_of(choosing, target, label->named);
    const int32_t side = failing_side(choosing, target, label, key);
    if (side >= 0 && !bound)
        return record_pattern_for(unit, link, record_of(choosing, target, label->named));
    const bool is_bound = bound != NULL;
    bound = bound ? bound : variable_new(unit, ROLE_BOUND, 'A');
    bound->role = ROLE_BOUND;
    bound->type = label->named;
    Tree *const pattern = NODE(unit, TREE_PATTERN, tree_read(unit, bound));
    pattern->named = label->named;
    if (is_bound) {
        tree_inherit_all(unit, pattern, target->code->kids[0]);
        tree_remove(target->code, 0, 1);
    }
    if (side >= 0) {
        Tree *const test = vertex_test(target)->kids[0];
        tree_add(unit, pattern, NODE(unit, TREE_GUARD, side == 1 ? test : tree_negate(unit, test)));
        tree_inherit_all(unit, pattern->kids[1], target->next.items[side].to->code);
        *link = target->next.items[!side];
    }
    return pattern;
}

/* Takes `requireNonNull(e)` out of the statements that end in `S = e; I = 0`. */
static bool take_null_check(Unit *unit, Tree *code, uint32_t position, Tree *choice)
{
    Tree *const copy = code->kids[position];
    Tree *const value = copy->kids[1];
    if (value->kind == TREE_CALL && (value->flags & IS_NULL_CHECK)) {
        tree_inherit(unit, choice, value);
        copy->kids[1] = value->kids[0];
        return true;
    }
    Match match = {0};
    if (position == 0 ||
        !tree_match_run(code, position - 1, "(Objects.requireNonNull X) (= S X)", &match))
        return false;
    tree_inherit_all(unit, choice, code->kids[position - 1]);
    tree_remove(code, position - 1, 1);
    return true;
}

static bool find_switch(Chart *chart, Vertex *before)
{
    Unit *const unit = chart->unit;
    Vertex *const vertex = vertex_is_plain(before) && before->next.items[0].to->code->count == 1
                               ? before->next.items[0].to
                               : before;
    Tree *const choice = tree_last(vertex->code), *const code = before->code;
    const uint32_t end = code->count - (before == vertex);
    Choosing choosing = {vertex};
    if (!tree_is(choice, TREE_SWITCH) || end < 2 || before->cover != vertex->cover ||
        !tree_match(choice->kids[0], "(match S I ...)", &choosing.match) ||
        !tree_match_run(code, end - 2, "(= S _) (= I 0)", &choosing.match) ||
        !fits(&choosing, before))
        return false;
    tree_inherit_all(unit, choice, code->kids[end - 1]);
    tree_remove(code, end - 1, 1);
    bool takes_null = take_null_check(unit, code, end - 2, choice);
    const Tree *const total = total_label(choice);
    for (uint32_t i = 1; i < choice->count; i++) {
        Tree *const label = label_for(choice, i);
        takes_null |= !label;
        choice->kids[i] = !label ? tree_default_value(unit, &NULL_TYPE)
                          : label->kind == TREE_CLASS
                              ? pattern_for(unit, &choosing, &vertex->next.items[i - 1], label,
                                            choice->kids[i]->number)
                              : label;
    }
    Link *const last = &vertex->next.items[vertex->next.count - 1];
    if (takes_null && total && binding_of(&choosing, last->to, total->named))
        tree_add(unit, choice, pattern_for(unit, &choosing, last, total, -2));
    if (!takes_null) {
        tree_add(unit, choice, tree_default_value(unit, &NULL_TYPE));
        vertex_link(chart, vertex, vertex->next.items[vertex->next.count - 1].to);
    }
    tree_inherit(unit, choice, choice->kids[0]);
    choice->kids[0] = choice->kids[0]->kids[0];
    choice->kids[0]->variable->is_pinned = false;
    if (!choice->kids[0]->variable->is_listed || !unit->has_names)
        choice->kids[0]->variable->role = ROLE_TEMPORARY;
    choice->flags |= IS_TYPED;
    return true;
}

void chart_find_pattern_switches(Chart *chart)
{
    for (uint32_t i = chart->vertices.count; i-- > 0;) {
        if (i < chart->vertices.count && find_switch(chart, chart->vertices.items[i]))
            chart_refresh(chart);
    }
}
