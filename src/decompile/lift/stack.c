/* The operand stack, as expressions that are still to be evaluated. */
#include "decompile/lift/lift.h"

/* Whether it may be evaluated at any later time, and more than once. */
static bool is_settled(const Tree *value)
{
    if (value->kind == TREE_VARIABLE)
        return value->variable->role == ROLE_TEMPORARY || value->variable->role == ROLE_BOUND;
    return value->kind <= TREE_THIS || value->kind == TREE_ALLOCATION;
}

static void put_in_temporary(Lifter *lifter, Tree **place)
{
    Unit *const unit = lifter->unit;
    Variable *const temporary = variable_new(unit, ROLE_TEMPORARY, letter_of((*place)->type));
    tree_add(unit, lifter->vertex->code, tree_assign(unit, temporary, *place));
    *place = tree_read(unit, temporary);
}

void lift_settle(Lifter *lifter)
{
    for (; lifter->settled < lifter->stack.count; lifter->settled++) {
        if (!is_settled(lifter->stack.items[lifter->settled]))
            put_in_temporary(lifter, &lifter->stack.items[lifter->settled]);
    }
}

void lift_pin(Lifter *lifter, uint32_t count)
{
    const Trees stack = lifter->stack;
    bool are_leaves = true;
    for (uint32_t i = stack.count - count; i < stack.count; i++)
        are_leaves &= stack.items[i]->kind <= TREE_VARIABLE;
    if (!are_leaves)
        lift_settle(lifter);
    for (uint32_t i = stack.count - count; i < stack.count; i++) {
        if (stack.items[i]->kind == TREE_VARIABLE)
            stack.items[i]->variable->is_pinned = true;
    }
}

void lift_push(Lifter *lifter, Tree *value)
{
    if (!value->origin)
        value->origin = lift_origin(lifter, lifter->index);
    SCRATCH_ADD(lifter->unit, lifter->stack, value);
    if (value->height >= DEEPEST_EXPRESSION)
        lift_settle(lifter);
}

Tree *lift_pop(Lifter *lifter)
{
    Tree *const value = lifter->stack.items[--lifter->stack.count];
    if (lifter->settled <= lifter->stack.count)
        return value;
    lifter->settled = lifter->stack.count;
    /* Other stacks may have it too. */
    return value->kind == TREE_ALLOCATION ? value : tree_copy(lifter->unit, value);
}

void lift_take(Lifter *lifter, Tree *into, uint32_t count)
{
    into->kids = ARENA_NEW(&lifter->unit->arena, Tree *, count);
    into->count = into->room = count;
    while (count-- > 0) {
        into->kids[count] = lift_pop(lifter);
        into->height = MAX(into->height, into->kids[count]->height + 1);
    }
}

void lift_emit(Lifter *lifter, Tree *statement)
{
    if (!statement->origin)
        statement->origin = lift_origin(lifter, lifter->index);
    lift_settle(lifter);
    tree_add(lifter->unit, lifter->vertex->code, statement);
}

/* How many values take that many slots, below the top `above`. */
static uint32_t values_in(const Lifter *lifter, uint32_t above, uint32_t slots)
{
    uint32_t count = 0;
    for (uint32_t taken = 0; taken < slots; count++) {
        const char letter =
            letter_of(lifter->stack.items[lifter->stack.count - above - count - 1]->type);
        taken += letter == 'J' || letter == 'D' ? 2 : 1;
    }
    return count;
}

void lift_shuffle(Lifter *lifter, Opcode opcode)
{
    Trees *const stack = &lifter->stack;
    lift_settle(lifter);
    if (opcode == OP_SWAP) {
        SWAP(Tree *, stack->items[stack->count - 1], stack->items[stack->count - 2]);
    } else if (opcode <= OP_POP2) {
        stack->count -= values_in(lifter, 0, opcode == OP_POP ? 1 : 2);
    } else {
        const uint32_t copied = values_in(lifter, 0, opcode < OP_DUP2 ? 1 : 2);
        const uint32_t moved = copied + values_in(lifter, copied, (opcode - OP_DUP) % 3);
        /* So that `a = b = 0` can be one statement again. */
        if (stack->items[stack->count - 1]->kind < TREE_THIS && copied == 1)
            put_in_temporary(lifter, &stack->items[stack->count - 1]);
        for (uint32_t i = 0; i < copied; i++)
            SCRATCH_ADD(lifter->unit, *stack, NULL);
        Tree **const start = stack->items + stack->count - copied - moved;
        memmove(start + copied, start, moved * sizeof *start);
        memcpy(start, start + moved, copied * sizeof *start);
    }
    lifter->settled = stack->count;
}
