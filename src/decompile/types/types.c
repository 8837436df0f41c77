#include "decompile/types/types.h"

#include "decompile/unit.h"

const Type NULL_TYPE = {TYPE_NULL};
const Type OPEN_TYPE = {TYPE_OPEN};
const Type ANY_TYPE = {TYPE_WILDCARD, '*'};

/* Substitution can double a type at each step. */
enum { LARGEST_TYPE = 200 };

const Type *type_primitive(char letter)
{
#define PRIMITIVE(letter) [(letter) - 'A'] = { TYPE_PRIMITIVE, letter }
    static const Type PRIMITIVES[] = {PRIMITIVE('B'), PRIMITIVE('C'), PRIMITIVE('D'),
                                      PRIMITIVE('F'), PRIMITIVE('I'), PRIMITIVE('J'),
                                      PRIMITIVE('S'), PRIMITIVE('V'), PRIMITIVE('Z')};
    return &PRIMITIVES[letter - 'A'];
}

static Type *keep(Library *library, Type type)
{
    return memcpy(ARENA_NEW(&library->scratch, Type, 1), &type, sizeof type);
}

const Type *type_array_of(Library *library, const Type *element)
{
    return keep(library, (Type){TYPE_ARRAY, .inner = element});
}

const Type *type_with_arguments(Library *library, const Type *type, Types arguments)
{
    return keep(library, (Type){TYPE_CLASS, 0, type->cls, type->inner, arguments});
}

bool type_is_raw(const Type *type)
{
    return type->kind == TYPE_CLASS && !type_has_arguments(type) &&
           type_has_arguments(class_generics(type->cls)->own);
}

bool type_equal(const Type *a, const Type *b)
{
    if (a == b)
        return true;
    if (!a || !b || a->kind != b->kind || a->kind == TYPE_VARIABLE || a->kind == TYPE_CAPTURE ||
        a->letter != b->letter || a->cls != b->cls || a->arguments.count != b->arguments.count)
        return false;
    for (uint32_t i = 0; i < a->arguments.count; i++) {
        if (!type_equal(a->arguments.items[i], b->arguments.items[i]))
            return false;
    }
    /* A signature may leave out the type around a local class. */
    return (a->kind == TYPE_CLASS && a->cls->nested >= NESTED_LOCAL) ||
           type_equal(a->inner, b->inner);
}

const Type *type_bound(Library *library, const Type *type)
{
    for (uint32_t steps = 0; type->kind >= TYPE_VARIABLE; steps++) {
        if (type->kind == TYPE_WILDCARD && type->letter == '+')
            type = type->inner;
        else if (type->arguments.count > 0 && steps < LARGEST_TYPE)
            type = type->arguments.items[0];
        else
            return &library->object->raw;
    }
    return type;
}

const Type *type_erase(Library *library, const Type *type)
{
    type = type_bound(library, type);
    if (type->kind != TYPE_ARRAY)
        return type->kind == TYPE_CLASS ? &type->cls->raw : type;
    const Type *const element = type_erase(library, type->inner);
    return element == type->inner ? type : type_array_of(library, element);
}

static bool is_composite(const Type *type)
{
    return type->kind != TYPE_VARIABLE && type->kind != TYPE_CAPTURE;
}

bool type_has_kind(const Type *type, uint32_t kinds)
{
    if (kinds & 1U << type->kind)
        return true;
    for (uint32_t i = 0; is_composite(type) && i < type->arguments.count; i++) {
        if (type_has_kind(type->arguments.items[i], kinds))
            return true;
    }
    return is_composite(type) && type->inner && type_has_kind(type->inner, kinds);
}

bool type_mentions(const Type *type, Types variables)
{
    for (uint32_t i = 0; !is_composite(type) && i < variables.count; i++) {
        if (variables.items[i] == type)
            return true;
    }
    for (uint32_t i = 0; is_composite(type) && i < type->arguments.count; i++) {
        if (type_mentions(type->arguments.items[i], variables))
            return true;
    }
    return is_composite(type) && type->inner && type_mentions(type->inner, variables);
}

void bindings_add(Library *library, Bindings *bindings, const Type *from, const Type *to)
{
    ARENA_ADD(&library->scratch, bindings->from, from);
    ARENA_ADD(&library->scratch, bindings->to, to);
}

Bindings bindings_of(Library *library, const Type *type)
{
    Bindings bindings = {0};
    for (; type && type->kind == TYPE_CLASS; type = type->inner) {
        const Types parameters = class_generics(type->cls)->parameters;
        for (uint32_t i = 0; i < MIN(parameters.count, type->arguments.count); i++)
            bindings_add(library, &bindings, parameters.items[i], type->arguments.items[i]);
    }
    return bindings;
}

/* Counts down, and stops at 0. */
static void count_parts(const Type *type, uint32_t *room)
{
    *room -= *room > 0;
    for (uint32_t i = 0; *room > 0 && is_composite(type) && i < type->arguments.count; i++)
        count_parts(type->arguments.items[i], room);
    if (*room > 0 && is_composite(type) && type->inner)
        count_parts(type->inner, room);
}

static const Type *with_bound(Library *library, uint8_t letter, const Type *bound)
{
    if (bound->kind == TYPE_WILDCARD)
        return bound->letter == letter ? bound : &ANY_TYPE;
    return letter == '+' && bound == &library->object->raw
               ? &ANY_TYPE
               : keep(library, (Type){TYPE_WILDCARD, letter, .inner = bound});
}

