/* A closure becomes a method reference, a lambda with the body that the compiler moved out, or else
 * a lambda that calls what it stands for. */
#include "code/idioms/lambda.h"
#include "decompile/classes/classes.h"
#include "decompile/method.h"

enum { MOST_REPEATS = 64 };

static bool can_stand_in_place(Tree *tree, const Definition *body)
{
    const Variable *const receiver = closure_has_receiver(tree->closure) && tree->count > 0
                                         ? tree_variable(tree->kids[0])
                                         : NULL;
    if (receiver && receiver->writes == 1 && tree_is(receiver->value, TREE_THIS))
        *tree->kids[0] = (Tree){TREE_THIS, .origin = tree->kids[0]->origin,
                                .type = receiver->value->type, .cls = receiver->value->cls};
    const Closure *const closure = tree->closure;
    const uint32_t first = closure_has_receiver(closure);
    if (closure->kind == REF_NEW_INVOKE_SPECIAL || (body->feature->flags & ACC_SYNCHRONIZED) ||
        (first && (tree->count == 0 || tree->kids[0]->kind != TREE_THIS ||
                   tree->kids[0]->cls != body->owner->cls)) ||
        letter_of(closure->result) != letter_of(body->feature->type))
        return false;
    for (uint32_t i = 0; i < body->parameters.count; i++) {
        const Variable *const parameter = body->parameters.items[i];
        if (first + i < tree->count
                ? parameter->writes > 1 || tree->kids[first + i]->kind > TREE_VARIABLE
                : parameter->letter !=
                      letter_of(closure->parameters.items[first + i - tree->count]))
            return false;
    }
    return true;
}

static bool is_made_for_lambda(const Feature *target)
{
    g_autoptr(GString) stem = g_string_new(NULL);
    return lambda_stem(&(Member){NULL, target->flags, target->name}, stem);
}

static Definition *take_body(Unit *unit, Tree *tree, uint32_t depth)
{
    Closure *const closure = tree->closure;
    Definition *const method = closure->target->definition;
    if (!method || !method->body || method->problem || method->is_named ||
        unit->options.shows_made_up || !is_made_for_lambda(closure->target))
        return NULL;
    method->is_named = method->is_placing || depth >= DEEPEST_BODY ||
                       !can_stand_in_place(tree, method) ||
                       (method->is_hidden && unit->repeats++ > MOST_REPEATS);
    /* javac lets equal lambdas share a body, and so do the copies of a finally. */
    if (method->is_hidden && !method->is_placing) {
        method_decompile(unit, method);
        inline_accessors_in(unit, method);
        method->is_hidden = false;
    }
    if (method->is_named || !method->body)
        return NULL;
    const uint32_t first = closure_has_receiver(closure);
    for (uint32_t i = 0; i < method->parameters.count; i++) {
        if (first + i < tree->count)
            method->parameters.items[i]->replacement = tree->kids[first + i];
        else
            ADD(unit, closure->variables, method->parameters.items[i]);
    }
    for (uint32_t i = 0; i < tree->count; i++) {
        tree_inherit(unit, tree, tree->kids[i]);
        tree->kids[i]->origin = 0;
    }
    replace_variables(unit, &method->body);
    tree->count = 0;
    tree_add(unit, tree, method->body);
    method->is_hidden = true;
    return method;
}

void closure_spell_out(Unit *unit, Tree *tree)
{
    Closure *const closure = tree->closure;
    closure->is_lambda = true;
    const bool constructs = closure->kind == REF_NEW_INVOKE_SPECIAL;
    Tree *const call = tree_make(unit, constructs ? TREE_NEW : TREE_CALL, tree->kids, tree->count);
    call->feature = closure->target;
    call->named = closure->owner;
    call->type = constructs ? closure->owner : type_erase(unit->library, closure->target->type);
    call->flags = closure->kind == REF_INVOKE_STATIC ? IS_STATIC
                  : closure->kind == REF_INVOKE_SPECIAL && !(closure->target->flags & ACC_PRIVATE)
                      ? IS_SPECIAL
                      : 0;
    for (uint32_t i = 0; i < closure->parameters.count; i++) {
        Variable *const parameter =
            variable_new(unit, ROLE_PARAMETER, letter_of(closure->parameters.items[i]));
        parameter->type = closure->parameters.items[i];
        parameter->writes = 1;
        ADD(unit, closure->variables, parameter);
        tree_add(unit, call, tree_read(unit, parameter));
    }
    Tree *const statement =
        type_is_primitive(closure->result, 'V') ? call : NODE(unit, TREE_RETURN, call);
    tree->count = 0;
    tree_add(unit, tree, NODE(unit, TREE_BLOCK, statement));
}

Definition *open_closure(Unit *unit, Tree *tree, uint32_t depth)
{
    Closure *const closure = tree->closure;
    Definition *const body = take_body(unit, tree, depth);
    const bool is_super =
        closure->kind == REF_INVOKE_SPECIAL && !(closure->target->flags & ACC_PRIVATE);
    const bool makes_inner = closure->kind == REF_NEW_INVOKE_SPECIAL &&
                             closure->owner->kind == TYPE_CLASS &&
                             (class_added_arguments(closure->owner->cls) > 0 ||
                              class_nested(closure->owner->cls)->nested >= NESTED_LOCAL);
    closure->is_lambda =
        body || is_super || makes_inner || tree->count > closure_has_receiver(closure);
    if (closure->is_lambda && !body)
        closure_spell_out(unit, tree);
    else if (!closure->is_lambda && tree->count > 0)
        tree->kids[0] = without_null_check(unit, tree->kids[0]);
    return body;
}
