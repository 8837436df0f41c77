/* Each rule here looks at the last two statements so far, and may make one of them. None moves
 * anything past something that has an effect or can throw. */
#include "decompile/flow/chart.h"

typedef enum { SEEK_PASSED, SEEK_FOUND, SEEK_BLOCKED } Seek;

typedef struct {
    const Variable *variable;
    Tree *value;
} Inlining;

static Seek seek(const Inlining *inlining, Tree **place, uint32_t depth);

static Seek seek_kids(const Inlining *inlining, Tree *tree, uint32_t first, uint32_t end,
                      uint32_t depth)
{
    Seek result = SEEK_PASSED;
    for (uint32_t i = first; i < end && result == SEEK_PASSED; i++) {
        result = seek(inlining, &tree->kids[i], depth + 1);
        tree->height = MAX(tree->height, tree->kids[i]->height + 1);
    }
    return result;
}

static Seek seek_in_assignment(const Inlining *inlining, Tree *tree, uint32_t depth)
{
    Tree *const place = tree->kids[0];
    Seek result = seek_kids(inlining, place, 0, place->count, depth + 1);
    if (result == SEEK_PASSED && tree_updates(tree) &&
        (place->kind != TREE_VARIABLE || place->variable == inlining->variable ||
         tree_sets(inlining->value, place->variable)))
        return SEEK_BLOCKED;
    if (result == SEEK_PASSED)
        result = seek_kids(inlining, tree, 1, tree->count, depth);
    tree->height = MAX(tree->height, place->height + 1);
    return result == SEEK_FOUND ? result : SEEK_BLOCKED;
}

/* Goes through a tree in the order of evaluation, and puts the value in if the read comes first. */
static Seek seek(const Inlining *inlining, Tree **place, uint32_t depth)
{
    Tree *const tree = *place;
    const TreeKind kind = tree->kind;
    if (kind == TREE_VARIABLE && tree->variable == inlining->variable) {
        if (depth + inlining->value->height > DEEPEST_EXPRESSION)
            return SEEK_BLOCKED;
        *place = inlining->value;
        return SEEK_FOUND;
    }
    if (kind == TREE_VARIABLE)
        return tree_sets(inlining->value, tree->variable) ? SEEK_BLOCKED : SEEK_PASSED;
    if (kind == TREE_ASSIGN || kind == TREE_STEP)
        return seek_in_assignment(inlining, tree, depth);
    if (kind == TREE_BLOCK || kind == TREE_LOOP || kind == TREE_TRY || kind == TREE_ASSERT)
        return SEEK_BLOCKED;
    const bool branches = kind == TREE_CHOICE || kind == TREE_INSTANCEOF || kind > TREE_BLOCK ||
                          tree->op == OPERATOR_AND || tree->op == OPERATOR_OR;
    const Seek result =
        seek_kids(inlining, tree, 0, branches ? MIN(tree->count, 1) : tree->count, depth);
    return result == SEEK_PASSED && (branches || !tree_is_quiet(tree)) ? SEEK_BLOCKED : result;
}

/* The temporary that a statement gives its one value, or NULL. */
static Variable *defined_temporary(const Tree *statement)
{
    Variable *const variable = tree_assigned(statement);
    return variable && variable->role == ROLE_TEMPORARY && variable->writes == 1 ? variable : NULL;
}

/* A local that the compiler added is as good as a temporary. Without a table of locals, that is
 * known only of one which holds a result. */
static bool is_passing(const Unit *unit, const Variable *variable, const Tree *user)
{
    if (!variable || variable->reads != 1 || variable->writes != 1 || variable->is_pinned)
        return false;
    return variable->role == ROLE_TEMPORARY ||
           (variable->role == ROLE_LOCAL && !variable->is_listed &&
            (unit->has_names || unit->inlines_locals ||
             (user->kind >= TREE_YIELD && tree_variable(tree_last(user)))));
}

