/* Subtyping (JLS 4.10), which generics make undecidable: past a depth, the answer is no. */
#include "classfile/names.h"
#include "classfile/signature.h"
#include "decompile/types/types.h"

enum { DEEPEST = 12, MOST_SUPERTYPES = 64 };

const Type *type_unboxed(const Type *type)
{
    const uint8_t letter = type->kind == TYPE_CLASS ? signature_unboxed(type->cls->name) : 0;
    return letter ? type_primitive((char)letter) : NULL;
}

const Type *type_boxed(Library *library, const Type *primitive)
{
    return &library_named(library, signature_box(primitive->letter))->raw;
}

static bool is_array_supertype(const Class *cls)
{
    return cls == cls->library->object || class_is(cls, "java/lang/Cloneable") ||
           class_is(cls, "java/io/Serializable");
}

static const Type *direct_super_towards(Library *library, const Type *type, Class *super)
{
    const Types supertypes = class_generics(type->cls)->supertypes;
    for (uint32_t i = 0; i < supertypes.count; i++) {
        const Type *const next = supertypes.items[i];
        if (!class_is_subclass(next->cls, super))
            continue;
        if (type_is_raw(type))
            return &next->cls->raw;
        const Bindings bindings = bindings_of(library, type);
        return type_substitute(library, next, &bindings);
    }
    return NULL;
}

static const Type *as_super(Library *library, const Type *type, Class *super, uint32_t depth)
{
    if (type->kind == TYPE_VARIABLE || type->kind == TYPE_CAPTURE) {
        const Type *found = NULL;
        for (uint32_t i = 0; !found && depth < DEEPEST && i < type->arguments.count; i++)
            found = as_super(library, type->arguments.items[i], super, depth + 1);
        return found;
    }
    if (type->kind == TYPE_ARRAY)
        return is_array_supertype(super) ? &super->raw : NULL;
    if (type->kind != TYPE_CLASS || !class_is_subclass(type->cls, super))
        return NULL;
    if (type->cls != super && !type_is_raw(&super->raw))
        return &super->raw;
    for (uint32_t i = 0; type && type->cls != super; i++)
        type = i < MOST_SUPERTYPES ? direct_super_towards(library, type, super) : NULL;
    return type;
}

const Type *type_as_super(Library *library, const Type *type, Class *super)
{
    if (super == library->object)
        return type_is_reference(type) ? &super->raw : NULL;
    return as_super(library, type->kind == TYPE_WILDCARD ? type_bound(library, type) : type, super,
                    0);
}

static bool is_subtype(Library *library, const Type *sub, const Type *super, uint32_t depth);

static bool is_same(const Type *a, const Type *b)
{
    if (a == b || a->kind == TYPE_OPEN || b->kind == TYPE_OPEN)
        return a == b || (a->kind != TYPE_WILDCARD && b->kind != TYPE_WILDCARD);
    if (!type_has_kind(a, 1U << TYPE_OPEN) && !type_has_kind(b, 1U << TYPE_OPEN))
        return type_equal(a, b);
    bool same = a->kind == b->kind && a->letter == b->letter && a->cls == b->cls &&
                a->arguments.count == b->arguments.count;
    for (uint32_t i = 0; same && i < a->arguments.count; i++)
        same = is_same(a->arguments.items[i], b->arguments.items[i]);
    return same && (!a->inner || !b->inner || is_same(a->inner, b->inner));
}

/* JLS 4.5.1. */
static bool contains(Library *library, const Type *outer, const Type *argument, uint32_t depth)
{
    if (outer->kind != TYPE_WILDCARD)
        return is_same(outer, argument);
    if (outer->letter == '*')
        return true;
    if (argument->kind == TYPE_WILDCARD && argument->letter != outer->letter)
        return false;
    const Type *const bound = argument->kind == TYPE_WILDCARD ? argument->inner : argument;
    return outer->letter == '+' ? is_subtype(library, bound, outer->inner, depth + 1)
                                : is_subtype(library, outer->inner, bound, depth + 1);
}

static bool arguments_fit(Library *library, const Type *sub, const Type *super, uint32_t depth)
{
    if (sub->arguments.count != super->arguments.count)
        return false;
    for (uint32_t i = 0; i < sub->arguments.count; i++) {
        if (!contains(library, super->arguments.items[i], sub->arguments.items[i], depth))
            return false;
    }
    if (!super->inner || super->cls->nested >= NESTED_LOCAL)
        return true;
    return sub->inner && is_subtype(library, sub->inner, super->inner, depth + 1);
}

static bool widens(const Type *from, const Type *to)
{
    static const char ORDER[] = "BSIJFD";
    const char *const start = strchr(ORDER, from->letter == 'C' ? 'S' : from->letter);
    return from->letter == to->letter || (start && strchr(start + 1, to->letter));
}

