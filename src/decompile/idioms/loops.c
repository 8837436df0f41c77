/* for, and for-each. */
#include "decompile/flow/chart.h"
#include "decompile/idioms/idioms.h"

static void take_updates(Unit *unit, Tree *loop)
{
    Tree *const update = loop->kids[2], *const body = loop->kids[3];
    if (update->count > 0 || loop->continues > 0 || (loop->flags & IS_TESTED_LAST) ||
        tree_is_true(loop->kids[1]))
        return;
    while (body->count > 0 && is_loop_update(unit, tree_last(body), loop->kids[1]) &&
           tree_line(unit, tree_last(body)) <= tree_line(unit, body->kids[0])) {
        /* Where all is on one line, that tells nothing. */
        if (update->count > 0 &&
            tree_line(unit, tree_last(body)) == tree_line(unit, body->kids[0]) &&
            tree_count_uses(loop->kids[1], tree_last(body)->kids[0]->variable) == 0)
            break;

        tree_insert(unit, update, 0, body->kids[--body->count]);
    }
}

static bool is_compilers(const Match *match, char letter, uint32_t reads, uint32_t writes)
{
    const Variable *const variable = captured_variable(match, letter);
    return variable->role == ROLE_LOCAL && !variable->is_listed && variable->reads == reads &&
           variable->writes == writes;
}

/* The loop's first statement sets V, and the `count` statements before it set it up. */
static bool make_each(Unit *unit, Tree *block, uint32_t *position, uint32_t count,
                      const Match *match)
{
    Tree *const loop = block->kids[*position], *const body = loop->kids[3];
    Variable *const element = captured_variable(match, 'V');
    if (element->role != ROLE_LOCAL || !is_only_in(element, body, NULL) ||
        (loop->flags & IS_TESTED_LAST) || (element->writes > 1 && !element->is_listed))
        return false;
    element->role = ROLE_BOUND;
    Tree *const source = captured(match, 'e');
    const uint32_t origin = source->origin, source_count = source->count;
    /* Its own instructions stay with it. */
    source->origin = source->count = 0;
    for (uint32_t i = 1; i <= count; i++)
        tree_inherit_all(unit, loop, block->kids[*position - i]);
    source->origin = origin;
    source->count = source_count;
    tree_inherit_all(unit, loop, loop->kids[1]);
    tree_inherit_all(unit, loop, loop->kids[2]);
    tree_inherit_all(unit, captured(match, 'V'), body->kids[0]);
    tree_remove(body, 0, 1);
    loop->kind = TREE_EACH;
    loop->count = 3;
    loop->kids[0] = source;
    loop->kids[1] = captured(match, 'V');
    loop->kids[2] = body;
    drop_before(block, position, count);
    return true;
}

static bool find_iteration(Unit *unit, Tree *block, uint32_t *position)
{
    Match match = {0};
    if (*position < 1 ||
        !tree_match_run(block, *position - 1,
                        "(= I i) (loop (block) (.hasNext I) (block) (block (= V n) ...))",
                        &match) ||
        !tree_match(captured(&match, 'i'), "(.iterator e)", &match) ||
        captured(&match, 'i')->flags || !is_compilers(&match, 'I', 2, 1))
        return false;
    const Type *const source = captured(&match, 'i')->named;
    Tree *next = captured(&match, 'n');
    if (tree_is_unboxing(next))
        next = next->kids[0];
    const Type *const element = next->kind == TREE_CAST ? next->named : &unit->library->object->raw;
    Tree *const loop = block->kids[*position];
    if (!tree_match(next->kind == TREE_CAST ? next->kids[0] : next, "(Iterator.next I)", &match) ||
        !type_as_super(unit->library, source, library_named(unit->library, "java/lang/Iterable")) ||
        !make_each(unit, block, position, 1, &match))
        return false;
    loop->named = element;
    loop->type = source;
    return true;
}

#define ARRAY_LOOP "(= I 0) (loop (block) (< I N) (block (++ I)) (block (= V (element A I)) ...))"

static bool find_array_walk(Unit *unit, Tree *block, uint32_t *position)
{
    Match match = {0};
    uint32_t count = 0;
    if (*position >= 3 &&
        tree_match_run(block, *position - 3, "(= A e) (= N (length A)) " ARRAY_LOOP, &match))
        count = 3;
    else if (*position >= 2 &&
             tree_match_run(block, *position - 2, "(= N (length (= A e))) " ARRAY_LOOP, &match))
        count = 2;
    return count > 0 && is_compilers(&match, 'A', count - 1, 1) &&
           is_compilers(&match, 'N', 1, 1) && is_compilers(&match, 'I', 3, 2) &&
           make_each(unit, block, position, count, &match);
}

static void take_start(Unit *unit, Tree *block, uint32_t *position)
{
    Tree *const loop = block->kids[*position];
    Tree *const before = *position > 0 ? block->kids[*position - 1] : NULL;
    const Variable *const variable = tree_assigned(before);
    if (!variable || variable->role != ROLE_LOCAL || loop->kids[2]->count == 0 ||
        tree_count_uses(loop->kids[2], variable) == 0)
        return;
    count_steps(unit, loop->height);
    if (is_only_in(variable, before, loop) ||
        tree_line(unit, before) == tree_line(unit, loop->kids[2])) {
        tree_add(unit, loop->kids[0], before);
        drop_before(block, position, 1);
    }
}

void find_loop_forms(Unit *unit, Tree *block, uint32_t *position)
{
    if (find_iteration(unit, block, position))
        return;
    take_updates(unit, block->kids[*position]);
    if (!find_array_walk(unit, block, position))
        take_start(unit, block, position);
}