static bool inline_value(Unit *unit, Tree **before, Tree *last)
{
    Variable *const variable = tree_assigned(*before);
    if (!is_passing(unit, variable, last))
        return false;
    Tree *const value = (*before)->kids[1];
    count_steps(unit, 1 + last->count / 4 + last->height);
    if (seek(&(Inlining){variable, value}, &last, 0) != SEEK_FOUND)
        return false;
    tree_inherit(unit, value, *before);
    variable->reads = variable->writes = 0;
    *before = last;
    return true;
}

/* Whether a place has no part that needs evaluating, so that naming it once is as good as twice. */
static bool is_fixed_place(const Tree *place, const Tree *meanwhile)
{
    for (uint32_t i = 0; i < place->count; i++) {
        const Tree *const part = place->kids[i];
        if (part->kind > TREE_VARIABLE ||
            (part->kind == TREE_VARIABLE && tree_sets(meanwhile, part->variable)))
            return false;
    }
    return true;
}

static Tree *without_numeric_cast(Tree *tree)
{
    return tree->kind == TREE_CAST && !type_is_reference(tree->named) ? tree->kids[0] : tree;
}

/* The operation in `place = (T) ((U) place op value)`, with the casts that `op=` implies. */
static Tree *operation_on(const Tree *place, Tree *value)
{
    Tree *operation = without_numeric_cast(value);
    const bool is_narrowed = operation != value;
    if (is_narrowed && letter_of(value->type) == 'I' && value->type != type_primitive('I'))
        operation = letter_of(without_numeric_cast(operation)->type) != 'I'
                        ? without_numeric_cast(operation)
                        : operation;
    if (operation->kind != TREE_BINARY || operation->op > OPERATOR_BIT_XOR)
        return NULL;
    const Tree *const left = operation->kids[0];
    const bool is_widened = letter_of(operation->type) != letter_of(place->type);
    if (is_widened && (left->kind != TREE_CAST || !type_is_subtype(NULL, place->type, left->type) ||
                       operator_shifts(operation->op)))
        return NULL;
    /* A narrowing has to be the place's own, which is not known yet of an array of bytes or a
     * local. */
    const bool is_known = place->kind == TREE_VARIABLE
                              ? place->variable->type || letter_of(place->type) != 'I'
                              : place->kind != TREE_ELEMENT || place->type != type_primitive('I');
    const bool fits =
        is_known || place->kind == TREE_VARIABLE
            ? value->type == place->type || (!is_narrowed && type_is_primitive(place->type, 'Z'))
            : value->type == type_primitive('I') || value->type == type_primitive('B');
    return fits ? operation : NULL;
}

static bool is_one(const Tree *number)
{
    const char letter = letter_of(number->type);
    return number->kind == TREE_NUMBER &&
           (letter == 'F' || letter == 'D'
                ? real_of_bits((uint64_t)number->number, letter == 'F') == 1
                : number->number == 1);
}

static void make_appending(Unit *unit, Tree *assignment)
{
    Tree *const place = assignment->kids[0], *const value = assignment->kids[1];
    if (value->kind != TREE_CONCAT || value->count < 2 ||
        (place->kind != TREE_ELEMENT && !type_is_class(place->type, "java/lang/String")) ||
        !is_fixed_place(place, value) || !tree_equal(value->kids[0], place))
        return;
    for (uint32_t i = 0; i < place->count; i++)
        tree_forget(value->kids[0]->kids[i]);
    tree_inherit_all(unit, place, value->kids[0]);
    tree_remove(value, 0, 1);
    assignment->op = OPERATOR_ADD;
}

/* `a[i] = a[i] + x` is `a[i] += x`. */
static void make_compound(Unit *unit, Tree *assignment)
{
    if (assignment->kind != TREE_ASSIGN || assignment->op)
        return;
    if (letter_of(assignment->type) == 'A') {
        make_appending(unit, assignment);
        return;
    }
    Tree *const place = assignment->kids[0], *const value = assignment->kids[1];
    Tree *const operation = operation_on(place, value);
    if (!operation || !is_fixed_place(place, operation) ||
        (place->kind == TREE_VARIABLE && place->variable->role == ROLE_TEMPORARY))
        return;
    Tree *const left = letter_of(operation->type) != letter_of(place->type)
                           ? operation->kids[0]->kids[0]
                           : operation->kids[0];
    if (!tree_equal(left, place))
        return;
    for (uint32_t i = 0; i < left->count; i++) {
        tree_forget(left->kids[i]);
        tree_inherit(unit, place->kids[i], left->kids[i]);
    }
    tree_inherit(unit, place, left);
    tree_inherit(unit, assignment, value);
    tree_inherit(unit, assignment, operation);
    assignment->op = operation->op;
    assignment->kids[1] = operation->kids[1];
    if (assignment->op <= OPERATOR_SUBTRACT && is_one(assignment->kids[1]) &&
        letter_of(operation->type) == letter_of(place->type)) {
        tree_inherit(unit, assignment, assignment->kids[1]);
        assignment->kind = TREE_STEP;
        assignment->count = 1;
    }
}