static const Type *substitute(Library *library, const Type *type, const Bindings *bindings)
{
    for (uint32_t i = 0; type->kind == TYPE_VARIABLE && i < bindings->from.count; i++) {
        if (bindings->from.items[i] == type)
            return bindings->to.items[i];
    }
    if (!type_mentions(type, bindings->from))
        return type;
    Type made = {type->kind, type->letter, type->cls,
                 type->inner ? substitute(library, type->inner, bindings) : NULL};
    if (type->kind == TYPE_WILDCARD && made.inner)
        return with_bound(library, type->letter, made.inner);
    if (type->kind == TYPE_ARRAY && made.inner && made.inner->kind == TYPE_WILDCARD)
        made.inner = type_bound(library, made.inner);
    for (uint32_t i = 0; i < type->arguments.count; i++)
        ARENA_ADD(&library->scratch, made.arguments,
                  substitute(library, type->arguments.items[i], bindings));
    return keep(library, made);
}

const Type *type_substitute(Library *library, const Type *type, const Bindings *bindings)
{
    const Type *const made = substitute(library, type, bindings);
    uint32_t room = LARGEST_TYPE;
    if (made != type)
        count_parts(made, &room);
    return room > 0 ? made : type_erase(library, made);
}

static void bound_capture(Library *library, Type *capture, const Type *parameter,
                          const Bindings *bindings)
{
    const Type *const given = capture->inner->letter == '+' ? capture->inner->inner : NULL;
    if (given)
        ARENA_ADD(&library->scratch, capture->arguments, given);
    for (uint32_t i = 0; i < parameter->arguments.count; i++) {
        const Type *const bound = type_substitute(library, parameter->arguments.items[i], bindings);
        if (bound != &library->object->raw && bound != capture)
            ARENA_ADD(&library->scratch, capture->arguments, bound);
    }
}

const Type *type_capture(Library *library, const Type *type)
{
    if (!type_has_arguments(type))
        return type;
    const Types parameters = class_generics(type->cls)->parameters;
    Type made = {TYPE_CLASS, 0, type->cls, type->inner ? type_capture(library, type->inner) : NULL};
    bool has_wildcard = made.inner != type->inner;
    for (uint32_t i = 0; i < type->arguments.count; i++)
        has_wildcard |= type->arguments.items[i]->kind == TYPE_WILDCARD;
    if (!has_wildcard || parameters.count != type->arguments.count)
        return type;
    for (uint32_t i = 0; i < parameters.count; i++) {
        const Type *const argument = type->arguments.items[i];
        ARENA_ADD(&library->scratch, made.arguments,
                  argument->kind == TYPE_WILDCARD
                      ? keep(library, (Type){TYPE_CAPTURE, .inner = argument})
                      : argument);
    }
    const Bindings bindings = bindings_of(library, &made);
    for (uint32_t i = 0; i < made.arguments.count; i++) {
        if (type->arguments.items[i]->kind == TYPE_WILDCARD)
            bound_capture(library, (Type *)made.arguments.items[i], parameters.items[i], &bindings);
    }
    return keep(library, made);
}

static const Type *written(Library *library, const Type *type, uint32_t depth);

static const Type *written_argument(Library *library, const Type *argument, uint32_t depth)
{
    if (argument->kind == TYPE_CAPTURE)
        argument = argument->inner;
    if (argument == &ANY_TYPE || argument->kind == TYPE_OPEN || argument->kind == TYPE_NULL)
        return &ANY_TYPE;
    const bool is_wildcard = argument->kind == TYPE_WILDCARD;
    const Type *const bound = is_wildcard ? argument->inner : argument;
    const Type *const plain = written(library, bound, depth + 1);
    if (plain == bound)
        return argument;
    return is_wildcard && argument->letter == '-' ? &ANY_TYPE : with_bound(library, '+', plain);
}

static const Type *written(Library *library, const Type *type, uint32_t depth)
{
    enum { DEEPEST = 8 };
    if (type->kind == TYPE_NULL || type->kind == TYPE_OPEN || depth > DEEPEST)
        return &library->object->raw;
    if (type->kind == TYPE_CAPTURE && type->arguments.count > 0)
        return written(library, type->arguments.items[0], depth + 1);
    if (type->kind == TYPE_CAPTURE || type->kind == TYPE_WILDCARD)
        return written(library, type->letter == '+' ? type->inner : &OPEN_TYPE, depth + 1);
    if (type->kind == TYPE_ARRAY) {
        const Type *const element = written(library, type->inner, depth);
        return element == type->inner ? type : type_array_of(library, element);
    }
    if (type->kind != TYPE_CLASS)
        return type;
    if (class_is_nameless(type->cls))
        return written(library, class_anonymous_base(type->cls), depth + 1);
    Type made = {TYPE_CLASS, 0, type->cls,
                 type->inner ? written(library, type->inner, depth) : NULL};
    bool is_same = made.inner == type->inner;
    if (made.inner && made.inner->cls != type->inner->cls)
        made.inner = NULL;
    for (uint32_t i = 0; i < type->arguments.count; i++) {
        const Type *const argument = written_argument(library, type->arguments.items[i], depth);
        is_same &= argument == type->arguments.items[i];
        ARENA_ADD(&library->scratch, made.arguments, argument);
    }
    return is_same ? type : keep(library, made);
}

const Type *type_written(Library *library, const Type *type)
{
    return written(library, type, 0);
}
