/* Operators, where most of the work is to tell a boolean from an int. */
#include "decompile/typing/typing.h"

typedef enum { TRUTH_NEVER, TRUTH_MAYBE, TRUTH_SURELY } Truth;

static Truth both(Truth a, Truth b)
{
    return a && b ? MAX(a, b) : TRUTH_NEVER;
}

/* Whether an expression that has no type yet is a boolean. */
static Truth truth_of(Typing *typing, const Tree *tree)
{
    if (tree->kind < TREE_BLOCK && letter_of(tree->type) != 'I')
        return TRUTH_NEVER;
    if (tree->kind == TREE_CHOICE || (tree->kind == TREE_BINARY && operator_is_bitwise(tree->op)))
        return both(truth_of(typing, tree->kids[tree->count - 2]),
                    truth_of(typing, tree_last(tree)));
    if (tree->kind == TREE_YIELD)
        return truth_of(typing, tree->kids[0]);
    if (tree->kind < TREE_BLOCK)
        return type_is_primitive(type_guess(typing, tree), 'Z')          ? TRUTH_SURELY
               : tree->kind == TREE_NUMBER && (uint64_t)tree->number < 2 ? TRUTH_MAYBE
                                                                         : TRUTH_NEVER;
    Truth truth = TRUTH_MAYBE;
    for (uint32_t i = 0; i < tree->count; i++) {
        if (tree->kids[i]->kind >= TREE_BLOCK && !(tree->kids[i]->flags & IS_EXPRESSION))
            truth = both(truth, truth_of(typing, tree->kids[i]));
    }
    return truth;
}

static const Type *type_logic(Typing *typing, Tree *tree)
{
    for (uint32_t i = 0; i < tree->count; i++)
        type_as(typing, &tree->kids[i], type_primitive('Z'));
    return type_primitive('Z');
}

static void compare_references(Typing *typing, Tree *tree)
{
    const Type *const left = type_expression(typing, &tree->kids[0], NULL);
    if (!is_castable(typing, left, type_expression(typing, &tree->kids[1], NULL)))
        add_cast(typing, &tree->kids[0], &typing->library->object->raw);
}

static bool reads_as_letter(const Tree *tree, const Tree *number)
{
    const int64_t value = number->number;
    return number->kind == TREE_NUMBER && value == (uint16_t)value &&
           (tree->op >= OPERATOR_EQUAL
                ? number->origin && (value < 0x7F || tree->op <= OPERATOR_NOT_EQUAL)
                : tree->op <= OPERATOR_SUBTRACT && value < 0x7F && strchr("0Aa", (int)value) &&
                      value);
}

/* An operand is promoted to the other's type unasked, and so one of them need not be written so. */
static void type_numbers(Typing *typing, Tree *tree)
{
    const bool shifts = operator_shifts(tree->op);
    for (uint32_t i = 0; i < tree->count; i++) {
        const Type *const plain = type_primitive(letter_of(tree->kids[i]->type));
        type_expression(typing, &tree->kids[i], plain);
        coerce(typing, &tree->kids[i], plain);
    }
    for (uint32_t i = tree->count; i-- > 0;) {
        Tree *const operand = tree->kids[i];
        const Tree *const other = tree->kids[tree->count - 1 - i];
        const bool compares_boxes =
            operator_tests_equality(tree->op) && type_is_reference(type_shown(other));
        if (operand->kind == TREE_CAST
                ? !shifts && other != operand &&
                      !(other->kind == TREE_CAST && (other->flags & IS_IMPLICIT)) &&
                      !(compares_boxes && type_is_reference(type_shown(operand->kids[0])))
                : !compares_boxes)
            make_conversion_implicit(typing, operand, operand->type);
        if (type_is_primitive(other->type, 'C') && reads_as_letter(tree, operand))
            operand->type = other->type;
    }
}

/* `b != 0` is `b`, and `b ^ 1` is `!b`. */
static void drop_truth_operand(Unit *unit, Tree **place)
{
    const Tree *const tree = *place, *const right = tree->kids[1];
    if (right->kind != TREE_NUMBER || tree->op == OPERATOR_BIT_AND || tree->op == OPERATOR_BIT_OR)
        return;
    const bool keeps = (tree->op == OPERATOR_EQUAL) == (right->number != 0);
    *place = keeps ? tree->kids[0] : tree_negate(unit, tree->kids[0]);
    tree_inherit(unit, *place, tree);
    tree_inherit(unit, *place, right);
}

const Type *type_operation(Typing *typing, Tree **place, const Type *target)
{
    Tree *const tree = *place;
    const Operator op = tree->op;
    if (op >= OPERATOR_AND && op <= OPERATOR_NOT)
        return type_logic(typing, tree);
    const bool tests_equality = operator_tests_equality(op);
    if (tests_equality && letter_of(tree->kids[1]->type) == 'A') {
        compare_references(typing, tree);
        return type_primitive('Z');
    }
    const Truth truth = tests_equality || operator_is_bitwise(op)
                            ? both(truth_of(typing, tree->kids[0]), truth_of(typing, tree->kids[1]))
                            : TRUTH_NEVER;
    if (truth == TRUTH_SURELY || (truth && (tests_equality ? tree->kids[0]->kind != TREE_NUMBER
                                                           : type_is_primitive(target, 'Z')))) {
        type_logic(typing, tree);
        if (tests_equality && type_is_reference(type_shown(tree->kids[1])))
            tree->kids[0]->flags &= ~(uint32_t)(tree->kids[0]->kind == TREE_CALL ? IS_IMPLICIT : 0);
        tree->type = type_primitive('Z');
        drop_truth_operand(typing->unit, place);
        return type_primitive('Z');
    }
    type_numbers(typing, tree);
    return op >= OPERATOR_EQUAL && op < OPERATOR_NOT
               ? type_primitive('Z')
               : type_primitive(letter_of(tree->kids[0]->type));
}