/* `t = x; x = t + 1` is `t = x++`, and so is `t = x; ++x`. */
static bool make_postfix(Unit *unit, Tree *before, Tree *last)
{
    Variable *const temporary = defined_temporary(before);
    if (!temporary || (last->kind != TREE_ASSIGN && last->kind != TREE_STEP))
        return false;
    Tree *const place = before->kids[1];
    if (!is_fixed_place(place, last) || !tree_equal(place, last->kids[0]))
        return false;
    if (last->kind == TREE_ASSIGN) {
        const Tree *const operation = last->op ? NULL : operation_on(place, last->kids[1]);
        if (!operation || operation->op > OPERATOR_SUBTRACT || temporary->reads < 2 ||
            tree_variable(operation->kids[0]) != temporary || !is_one(operation->kids[1]))
            return false;
        tree_inherit_all(unit, last, last->kids[1]);
        temporary->reads--;
        *last = (Tree){TREE_STEP,  operation->op, .origin = last->origin, .kids = last->kids,
                       .count = 1, .room = 1,     .type = last->type};
    } else if (place->kind != TREE_VARIABLE) {
        return false;
    }
    for (uint32_t i = 0; i < place->count; i++)
        tree_forget(place->kids[i]);
    last->kids[0] = place;
    last->flags = IS_POSTFIX;
    temporary->value = before->kids[1] = last;
    return true;
}

/* `t = e; x = t` is `t = (x = e)`. */
static bool chain_assignment(Unit *unit, Tree *before, Tree *last)
{
    Variable *const temporary = defined_temporary(before);
    if (!temporary || temporary->reads < 2 || last->kind != TREE_ASSIGN || last->op ||
        tree_variable(last->kids[1]) != temporary || before->height >= DEEPEST_EXPRESSION ||
        !is_fixed_place(last->kids[0], before) || tree_count_uses(last->kids[0], temporary) > 0 ||
        (tree_assigned(last) && tree_assigned(last)->role == ROLE_TEMPORARY))
        return false;
    temporary->reads--;
    last->kids[1] = before->kids[1];
    last->height = MAX(last->height, before->height);
    if (tree_assigned(last))
        tree_assigned(last)->value = last->kids[1];
    temporary->value = before->kids[1] = last;
    before->height = last->height + 1;
    make_compound(unit, last);
    return true;
}

/* `t = new T[2]; t[0] = a` starts `t = new T[] {a, ...}`. Some compilers leave out the zeros. */
static bool add_element(Unit *unit, Tree *before, Tree *last)
{
    const Variable *const temporary = defined_temporary(before);
    if (!temporary || temporary->reads < 2 || last->kind != TREE_ASSIGN || last->op)
        return false;
    Tree *const array = before->kids[1], *const place = last->kids[0], *const value = last->kids[1];
    const bool is_new = array->kind == TREE_NEW_ARRAY && array->count == 1 &&
                        array->kids[0]->kind == TREE_NUMBER &&
                        array->kids[0]->number < 4 * (int64_t)temporary->reads;
    if ((!is_new && array->kind != TREE_ARRAY) || place->kind != TREE_ELEMENT ||
        tree_variable(place->kids[0]) != temporary || place->kids[1]->kind != TREE_NUMBER ||
        value->height >= DEEPEST_EXPRESSION || tree_count_uses(value, temporary) > 0)
        return false;
    const int64_t index = place->kids[1]->number;
    if (index < (is_new ? 0 : array->count) || index >= (is_new ? array->kids[0] : array)->number)
        return false;
    if (is_new) {
        tree_inherit(unit, array, array->kids[0]);
        array->kind = TREE_ARRAY;
        array->number = array->kids[0]->number;
        array->count = 0;
    }
    while (array->count < index)
        tree_add(unit, array, tree_default_value(unit, array->named->inner));
    tree_add(unit, array, value);
    tree_inherit(unit, array, last);
    tree_inherit_all(unit, array, place);
    tree_forget(place);
    return true;
}

