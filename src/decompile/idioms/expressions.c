#include "decompile/idioms/idioms.h"

#include "decompile/lift/lift.h"

static bool is_boolean(const Tree *tree)
{
    return type_is_primitive(tree->type, 'Z');
}

/* `b != 0` is `b`. A choice of 1 and 0 that is tested is its condition. */
static Tree *simplify_test(Unit *unit, Tree *test)
{
    Tree *value = test->kids[0];
    if (test->kids[1]->kind != TREE_NUMBER || test->kids[1]->number != 0 || test->kids[1]->origin)
        return test;
    if (value->kind == TREE_CHOICE && tree_fits(value, "(?: _ 1 0)"))
        value = value->kids[0];
    if (!is_boolean(value))
        return test;
    value = test->op == OPERATOR_EQUAL ? tree_negate(unit, value) : value;
    tree_inherit(unit, value, test);
    return value;
}

/* Turning an object into text is what concatenation does anyway. */
static Tree *without_value_of(Unit *unit, Tree *operand)
{
    if (operand->kind != TREE_CALL || !tree_fits(operand, "(String.valueOf _)") ||
        operand->feature->parameters.items[0]->kind == TYPE_ARRAY)
        return operand;
    Tree *const inner =
        tree_operand_of_type(unit, operand->kids[0], operand->feature->parameters.items[0]);
    tree_inherit(unit, inner, operand);
    return inner;
}

static bool is_builder(const Tree *tree)
{
    return type_is_class(tree->named, "java/lang/StringBuilder") ||
           type_is_class(tree->named, "java/lang/StringBuffer");
}

static bool appends_operand(const Tree *call)
{
    if (call->kind != TREE_CALL || call->count != 2 || !is_builder(call) ||
        !slice_is(call->feature->name, "append"))
        return false;
    const Type *const type = call->feature->parameters.items[0];
    return !type_is_reference(type) || type_is_class(type, "java/lang/String") ||
           type_is_class(type, "java/lang/Object");
}

/* new StringBuilder().append(a).append(b).toString() */
static Tree *simplify_builder(Unit *unit, Tree *whole)
{
    uint32_t count = 0;
    Tree *start = whole->kids[0];
    for (; appends_operand(start); start = start->kids[0])
        count++;
    /* The constructor throws for a null, which a concatenation would not. */
    Tree *const first = start->kind == TREE_NEW ? tree_last(start) : NULL;
    if (start->kind != TREE_NEW || !is_builder(start) || count == 0 ||
        (first && first->kind != TREE_STRING && without_value_of(unit, first) == first))
        return whole;
    Tree *const joined = LEAF(unit, TREE_CONCAT);
    for (uint32_t i = 0; i < count + (first != NULL); i++)
        tree_add(unit, joined, first ? first : start);
    count = joined->count;
    for (Tree *call = whole->kids[0]; call != start; call = call->kids[0])
        joined->kids[--count] =
            tree_operand_of_type(unit, call->kids[1], call->feature->parameters.items[0]);
    if (tree_is_constant(joined))
        return whole;
    for (Tree *call = whole; call != start; call = call->kids[0])
        tree_inherit(unit, joined, call);
    tree_inherit(unit, joined, start);
    joined->type = whole->type;
    joined->height = whole->height;
    return joined;
}

static Tree *test_for_label(Unit *unit, Tree *selector, Tree *label)
{
    if (label->kind == TREE_FIELD)
        return tree_binary(unit, OPERATOR_EQUAL, selector, label);
    if (label->kind == TREE_NUMBER)
        give_up(unit, "its switch on patterns has a form that is not known");
    Tree *const test = label->kind == TREE_CLASS ? LEAF(unit, TREE_INSTANCEOF)
                                                 : tree_invoke(unit, "java/lang/String", "equals",
                                                               "(Ljava/lang/Object;)Z");
    test->flags = 0;
    test->type = type_primitive('Z');
    if (label->kind == TREE_CLASS)
        test->named = label->named;
    else
        tree_add(unit, test, label);
    tree_add(unit, test, selector);
    return test;
}

/* A MATCH that no switch on patterns has taken, as a row of tests. */
static Tree *spell_out_match(Unit *unit, const Tree *match)
{
    Tree *result = tree_number(unit, 'I', match->count - 2);
    for (uint32_t i = match->count; i-- > 1;) {
        Tree *const selector = tree_copy(unit, match->kids[0]);
        Tree *test = i > 1 ? test_for_label(unit, selector, match->kids[i])
                           : tree_binary(unit, OPERATOR_EQUAL, selector,
                                         tree_default_value(unit, &NULL_TYPE));
        if (i > 1)
            test = tree_binary(unit, OPERATOR_AND,
                               tree_binary(unit, OPERATOR_AT_MOST, tree_copy(unit, match->kids[1]),
                                           tree_number(unit, 'I', i - 2)),
                               test);
        result = NODE(unit, TREE_CHOICE, test, tree_number(unit, 'I', (int64_t)i - 2), result);
        result->type = type_primitive('I');
    }
    result->origin = match->origin;
    return result;
}

static Tree *simplified(Unit *unit, Tree *tree)
{
    if (tree->kind == TREE_BINARY && operator_tests_equality(tree->op))
        return simplify_test(unit, tree);
    if (tree->kind == TREE_BINARY && tree->op == OPERATOR_BIT_XOR &&
        tree_fits(tree->kids[1], "-1")) {
        tree_inherit(unit, tree, tree->kids[1]);
        tree->kind = TREE_UNARY;
        tree->op = OPERATOR_COMPLEMENT;
        tree->count = 1;
    }
    if (tree->kind == TREE_MATCH)
        return spell_out_match(unit, tree);
    if (tree->kind == TREE_CALL && tree->count == 1 && !tree->flags &&
        slice_is(tree->feature->name, "toString"))
        tree = simplify_builder(unit, tree);
    for (uint32_t i = 0; tree->kind == TREE_CONCAT && i < tree->count; i++) {
        if (tree->count > 1)
            tree->kids[i] = without_value_of(unit, tree->kids[i]);
    }
    return tree;
}

void simplify_expressions(Unit *unit, Tree **place)
{
    Tree *const tree = *place;
    for (uint32_t i = 0; i < tree->count; i++) {
        Tree *const kid = tree->kids[i];
        simplify_expressions(unit, &tree->kids[i]);
        /* A call may stand alone where what it comes to may not. */
        if (tree->kind == TREE_BLOCK && tree->kids[i] != kid)
            tree->kids[i] = tree_assign(unit, variable_new(unit, ROLE_LOCAL, 'A'), tree->kids[i]);
    }
    *place = simplified(unit, tree);
}
