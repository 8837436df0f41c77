/* Lambdas and method references take their types from where they stand. */
#include "decompile/classes/classes.h"
#include "decompile/typing/typing.h"

/* The interface's method, in terms of an inference's variables for the interface's own. */
typedef struct {
    Inference inference;
    const Type *whole;
    Types parameters;
    const Type *result;
} Function;

/* As far as it has been inferred. */
static const Type *function_parameter(const Function *function, uint32_t position, bool is_final)
{
    return position < function->parameters.count
               ? inference_apply(&function->inference, function->parameters.items[position],
                                 is_final)
               : &OPEN_TYPE;
}

static bool function_start(Typing *typing, const Tree *tree, Function *function)
{
    Library *const library = typing->library;
    Class *const cls = class_generics(tree->type->cls);
    const Feature *const method = class_function(cls);
    const Type *const owner = method ? type_as_super(library, cls->own, method->owner) : NULL;
    if (!owner || method->parameters.count != tree->closure->parameters.count)
        return false;
    Bindings fresh = {0};
    *function = (Function){inference_start(library, cls->parameters, &fresh)};
    function->whole = type_substitute(library, cls->own, &fresh);
    const Bindings bindings = bindings_of(library, type_substitute(library, owner, &fresh));
    const bool is_raw = type_is_raw(owner) || method->type_parameters.count > 0;
    for (uint32_t i = 0; i < method->parameters.count; i++)
        ADD(typing->unit, function->parameters,
            is_raw ? type_erase(library, method->parameters.items[i])
                   : type_substitute(library, method->parameters.items[i], &bindings));
    function->result = is_raw ? type_erase(library, method->type)
                              : type_substitute(library, method->type, &bindings);
    return true;
}

/* JLS 9.9: a wildcard's bound stands for it. False if the target is not the interface's type. */
static bool take_target(Typing *typing, Function *function, const Closure *closure,
                        const Type *target)
{
    Library *const library = typing->library;
    Inference *const inference = &function->inference;
    if (!target || target->kind != TYPE_CLASS || target->cls != function->whole->cls)
        return false;
    for (uint32_t i = 0; i < inference->variables.count; i++) {
        const Type *const argument = i < target->arguments.count
                                         ? target->arguments.items[i]
                                         : type_erase(library, inference->variables.items[i]);
        const Type *const ground = argument == &ANY_TYPE
                                       ? type_erase(library, inference->variables.items[i])
                                   : argument->kind == TYPE_WILDCARD ? argument->inner
                                                                     : argument;
        inference->given[i].exact = ground->kind == TYPE_OPEN ? NULL : ground;
    }
    bool fits = true;
    for (uint32_t i = 0; i < closure->parameters.count; i++) {
        const Type *const parameter = function_parameter(function, i, false);
        fits &= !type_cannot_be(library, type_erase(library, parameter),
                                closure->parameters.items[i]) ||
                parameter->kind == TYPE_OPEN ||
                type_as_super(library, parameter,
                              closure->parameters.items[i]->cls ? closure->parameters.items[i]->cls
                                                                : library->string);
    }
    if (!fits && inference->given)
        memset(inference->given, 0, inference->variables.count * sizeof *inference->given);
    return fits;
}

/* What the target leaves open is taken from the call site. True if that told more than Object. */
static bool take_site_parameters(Typing *typing, Function *function, const Closure *closure)
{
    Inference *const inference = &function->inference;
    bool has_told = false;
    for (uint32_t i = 0; i < closure->parameters.count; i++) {
        const Type *const site = closure->parameters.items[i];
        if (function_parameter(function, i, false)->kind != TYPE_OPEN)
            continue;
        has_told |= site != &typing->library->object->raw;
        if (site != &typing->library->object->raw || closure->is_lambda)
            inference_add(inference, inference->wanted, function->parameters.items[i], site,
                          IS_SAME);
    }
    return has_told;
}

static const Type *type_lambda(Typing *typing, Tree *tree, const Function *function)
{
    Library *const library = typing->library;
    const Closure *const closure = tree->closure;
    for (uint32_t i = 0; i < closure->variables.count; i++) {
        const Type *const type =
            function ? function_parameter(function, i, true) : closure->parameters.items[i];
        closure->variables.items[i]->type =
            type_has_kind(type, 1U << TYPE_OPEN) || (tree->flags & IS_TYPED)
                ? type_written(library, type)
                : type;
    }
    Results returns = {function ? inference_apply(&function->inference, function->result, false)
                                : closure->result,
                       closure->result};
    returns.is_inferred = typing->inferred == tree;
    Typing inside = *typing;
    inside.returns = &returns;
    type_statement(&inside, tree->kids[0]);
    return returns.found;
}

/* Whether the method of that object takes what the function is given. */
static bool takes_arguments(Typing *typing, const Type *receiver, const Feature *method,
                            const Function *function)
{
    Library *const library = typing->library;
    const Type *const owner = type_as_super(library, receiver, method->owner);
    if (!owner || !type_has_arguments(owner) || method->type_parameters.count > 0)
        return true;
    const Bindings bindings = bindings_of(library, owner);
    for (uint32_t i = 0; i < method->parameters.count; i++) {
        const Type *const given = function_parameter(function, i, false);
        const Type *const needed = type_substitute(library, method->parameters.items[i], &bindings);
        if (type_is_reference(given) && type_is_reference(needed) &&
            !type_is_assignable(library, given, needed))
            return false;
    }
    return true;
}

