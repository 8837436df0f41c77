#include "decompile/flow/chart.h"
#include "decompile/idioms/idioms.h"

static bool asks_for_assertions(const Tree *test)
{
    return test->op == OPERATOR_NOT && tree_is_assert_flag(test->kids[0]);
}

/* In `a && !$assertionsDisabled && b && c`, finds what comes before and after the second. */
static bool split_at_assertions(Unit *unit, Tree *test, Tree **before, Tree **after, Tree **asking)
{
    if (asks_for_assertions(test) ||
        (test->op == OPERATOR_AND && asks_for_assertions(test->kids[1]))) {
        *before = test->op == OPERATOR_AND ? test->kids[0] : NULL;
        *asking = test->op == OPERATOR_AND ? test->kids[1] : test;
        return true;
    }
    if (test->op != OPERATOR_AND ||
        !split_at_assertions(unit, test->kids[0], before, after, asking))
        return false;
    *after = *after ? tree_binary(unit, OPERATOR_AND, *after, test->kids[1]) : test->kids[1];
    return true;
}

static Tree *as_assertion(Unit *unit, Tree *statement)
{
    Match match = {0};
    Tree *before = NULL, *failure = NULL, *asking = NULL;
    if (!tree_match(statement, "(if c (block (throw n)) (block))", &match))
        return statement;
    Tree *const error = captured(&match, 'n');
    if (error->kind != TREE_NEW || !type_is_class(error->named, "java/lang/AssertionError") ||
        error->feature->parameters.count > 1 ||
        !split_at_assertions(unit, captured(&match, 'c'), &before, &failure, &asking))
        return statement;
    Tree *const assertion =
        NODE(unit, TREE_ASSERT, failure ? tree_negate(unit, failure) : tree_number(unit, 'Z', 0));
    if (error->feature->parameters.count > 0) {
        tree_add(unit, assertion, tree_last(error));
        assertion->named = error->feature->parameters.items[0];
    }
    tree_inherit_all(unit, assertion, asking);
    tree_inherit(unit, assertion, error);
    tree_inherit(unit, assertion, statement->kids[1]->kids[0]);
    return before ? tree_if(unit, before, assertion) : assertion;
}

/* `catch (E c) { e = c; ... }` is `catch (E e) { ... }`. */
static void name_caught(Unit *unit, Tree *clause)
{
    Match match = {0};
    if (!tree_match(clause, "(catch C (block (= E C) ...))", &match))
        return;
    Variable *const named = captured_variable(&match, 'E');
    const Variable *const caught = captured_variable(&match, 'C');
    Tree *const body = clause->kids[1];
    if (caught->reads != 1 || !is_only_in(named, body, NULL) ||
        (named->writes > 1 &&
         (clause->caught->count > 1 || !type_equal(named->type, caught->type))))
        return;
    named->role = ROLE_BOUND;
    named->type = caught->type;
    named->signature = (Slice){NULL, 0};
    clause->kids[0] = captured(&match, 'E');
    tree_inherit(unit, clause->kids[0], body->kids[0]);
    tree_remove(body, 0, 1);
}

static bool starts_with_construct(const Tree *block)
{
    while (block->kind == TREE_BLOCK && block->count > 0)
        block = block->kids[0];
    return block->kind == TREE_TRY || block->kind == TREE_LOOP;
}

/* A labelled block may start between a statement and what sets that up. It takes those in. */
static void widen_blocks(Unit *unit, Tree *list)
{
    enum { LONGEST_SETUP = 3 };
    for (uint32_t i = 1; i < list->count; i++) {
        Tree *const block = list->kids[i];
        if (block->kind != TREE_BLOCK || !starts_with_construct(block))
            continue;
        Tree *inner = block;
        while (inner->kids[0]->kind == TREE_BLOCK)
            inner = inner->kids[0];
        for (uint32_t moved = 0; moved < LONGEST_SETUP && i > 0; moved++) {
            Tree *const before = list->kids[i - 1];
            count_steps(unit, unit->method->instruction_count / 4);
            if (before->kind != TREE_LOCK &&
                !(tree_assigned(before) && is_only_in(tree_assigned(before), before, block)))
                break;
            tree_insert(unit, inner, 0, before);
            drop_before(list, &i, 1);
        }
    }
}

void simplify_statements(Unit *unit, Tree *tree)
{
    if (tree->kind == TREE_BLOCK)
        widen_blocks(unit, tree);
    if (tree->kind == TREE_CATCH)
        name_caught(unit, tree);
    for (uint32_t i = 0; i < tree->count; i++) {
        if (tree->kids[i]->kind >= TREE_BLOCK)
            simplify_statements(unit, tree->kids[i]);
    }
    if (tree->kind != TREE_BLOCK)
        return;
    for (uint32_t i = 0; i < tree->count; i++) {
        const TreeKind kind = tree->kids[i]->kind;
        if (kind == TREE_IF)
            tree->kids[i] = as_assertion(unit, tree->kids[i]);
        else if (kind == TREE_LOOP)
            find_loop_forms(unit, tree, &i);
        else if (kind == TREE_TRY || kind == TREE_UNLOCK)
            find_try_forms(unit, tree, &i);
        else if (kind == TREE_SWITCH)
            find_switch_forms(unit, tree, &i);
    }
    block_inline(unit, tree);
}
