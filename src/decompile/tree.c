/* Making and comparing trees. */
#include "decompile/work.h"

const char *const OPERATOR_SIGNS[OPERATOR_COUNT] = {
    "",   "+",  "-", "*",  "/", "%",  "<<", ">>", ">>>", "&", "|", "^",
    "==", "!=", "<", ">=", ">", "<=", "&&", "||", "!",   "-", "~"};

Tree *tree_make(Unit *unit, TreeKind kind, Tree *const *kids, uint32_t count)
{
    Tree *const tree = arena_alloc(&unit->arena, sizeof *tree + count * sizeof *kids);
    *tree =
        (Tree){(uint8_t)kind, .kids = (Tree **)(void *)(tree + 1), .count = count, .room = count};
    for (uint32_t i = 0; i < count; i++) {
        tree->kids[i] = kids[i];
        tree->height = MAX(tree->height, kids[i]->height + 1);
    }
    return tree;
}

void tree_add(Unit *unit, Tree *tree, Tree *kid)
{
    tree->kids = arena_make_room(&unit->arena, tree->kids, tree->count, &tree->room, sizeof kid);
    tree->kids[tree->count++] = kid;
    tree->height = MAX(tree->height, kid->height + 1);
}

void tree_insert(Unit *unit, Tree *tree, uint32_t position, Tree *kid)
{
    tree_add(unit, tree, kid);
    memmove(tree->kids + position + 1, tree->kids + position,
            (tree->count - 1 - position) * sizeof kid);
    tree->kids[position] = kid;
}

void tree_remove(Tree *tree, uint32_t position, uint32_t count)
{
    tree->count -= count;
    memmove(tree->kids + position, tree->kids + position + count,
            (tree->count - position) * sizeof *tree->kids);
}

char letter_of(const Type *type)
{
    if (!type || type_is_reference(type))
        return 'A';
    return (char)(strchr("JFDV", type->letter) ? type->letter : 'I');
}

Variable *variable_new(Unit *unit, VariableRole role, char letter)
{
    Variable *const variable = NEW(unit, Variable);
    variable->role = (uint8_t)role;
    variable->letter = letter;
    return variable;
}

Tree *tree_read(Unit *unit, Variable *variable)
{
    Tree *const tree = LEAF(unit, TREE_VARIABLE);
    tree->variable = variable;
    tree->type = variable->type            ? variable->type
                 : variable->letter == 'A' ? NULL
                                           : type_primitive(variable->letter);
    variable->reads++;
    return tree;
}

Tree *tree_assign(Unit *unit, Variable *variable, Tree *value)
{
    Tree *const tree = NODE(unit, TREE_ASSIGN, tree_read(unit, variable), value);
    tree->type = tree->kids[0]->type;
    variable->reads--;
    variable->writes++;
    variable->value = value;
    return tree;
}

Tree *tree_number(Unit *unit, char letter, int64_t number)
{
    Tree *const tree = LEAF(unit, TREE_NUMBER);
    tree->type = type_primitive(letter);
    tree->number = number;
    return tree;
}

Tree *tree_default_value(Unit *unit, const Type *type)
{
    if (!type_is_reference(type))
        return tree_number(unit, (char)type->letter, 0);
    Tree *const null = LEAF(unit, TREE_NULL);
    null->type = &NULL_TYPE;
    return null;
}

Tree *tree_binary(Unit *unit, Operator op, Tree *left, Tree *right)
{
    Tree *const tree = NODE(unit, TREE_BINARY, left, right);
    tree->op = (uint8_t)op;
    tree->type = type_primitive(op >= OPERATOR_EQUAL ? 'Z' : letter_of(left->type));
    return tree;
}

Tree *tree_cast(Unit *unit, const Type *type, Tree *operand)
{
    Tree *const tree = NODE(unit, TREE_CAST, operand);
    tree->type = tree->named = type;
    return tree;
}

Tree *tree_operand_of_type(Unit *unit, Tree *operand, const Type *type)
{
    if (letter_of(type) != 'I')
        return operand;
    Tree *const typed = tree_cast(unit, type, operand);
    typed->flags = IS_IMPLICIT;
    return typed;
}

Tree *tree_this(Unit *unit, Class *cls)
{
    Tree *const tree = LEAF(unit, TREE_THIS);
    tree->cls = cls;
    tree->type = &cls->raw;
    return tree;
}

Tree *tree_jump(Unit *unit, TreeKind kind, Tree *target)
{
    Tree *const jump = LEAF(unit, kind);
    jump->target = target;
    ++*(kind == TREE_BREAK ? &target->breaks : &target->continues);
    return jump;
}

Tree *tree_if(Unit *unit, Tree *condition, Tree *statement)
{
    Tree *const then =
        statement->kind == TREE_BLOCK ? statement : NODE(unit, TREE_BLOCK, statement);
    Tree *const otherwise = LEAF(unit, TREE_BLOCK);
    return NODE(unit, TREE_IF, condition, then, otherwise);
}