/* The operand of a statement that does nothing but throw if that is null. */
static Tree *null_checked(Tree *statement)
{
    return statement->kind == TREE_CALL && (tree_fits(statement, "(Objects.requireNonNull _)") ||
                                            tree_fits(statement, "(.getClass _)"))
               ? statement->kids[0]
               : NULL;
}

/* `t = e; t.getClass()` is `t = requireNonNull(e)`, which the use of t may then imply. */
static bool attach_null_check(Unit *unit, Tree *before, Tree *last)
{
    Variable *const temporary = defined_temporary(before);
    if (!temporary || temporary->reads < 2 || tree_variable(null_checked(last)) != temporary)
        return false;
    Tree *const check = tree_invoke(unit, "java/util/Objects", "requireNonNull",
                                    "(Ljava/lang/Object;)Ljava/lang/Object;");
    tree_add(unit, check, before->kids[1]);
    check->flags |= IS_NULL_CHECK;
    check->origin = last->origin;
    check->type = before->kids[1]->type;
    temporary->reads--;
    temporary->value = before->kids[1] = check;
    return true;
}

/* kotlinc marks where it has inlined a function by a zero in a local that nothing reads. */
static bool is_inlining_mark(const Unit *unit, const Tree *statement)
{
    const Variable *const local = tree_assigned(statement);
    return local && local->role == ROLE_LOCAL && local->reads == 0 &&
           statement->kids[1]->kind == TREE_NUMBER && statement->kids[1]->number == 0 &&
           (local->is_listed ? slice_has_prefix(local->name, "$i$") : unit->has_names);
}

/* What is left of a statement whose temporary nothing reads; NULL if nothing is. */
static Tree *without_unused_result(Unit *unit, Tree *statement)
{
    const Tree *const checked = null_checked(statement);
    if (tree_is(checked, TREE_THIS))
        return NULL;
    Variable *const temporary = tree_assigned(statement);
    if (!temporary || (temporary->role != ROLE_TEMPORARY && !is_inlining_mark(unit, statement)) ||
        temporary->reads > 0 || statement->kids[1]->kind == TREE_ALLOCATION)
        return statement;
    Tree *const value = statement->kids[1];
    if (tree_can_stand_alone(value)) {
        temporary->writes--;
        return without_unused_result(unit, value);
    }
    if (!tree_is_pure(value))
        return statement;
    tree_forget(statement);
    return NULL;
}

static bool is_unfinished_array(const Tree *statement)
{
    const Tree *const value = tree_assigned(statement) ? statement->kids[1] : NULL;
    return tree_is(value, TREE_ARRAY) && tree_assigned(statement)->role == ROLE_TEMPORARY &&
           tree_assigned(statement)->reads > 1;
}

void block_inline(Unit *unit, Tree *block)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < block->count; i++) {
        Tree *const next = without_unused_result(unit, block->kids[i]);
        if (!next)
            continue;
        block->kids[count++] = next;
        for (; count > 0; count--) {
            Tree *const last = block->kids[count - 1];
            Tree **const before = &block->kids[count > 1 ? count - 2 : 0];
            if (count > 1 && make_postfix(unit, *before, last))
                continue;
            make_compound(unit, last);
            if (count == 1 || !tree_assigned(*before) ||
                (is_unfinished_array(last) && last != next))
                break;
            if (!inline_value(unit, before, last) && !add_element(unit, *before, last) &&
                !chain_assignment(unit, *before, last) && !attach_null_check(unit, *before, last))
                break;
        }
    }
    block->count = count;
}
