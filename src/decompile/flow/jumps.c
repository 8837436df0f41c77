/* A jump to where control would go anyway is dropped, and statements are nested so that more are.
 * Lists are tidied from their end. */
#include "decompile/flow/chart.h"

/* The jumps that mean the same as running off the end of some statements. */
typedef struct Tail {
    TreeKind kind;
    const Tree *target;
    const struct Tail *more;
} Tail;

/* The loops and switches around. */
typedef struct Around {
    Tree *statement;
    const Tail *tail;
    const struct Around *outer;
} Around;

typedef struct {
    Unit *unit;
    const Tail *tail;
    const Around *around;
    uint32_t depth;
} Context;

static void tidy_list(Context context, Tree *block);

static bool is_jump(const Tree *tree)
{
    return tree_is(tree, TREE_BREAK) || tree_is(tree, TREE_CONTINUE);
}

static bool is_in(const Tail *tail, const Tree *jump)
{
    const Tree *const target = is_jump(jump) ? jump->target : NULL;
    for (; tail && (target || (jump->kind == TREE_RETURN && jump->count == 0)); tail = tail->more) {
        if (tail->kind == jump->kind && tail->target == target)
            return true;
    }
    return false;
}

static Context within(Context context, const Tail *tail)
{
    return (Context){context.unit, tail, context.around, context.depth + 2};
}

static void prefer_plain_break(const Around *around, Tree *jump)
{
    for (const Around *at = around; at && at->statement != jump->target; at = at->outer) {
        const bool is_written_continue = jump->kind == TREE_CONTINUE &&
                                         (jump->flags & IS_WRITTEN) &&
                                         at->statement->kind == TREE_SWITCH;
        if (is_in(at->tail, jump) && !is_written_continue &&
            (at == around || jump->target->kind == TREE_BLOCK)) {
            tree_forget(jump);
            jump->kind = TREE_BREAK;
            jump->target = at->statement;
            at->statement->breaks++;
            return;
        }
    }
}

/* Whether it ends in one of those jumps, or has one anywhere that needs a label. */
static bool leaves_by(Unit *unit, const Tree *tree, const Tail *tail, bool is_last)
{
    count_steps(unit, 1);
    if (is_jump(tree))
        return is_in(tail, tree) && (is_last || tree->target->kind == TREE_BLOCK);
    for (uint32_t i = tree->count; tree->kind >= TREE_BLOCK && i-- > 0;) {
        const bool ends = tree->kind == TREE_BLOCK ? i + 1 == tree->count : tree->kind != TREE_LOOP;
        if (leaves_by(unit, tree->kids[i], tail, is_last && ends))
            return true;
    }
    return false;
}

/* Moves the statements that follow, but for the last `kept`, into a block. They are in reverse. */
static Tree *take_rest(Unit *unit, Tree *rest, uint32_t kept)
{
    Tree *const block = LEAF(unit, TREE_BLOCK);
    while (rest->count > kept)
        tree_add(unit, block, rest->kids[--rest->count]);
    rest->height = 0;
    return block;
}

/* `if (c) { ...; jump } rest` is an if with an else, where the rest ends as the jump does. */
static bool take_as_else(Context context, Tree *statement, Tree *rest)
{
    Unit *const unit = context.unit;
    const Tree *const then = statement->kids[1];
    if (rest->count == 0 || statement->kids[2]->count > 0 || tree_completes(then) ||
        context.depth + rest->height > DEEPEST_STATEMENT)
        return false;
    const Tree *const last = rest->kids[0];
    const Tail last_jump = {last->kind, is_jump(last) ? last->target : NULL};
    const Tree *const only = then->count == 1 ? then->kids[0] : NULL;
    if (tree_is(only, TREE_CONTINUE) && (only->flags & IS_WRITTEN) &&
        !(rest->count == 1 && is_jump(last)))
        return false;
    const bool ends_alike =
        is_jump(last) && rest->count > 1 && leaves_by(unit, then, &last_jump, true);
    if (!ends_alike && !leaves_by(unit, then, context.tail, true))
        return false;
    statement->kids[2] = take_rest(unit, rest, ends_alike);
    statement->height = MAX(statement->height, statement->kids[2]->height + 1);
    return true;
}

/* False if nothing is left of it. */
static bool tidy_if(Context context, Tree *statement, bool has_tidy_else)
{
    Tree **const kids = statement->kids;
    tidy_list(context, kids[1]);
    if (!has_tidy_else)
        tidy_list(context, kids[2]);
    if (kids[1]->count == 0 && kids[2]->count > 0) {
        kids[0] = tree_negate(context.unit, kids[0]);
        SWAP(Tree *, kids[1], kids[2]);
    }
    return kids[1]->count > 0 || !tree_is_pure(kids[0]);
}

/* Takes what stands on earlier lines off the front of `a || b`; NULL if nothing does. */
static Tree *take_first_line(const Unit *unit, Tree **condition)
{
    Tree *const either = *condition;
    if (either->op != OPERATOR_OR)
        return NULL;
    Tree *const first = take_first_line(unit, &either->kids[0]);
    if (first || tree_is_constant(either->kids[0]) ||
        tree_line(unit, either->kids[0]) >= tree_line(unit, either->kids[1]))
        return first;
    *condition = either->kids[1];
    return either->kids[0];
}

/* The break out of the loop that is all that an `if` does; else NULL. */
static const Tree *guarded_exit(const Tree *loop, const Tree *statement)
{
    if (!tree_is(statement, TREE_IF) || statement->kids[2]->count > 0 ||
        statement->kids[1]->count != 1 || tree_is_constant(statement->kids[0]))
        return NULL;
    const Tree *const jump = statement->kids[1]->kids[0];
    return jump->kind == TREE_BREAK && jump->target == loop ? jump : NULL;
}