Tree *tree_invoke(Unit *unit, const char *owner, const char *name, const char *descriptor)
{
    const bool constructs = *name == '<';
    Tree *const tree = LEAF(unit, constructs ? TREE_NEW : TREE_CALL);
    tree->feature =
        library_resolve(unit->library, &(Reference){.tag = TAG_METHODREF,
                                                    .owner = slice_of(owner),
                                                    .name = slice_of(name),
                                                    .descriptor = slice_of(descriptor)});
    tree->flags = constructs ? 0 : IS_STATIC;
    tree->named = &library_named(unit->library, owner)->raw;
    tree->type = constructs ? tree->named : type_erase(unit->library, tree->feature->type);
    return tree;
}

Tree *tree_negate(Unit *unit, Tree *condition)
{
    const bool is_binary = condition->kind == TREE_BINARY;
    if (condition->kind == TREE_UNARY && condition->op == OPERATOR_NOT) {
        tree_inherit(unit, condition->kids[0], condition);
        return condition->kids[0];
    }
    if (is_binary && condition->op >= OPERATOR_AND) {
        condition->op = condition->op == OPERATOR_AND ? OPERATOR_OR : OPERATOR_AND;
        for (uint32_t i = 0; i < 2; i++)
            condition->kids[i] = tree_negate(unit, condition->kids[i]);
        return condition;
    }
    if (is_binary && condition->op >= OPERATOR_EQUAL &&
        (condition->op <= OPERATOR_NOT_EQUAL || !(condition->flags & IS_REAL))) {
        condition->op = (uint8_t)(OPERATOR_EQUAL + ((condition->op - OPERATOR_EQUAL) ^ 1));
        return condition;
    }
    if (condition->kind == TREE_CHOICE && type_is_primitive(condition->type, 'Z')) {
        for (uint32_t i = 1; i < 3; i++)
            condition->kids[i] = tree_negate(unit, condition->kids[i]);
        return condition;
    }
    if (condition->kind == TREE_NUMBER) {
        condition->number = !condition->number;
        return condition;
    }
    Tree *const opposite = NODE(unit, TREE_UNARY, condition);
    opposite->op = OPERATOR_NOT;
    opposite->type = type_primitive('Z');
    return opposite;
}

Tree *tree_copy_node(Unit *unit, const Tree *tree)
{
    Tree *const copy = tree_make(unit, tree->kind, tree->kids, tree->count);
    Tree **const kids = copy->kids;
    *copy = *tree;
    copy->kids = kids;
    copy->room = copy->count;
    return copy;
}

Tree *tree_copy(Unit *unit, const Tree *tree)
{
    Tree *const copy = tree_copy_node(unit, tree);
    for (uint32_t i = 0; i < copy->count; i++)
        copy->kids[i] = tree_copy(unit, copy->kids[i]);
    if (copy->kind == TREE_VARIABLE)
        copy->variable->reads++;
    return copy;
}

void replace_variables(Unit *unit, Tree **place)
{
    Tree *const tree = *place;
    for (uint32_t i = 0; i < tree->count; i++)
        replace_variables(unit, &tree->kids[i]);
    if (tree->kind == TREE_VARIABLE && tree->variable->replacement) {
        *place = tree_copy(unit, tree->variable->replacement);
        (*place)->origin = tree->origin;
    }
}

static bool is_same_feature(const Feature *a, const Feature *b)
{
    return a == b || (a->owner == b->owner && slice_equal(a->name, b->name) &&
                      slice_equal(a->descriptor, b->descriptor));
}

bool tree_is_alike(const Tree *a, const Tree *b)
{
    if (a->kind != b->kind || a->op != b->op || a->flags != b->flags || a->count != b->count ||
        !type_equal(a->named, b->named))
        return false;
    switch (a->kind) {
    case TREE_NUMBER:
        return a->number == b->number && a->type == b->type;
    case TREE_STRING:
        return slice_equal(*a->text, *b->text);
    case TREE_FIELD:
    case TREE_CALL:
    case TREE_CONSTRUCT:
    case TREE_NEW:
        return is_same_feature(a->feature, b->feature);
    case TREE_CLOSURE:
        return is_same_feature(a->closure->target, b->closure->target) &&
               type_equal(a->type, b->type);
    case TREE_VARIABLE:
        return a->variable == b->variable;
    case TREE_THIS:
    case TREE_DECLARATION:
        return a->cls == b->cls;
    case TREE_BREAK:
    case TREE_CONTINUE:
        return a->target == b->target;
    case TREE_CATCH:
        return a->caught == b->caught;
    default:
        return a->number == b->number;
    }
}

bool tree_equal(const Tree *a, const Tree *b)
{
    bool equal = tree_is_alike(a, b);
    for (uint32_t i = 0; equal && i < a->count; i++)
        equal = tree_equal(a->kids[i], b->kids[i]);
    return equal;
}
