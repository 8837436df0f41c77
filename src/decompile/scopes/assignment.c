#include "decompile/scopes/scopes.h"

/* Past this many nodes for one unit, the safe answers are given unseen. */
enum { MOST_STEPS = 50 << 20 };

/* Where no path leads, the variable is both. */
enum { SET = 1, UNSET = 2, UNREACHED = SET | UNSET };

typedef uint8_t State;

/* A statement that is being gone through, with what its jumps have brought. */
typedef struct Target {
    const Tree *statement;
    State broken, continued;
    struct Target *outer;
} Target;

typedef struct {
    Unit *unit;
    const Variable *variable;
    Assignment result;
    Target *targets;
    uint32_t writes; /* so far */
} Analysis;

typedef struct {
    State if_true, if_false;
} Outcome;

static State after(Analysis *analysis, const Tree *tree, State state);

static Outcome outcome_of(Analysis *analysis, const Tree *tree, State state)
{
    if (tree->kind == TREE_NUMBER)
        return tree->number ? (Outcome){state, UNREACHED} : (Outcome){UNREACHED, state};
    if (tree->op == OPERATOR_NOT) {
        const Outcome operand = outcome_of(analysis, tree->kids[0], state);
        return (Outcome){operand.if_false, operand.if_true};
    }
    if (tree->op != OPERATOR_AND && tree->op != OPERATOR_OR) {
        state = after(analysis, tree, state);
        return (Outcome){state, state};
    }
    const Outcome left = outcome_of(analysis, tree->kids[0], state);
    const Outcome right = outcome_of(analysis, tree->kids[1],
                                     tree->op == OPERATOR_AND ? left.if_true : left.if_false);
    return tree->op == OPERATOR_AND ? (Outcome){right.if_true, left.if_false & right.if_false}
                                    : (Outcome){left.if_true & right.if_true, right.if_false};
}

static State after_kids(Analysis *analysis, const Tree *tree, uint32_t first, State state)
{
    for (uint32_t i = first; i < tree->count; i++)
        state = after(analysis, tree->kids[i], state);
    return state;
}

static State after_loop(Analysis *analysis, const Tree *loop, Target *target, State state)
{
    state = after(analysis, loop->kids[0], state);
    const uint32_t writes = analysis->writes;
    Outcome test = {state, state};
    const bool tests_last = loop->flags & IS_TESTED_LAST;
    if (loop->kind == TREE_LOOP && !tests_last)
        test = outcome_of(analysis, loop->kids[1], state);
    State round = after(analysis, tree_last(loop), test.if_true);
    round &= target->continued;
    if (loop->kind == TREE_LOOP)
        round = after(analysis, loop->kids[2], round);
    if (tests_last)
        test = outcome_of(analysis, loop->kids[1], round);
    if (analysis->writes > writes && !((tests_last ? test.if_true : round) & UNSET)) {
        analysis->result.is_set_once = false;
        return test.if_false & target->broken & SET;
    }
    return test.if_false & target->broken;
}

static State after_switch(Analysis *analysis, const Tree *tree, const Target *target, State state)
{
    const State chosen = after(analysis, tree->kids[0], state);
    bool has_default = tree->flags & (IS_EXPRESSION | IS_TYPED);
    state = UNREACHED;
    for (uint32_t i = 1; i < tree->count; i++) {
        const Tree *const group = tree->kids[i];
        has_default |= group->kids[group->count - 2]->kind == TREE_DEFAULT;
        state = after_kids(analysis, group, 0, state & chosen);
    }
    return state & target->broken & (has_default ? UNREACHED : chosen);
}

static State after_try(Analysis *analysis, const Tree *tree, State state)
{
    const uint32_t writes = analysis->writes;
    State end = after(analysis, tree->kids[1], after(analysis, tree->kids[0], state));
    for (uint32_t i = 2; i < tree->count; i++) {
        const State part = after(analysis, tree_last(tree->kids[i]),
                                 analysis->writes > writes ? state & SET : state);
        end = tree->kids[i]->kind == TREE_CATCH ? end & part
                                                : ((end | part) & SET) | (end & part & UNSET);
    }
    return end;
}

static State after_jump(Analysis *analysis, const Tree *jump, State state)
{
    state = after_kids(analysis, jump, 0, state);
    for (Target *target = analysis->targets; target && jump->kind <= TREE_YIELD;
         target = target->outer) {
        if (jump->kind == TREE_YIELD ? target->statement->flags & IS_EXPRESSION
                                     : target->statement == jump->target) {
            *(jump->kind == TREE_CONTINUE ? &target->continued : &target->broken) &= state;
            break;
        }
    }
    return UNREACHED;
}

static State after_statement(Analysis *analysis, const Tree *tree, State state)
{
    Target target = {tree, UNREACHED, UNREACHED, analysis->targets};
    analysis->targets = &target;
    if (tree->kind == TREE_LOOP || tree->kind == TREE_EACH)
        state = after_loop(analysis, tree, &target, state);
    else if (tree->kind == TREE_SWITCH)
        state = after_switch(analysis, tree, &target, state);
    else
        state = after_kids(analysis, tree, 0, state);
    analysis->targets = target.outer;
    return state & target.broken;
}

static void check_captures(Analysis *analysis, const Declaration *declared, State state)
{
    for (uint32_t i = 0; declared && i < declared->captures.count; i++) {
        if (declared->captures.items[i].value)
            after(analysis, declared->captures.items[i].value, state);
    }
}

static State after(Analysis *analysis, const Tree *tree, State state)
{
    const TreeKind kind = tree->kind;
    analysis->unit->assignment_steps++;
    if (kind == TREE_VARIABLE) {
        analysis->result.is_always_set &= tree->variable != analysis->variable || (state & SET);
        return state;
    }
    if ((kind == TREE_ASSIGN || kind == TREE_STEP) &&
        tree_variable(tree->kids[0]) == analysis->variable) {
        state = after_kids(analysis, tree, !tree_updates(tree), state);
        analysis->result.is_set_once &= (state & UNSET) != 0;
        analysis->writes++;
        return SET;
    }
    if (kind == TREE_IF || kind == TREE_CHOICE) {
        const Outcome test = outcome_of(analysis, tree->kids[0], state);
        state = after(analysis, tree->kids[1], test.if_true);
        return state & after(analysis, tree->kids[2], test.if_false);
    }
    if (tree->op == OPERATOR_AND || tree->op == OPERATOR_OR) {
        const Outcome outcome = outcome_of(analysis, tree, state);
        return outcome.if_true & outcome.if_false;
    }
    if (kind == TREE_ASSERT || (kind == TREE_CLOSURE && tree->closure->is_lambda))
        return state & (after_kids(analysis, tree, 0, state) | SET);
    if (kind == TREE_TRY)
        return after_try(analysis, tree, state);
    if (kind >= TREE_BREAK)
        return after_jump(analysis, tree, state);
    check_captures(analysis, tree_declared(tree), state);
    return kind >= TREE_BLOCK ? after_statement(analysis, tree, state)
                              : after_kids(analysis, tree, 0, state);
}

Assignment assignment_of(Unit *unit, const Variable *variable, const Tree *scope)
{
    Analysis analysis = {unit, variable, {true, true}};
    if (unit->assignment_steps > MOST_STEPS)
        return (Assignment){false, false};
    after(&analysis, scope, UNSET);
    return analysis.result;
}
