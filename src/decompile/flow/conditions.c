#include "decompile/flow/chart.h"

#include "classfile/version.h"

enum { SHORT_VERTEX = 16 };

/* A vertex that only `from` leads to, under the same catchers. */
static bool belongs_to(const Vertex *vertex, const Vertex *from)
{
    return vertex->entries == 1 && vertex != from && vertex->cover == from->cover;
}

static Tree *bare_test(const Vertex *vertex, const Vertex *from)
{
    const Tree *const test = vertex_test(vertex);
    return test && belongs_to(vertex, from) && vertex->code->count == 1 &&
                   test->height < DEEPEST_EXPRESSION
               ? test->kids[0]
               : NULL;
}

static void set_test(Vertex *vertex, Tree *condition)
{
    Tree *const test = vertex_test(vertex);
    test->kids[0] = condition;
    test->height = condition->height + 1;
}

static void swap_links(Unit *unit, Vertex *vertex)
{
    SWAP(Link, vertex->next.items[0], vertex->next.items[1]);
    set_test(vertex, tree_negate(unit, vertex_test(vertex)->kids[0]));
}

/* Java reads `a && b && c` from the left. */
static Tree *joined(Unit *unit, Operator op, Tree *left, Tree *right)
{
    if (right->kind != TREE_BINARY || right->op != op)
        return tree_binary(unit, op, left, right);
    right->kids[0] = joined(unit, op, left, right->kids[0]);
    right->height = MAX(right->height, right->kids[0]->height + 1);
    return right;
}

static void retire(Vertex *vertex)
{
    vertex->entries = 0;
    vertex->next.count = 0;
}

static bool asks_for_assertions(const Tree *test)
{
    for (uint32_t i = 0; test->op >= OPERATOR_AND && test->op <= OPERATOR_NOT && i < test->count;
         i++) {
        if (asks_for_assertions(test->kids[i]))
            return true;
    }
    return tree_is_assert_flag(test);
}

static bool fold_short_circuit(Unit *unit, Vertex *vertex, uint32_t side)
{
    Vertex *const second = vertex->next.items[side].to, *const shared =
                                                            vertex->next.items[!side].to;
    if (!bare_test(second, vertex) ||
        (second->next.items[0].to != shared && second->next.items[1].to != shared))
        return false;
    /* `if (a) continue; if (b) continue;` stays as it was written. */
    if (vertex->next.items[!side].origin &&
        vertex->next.items[!side].origin < vertex_test(second)->kids[0]->origin &&
        !asks_for_assertions(vertex_test(vertex)->kids[0]))
        return false;
    if (second->next.items[!side].to != shared)
        swap_links(unit, second);
    set_test(vertex, joined(unit, side == 0 ? OPERATOR_AND : OPERATOR_OR,
                            vertex_test(vertex)->kids[0], vertex_test(second)->kids[0]));
    vertex->next = second->next;
    shared->entries--;
    retire(second);
    return true;
}

static Tree *choice_of(Unit *unit, Vertex *vertex, Tree *first, Tree *second)
{
    Tree *const choice = NODE(unit, TREE_CHOICE, vertex_test(vertex)->kids[0], first, second);
    choice->origin = vertex->next.items[0].to->next.items[0].origin;
    return choice;
}

/* `if (a ? b : c)`. */
static bool fold_chosen_test(Unit *unit, Vertex *vertex)
{
    Vertex *const first = vertex->next.items[0].to, *const second = vertex->next.items[1].to;
    if (!bare_test(first, vertex) || !bare_test(second, vertex))
        return false;
    if (first->next.items[0].to == second->next.items[1].to)
        swap_links(unit, second);
    if (first->next.items[0].to != second->next.items[0].to ||
        first->next.items[1].to != second->next.items[1].to)
        return false;
    Tree *const choice =
        choice_of(unit, vertex, bare_test(first, vertex), bare_test(second, vertex));
    choice->type = type_primitive('Z');
    set_test(vertex, choice);
    vertex->next = second->next;
    for (uint32_t i = 0; i < 2; i++)
        vertex->next.items[i].to->entries--;
    retire(first);
    retire(second);
    return true;
}

