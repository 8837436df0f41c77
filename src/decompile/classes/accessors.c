/* Before Java 11, a class reached the private members of those nested with it through methods that
 * the compiler added. */
#include "decompile/classes/classes.h"

/* Whether a tree reads each parameter once, in their order, and does nothing before the last. */
static bool passes_on(const Tree *tree, const Definition *accessor, uint32_t *next, bool is_place)
{
    if (tree->kind == TREE_VARIABLE)
        return *next < accessor->parameters.count &&
               tree->variable == accessor->parameters.items[(*next)++];
    for (uint32_t i = 0; i < tree->count; i++) {
        if (!passes_on(tree->kids[i], accessor, next, tree_writes_kid(tree, i)))
            return false;
    }
    return tree->kind < TREE_CLOSURE &&
           (is_place || tree_is_quiet(tree) || *next == accessor->parameters.count);
}

static const Tree *action_of(const Definition *accessor)
{
    if (!accessor->body || accessor->body->count != 1)
        return NULL;
    const Tree *const statement = accessor->body->kids[0];
    const Tree *const action = statement->kind == TREE_RETURN ? tree_last(statement) : statement;
    uint32_t next = 0;
    return action && passes_on(action, accessor, &next, false) && next == accessor->parameters.count
               ? action
               : NULL;
}

static bool has_no_effect(const Tree *tree)
{
    bool is_calm = tree_is_quiet(tree) || tree->kind == TREE_FIELD || tree->kind == TREE_LENGTH ||
                   tree->kind == TREE_ELEMENT;
    for (uint32_t i = 0; is_calm && i < tree->count; i++)
        is_calm = has_no_effect(tree->kids[i]);
    return is_calm;
}

static Tree *with_arguments(Unit *unit, const Tree *pattern, Tree ***arguments)
{
    if (pattern->kind == TREE_VARIABLE)
        return *(*arguments)++;
    Tree *const tree = tree_copy_node(unit, pattern);
    tree->origin = 0;
    for (uint32_t i = 0; i < tree->count; i++)
        tree->kids[i] = with_arguments(unit, pattern->kids[i], arguments);
    return tree;
}

/* An added constructor has one more parameter than the private one that it calls. */
static void skip_added_constructor(Unit *unit, Tree *tree, Definition *added)
{
    const Tree *const call = added->body && added->body->count == 1 ? added->body->kids[0] : NULL;
    if (!call || call->kind != TREE_CONSTRUCT || call->feature->owner != tree->feature->owner ||
        call->count > tree->count)
        return;
    for (uint32_t i = 0; i < tree->count; i++) {
        if (i < call->count ? tree_variable(call->kids[i]) != added->parameters.items[i]
                            : tree->kids[i]->kind != TREE_NULL && !tree_variable(tree->kids[i]))
            return;
    }
    for (; tree->count > call->count; tree->count--)
        tree_inherit(unit, tree, tree_last(tree));
    tree->feature = call->feature;
    added->is_inlined = true;
}

static void inline_in(Unit *unit, Tree **place, bool stands_alone)
{
    Tree *const tree = *place;
    for (uint32_t i = 0; i < tree->count; i++)
        inline_in(unit, &tree->kids[i], tree->kind == TREE_BLOCK);
    const bool constructs = tree->kind == TREE_NEW || tree->kind == TREE_CONSTRUCT;
    Definition *const accessor =
        constructs || tree->kind == TREE_CALL ? tree->feature->definition : NULL;
    if (!accessor || !accessor->is_optional)
        return;
    if (constructs) {
        skip_added_constructor(unit, tree, accessor);
        return;
    }
    const Tree *const action = tree->flags & IS_STATIC ? action_of(accessor) : NULL;
    /* In `x.f += v`, the field is read before v is evaluated. */
    if (!action || (stands_alone && !tree_can_stand_alone(action)) ||
        (action->kind == TREE_ASSIGN && action->op && tree->count > 0 &&
         !has_no_effect(tree_last(tree))))
        return;
    Tree **arguments = tree->kids;
    *place = with_arguments(unit, action, &arguments);
    tree_inherit(unit, *place, tree);
    accessor->is_inlined = true;
}

void inline_accessors_in(Unit *unit, Definition *member)
{
    if (member->body && !member->is_optional)
        inline_in(unit, &member->body, false);
}

void inline_accessors(Unit *unit)
{
    for (uint32_t i = 0; i < unit->classes.count; i++) {
        const Definitions members = unit->classes.items[i]->members;
        for (uint32_t k = 0; k < members.count; k++)
            inline_accessors_in(unit, members.items[k]);
    }
}

