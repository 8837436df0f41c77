/* What can be said of a tree. */
#include "code/idioms/instruction.h"

#include "decompile/work.h"

static bool may_divide_by_zero(const Tree *tree)
{
    const Tree *const divisor = tree_last(tree);
    return (tree->op == OPERATOR_DIVIDE || tree->op == OPERATOR_REMAINDER) &&
           !strchr("FD", letter_of(divisor->type)) &&
           (divisor->kind != TREE_NUMBER || divisor->number == 0);
}

bool tree_is_quiet(const Tree *tree)
{
    switch (tree->kind) {
    case TREE_NUMBER:
    case TREE_STRING:
    case TREE_NULL:
    case TREE_THIS:
    case TREE_VARIABLE:
    case TREE_UNARY:
    case TREE_COMPARE:
    case TREE_CHOICE:
        return true;
    case TREE_BINARY:
        return !may_divide_by_zero(tree);
    case TREE_CAST:
        return !type_is_reference(tree->named);
    default:
        return false;
    }
}

bool tree_is_pure(const Tree *tree)
{
    bool is_pure = tree_is_quiet(tree);
    for (uint32_t i = 0; is_pure && i < tree->count; i++)
        is_pure = tree_is_pure(tree->kids[i]);
    return is_pure;
}

bool tree_can_throw(const Tree *tree)
{
    const TreeKind kind = tree->kind;
    bool throws = kind == TREE_ASSIGN
                      ? may_divide_by_zero(tree)
                      : !tree_is_quiet(tree) && kind != TREE_STEP && kind != TREE_BLOCK &&
                            kind != TREE_IF && kind != TREE_SWITCH && kind != TREE_RETURN &&
                            kind != TREE_UNLOCK;
    for (uint32_t i = 0; !throws && i < tree->count; i++)
        throws = tree_can_throw(tree->kids[i]);
    return throws;
}

bool tree_is_constant(const Tree *tree)
{
    bool is_constant =
        tree->kind == TREE_CONCAT || (tree_is_quiet(tree) && tree->kind != TREE_NULL &&
                                      tree->kind != TREE_THIS && tree->kind != TREE_VARIABLE);
    for (uint32_t i = 0; is_constant && i < tree->count; i++)
        is_constant = tree_is_constant(tree->kids[i]);
    return is_constant;
}

static Reference called_by(const Tree *call)
{
    return (Reference){.owner = call->named->cls ? call->named->cls->name : (Slice){NULL, 0},
                       .name = call->feature->name,
                       .descriptor = call->feature->descriptor};
}

bool tree_is_boxing(const Tree *tree)
{
    if (tree->kind != TREE_CALL || tree->count != 1 || !(tree->flags & IS_STATIC))
        return false;
    const Reference called = called_by(tree);
    return call_boxes(&called);
}

bool tree_is_unboxing(const Tree *tree)
{
    if (tree->kind != TREE_CALL || tree->count != 1 || (tree->flags & (IS_STATIC | IS_SPECIAL)))
        return false;
    const Reference called = called_by(tree);
    return call_unboxes(&called);
}

bool tree_is_assert_flag(const Tree *tree)
{
    return tree->kind == TREE_FIELD && tree->count == 0 &&
           slice_is(tree->feature->name, "$assertionsDisabled");
}

bool tree_can_stand_alone(const Tree *tree)
{
    return tree->kind == TREE_CALL || tree->kind == TREE_DYNAMIC || tree->kind == TREE_NEW ||
           tree->kind == TREE_ASSIGN || tree->kind == TREE_STEP;
}

/* The hidden field that holds an outer instance is as good as that. */
bool tree_calls_super(const Tree *call)
{
    const Tree *const object = call->kids[0];
    const Definition *const field = object->kind == TREE_FIELD ? object->feature->definition : NULL;
    return (object->kind == TREE_THIS || (field && field->owner->outer_field == field->feature)) &&
           call->named->cls != object->type->cls;
}

static bool switch_completes(const Tree *tree)
{
    bool has_default = false;
    for (uint32_t i = 1; i < tree->count; i++) {
        for (uint32_t k = 0; k < tree->kids[i]->count; k++)
            has_default |= tree->kids[i]->kids[k]->kind == TREE_DEFAULT ||
                           tree->kids[i]->kids[k]->kind == TREE_PATTERN;
    }
    return tree->breaks > 0 || !has_default || tree_completes(tree_last(tree));
}

static bool try_completes(const Tree *tree)
{
    bool completes = false;
    for (uint32_t i = 1; i < tree->count; i++) {
        if (tree->kids[i]->kind == TREE_FINALLY)
            return completes && tree_completes(tree->kids[i]);
        completes = completes || tree_completes(tree->kids[i]);
    }
    return completes;
}