static Variable *sole_assigned(const Vertex *vertex, const Vertex *from)
{
    return belongs_to(vertex, from) && vertex_is_plain(vertex) && vertex->code->count == 1 &&
                   vertex->code->kids[0]->height < DEEPEST_EXPRESSION
               ? tree_assigned(vertex->code->kids[0])
               : NULL;
}

/* Both ways leave one value on the stack. */
static bool fold_chosen_value(Unit *unit, Vertex *vertex)
{
    Variable *const result = sole_assigned(vertex->next.items[0].to, vertex);
    if (!result || result->role != ROLE_TEMPORARY ||
        sole_assigned(vertex->next.items[1].to, vertex) != result ||
        vertex->next.items[0].to->next.items[0].to != vertex->next.items[1].to->next.items[0].to)
        return false;
    if (vertex->next.items[0].to->pc > vertex->next.items[1].to->pc)
        swap_links(unit, vertex);
    Vertex *const first = vertex->next.items[0].to, *const second = vertex->next.items[1].to;
    Tree *const choice =
        choice_of(unit, vertex, first->code->kids[0]->kids[1], second->code->kids[0]->kids[1]);
    choice->type = result->letter == 'A' ? NULL : type_primitive(result->letter);
    result->writes -= 2;
    vertex->code->kids[vertex->code->count - 1] = tree_assign(unit, result, choice);
    vertex->next = second->next;
    vertex->next.items[0].to->entries--;
    vertex->is_apart = false;
    retire(first);
    retire(second);
    return true;
}

/* `o instanceof T`, and then `v = (T) o` where that is true. */
static bool fold_pattern(Unit *unit, Vertex *vertex, uint32_t side)
{
    Vertex *const next = vertex->next.items[side].to;
    Match match = {0};
    if (unit->file->major < JAVA_16 || !belongs_to(next, vertex) || next->code->count == 0 ||
        !tree_match(next->code->kids[0], "(= V c)", &match) ||
        !tree_match(captured(&match, 'c'), "(cast X)", &match) ||
        !tree_match(vertex_test(vertex)->kids[0], side == 0 ? "(!= t 0)" : "(== t 0)", &match))
        return false;
    Tree *const test = captured(&match, 't'), *const binding = next->code->kids[0];
    Variable *const bound = captured_variable(&match, 'V');
    if (test->kind != TREE_INSTANCEOF || test->count > 1 || bound->writes != 1 ||
        bound->role != ROLE_LOCAL || (unit->has_names && !bound->is_listed) ||
        !tree_equal(test->kids[0], captured(&match, 'X')) ||
        !type_equal(test->named, captured(&match, 'c')->named) ||
        (bound->type && !type_equal(bound->type, test->named)) ||
        tree_line(unit, binding) != tree_line(unit, test))
        return false;
    tree_forget(captured(&match, 'c'));
    tree_inherit_all(unit, captured(&match, 'V'), binding);
    tree_add(unit, test, captured(&match, 'V'));
    tree_remove(next->code, 0, 1);
    bound->role = ROLE_BOUND;
    bound->type = test->named;
    if (next->code->count == 0 && vertex_is_plain(next))
        vertex->next.items[side] = next->next.items[0];
    return true;
}

static bool fold_test(Unit *unit, Vertex *vertex)
{
    return vertex_test(vertex)->height < DEEPEST_EXPRESSION &&
           vertex->next.items[0].to != vertex->next.items[1].to &&
           (fold_pattern(unit, vertex, 0) || fold_pattern(unit, vertex, 1) ||
            fold_short_circuit(unit, vertex, 0) || fold_short_circuit(unit, vertex, 1) ||
            fold_chosen_value(unit, vertex) || fold_chosen_test(unit, vertex));
}

