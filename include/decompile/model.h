/* Types, classes and members as the Java language sees them: generic, and nested. A Library reads
 * them on first use, and belongs to one thread. */
#pragma once

#include "base/arena.h"
#include "classfile/member.h"
#include "program/loader.h"

typedef struct Library Library;
typedef struct Class Class;
typedef struct Type Type;
typedef struct Feature Feature;
typedef ARENA_LIST(const Type *) Types;
typedef ARENA_LIST(Class *) Classes;

typedef enum {
    TYPE_PRIMITIVE, /* `letter` is a descriptor's, V included */
    TYPE_NULL,
    TYPE_CLASS,    /* `inner` is the type of the class around it, if that has arguments */
    TYPE_ARRAY,    /* `inner` is the element */
    TYPE_VARIABLE, /* `arguments` are the bounds. Compared by address, as is the next */
    TYPE_CAPTURE,  /* `arguments` are the upper bounds, and `inner` the wildcard */
    TYPE_WILDCARD, /* `letter` is *, + or -, and `inner` the bound */
    TYPE_OPEN,     /* a type argument that inference has not settled, which anything fits */
} TypeKind;

struct Type {
    uint8_t kind, letter;
    Class *cls;
    const Type *inner;
    Types arguments;
    Slice name; /* of a variable */
};

typedef enum { NESTED_NOT, NESTED_MEMBER, NESTED_LOCAL, NESTED_ANONYMOUS } Nested;

/* As its outer class lists it. */
typedef struct {
    Class *cls;
    Slice name;
    uint16_t flags;
} MemberClass;

/* One for each name, whether or not there is such a class. Ask through the functions below. */
struct Class {
    Slice name;
    Library *library;
    Type raw;
    struct Declaration *declaration; /* if it is in the unit at hand */

    const Summary *summary; /* by class_summary */
    /* By class_file: */
    const ClassFile *file;
    /* By class_nested: */
    Nested nested;
    Class *outer;
    Slice simple_name;
    uint16_t flags; /* as in the source */
    /* By class_generics: */
    Types parameters;
    Types supertypes; /* the superclass first */
    const Type *own;  /* that of `this` */

    Classes ancestors;
    bool lacks_ancestors;
    Feature **features;
    ARENA_LIST(MemberClass) member_classes;
    uint32_t spelt_in; /* the scope for which imports.c has worked out the next */
    uint8_t spelling;
    uint8_t known; /* which of those have been worked out */
};

/* A field or a method. One that cannot be found has only what the reference to it tells. */
struct Feature {
    Class *owner;
    Slice name, descriptor;
    uint16_t flags;
    bool is_method;
    bool is_polymorphic; /* it takes any descriptor, */
    bool gives_any;      /* and its result has the type of a cast around the call */
    const Node *node;    /* NULL if it was not found */
    Types type_parameters;
    Types parameters; /* one for each of the descriptor's */
    const Type *type; /* of the field, or of the result */
    Types thrown;
    struct Definition *definition; /* if it is in the unit at hand */
};

Library *library_new(Loader *loader);
void library_free(Library *library);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Library, library_free)

Class *library_class(Library *library, Slice name);

static inline Class *library_named(Library *library, const char *name)
{
    return library_class(library, slice_of(name));
}

/* Each is NULL if the class is missing. */
const Summary *class_summary(Class *cls);
const ClassFile *class_file(Class *cls);

/* Each fills in its part of the class, and gives the class. */
Class *class_nested(Class *cls);
Class *class_generics(Class *cls);

/* Itself and all its supertypes that are known, by name at least. */
Classes class_ancestors(Class *cls);
bool class_is_subclass(Class *cls, const Class *super);

/* One that it declares, or NULL. */
const MemberClass *class_find_member_class(Class *cls, Slice name);

/* Whether its instances have one of the class around it: a member class that is not static. */
bool class_is_inner(Class *cls);

/* Whether there is a class of that name, which is not read. */
bool library_has(Library *library, Slice name);

/* The type that follows `new` where an anonymous class is declared. */
static inline const Type *class_anonymous_base(Class *cls)
{
    const Types supertypes = class_generics(cls)->supertypes;
    return supertypes.items[supertypes.count > 1];
}

static inline bool class_is(const Class *cls, const char *name)
{
    return cls && slice_is(cls->name, name);
}

static inline bool type_is_class(const Type *type, const char *name)
{
    return type && type->kind == TYPE_CLASS && class_is(type->cls, name);
}

static inline bool type_is_primitive(const Type *type, char letter)
{
    return type && type->kind == TYPE_PRIMITIVE && type->letter == (uint8_t)letter;
}
