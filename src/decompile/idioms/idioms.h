/* Rewrites of a method's nested statements into what its source had. Each fires only where the two
 * mean the same. */
#pragma once

#include "decompile/work.h"

/* expressions.c: tests of booleans, concatenations, and the like, all through a tree. */
void simplify_expressions(Unit *unit, Tree **place);

/* statements.c: all of the following, from the inside out. */
void simplify_statements(Unit *unit, Tree *tree);

/* Each looks at the statement at `*position`, and may take in those before it. */
void find_loop_forms(Unit *unit, Tree *block, uint32_t *position);
void find_try_forms(Unit *unit, Tree *block, uint32_t *position);
void find_switch_forms(Unit *unit, Tree *block, const uint32_t *position);

/* copies.c: has code read a local in place of its copy. The counts must be up to date. */
void drop_copies(Unit *unit, Tree *body);

/* bindings.c: where a pattern's variable is used beyond its scope, makes it a plain local. False if
 * that is one of a record pattern, which cannot be. */
bool settle_bindings(Unit *unit, Tree *body);

/* Whether all uses of a variable are in these trees. `second` may be NULL. */
static inline bool is_only_in(const Variable *variable, const Tree *first, const Tree *second)
{
    return variable->role != ROLE_PARAMETER &&
           tree_count_uses(first, variable) + (second ? tree_count_uses(second, variable) : 0) ==
               variable->reads + variable->writes;
}

/* Takes out the `count` statements before `*position`. */
static inline void drop_before(Tree *block, uint32_t *position, uint32_t count)
{
    *position -= count;
    tree_remove(block, *position, count);
}