/* The condition on which the loop is left, or NULL. A loop's own test and an `if (b) break;` that
 * starts its body have become one statement. */
static Tree *take_exit_test(Unit *unit, Tree *loop)
{
    Tree *const body = loop->kids[3], *const first = body->kids[0], *const last = tree_last(body);
    const Tree *jump = guarded_exit(loop, first);
    if (jump && !(jump->flags & IS_WRITTEN)) {
        tree_forget(jump);
        tree_remove(body, 0, 1);
        return first->kids[0];
    }
    Tree *const own = jump ? take_first_line(unit, &first->kids[0]) : NULL;
    jump = loop->continues == 0 && loop->kids[2]->count == 0 ? guarded_exit(loop, last) : NULL;
    if (own || !jump || ((jump->flags & IS_WRITTEN) && loop->origin))
        return own;
    tree_forget(jump);
    body->count--;
    loop->flags |= IS_TESTED_LAST;
    return last->kids[0];
}

static void tidy_loop(Context context, Tree *loop)
{
    const Around around = {loop, context.tail, context.around};
    Tree *const body = loop->kids[3];
    context.around = &around;
    context.tail = &(Tail){TREE_CONTINUE, loop};
    const Tree *const last = tree_last(body);
    if (tree_is(last, TREE_CONTINUE) && last->target == loop)
        tree_inherit(context.unit, loop, last);
    tidy_list(context, body);
    if (!tree_is_true(loop->kids[1]) || body->count == 0)
        return;
    Tree *const leaves = take_exit_test(context.unit, loop);
    if (leaves)
        loop->kids[1] = tree_negate(context.unit, leaves);
}

static void tidy_switch(Context context, Tree *statement)
{
    const Around around = {statement, context.tail, context.around};
    const Tail tail = {TREE_BREAK, statement, context.tail};
    context.around = &around;
    context.tail = &tail;
    for (uint32_t i = statement->count; i-- > 1;) {
        Tree *const group = statement->kids[i];
        tidy_list(context, tree_last(group));
        /* A switch with patterns has to say what becomes of the rest. */
        if (context.tail && group->count == 2 && group->kids[0]->kind == TREE_DEFAULT &&
            group->kids[1]->count == 0 && !(statement->flags & IS_TYPED))
            statement->count--;
        else
            context.tail = NULL;
    }
}

static void tidy_try(Context context, Tree *statement)
{
    for (uint32_t i = 1; i < statement->count; i++) {
        Tree *const part = statement->kids[i];
        tidy_list(within(context, part->kind == TREE_FINALLY ? NULL : context.tail),
                  part->kind == TREE_BLOCK ? part : tree_last(part));
    }
}

typedef struct {
    Tree *statement;
    bool is_tidy;
} Waiting;

typedef ARENA_LIST(Waiting) Queue;

/* False if the statement is gone, or its own statements are waiting in its place. */
static bool tidy_statement(Context context, Waiting next, Tree *rest, Queue *queue)
{
    Unit *const unit = context.unit;
    Tree *const statement = next.statement;
    if (is_jump(statement) && !is_in(context.tail, statement))
        prefer_plain_break(context.around, statement);
    if (statement->kind == TREE_IF && !next.is_tidy && statement->kids[1]->count == 1 &&
        is_jump(statement->kids[1]->kids[0]) && !is_in(context.tail, statement->kids[1]->kids[0]))
        prefer_plain_break(context.around, statement->kids[1]->kids[0]);
    const bool has_new_else = statement->kind == TREE_IF && take_as_else(context, statement, rest);
    const Tree *const follower = tree_last(rest);
    const Tail next_jump = {follower ? follower->kind : TREE_BREAK,
                            follower && is_jump(follower) ? follower->target : NULL};
    const Context inside = within(context, !follower           ? context.tail
                                           : is_jump(follower) ? &next_jump
                                                               : NULL);
    if (is_in(inside.tail, statement)) {
        tree_forget(statement);
        return false;
    }
    if (next.is_tidy && !has_new_else)
        return true;
    if (statement->kind == TREE_IF)
        return tidy_if(inside, statement, has_new_else);
    if (statement->kind == TREE_LOOP)
        tidy_loop(inside, statement);
    else if (statement->kind == TREE_SWITCH)
        tidy_switch(inside, statement);
    else if (statement->kind == TREE_TRY)
        tidy_try(inside, statement);
    if (statement->kind != TREE_BLOCK)
        return true;
    tidy_list((Context){unit, &(Tail){TREE_BREAK, statement, inside.tail}, context.around,
                        context.depth + 1},
              statement);
    for (uint32_t i = 0; statement->breaks == 0 && i < statement->count; i++)
        SCRATCH_ADD(unit, *queue, ((Waiting){statement->kids[i], true}));
    return statement->breaks > 0;
}

static void tidy_list(Context context, Tree *block)
{
    Unit *const unit = context.unit;
    Queue queue = {0};
    for (uint32_t i = 0; i < block->count; i++)
        SCRATCH_ADD(unit, queue, ((Waiting){block->kids[i]}));
    /* The block itself holds what has been done, in reverse until the end. */
    block->count = block->height = 0;
    while (queue.count > 0) {
        const Waiting next = queue.items[--queue.count];
        count_steps(unit, 16);
        if (!tidy_statement(context, next, block, &queue))
            continue;
        while (block->count > 0 && !tree_completes(next.statement))
            tree_forget(block->kids[--block->count]);
        tree_add(unit, block, next.statement);
    }
    REVERSE(Tree *, block->kids, block->count);
}

void body_tidy(Unit *unit, Tree *body)
{
    tidy_list((Context){unit, &(Tail){TREE_RETURN}}, body);
}
