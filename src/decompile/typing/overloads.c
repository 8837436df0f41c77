/* JLS 15.12.2 on erased types, which can only make more methods seem to apply. */
#include "decompile/classes/classes.h"
#include "decompile/typing/typing.h"

#include "classfile/names.h"

typedef enum { BY_SUBTYPING, BY_BOXING, BY_SPREADING, NOT_AT_ALL } Phase;
typedef ARENA_LIST(const Feature *) Features;

static Slice parameter_part(Slice descriptor)
{
    descriptor.length -= slice_tail(descriptor, ')').length;
    return descriptor;
}

static bool is_visible(const Typing *typing, const SummaryMember *method)
{
    const Summary *const owner = member_owner(method);
    if (method->flags & (ACC_SYNTHETIC | ACC_BRIDGE))
        return false;
    if (method->flags & ACC_PRIVATE)
        return library_class(typing->library, owner->name)->declaration != NULL;
    return (method->flags & (ACC_PUBLIC | ACC_PROTECTED)) ||
           slice_equal(name_package(owner->name), name_package(typing->here->cls->name));
}

static Features rivals_of(Typing *typing, Class *site, const Feature *method)
{
    Features rivals = {0};
    const Classes ancestors = class_ancestors(site);
    const Slice own = parameter_part(method->descriptor);
    for (uint32_t i = 0; i < (slice_has_prefix(method->name, "<") ? 1 : ancestors.count); i++) {
        const Summary *const type = class_summary(ancestors.items[i]);
        const SummaryMember *const first =
            type ? summary_member(type, true, method->name, (Slice){NULL, 0}) : NULL;
        const SummaryMember *const same =
            first ? summary_member(type, true, method->name, method->descriptor) : NULL;
        /* With a bridge for the method, the class's other one overrides it. */
        const bool has_bridge = same && (same->flags & ACC_BRIDGE);
        for (const SummaryMember *other = first; other; other = summary_next_overload(other)) {
            if (other == same || slice_equal(parameter_part(member_descriptor(other)), own) ||
                !is_visible(typing, other))
                continue;
            const Feature *const rival = class_feature(ancestors.items[i], other->index);
            if (!has_bridge || rival->parameters.count != method->parameters.count)
                SCRATCH_ADD(typing->unit, rivals, rival);
        }
    }
    return rivals;
}

bool overload_exists(Typing *typing, Class *site, const Feature *method)
{
    return rivals_of(typing, site, method).count > 0;
}

/* Those that the source has. */
static Types parameters_of(const Invocation *invocation, const Feature *method)
{
    const uint32_t added =
        invocation->added + (method->definition ? method->definition->added_last : 0);
    return added < method->parameters.count ? (Types){method->parameters.items + invocation->added,
                                                      method->parameters.count - added}
                                            : (Types){0};
}

static const Type *parameter_at(Typing *typing, Types parameters, uint32_t position, bool is_spread)
{
    if (parameters.count == 0)
        return &typing->library->object->raw;
    const Type *const type =
        type_erase(typing->library, parameters.items[MIN(position, parameters.count - 1)]);
    return is_spread && position + 1 >= parameters.count ? type->inner : type;
}

static bool closure_may_fit(const Tree *tree, const Type *type)
{
    const Closure *const closure = tree->closure;
    const Feature *const function = type->kind == TYPE_CLASS ? class_function(type->cls) : NULL;
    if (!function || function->parameters.count != closure->parameters.count)
        return type->kind == TYPE_CLASS && !class_summary(type->cls);
    const Tree *const only =
        closure->is_lambda && tree->kids[0]->count == 1 ? tree->kids[0]->kids[0] : NULL;
    const bool wants_value = !type_is_primitive(function->type, 'V');
    if (wants_value != type_is_primitive(closure->result, 'V'))
        return true;
    if (!closure->is_lambda)
        return !wants_value || !type_is_primitive(closure->target->type, 'V') ||
               closure->kind == REF_NEW_INVOKE_SPECIAL;
    if (wants_value)
        return !tree_completes(tree->kids[0]) ||
               (only && only->kind < TREE_BLOCK && !type_is_primitive(only->type, 'V'));
    /* Without parameters, Java prefers the interface that takes the value. */
    return closure->parameters.count > 0 &&
           (!only || only->kind != TREE_RETURN || only->kids[0]->kind != TREE_BINARY);
}

/* Whether an argument of that parameter's type gives the variable a lower bound. */
static bool bounds_from_below(const Type *parameter, const Type *variable)
{
    while (parameter->kind == TYPE_ARRAY)
        parameter = parameter->inner;
    bool bounds = parameter == variable;
    for (uint32_t i = 0; parameter->kind == TYPE_CLASS && i < parameter->arguments.count; i++) {
        const Type *const argument = parameter->arguments.items[i];
        bounds |= argument == variable || (argument->letter == '+' && argument->inner == variable);
    }
    return bounds;
}