/* Takes in the vertices that follow, for as long as nothing else leads to them. */
static bool absorb_followers(Unit *unit, Vertex *vertex, uint32_t longest)
{
    bool has_grown = false;
    while (vertex_is_plain(vertex) && !vertex->is_apart &&
           belongs_to(vertex->next.items[0].to, vertex) &&
           vertex->next.items[0].to->code->count <= longest) {
        Vertex *const next = vertex->next.items[0].to;
        count_steps(unit, next->code->count);
        for (uint32_t i = 0; i < next->code->count; i++)
            tree_add(unit, vertex->code, next->code->kids[i]);
        vertex->next = next->next;
        vertex->is_apart = next->is_apart;
        vertex->ends = next->ends;
        retire(next);
        has_grown = true;
    }
    return has_grown;
}

/* From the end, so that the parts of a condition come before the whole. Long vertices are left for
 * later, as each would be copied once for every one before it. */
static bool fold_all(Chart *chart)
{
    Unit *const unit = chart->unit;
    bool has_changed = false;
    for (uint32_t i = chart->vertices.count; i-- > 0;) {
        Vertex *const vertex = chart->vertices.items[i];
        for (bool goes_on = vertex->entries > 0; goes_on; has_changed |= goes_on) {
            goes_on = vertex_test(vertex) && fold_test(unit, vertex);
            goes_on |= absorb_followers(unit, vertex, SHORT_VERTEX);
            if (goes_on)
                block_inline(unit, vertex->code);
        }
    }
    return has_changed;
}

void chart_straighten(Chart *chart)
{
    for (uint32_t i = 0; i < chart->vertices.count; i++)
        chart->vertices.items[i]->is_apart = chart->vertices.items[i]->is_landing;
    for (uint32_t i = 0; i < chart->vertices.count; i++) {
        Vertex *const vertex = chart->vertices.items[i];
        if (vertex->entries > 0 && absorb_followers(chart->unit, vertex, UINT32_MAX))
            block_inline(chart->unit, vertex->code);
    }
    chart_refresh(chart);
}

/* An assert becomes one statement here, before the jumps that follow it can get in. */
static bool fold_assertion(Unit *unit, Vertex *vertex, uint32_t side)
{
    Vertex *const failing = vertex->next.items[side].to;
    if (!belongs_to(failing, vertex) || failing->code->count != 1 ||
        failing->code->kids[0]->kind != TREE_THROW ||
        !tree_fits(failing->code, "(block (throw (AssertionError.<init> ...)))") ||
        !asks_for_assertions(vertex_test(vertex)->kids[0]))
        return false;
    if (side == 1)
        swap_links(unit, vertex);
    vertex->code->kids[vertex->code->count - 1] =
        tree_if(unit, vertex_test(vertex)->kids[0], failing->code);
    vertex->next.items[0] = vertex->next.items[1];
    vertex->next.count = 1;
    vertex->is_apart = vertex->next.items[0].origin != 0;
    retire(failing);
    return true;
}

void chart_fold_conditions(Chart *chart)
{
    for (bool has_changed = true; has_changed;) {
        has_changed = fold_all(chart);
        for (uint32_t i = 0, count = has_changed ? 0 : chart->vertices.count; i < count; i++) {
            Vertex *const vertex = chart->vertices.items[i];
            has_changed |= vertex_test(vertex) && (fold_assertion(chart->unit, vertex, 0) ||
                                                   fold_assertion(chart->unit, vertex, 1));
        }
        for (uint32_t i = 0; i < chart->vertices.count; i++) {
            Vertex *const vertex = chart->vertices.items[i];
            if (vertex->entries > 0 && absorb_followers(chart->unit, vertex, UINT32_MAX)) {
                block_inline(chart->unit, vertex->code);
                has_changed = true;
            }
        }
        if (has_changed)
            chart_refresh(chart);
    }
}
