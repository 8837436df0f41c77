/* How types are related (JLS 4 and 5), as far as it takes to tell where a cast is needed. New types
 * last as long as the unit. */
#pragma once

#include "decompile/types/library.h"

extern const Type NULL_TYPE, OPEN_TYPE, ANY_TYPE; /* the last is the wildcard ? */

const Type *type_primitive(char letter);
const Type *type_array_of(Library *library, const Type *element);

/* The same class type with other arguments. */
const Type *type_with_arguments(Library *library, const Type *type, Types arguments);

static inline bool type_is_reference(const Type *type)
{
    return type->kind != TYPE_PRIMITIVE;
}

static inline bool type_has_arguments(const Type *type)
{
    return type->kind == TYPE_CLASS && (type->arguments.count > 0 || type->inner);
}

/* A generic class without its arguments. */
bool type_is_raw(const Type *type);

bool type_equal(const Type *a, const Type *b);
const Type *type_erase(Library *library, const Type *type);

/* Whether a part of it is of one of these kinds, which are bits; or is one of the variables. */
bool type_has_kind(const Type *type, uint32_t kinds);
bool type_mentions(const Type *type, Types variables);

/* Variables, and what stands for each. */
typedef struct {
    Types from, to;
} Bindings;

void bindings_add(Library *library, Bindings *bindings, const Type *from, const Type *to);

/* Those of a class type, and of the types around it. */
Bindings bindings_of(Library *library, const Type *type);
const Type *type_substitute(Library *library, const Type *type, const Bindings *bindings);

/* With a fresh capture for each wildcard among its arguments. */
const Type *type_capture(Library *library, const Type *type);

/* The nearest supertype that can be written: without captures, open types and anonymous classes. */
const Type *type_written(Library *library, const Type *type);

/* The first bound that is no variable, for a variable, a capture or a wildcard; else the type. */
const Type *type_bound(Library *library, const Type *type);

/* subtypes.c: its supertype of that class, or NULL. */
const Type *type_as_super(Library *library, const Type *type, Class *super);

bool type_is_subtype(Library *library, const Type *sub, const Type *super);

/* The same, or by the unchecked conversion of a raw type. Nothing is boxed. */
bool type_is_assignable(Library *library, const Type *from, const Type *to);

/* Whether an erased type surely is no subtype of another: no class is missing. */
bool type_cannot_be(Library *library, const Type *sub, const Type *super);

/* A near supertype of both. */
const Type *type_common(Library *library, const Type *a, const Type *b);

/* The primitive that a class such as Integer holds, or NULL; and the reverse. */
const Type *type_unboxed(const Type *type);
const Type *type_boxed(Library *library, const Type *primitive);
