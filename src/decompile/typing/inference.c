#include "decompile/typing/typing.h"

Inference inference_start(Library *library, Types declared, Bindings *bindings)
{
    Arena *const arena = &library->scratch;
    Inference inference = {library};
    if (declared.count == 0)
        return inference;
    Type *const fresh = ARENA_NEW(arena, Type, declared.count);
    inference.given = ARENA_NEW0(arena, Limits, declared.count);
    inference.wanted = ARENA_NEW0(arena, Limits, declared.count);
    for (uint32_t i = 0; i < declared.count; i++) {
        fresh[i] = (Type){TYPE_VARIABLE, .name = declared.items[i]->name};
        ARENA_ADD(arena, inference.variables, &fresh[i]);
        bindings_add(library, bindings, declared.items[i], &fresh[i]);
    }
    for (uint32_t i = 0; i < declared.count; i++) {
        for (uint32_t k = 0; k < declared.items[i]->arguments.count; k++)
            ARENA_ADD(arena, fresh[i].arguments,
                      type_substitute(library, declared.items[i]->arguments.items[k], bindings));
    }
    return inference;
}

static void limit(Library *library, Limits *limits, const Type *actual, Relation relation)
{
    if (!type_is_reference(actual))
        actual = type_boxed(library, actual);
    if (relation == IS_BELOW)
        limits->lower = limits->lower ? type_common(library, limits->lower, actual) : actual;
    else if (relation == IS_ABOVE &&
             (!limits->upper || type_is_subtype(library, actual, limits->upper)))
        limits->upper = actual;
    else if (relation == IS_SAME &&
             (!limits->exact || type_has_kind(limits->exact, 1U << TYPE_OPEN)))
        limits->exact = actual;
}

/* The type on that side of an argument: its upper bound for +, its lower for -. NULL if it has
 * none. */
static const Type *side_of(const Type *argument, uint8_t letter)
{
    if (argument->kind == TYPE_CAPTURE && letter == '-' && argument->inner->letter == '-')
        return argument->inner->inner;
    if (argument->kind != TYPE_WILDCARD)
        return argument;
    return argument->letter == letter ? argument->inner : NULL;
}

static void add_arguments(Inference *inference, Limits *limits, const Type *formal,
                          const Type *actual, Relation relation)
{
    for (uint32_t i = 0; i < MIN(formal->arguments.count, actual->arguments.count); i++) {
        const Type *const own = formal->arguments.items[i], *const other =
                                                                actual->arguments.items[i];
        const Type *const outer = relation == IS_ABOVE ? other : own;
        const uint8_t letter = outer->kind == TYPE_WILDCARD ? outer->letter : 0;
        const Type *const own_side = letter ? side_of(own, letter) : own, *const other_side =
                                                                              letter
                                                                                  ? side_of(other,
                                                                                            letter)
                                                                                  : other;
        if (!own_side || !other_side || (!letter && own->kind == TYPE_WILDCARD))
            continue;
        for (uint32_t k = 0;
             other->kind == TYPE_CAPTURE && other_side != other && k < inference->variables.count;
             k++)
            limits[k].is_loose |= own_side == inference->variables.items[k];
        inference_add(inference, limits, own_side, other_side,
                      !letter || relation == IS_SAME              ? IS_SAME
                      : (letter == '+') == (relation == IS_BELOW) ? IS_BELOW
                                                                  : IS_ABOVE);
    }
    if (formal->inner && actual->inner)
        add_arguments(inference, limits, formal->inner, actual->inner, relation);
}

void inference_add(Inference *inference, Limits *limits, const Type *formal, const Type *actual,
                   Relation relation)
{
    Library *const library = inference->library;
    if (actual->kind == TYPE_OPEN || actual->kind == TYPE_NULL || actual->kind == TYPE_WILDCARD ||
        !type_mentions(formal, inference->variables))
        return;
    if (formal->kind == TYPE_VARIABLE) {
        limit(library, &limits[formal - inference->variables.items[0]], actual, relation);
    } else if (formal->kind == TYPE_ARRAY) {
        const Type *const array = relation == IS_BELOW ? type_bound(library, actual) : actual;
        if (array->kind == TYPE_ARRAY && type_is_reference(array->inner))
            inference_add(inference, limits, formal->inner, array->inner, relation);
    } else if (formal->kind == TYPE_CLASS) {
        if (relation == IS_BELOW)
            actual = type_as_super(library, type_capture(library, actual), formal->cls);
        else if (relation == IS_ABOVE && actual->kind == TYPE_CLASS)
            formal = type_as_super(library, formal, actual->cls);
        if (formal && actual && actual->kind == TYPE_CLASS && formal->cls == actual->cls)
            add_arguments(inference, limits, formal, actual, relation);
    }
}

