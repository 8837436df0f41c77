/* synchronized, try-with-resources, and tries that are one statement. */
#include "decompile/idioms/idioms.h"

#define UNLOCKING "(try (block) b (finally (block (unlock L))))"

/* Where the code names the object itself twice, and no copy of it. */
static bool find_plain_synchronized(Unit *unit, Tree *block, uint32_t *position)
{
    Match match = {0};
    if (*position < 1 ||
        !(tree_match_run(block, *position - 1,
                         "(lock o) (try (block) b (finally (block (unlock o))))", &match) ||
          tree_match_run(block, *position - 1, "(lock o) (unlock o)", &match)))
        return false;
    Tree *const object = captured(&match, 'o'), *const last = block->kids[*position];
    Tree *const body = captured(&match, 'b') ? captured(&match, 'b') : LEAF(unit, TREE_BLOCK);
    if (object->kind > TREE_CLASS || (tree_variable(object) && tree_sets(body, object->variable)))
        return false;
    Tree *const statement = block->kids[*position] = NODE(unit, TREE_SYNCHRONIZED, object, body);
    tree_inherit(unit, statement, block->kids[*position - 1]);
    tree_inherit_all(unit, statement, last->kind == TREE_TRY ? tree_last(last) : last);
    tree_forget(object);
    drop_before(block, position, 1);
    /* javac 1.3 loads its own copy for the locking too. */
    Variable *const copy = tree_variable(object);
    if (copy && copy->role == ROLE_LOCAL && !copy->is_listed && copy->reads == 1 &&
        copy->writes == 1)
        copy->role = ROLE_TEMPORARY;
    return true;
}

static bool find_synchronized(Unit *unit, Tree *block, uint32_t *position)
{
    Match match = {0};
    Tree *const last = block->kids[*position];
    if (*position < 1 || !(tree_match_run(block, *position - 1, "(lock o) " UNLOCKING, &match) ||
                           tree_match_run(block, *position - 1, "(lock o) (unlock L)", &match)))
        return false;
    Variable *const lock = captured_variable(&match, 'L');
    Tree *const body = captured(&match, 'b') ? captured(&match, 'b') : LEAF(unit, TREE_BLOCK);
    Tree *object = captured(&match, 'o');
    const bool has_copy = *position >= 2 && object->kind <= TREE_VARIABLE &&
                          tree_match(block->kids[*position - 2], "(= L o)", &match);
    if ((!has_copy && tree_assigned(object) != lock) || tree_sets(body, lock))
        return false;
    const bool is_needless = lock->reads == 1 && lock->writes == 1;
    Tree *const statement = block->kids[*position] = NODE(unit, TREE_SYNCHRONIZED, object, body);
    tree_inherit(unit, statement, block->kids[*position - 1]);
    tree_inherit_all(unit, statement, last->kind == TREE_TRY ? tree_last(last) : last);
    lock->reads--;
    if (is_needless && tree_assigned(object) == lock) {
        tree_inherit(unit, statement, object);
        statement->kids[0] = object->kids[1];
    }
    drop_before(block, position, 1);
    if (is_needless && has_copy) {
        tree_inherit(unit, statement, block->kids[*position - 1]);
        tree_forget(block->kids[*position - 1]);
        drop_before(block, position, 1);
    }
    return true;
}

/* The try that is all of another's body, or NULL. */
static Tree *inner_try(const Tree *statement)
{
    const Tree *const body = statement->kids[1];
    return body->count == 1 && body->kids[0]->kind == TREE_TRY ? body->kids[0] : NULL;
}

/* Resources are closed before the clauses run, and those before the finally. */
static void merge_tries(Unit *unit, Tree *outer)
{
    Tree *const inner = inner_try(outer);
    if (!inner)
        return;
    const bool adds_finally = outer->kids[0]->count == 0 && outer->count == 3 &&
                              outer->kids[2]->kind == TREE_FINALLY &&
                              tree_last(inner)->kind != TREE_FINALLY;
    if (inner->count > 2 && !adds_finally)
        return;
    for (uint32_t i = 0; i < inner->kids[0]->count; i++)
        tree_add(unit, outer->kids[0], inner->kids[0]->kids[i]);
    outer->kids[1] = inner->kids[1];
    for (uint32_t i = 2; i < inner->count; i++)
        tree_insert(unit, outer, i, inner->kids[i]);
}

#define CLOSING                                                                                    \
    "(if (!= P null) (block (try (block) (block (.close R)) (catch S (block (.addSuppressed P "    \
    "S))))) (block (.close R)))"

/* As javac wrote it before version 11: a finally that knows what is being thrown. */
static void find_old_resource(Unit *unit, Tree *block, uint32_t *position)
{
    Tree *const statement = block->kids[*position];
    Match match = {0};
    if (*position < 2 || statement->count != 4 ||
        !tree_match_run(block, *position - 2,
                        "(= R e) (= P null) (try (block) b (catch T (block (= P T) (throw T))) "
                        "(finally (block f)))",
                        &match))
        return;
    const bool tests_null =
        tree_match(captured(&match, 'f'), "(if (!= R null) (block c) (block))", &match);
    Tree *const closing = captured(&match, tests_null ? 'c' : 'f');
    const Types *const caught = statement->kids[2]->caught;
    if ((!tree_match(closing, CLOSING, &match) &&
         !tree_match(closing, "(.$closeResource P R)", &match)) ||
        (!tests_null && captured(&match, 'e')->kind != TREE_NEW) || caught->count != 1 ||
        !type_is_class(caught->items[0], "java/lang/Throwable") ||
        captured_variable(&match, 'R')->writes != 1 ||
        captured_variable(&match, 'P')->writes != 2 ||
        captured_variable(&match, 'P')->reads !=
            tree_count_uses(closing, captured_variable(&match, 'P')))
        return;
    for (; statement->count > 2; statement->count--) {
        tree_inherit_all(unit, statement, tree_last(statement));
        tree_forget(tree_last(statement));
    }
    tree_inherit_all(unit, statement, block->kids[*position - 1]);
    tree_add(unit, statement->kids[0], tree_read(unit, captured_variable(&match, 'R')));
    drop_before(block, position, 1);
}

/* A resource that is only named becomes one that is declared. */
static void declare_resource(Unit *unit, Tree *block, uint32_t *position)
{
    Tree *const statement = block->kids[*position];
    Tree **const first = statement->kids[0]->kids;
    Variable *const resource = statement->kids[0]->count > 0 ? tree_variable(*first) : NULL;
    if (!resource)
        return;
    Tree *const before = *position > 0 ? block->kids[*position - 1] : NULL;
    if (tree_assigned(before) == resource && is_only_in(resource, before, statement)) {
        resource->role = ROLE_BOUND;
        resource->reads--;
        *first = before;
        drop_before(block, position, 1);
    } else {
        *first = tree_assign(unit, variable_new(unit, ROLE_BOUND, 'A'), *first);
    }
}

void find_try_forms(Unit *unit, Tree *block, uint32_t *position)
{
    if (find_plain_synchronized(unit, block, position) ||
        find_synchronized(unit, block, position) || block->kids[*position]->kind != TREE_TRY)
        return;
    Tree *const statement = block->kids[*position];
    if (statement->kids[0]->count == 0 && statement->count == 3 &&
        statement->kids[2]->kind == TREE_FINALLY) {
        merge_tries(unit, statement);
        find_old_resource(unit, block, position);
    }
    declare_resource(unit, block, position);
    merge_tries(unit, statement);
}