static bool is_helper_value(const Tree *tree)
{
    bool is_one =
        tree_is_quiet(tree) || tree->kind == TREE_ARRAY || tree->kind == TREE_NEW_ARRAY ||
        tree->kind == TREE_CLASS || (tree->kind == TREE_FIELD && tree->count == 0) ||
        (tree->kind == TREE_CALL &&
         (tree->feature->definition
              ? tree->feature->definition->is_optional && !member_is_accessor(tree->feature)
              : slice_is(tree->feature->name, "desiredAssertionStatus")));
    for (uint32_t i = 0; is_one && i < tree->count; i++)
        is_one = is_helper_value(tree->kids[i]);
    return is_one;
}

/* Whether a statement of a static initialiser only sets a field of the compiler's. */
static bool sets_helper(const Tree *statement)
{
    const Tree *const place = statement->kind == TREE_ASSIGN ? statement->kids[0] : NULL;
    const Definition *const field =
        tree_is(place, TREE_FIELD) && place->count == 0 ? place->feature->definition : NULL;
    return field && field->is_optional && is_helper_value(statement->kids[1]);
}

/* javac has an interface with an assert read the flag, to initialise the class that holds it. */
static bool is_made_up(const Tree *statement)
{
    if (statement->kind != TREE_IF)
        return sets_helper(statement);
    const Tree *const test = statement->kids[0];
    return statement->kids[1]->count == 0 && statement->kids[2]->count == 0 &&
           tree_is_assert_flag(test->op == OPERATOR_NOT ? test->kids[0] : test);
}

static bool mark_uses(const Tree *tree, bool is_initializer)
{
    const bool names =
        tree->kind == TREE_FIELD || (tree->kind >= TREE_CALL && tree->kind <= TREE_NEW);
    Definition *const used = names                        ? tree->feature->definition
                             : tree->kind == TREE_CLOSURE ? tree->closure->target->definition
                                                          : NULL;
    bool is_new = used && used->is_optional;
    if (is_new)
        used->is_optional = false;
    for (uint32_t i = 0; i < tree->count; i++) {
        if (!is_initializer || !is_made_up(tree->kids[i]))
            is_new |= mark_uses(tree->kids[i], false);
    }
    return is_new;
}

/* A class that only holds the maps of switches, or only lends its name to added constructors. */
static bool is_only_helpers(const Declaration *declaration)
{
    bool has_only = declaration->cls->nested == NESTED_ANONYMOUS &&
                    (declaration->cls->flags & (ACC_STATIC | ACC_SYNTHETIC)) && declaration->outer;
    for (uint32_t i = 0; has_only && i < declaration->members.count; i++) {
        const Definition *const member = declaration->members.items[i];
        has_only = member->is_optional || (slice_is(member->feature->name, "<clinit>") &&
                                           method_only_fills_helpers(member->feature));
    }
    return has_only;
}

static void hide_helpers(Declaration *declaration)
{
    declaration->is_hidden = is_only_helpers(declaration);
    for (uint32_t i = 0; i < declaration->members.count; i++)
        declaration->members.items[i]->is_hidden |=
            declaration->members.items[i]->is_optional || declaration->is_hidden;
    const Definition *const initializer = declaration_find(declaration, "<clinit>");
    Tree *const body = initializer ? initializer->body : NULL;
    for (uint32_t i = body ? body->count : 0; i-- > 0;) {
        if (is_made_up(body->kids[i]))
            tree_remove(body, i, 1);
    }
}

void hide_unused(Unit *unit)
{
    enum { MOST_ROUNDS = 8 };
    bool has_new = true;
    /* Code outside the unit may call an accessor that none within it does. */
    for (uint32_t i = 0; i < unit->classes.count; i++) {
        const Definitions members = unit->classes.items[i]->members;
        for (uint32_t k = 0; k < members.count; k++)
            members.items[k]->is_optional &= members.items[k]->is_inlined ||
                                             !member_is_accessor(members.items[k]->feature) ||
                                             is_only_helpers(unit->classes.items[i]);
    }
    for (uint32_t round = 0; has_new && round < MOST_ROUNDS; round++) {
        has_new = false;
        for (uint32_t i = 0; i < unit->classes.count; i++) {
            const Definitions members = unit->classes.items[i]->members;
            for (uint32_t k = is_only_helpers(unit->classes.items[i]) ? 0 : members.count; k-- > 0;)
                has_new |= members.items[k]->body && !members.items[k]->is_optional &&
                           mark_uses(members.items[k]->body,
                                     slice_is(members.items[k]->feature->name, "<clinit>"));
        }
    }
    for (uint32_t i = 0; !has_new && i < unit->classes.count; i++)
        hide_helpers(unit->classes.items[i]);
}
