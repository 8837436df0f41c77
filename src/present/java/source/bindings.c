/* How tightly each expression holds together, which decides where brackets go. */
#include "present/java/source/expression.h"

static const uint8_t BINDINGS[OPERATOR_COUNT] = {[OPERATOR_ADD] = BINDS_SUM,
                                                 [OPERATOR_SUBTRACT] = BINDS_SUM,
                                                 [OPERATOR_MULTIPLY] = BINDS_PRODUCT,
                                                 [OPERATOR_DIVIDE] = BINDS_PRODUCT,
                                                 [OPERATOR_REMAINDER] = BINDS_PRODUCT,
                                                 [OPERATOR_SHIFT_LEFT] = BINDS_SHIFT,
                                                 [OPERATOR_SHIFT_RIGHT] = BINDS_SHIFT,
                                                 [OPERATOR_SHIFT_UNSIGNED] = BINDS_SHIFT,
                                                 [OPERATOR_BIT_AND] = BINDS_BIT_AND,
                                                 [OPERATOR_BIT_OR] = BINDS_BIT_OR,
                                                 [OPERATOR_BIT_XOR] = BINDS_BIT_XOR,
                                                 [OPERATOR_EQUAL] = BINDS_EQUALITY,
                                                 [OPERATOR_NOT_EQUAL] = BINDS_EQUALITY,
                                                 [OPERATOR_LESS] = BINDS_ORDER,
                                                 [OPERATOR_AT_LEAST] = BINDS_ORDER,
                                                 [OPERATOR_GREATER] = BINDS_ORDER,
                                                 [OPERATOR_AT_MOST] = BINDS_ORDER,
                                                 [OPERATOR_AND] = BINDS_AND,
                                                 [OPERATOR_OR] = BINDS_OR,
                                                 [OPERATOR_NOT] = BINDS_UNARY,
                                                 [OPERATOR_NEGATE] = BINDS_SIGN,
                                                 [OPERATOR_COMPLEMENT] = BINDS_UNARY};

const Tree *tree_shown(const Tree *tree)
{
    while ((tree->flags & IS_IMPLICIT) && tree->count > 0 && tree->kind != TREE_ARRAY)
        tree = tree->kids[0];
    return tree;
}

bool number_is_narrow(const Tree *number)
{
    return number->type->letter == 'B' || number->type->letter == 'S';
}

Binding binding_of(const Tree *tree)
{
    switch (tree->kind) {
    case TREE_NUMBER:
        return number_is_narrow(tree) ? BINDS_UNARY
               : (tree->type->letter == 'F' ? (int32_t)tree->number : tree->number) < 0
                   ? BINDS_SIGN
                   : BINDS_PRIMARY;
    case TREE_UNARY:
    case TREE_BINARY:
        return BINDINGS[tree->op];
    case TREE_CAST:
        while (tree->kind == TREE_CAST)
            tree = tree->kids[0];
        return tree->kind == TREE_CLOSURE ? BINDS_ANY : BINDS_UNARY;
    case TREE_STEP:
        return tree->flags & IS_POSTFIX ? BINDS_UNARY : BINDS_SIGN;
    case TREE_SWITCH:
        return BINDS_UNARY;
    case TREE_INSTANCEOF:
        return BINDS_ORDER;
    case TREE_CONCAT:
        return BINDS_SUM;
    case TREE_CHOICE:
        return BINDS_CHOICE;
    case TREE_ASSIGN:
    case TREE_CLOSURE:
        return BINDS_ANY;
    case TREE_NEW_ARRAY:
    case TREE_ARRAY:
        return BINDS_ARRAY;
    default:
        return BINDS_PRIMARY;
    }
}
