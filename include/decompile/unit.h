/* One top-level class as Java, with all that is nested in it. present/java/source/ writes it. */
#pragma once

#include "decompile/tree.h"

#include <stdatomic.h>

/* The limits on one method: how deeply expressions and statements nest, and the steps of work for
 * each byte of code. And how deeply classes and lambdas nest. */
enum { DEEPEST_EXPRESSION = 250, DEEPEST_STATEMENT = 500, STEPS_A_BYTE = 2000, DEEPEST_BODY = 16 };

typedef struct Declaration Declaration;
typedef struct Definition Definition;
typedef ARENA_LIST(Definition *) Definitions;
typedef ARENA_LIST(Declaration *) Declarations;

/* A member of a class of the unit. */
struct Definition {
    Feature *feature;
    Declaration *owner;
    uint32_t number;     /* among all classes and members of the unit, as for a Declaration */
    bool is_hidden;      /* the compiler made it up, and would again */
    Tree *body;          /* a method's BLOCK, or a field's initial value; may be NULL */
    const char *problem; /* why Java cannot say a method. A body is then only a sketch */

    Variables parameters; /* one for each of the descriptor's */
    /* Of those, how many at either end the source does not have. */
    uint32_t added_first, added_last;
    bool is_compact;  /* a record's constructor that is written without its parameters */
    bool is_optional; /* made up, and hidden unless some code that is shown names it */
    bool is_inlined;  /* an accessor, for which some code now has what it does */
    bool is_named;    /* it is a lambda's body that some code has to call by its name */
    bool is_placing;  /* it is a lambda's body, which is being put in its place */

    /* Its instructions are numbered from `first_origin`. */
    uint32_t first_origin, instruction_count;
    const uint16_t *pcs, *lines;
};

/* A variable that a local or anonymous class keeps in a field. */
typedef struct {
    Feature *field;
    Tree *value; /* a VARIABLE of the code around it; NULL until an instance is made */
} Capture;

typedef enum { FORM_CLASS, FORM_INTERFACE, FORM_ANNOTATION, FORM_ENUM, FORM_RECORD } ClassForm;

struct Declaration {
    Class *cls;
    uint32_t number; /* its members have those that follow */
    ClassForm form;
    Declaration *outer;
    /* As it is shown. One that cannot stand in its place is a member, under its binary name. */
    Nested nested;
    bool is_flat;
    Types borrowed; /* if it is flat and had type variables around it: those, after its own */
    Slice name;
    bool is_hidden;
    const char *problem; /* why a JVM would not get through its file, or NULL */
    Definitions members; /* fields, then methods */
    Declarations classes;
    Classes missing; /* nested in it, and not found */

    bool has_outer_instance;
    Feature *outer_field;
    ARENA_LIST(Capture) captures;
    bool is_placed; /* a local or anonymous class: it stands in some code */
    bool is_rewritten;
    uint32_t depth; /* of the classes and lambdas around it */
};

typedef struct Unit Unit;

typedef struct {
    bool shows_made_up;        /* classes are flat, and no member is hidden */
    const atomic_bool *cancel; /* may be NULL */
} DecompileOptions;

/* What one thread has read for earlier units. */
typedef struct Decompiler Decompiler;

Decompiler *decompiler_new(Loader *loader);
void decompiler_free(Decompiler *decompiler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Decompiler, decompiler_free)

/* The entry of the class in whose unit this one is shown: itself, unless it is nested in another
 * that can be found. */
const Entry *decompiler_top(Decompiler *decompiler, const Entry *entry, const ClassFile *cls);

/* NULL if the class's name cannot be read, or if it was cancelled. Free it before asking for the
 * next. */
Unit *decompile(Decompiler *decompiler, const Entry *top, DecompileOptions options);
void unit_free(Unit *unit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Unit, unit_free)

const Declaration *unit_top(const Unit *unit);

/* All its classes, each after the one around it. */
Declarations unit_classes(const Unit *unit);

/* Instructions are numbered from 1 to below this. */
uint32_t unit_origin_count(const Unit *unit);

/* The instruction whose tree has taken this one over; mostly itself. */
uint32_t unit_origin_heir(const Unit *unit, uint32_t origin);

static inline bool definition_is_constructor(const Definition *definition)
{
    return definition->feature->is_method && slice_is(definition->feature->name, "<init>");
}

/* Whether it is written as a block: <clinit>, or the constructor of an anonymous class. */
static inline bool definition_is_initializer(const Definition *definition)
{
    return definition_is_constructor(definition)
               ? definition->owner->nested == NESTED_ANONYMOUS
               : definition->feature->is_method && slice_is(definition->feature->name, "<clinit>");
}

/* Whether a method takes the place of one of a supertype's. */
bool definition_overrides(const Definition *method);

/* The declaration whose body stands at a NEW or a DECLARATION, or NULL. */
static inline Declaration *tree_declared(const Tree *tree)
{
    if (tree->kind == TREE_DECLARATION)
        return tree->cls->declaration;
    Declaration *const made = tree->kind == TREE_NEW ? tree->named->cls->declaration : NULL;
    return made && made->nested == NESTED_ANONYMOUS ? made : NULL;
}

/* Whether a class is anonymous, and so cannot be named. */
static inline bool class_is_nameless(Class *cls)
{
    return cls->declaration && cls->declaration->nested == NESTED_ANONYMOUS;
}