bool type_is_up_to_context(const Tree *tree)
{
    while (tree->kind == TREE_CAST && (tree->flags & IS_IMPLICIT))
        tree = tree->kids[0];
    if (tree->kind == TREE_CHOICE)
        return type_is_up_to_context(tree->kids[1]) || type_is_up_to_context(tree->kids[2]);
    if (tree->kind == TREE_SWITCH)
        return type_is_reference(tree->type);
    const Feature *const method = tree->kind == TREE_CALL ? tree->feature : NULL;
    const Type *result = method && !tree->type_arguments ? method->type : &NULL_TYPE;
    while (result->kind == TYPE_ARRAY)
        result = result->inner;
    if (!method || result->kind != TYPE_VARIABLE || !type_mentions(result, method->type_parameters))
        return false;
    for (uint32_t i = 0; i < method->parameters.count && i < tree->count; i++) {
        const Tree *const argument = tree->kids[tree->count - 1 - i];
        const bool tells = argument->kind == TREE_ARRAY
                               ? argument->count > 0 || !(argument->flags & IS_IMPLICIT)
                               : argument->kind != TREE_NULL && argument->kind != TREE_CLOSURE &&
                                     !type_is_up_to_context(argument);
        if (tells &&
            bounds_from_below(method->parameters.items[method->parameters.count - 1 - i], result))
            return false;
    }
    return true;
}

static Phase argument_phase(Typing *typing, const Tree *argument, const Type *parameter,
                            const Type *declared)
{
    Library *const library = typing->library;
    if (argument->kind == TREE_CLOSURE)
        return declared->kind == TYPE_VARIABLE || closure_may_fit(argument, parameter)
                   ? BY_SUBTYPING
                   : NOT_AT_ALL;
    const Type *type = type_shown(argument);
    const bool needs_boxing = type_is_reference(type) != type_is_reference(parameter);
    if (needs_boxing)
        type = type_is_reference(type) ? type_unboxed(type_bound(library, type))
                                       : type_boxed(library, type);
    const bool adapts = type_is_reference(parameter) && type_is_up_to_context(argument);
    const bool fits =
        adapts || (type && (type_is_subtype(library, type, parameter) ||
                            (type_is_reference(type) &&
                             !type_cannot_be(library, type_erase(library, type), parameter))));
    return !fits ? NOT_AT_ALL : needs_boxing ? BY_BOXING : BY_SUBTYPING;
}

static Phase phase_as(Typing *typing, const Invocation *invocation, Types parameters,
                      bool is_spread)
{
    const Trees arguments = invocation->arguments;
    if (is_spread ? arguments.count + 1 < parameters.count : arguments.count != parameters.count)
        return NOT_AT_ALL;
    Phase phase = is_spread ? BY_SPREADING : BY_SUBTYPING;
    for (uint32_t i = 0; i < arguments.count && phase != NOT_AT_ALL; i++) {
        const Phase own = argument_phase(typing, arguments.items[i],
                                         parameter_at(typing, parameters, i, is_spread),
                                         parameters.items[MIN(i, parameters.count - 1)]);
        phase = MAX(phase, own);
    }
    return phase;
}

static Phase phase_of(Typing *typing, const Invocation *invocation, const Feature *method)
{
    const Types parameters = parameters_of(invocation, method);
    const Phase fixed = phase_as(typing, invocation, parameters, false);
    const bool spreads = (method->flags & ACC_VARARGS) && parameters.count > 0 &&
                         parameters.items[parameters.count - 1]->kind == TYPE_ARRAY;
    return fixed == NOT_AT_ALL && spreads ? phase_as(typing, invocation, parameters, true) : fixed;
}

static bool is_more_specific(Typing *typing, const Invocation *invocation, const Feature *rival,
                             bool is_spread)
{
    const Types own = parameters_of(invocation, invocation->method),
                other = parameters_of(invocation, rival);
    bool differs = false;
    for (uint32_t i = 0; i < MAX(invocation->arguments.count, MAX(own.count, other.count)); i++) {
        const Type *const first = parameter_at(typing, own, i, is_spread), *const second =
                                                                               parameter_at(
                                                                                   typing, other, i,
                                                                                   is_spread);
        if (!type_is_subtype(typing->library, first, second))
            return false;
        differs |= !type_equal(first, second);
    }
    return differs;
}

bool overload_is_certain(Typing *typing, const Invocation *invocation, bool is_spread)
{
    const Features rivals = rivals_of(typing, invocation->site, invocation->method);
    const Phase phase = rivals.count > 0 || is_spread
                            ? phase_of(typing, invocation, invocation->method)
                            : BY_SUBTYPING;
    if (is_spread && phase != BY_SPREADING)
        return false;
    for (uint32_t i = 0; i < rivals.count; i++) {
        const Phase other = phase_of(typing, invocation, rivals.items[i]);
        if (other != NOT_AT_ALL &&
            (other < phase ||
             (other == phase && !is_more_specific(typing, invocation, rivals.items[i], is_spread))))
            return false;
    }
    return true;
}

bool overload_differs_at(Typing *typing, const Invocation *invocation, uint32_t position)
{
    const Features rivals = rivals_of(typing, invocation->site, invocation->method);
    const Type *const own =
        parameter_at(typing, parameters_of(invocation, invocation->method), position, false);
    for (uint32_t i = 0; i < rivals.count; i++) {
        if (phase_of(typing, invocation, rivals.items[i]) <= BY_BOXING &&
            !type_is_subtype(
                typing->library, own,
                parameter_at(typing, parameters_of(invocation, rivals.items[i]), position, false)))
            return true;
    }
    return false;
}