/* The type of what the method gives, where that takes no inference. */
static const Type *type_reference(Typing *typing, Tree *tree, const Function *function)
{
    Library *const library = typing->library;
    Closure *const closure = tree->closure;
    const Feature *const method = closure->target;
    const Type *receiver = NULL;
    if (tree->count > 0) {
        if (type_expression(typing, &tree->kids[0], NULL)->kind == TYPE_NULL)
            add_cast(typing, &tree->kids[0], closure->owner);
        coerce(typing, &tree->kids[0], method->node ? &method->owner->raw : closure->owner);
        if (function && !takes_arguments(typing, tree->kids[0]->type, method, function))
            add_cast(typing, &tree->kids[0], &method->owner->raw);
        receiver = tree->kids[0]->type;
    } else if (closure_has_receiver(closure)) {
        receiver = function ? function_parameter(function, 0, true) : NULL;
        if (closure->owner->kind == TYPE_CLASS &&
            !(class_nested(closure->owner->cls)->flags & ACC_PUBLIC) &&
            !closure->owner->cls->declaration)
            closure->owner = closure->parameters.items[0];
    }
    if (closure->kind == REF_NEW_INVOKE_SPECIAL)
        return type_is_raw(closure->owner) ? NULL : closure->owner;
    const Type *const owner =
        receiver ? type_as_super(library, type_capture(library, receiver), method->owner) : NULL;
    const Bindings bindings = owner ? bindings_of(library, owner) : (Bindings){0};
    if (type_mentions(method->type, method->type_parameters) ||
        type_is_primitive(method->type, 'V') || (receiver && (!owner || type_is_raw(owner))))
        return NULL;
    return type_capture(library, type_substitute(library, method->type, &bindings));
}

/* Whether a reference that captures nothing takes the function's parameters, and gives its result.
 */
static bool reference_fits(Typing *typing, const Closure *closure, const Function *function)
{
    Library *const library = typing->library;
    const Feature *const method = closure->target;
    const uint32_t first = function->parameters.count - method->parameters.count;
    const Type *owner = NULL;
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const Type *const given = function_parameter(function, i, false);
        const Type *const needed = type_erase(
            library, i < first ? &method->owner->raw : method->parameters.items[i - first]);
        if (type_is_reference(given) && type_is_reference(needed) && given->kind != TYPE_OPEN &&
            type_cannot_be(library, type_erase(library, given), needed))
            return false;
        owner = i < first ? type_as_super(library, given, method->owner) : owner;
    }
    const Type *const result = inference_apply(&function->inference, function->result, false);
    return !owner || !type_is_raw(owner) || !type_is_reference(closure->result) ||
           (type_is_reference(method->type) &&
            type_is_assignable(library, type_erase(library, method->type),
                               result->kind == TYPE_OPEN ? closure->result : result));
}

/* Whether javac finds the same method for a reference, given the function's parameters. */
static bool reference_is_certain(Typing *typing, const Tree *tree, const Function *function)
{
    const Closure *const closure = tree->closure;
    const Feature *const method = closure->target;
    if (!closure->owner->cls || !overload_exists(typing, closure->owner->cls, method))
        return true;
    Invocation invocation = {closure->owner->cls, method};
    for (uint32_t i =
             function->parameters.count - MIN(method->parameters.count, function->parameters.count);
         i < function->parameters.count; i++) {
        Tree *const argument = LEAF(typing->unit, TREE_NULL);
        argument->type = function_parameter(function, i, false);
        ADD(typing->unit, invocation.arguments, argument);
    }
    return overload_is_certain(typing, &invocation, false);
}

static const Type *written_out(Typing *typing, Tree **place, const Type *type)
{
    (*place)->type = type;
    *place = tree_cast(typing->unit, type_written(typing->library, type), *place);
    return (*place)->named;
}

const Type *type_closure(Typing *typing, Tree **place, const Type *target)
{
    Tree *const tree = *place;
    const Closure *const closure = tree->closure;
    Function function;
    if (!function_start(typing, tree, &function)) {
        (closure->is_lambda ? type_lambda : type_reference)(typing, tree, NULL);
        return target && target->cls == tree->type->cls && closure->markers.count == 0
                   ? target
                   : written_out(typing, place, tree->type);
    }
    Inference *const inference = &function.inference;
    bool is_aimed = take_target(typing, &function, closure, target);
    if (is_aimed && !closure->is_lambda && !reference_is_certain(typing, tree, &function)) {
        for (uint32_t i = 0; i < inference->variables.count; i++) {
            for (uint32_t k = 0; k < function.parameters.count; k++) {
                if (type_mentions(function.parameters.items[k],
                                  (Types){&inference->variables.items[i], 1}))
                    inference->given[i] = (Limits){0};
            }
        }
        is_aimed = false;
    }
    const bool needs_types = take_site_parameters(typing, &function, closure);
    if (!closure->is_lambda && tree->count == 0 && !reference_fits(typing, closure, &function))
        closure_spell_out(typing->unit, tree);
    if (is_aimed && needs_types && closure->is_lambda)
        tree->flags |= IS_TYPED;
    const Type *const found =
        (closure->is_lambda ? type_lambda : type_reference)(typing, tree, &function);
    if (found)
        inference_add(inference, inference->given, function.result, found, IS_BELOW);
    const bool is_inexact = !closure->is_lambda && needs_types && closure->owner->cls &&
                            overload_exists(typing, closure->owner->cls, closure->target);
    if (is_aimed && !is_inexact && closure->markers.count == 0)
        return type_is_raw(target) ? target : inference_apply(inference, function.whole, false);
    if (!found && type_is_reference(closure->result))
        inference_add(inference, inference->wanted, function.result, closure->result, IS_SAME);
    return written_out(typing, place, inference_apply(inference, function.whole, true));
}