static bool is_subtype(Library *library, const Type *sub, const Type *super, uint32_t depth)
{
    if (sub->kind == TYPE_PRIMITIVE || super->kind == TYPE_PRIMITIVE)
        return sub->kind == super->kind && widens(sub, super);
    if (sub == super || sub->kind == TYPE_NULL || sub->kind == TYPE_OPEN ||
        super->kind == TYPE_OPEN || super == &library->object->raw)
        return true;
    if (depth > DEEPEST)
        return false;
    if (super->kind == TYPE_CAPTURE && super->inner->letter == '-' &&
        is_subtype(library, sub, super->inner->inner, depth + 1))
        return true;
    if (sub->kind == TYPE_VARIABLE || sub->kind == TYPE_CAPTURE) {
        for (uint32_t i = 0; i < sub->arguments.count; i++) {
            if (is_subtype(library, sub->arguments.items[i], super, depth + 1))
                return true;
        }
        return false;
    }
    if (super->kind == TYPE_ARRAY)
        return sub->kind == TYPE_ARRAY &&
               (type_is_reference(sub->inner) ? is_subtype(library, sub->inner, super->inner, depth)
                                              : sub->inner == super->inner);
    if (super->kind != TYPE_CLASS)
        return false;
    if (!type_has_arguments(super))
        return sub->kind == TYPE_CLASS ? class_is_subclass(sub->cls, super->cls)
                                       : type_as_super(library, sub, super->cls) != NULL;
    const Type *const viewed = type_as_super(library, type_capture(library, sub), super->cls);
    return viewed && arguments_fit(library, viewed, super, depth);
}

bool type_is_subtype(Library *library, const Type *sub, const Type *super)
{
    return is_subtype(library, sub, super, 0);
}

bool type_is_assignable(Library *library, const Type *from, const Type *to)
{
    if (type_is_subtype(library, from, to))
        return true;
    while (from->kind == TYPE_ARRAY && to->kind == TYPE_ARRAY) {
        from = from->inner;
        to = to->inner;
    }
    const Type *const viewed =
        to->kind == TYPE_CLASS ? type_as_super(library, from, to->cls) : NULL;
    return viewed && !type_has_arguments(viewed);
}

bool type_cannot_be(Library *library, const Type *sub, const Type *super)
{
    while (sub->kind == TYPE_ARRAY && super->kind == TYPE_ARRAY) {
        if (!type_is_reference(sub->inner) || !type_is_reference(super->inner))
            return sub->inner != super->inner;
        sub = sub->inner;
        super = super->inner;
    }
    if (type_is_subtype(library, sub, super))
        return false;
    return sub->kind != TYPE_CLASS || super->kind != TYPE_CLASS || !sub->cls->lacks_ancestors;
}

/* Of those that both have, the one with the most supertypes of its own; a class before an interface
 * that only marks. */
static Class *common_class(Class *a, Class *b)
{
    Class *best = a->library->object;
    uint32_t best_score = 0;
    const Classes ancestors = class_ancestors(a);
    for (uint32_t i = 0; i < ancestors.count; i++) {
        Class *const other = ancestors.items[i];
        if (other == a->library->object || !class_is_subclass(b, other) ||
            is_array_supertype(other) || class_is(other, "java/lang/Comparable") ||
            slice_has_prefix(other->name, "java/lang/constant/"))
            continue;
        const uint16_t flags = class_nested(other)->flags;
        const bool is_usable =
            (flags & ACC_PUBLIC) || slice_equal(name_package(other->name), a->library->package);
        const uint32_t score = 2 * class_ancestors(other).count + !(flags & ACC_INTERFACE);
        if (is_usable && score > best_score) {
            best = other;
            best_score = score;
        }
    }
    return best;
}

const Type *type_common(Library *library, const Type *a, const Type *b)
{
    if (type_is_subtype(library, b, a))
        return a;
    if (type_is_subtype(library, a, b))
        return b;
    a = type_bound(library, a);
    b = type_bound(library, b);
    if (a->kind == TYPE_ARRAY && b->kind == TYPE_ARRAY && type_is_reference(a->inner) &&
        type_is_reference(b->inner))
        return type_array_of(library, type_common(library, a->inner, b->inner));
    if (a->kind != TYPE_CLASS || b->kind != TYPE_CLASS)
        return &library->object->raw;
    Class *const cls = common_class(a->cls, b->cls);
    a = type_as_super(library, a, cls);
    b = type_as_super(library, b, cls);
    if (!a || !b || a->arguments.count != b->arguments.count || !type_equal(a->inner, b->inner))
        return &cls->raw;
    Types arguments = {0};
    for (uint32_t i = 0; i < a->arguments.count; i++)
        ARENA_ADD(&library->scratch, arguments,
                  type_equal(a->arguments.items[i], b->arguments.items[i]) ? a->arguments.items[i]
                                                                           : &ANY_TYPE);
    return type_has_arguments(a) ? type_with_arguments(library, a, arguments) : a;
}