/* A choice between booleans of which one is constant is logic. */
static void simplify_truth(Unit *unit, Tree **place)
{
    Tree *const tree = *place, *const then = tree->kids[1], *const otherwise = tree->kids[2];
    Tree *const fixed = otherwise->kind == TREE_NUMBER ? otherwise : then, *const other =
                                                                               fixed == then
                                                                                   ? otherwise
                                                                                   : then;
    if (fixed->kind != TREE_NUMBER ||
        (other->kind == TREE_NUMBER && other->number == fixed->number))
        return;
    Tree *const test =
        (fixed == then) == (fixed->number != 0) ? tree->kids[0] : tree_negate(unit, tree->kids[0]);
    *place = other->kind == TREE_NUMBER
                 ? test
                 : tree_binary(unit, fixed->number ? OPERATOR_OR : OPERATOR_AND, test, other);
    tree_inherit(unit, *place, tree);
    tree_inherit(unit, *place, fixed);
    if (other->kind == TREE_NUMBER)
        tree_inherit(unit, *place, other);
}

/* JLS 15.25.2. A constant takes the other's type if it fits. */
static const Type *type_chosen_int(Typing *typing, Tree *tree)
{
    for (uint32_t i = 1; i < 3; i++) {
        const Type *const other = tree->kids[3 - i]->type;
        if (tree->kids[i]->kind == TREE_NUMBER && tree->kids[3 - i]->kind != TREE_NUMBER)
            type_expression(typing, &tree->kids[i], other);
        else if (tree_is_constant(tree->kids[i]) && tree->kids[i]->type != other &&
                 other != type_primitive('I'))
            tree->kids[3 - i] = tree_cast(typing->unit, type_primitive('I'), tree->kids[3 - i]);
    }
    const uint8_t first = tree->kids[1]->type->letter, second = tree->kids[2]->type->letter;
    return type_primitive((char)(first == second               ? first
                                 : first + second == 'B' + 'S' ? 'S'
                                                               : 'I'));
}

static const Type *type_chosen_reference(Typing *typing, Tree *tree, const Type *target)
{
    Library *const library = typing->library;
    const bool is_aimed = target && !type_has_kind(target, 1U << TYPE_OPEN | 1U << TYPE_CAPTURE);
    for (uint32_t i = 1; i < 3; i++) {
        type_expression(typing, &tree->kids[i], target);
        if (is_aimed)
            coerce(typing, &tree->kids[i], target);
    }
    const Type *const first = tree->kids[1]->type, *const second = tree->kids[2]->type;
    const Type *const common = type_common(library, first, second);
    const bool are_boxes =
        type_unboxed(type_bound(library, first)) && type_unboxed(type_bound(library, second));
    /* Java would unbox both, and promote one to the other's type. */
    if (are_boxes && !type_equal(first, second))
        tree->kids[1] =
            tree_cast(typing->unit,
                      type_written(library, is_aimed && !type_unboxed(target) ? target : common),
                      tree->kids[1]);
    for (uint32_t i = 1; !are_boxes && i < 3; i++)
        make_conversion_implicit(typing, tree->kids[i], tree->kids[i]->type);
    return is_aimed && !type_is_subtype(library, common, target) && !type_is_raw(first) &&
                   !type_is_raw(second)
               ? target
           : is_aimed && !type_is_assignable(library, common, target) ? type_erase(library, target)
                                                                      : common;
}

const Type *type_choice(Typing *typing, Tree **place, const Type *target)
{
    Tree *const tree = *place;
    const char letter = letter_of(tree->type);
    const Truth truth = truth_of(typing, tree);
    type_as(typing, &tree->kids[0], type_primitive('Z'));
    if (letter == 'A')
        return type_chosen_reference(typing, tree,
                                     target && type_is_reference(target) ? target : NULL);
    const bool is_truth = truth == TRUTH_SURELY || type_is_primitive(target, 'Z') ||
                          type_is_primitive(tree->type, 'Z');
    const Type *const wanted = is_truth                                    ? type_primitive('Z')
                               : letter == 'I' && letter_of(target) == 'I' ? target
                                                                           : type_primitive(letter);
    for (uint32_t i = 1; i < 3; i++) {
        type_expression(typing, &tree->kids[i], wanted);
        coerce(typing, &tree->kids[i], wanted);
    }
    for (uint32_t i = 1; i < 3; i++) {
        if (!(tree->kids[3 - i]->flags & IS_IMPLICIT) &&
            tree->kids[3 - i]->type == tree->kids[i]->type)
            make_conversion_implicit(typing, tree->kids[i], tree->kids[i]->type);
    }
    tree->type = wanted;
    if (is_truth)
        simplify_truth(typing->unit, place);
    return letter == 'I' && !is_truth ? type_chosen_int(typing, tree) : wanted;
}