static const Type *choice_for(const Inference *inference, uint32_t position)
{
    Library *const library = inference->library;
    const Limits given = inference->given[position], wanted = inference->wanted[position];
    const bool is_vague = given.exact && type_has_kind(given.exact, 1U << TYPE_OPEN);
    if (given.exact && !(is_vague && wanted.exact))
        return given.exact;
    if (wanted.exact && (!given.lower || type_is_assignable(library, given.lower, wanted.exact)) &&
        (!given.upper || type_is_subtype(library, wanted.exact, given.upper)) &&
        !(given.lower && type_has_kind(wanted.exact, 1U << TYPE_OPEN)))
        return wanted.exact;
    const Type *const lower = given.lower && wanted.lower
                                  ? type_common(library, given.lower, wanted.lower)
                              : given.lower ? given.lower
                                            : wanted.lower;

    if (lower)
        return lower;
    if (given.upper && wanted.upper && type_is_subtype(library, wanted.upper, given.upper))
        return wanted.upper;
    return given.upper ? given.upper : wanted.upper == &library->object->raw ? NULL : wanted.upper;
}

const Type *inference_apply(const Inference *inference, const Type *type, bool is_final)
{
    Library *const library = inference->library;
    Bindings bindings = {inference->variables};
    if (!type_mentions(type, inference->variables))
        return type;
    for (uint32_t i = 0; i < inference->variables.count; i++) {
        const Type *const variable = inference->variables.items[i];
        const Type *choice = choice_for(inference, i);
        const bool has_plain_bound =
            variable->arguments.count == 1 &&
            !type_mentions(variable->arguments.items[0], inference->variables);
        const Type *const bound =
            has_plain_bound ? variable->arguments.items[0] : type_erase(library, variable);
        /* Only the context asks for it, and less than the variable's own bound does. */
        if (choice && !inference->given[i].exact && !inference->given[i].lower &&
            choice->kind != TYPE_OPEN && !type_is_subtype(library, choice, bound) &&
            type_is_subtype(library, bound, type_erase(library, choice)))
            choice = NULL;
        ARENA_ADD(&library->scratch, bindings.to, choice ? choice : is_final ? bound : &OPEN_TYPE);
    }
    return type_substitute(library, type, &bindings);
}

static bool is_within_bounds(const Inference *inference, const Type *variable, const Type *choice)
{
    for (uint32_t i = 0; choice && i < variable->arguments.count; i++) {
        const Type *const bound = variable->arguments.items[i];
        if (!type_mentions(bound, inference->variables)
                ? !type_is_assignable(inference->library, choice, bound)
                : bound->kind == TYPE_CLASS &&
                      !type_is_assignable(inference->library, choice, &bound->cls->raw))
            return false;
    }
    return true;
}

bool inference_drop_impossible(Inference *inference)
{
    bool has_dropped = false;
    for (uint32_t i = 0; i < inference->variables.count; i++) {
        const Type *const variable = inference->variables.items[i];
        Limits *const wanted = &inference->wanted[i];
        if (is_within_bounds(inference, variable, wanted->exact) &&
            is_within_bounds(inference, variable, wanted->lower))
            continue;
        *wanted = (Limits){0};
        has_dropped = true;
    }
    return has_dropped;
}

Types inference_check_bounds(Inference *inference)
{
    Library *const library = inference->library;
    Types broken = {0};
    for (uint32_t round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < inference->variables.count; i++) {
            const Type *const variable = inference->variables.items[i];
            const Type *const choice =
                inference->given[i].exact ? inference->given[i].exact : inference->given[i].lower;
            for (uint32_t k = 0; choice && k < variable->arguments.count; k++) {
                const Type *const bound = variable->arguments.items[k];
                if (round == 0 && !type_mentions(bound, (Types){&inference->variables.items[i], 1}))
                    inference_add(inference, inference->given, bound, choice, IS_BELOW);
                else if (round == 1 &&
                         !type_is_assignable(library, choice,
                                             inference_apply(inference, bound, false)))
                    ARENA_ADD(&library->scratch, broken, variable);
            }
        }
    }
    return broken;
}
