/* Other compilers than javac copy one local into another, which the source did not have. If each is
 * set in one place only, they are equal wherever the copy is read: a way there from a later setting
 * of the first, without the copying, would be one from the method's start too. */
#include "decompile/flow/chart.h"
#include "decompile/idioms/idioms.h"

static bool is_needless_copy(const Tree *statement)
{
    const Variable *const copy = tree_assigned(statement);
    const Variable *const first = copy ? tree_variable(statement->kids[1]) : NULL;
    return first && first != copy && copy->writes == 1 && first->writes == 1 && !copy->is_listed &&
           copy->role <= ROLE_LOCAL && (first->is_listed || first->replacement) &&
           first->role != ROLE_BOUND;
}

static bool find_copies(Tree *tree, const Tree *parent)
{
    bool has_any = false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < tree->count; i++) {
        Tree *const kid = tree->kids[kept++] = tree->kids[i];
        const bool is_resource = tree_is(parent, TREE_TRY) && parent->kids[0] == tree;
        if (tree->kind == TREE_BLOCK && !is_resource && is_needless_copy(kid)) {
            Tree *const earlier = kid->kids[1]->variable->replacement;
            kid->kids[0]->variable->replacement = earlier ? earlier : kid->kids[1];
            kept--;
            has_any = true;
        } else if (kid->kind >= TREE_BLOCK) {
            has_any |= find_copies(kid, tree);
        }
    }
    tree->count = kept;
    return has_any;
}

static void inline_again(Unit *unit, Tree *tree)
{
    for (uint32_t i = 0; i < tree->count; i++) {
        if (tree->kids[i]->kind >= TREE_BLOCK)
            inline_again(unit, tree->kids[i]);
    }
    if (tree->kind == TREE_BLOCK)
        block_inline(unit, tree);
}

void drop_copies(Unit *unit, Tree *body)
{
    if (!unit->has_names || !find_copies(body, NULL))
        return;
    replace_variables(unit, &body);
    tree_count_variables(body, new_stamp(unit));
    inline_again(unit, body);
    tree_count_variables(body, new_stamp(unit));
}