bool tree_completes(const Tree *statement)
{
    switch (statement->kind) {
    case TREE_BLOCK:
        return statement->breaks > 0 || statement->count == 0 ||
               tree_completes(tree_last(statement));
    case TREE_IF:
        return tree_completes(statement->kids[2]) || tree_completes(statement->kids[1]);
    case TREE_LOOP:
        return statement->breaks > 0 ||
               (!tree_is_true(statement->kids[1]) &&
                (!(statement->flags & IS_TESTED_LAST) || statement->continues > 0 ||
                 tree_completes(tree_last(statement))));
    case TREE_SWITCH:
        return switch_completes(statement);
    case TREE_TRY:
        return try_completes(statement);
    case TREE_CASE:
    case TREE_CATCH:
    case TREE_FINALLY:
    case TREE_SYNCHRONIZED:
        return tree_completes(tree_last(statement));
    default:
        return statement->kind < TREE_BREAK;
    }
}

Variable *tree_assigned(const Tree *statement)
{
    return tree_is(statement, TREE_ASSIGN) && !statement->op ? tree_variable(statement->kids[0])
                                                             : NULL;
}

bool tree_writes_kid(const Tree *tree, uint32_t position)
{
    const TreeKind kind = tree->kind;
    return position == 0 ? kind == TREE_ASSIGN || kind == TREE_STEP || kind == TREE_CATCH ||
                               kind == TREE_PATTERN
                         : position == 1 && (kind == TREE_INSTANCEOF || kind == TREE_EACH);
}

bool tree_updates(const Tree *tree)
{
    return tree->op != OPERATOR_NONE;
}

uint32_t tree_count_uses(const Tree *tree, const Variable *variable)
{
    uint32_t count = tree_variable(tree) == variable;
    for (uint32_t i = 0; i < tree->count; i++)
        count += (1 + (tree_writes_kid(tree, i) && tree_updates(tree) &&
                       tree->kids[i]->kind == TREE_VARIABLE)) *
                 tree_count_uses(tree->kids[i], variable);
    return count;
}

bool tree_sets(const Tree *tree, const Variable *variable)
{
    for (uint32_t i = 0; i < tree->count; i++) {
        if ((tree_writes_kid(tree, i) && tree_variable(tree->kids[i]) == variable) ||
            tree_sets(tree->kids[i], variable))
            return true;
    }
    return false;
}

bool tree_contains(const Tree *tree, TreeKind kind)
{
    bool found = tree->kind == kind;
    for (uint32_t i = 0; !found && i < tree->count; i++)
        found = tree_contains(tree->kids[i], kind);
    return found;
}

void tree_count_variables(Tree *tree, uint32_t stamp)
{
    for (uint32_t i = 0; i < tree->count; i++) {
        Variable *const variable = tree_variable(tree->kids[i]);
        if (!variable) {
            tree_count_variables(tree->kids[i], stamp);
            continue;
        }
        if (variable->stamp != stamp) {
            variable->stamp = stamp;
            variable->reads = 0;
            variable->writes = variable->role == ROLE_PARAMETER;
            variable->value = NULL;
        }
        const bool is_written = tree_writes_kid(tree, i);
        variable->writes += is_written;
        variable->reads += !is_written || tree_updates(tree);
        if (is_written && tree_assigned(tree))
            variable->value = tree->kids[1];
    }
}

void tree_forget(const Tree *tree)
{
    if (tree->kind == TREE_VARIABLE)
        tree->variable->reads--;
    else if (tree->kind == TREE_BREAK)
        tree->target->breaks--;
    else if (tree->kind == TREE_CONTINUE)
        tree->target->continues--;
    for (uint32_t i = 0; i < tree->count; i++) {
        const bool is_written = tree_writes_kid(tree, i) && tree->kids[i]->kind == TREE_VARIABLE;
        if (is_written)
            tree->kids[i]->variable->writes--;
        if (!is_written || tree_updates(tree))
            tree_forget(tree->kids[i]);
    }
}

uint32_t unit_origin_heir(const Unit *unit, uint32_t origin)
{
    return set_root(unit->heirs.items, origin);
}

void tree_inherit(Unit *unit, Tree *heir, const Tree *gone)
{
    if (!heir->origin)
        heir->origin = gone->origin;
    else if (gone->origin)
        unit->heirs.items[unit_origin_heir(unit, gone->origin)] =
            unit_origin_heir(unit, heir->origin);
}

void tree_inherit_all(Unit *unit, Tree *heir, const Tree *gone)
{
    tree_inherit(unit, heir, gone);
    for (uint32_t i = 0; i < gone->count; i++)
        tree_inherit_all(unit, heir, gone->kids[i]);
}

uint32_t tree_line(const Unit *unit, const Tree *tree)
{
    const Definition *const method = unit->method;
    const uint32_t index = tree->origin - method->first_origin;
    if (index < method->instruction_count)
        return method->lines[index];
    return tree->count > 0 ? tree_line(unit, tree->kids[0]) : 0;
}
