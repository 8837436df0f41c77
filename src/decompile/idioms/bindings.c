/* The scope of a pattern's variable (JLS 6.3.1). */
#include "decompile/idioms/idioms.h"

typedef enum { BOUND_NEVER, BOUND_IF_TRUE, BOUND_IF_FALSE } Bound;

/* When a condition introduces the variable. Adds the uses in its scope within the condition. */
static Bound bound_by(const Tree *tree, const Variable *variable, uint32_t *uses)
{
    if (tree->kind == TREE_INSTANCEOF && tree->count > 1 &&
        tree_count_uses(tree->kids[1], variable) > 0) {
        ++*uses;
        return BOUND_IF_TRUE;
    }
    Bound result = BOUND_NEVER;
    for (uint32_t i = 0; i < tree->count && tree->kind < TREE_BLOCK; i++) {
        const Bound bound = bound_by(tree->kids[i], variable, uses);
        const Bound passed = tree->op == OPERATOR_AND  ? BOUND_IF_TRUE
                             : tree->op == OPERATOR_OR ? BOUND_IF_FALSE
                                                       : BOUND_NEVER;
        if (bound && tree->kind == TREE_CHOICE && i == 0)
            *uses += tree_count_uses(tree->kids[bound], variable);
        if (bound && bound == passed && i == 0)
            *uses += tree_count_uses(tree->kids[1], variable);
        if (bound && tree->op == OPERATOR_NOT)
            result = bound == BOUND_IF_TRUE ? BOUND_IF_FALSE : BOUND_IF_TRUE;
        else if (bound && bound == passed)
            result = bound;
    }
    return result;
}

/* The statement at `position` is the innermost around the pattern. */
static bool is_in_scope(Variable *variable, const Tree *block, uint32_t position)
{
    const Tree *const statement = block->kids[position];
    const bool is_loop = statement->kind == TREE_LOOP;
    uint32_t uses = 0;
    const Bound bound = bound_by(
        statement->kind < TREE_BLOCK ? statement : statement->kids[is_loop], variable, &uses);
    variable->is_bound_if_true = true;
    if (bound == BOUND_IF_TRUE && is_loop && !(statement->flags & IS_TESTED_LAST))
        uses += tree_count_uses(statement->kids[2], variable) +
                tree_count_uses(statement->kids[3], variable);
    if (bound == BOUND_IF_FALSE && is_loop)
        return false;
    if (bound && statement->kind == TREE_IF) {
        const bool goes_on = !tree_completes(statement->kids[bound == BOUND_IF_TRUE ? 2 : 1]);
        uses += tree_count_uses(statement->kids[bound], variable);
        for (uint32_t i = position + 1; goes_on && i < block->count; i++)
            uses += tree_count_uses(block->kids[i], variable);
        variable->is_bound_if_true = bound == BOUND_IF_TRUE && !goes_on;
    }
    return uses == variable->reads + variable->writes;
}

/* `o instanceof T && (v = (T) o) != null` */
static Tree *spelt_out(Unit *unit, Tree *test)
{
    Tree *const place = test->kids[--test->count];
    Tree *const setting = NODE(unit, TREE_ASSIGN, place,
                               tree_cast(unit, test->named, tree_copy(unit, test->kids[0])));
    setting->type = test->named;
    place->variable->role = ROLE_LOCAL;
    return tree_binary(
        unit, OPERATOR_AND, test,
        tree_binary(unit, OPERATOR_NOT_EQUAL, setting, tree_default_value(unit, &NULL_TYPE)));
}

static bool are_in_scope(Unit *unit, const Tree *pattern, const Tree *block, uint32_t position)
{
    count_steps(unit, unit->method->instruction_count / 8);
    bool are_all =
        pattern->kind != TREE_VARIABLE || is_in_scope(pattern->variable, block, position);
    for (uint32_t i = 0; are_all && i < pattern->count; i++)
        are_all = are_in_scope(unit, pattern->kids[i], block, position);
    return are_all;
}

static bool settle_in(Unit *unit, Tree **place, const Tree *block, uint32_t position)
{
    Tree *const tree = *place;
    for (uint32_t i = 0; i < tree->count; i++) {
        if (!settle_in(unit, &tree->kids[i], tree->kind == TREE_BLOCK ? tree : block,
                       tree->kind == TREE_BLOCK ? i : position))
            return false;
    }
    if (tree->kind != TREE_INSTANCEOF || tree->count < 2 ||
        are_in_scope(unit, tree->kids[1], block, position))
        return !(tree->flags & IS_COMPONENT);
    if (tree->kids[1]->kind == TREE_RECORD)
        return false;
    *place = spelt_out(unit, tree);
    return true;
}

bool settle_bindings(Unit *unit, Tree *body)
{
    return settle_in(unit, &body, body, 0);
}
