/* Gives each expression the type that javac will, and adds a cast wherever that would not mean what
 * the instructions do. A cast that javac adds by itself is left implicit. */
#pragma once

#include "decompile/work.h"

/* statements.c: all the code of a class, but not of those in it. */
void type_declaration(Unit *unit, Declaration *declaration);

/* The rest is for this folder. */

/* The values that a method or a lambda returns, or that a switch yields. */
typedef struct {
    const Type *target; /* may be NULL, or have open parts */
    const Type *erased; /* what they are made to fit then; may be NULL */
    const Type *found;  /* what they have in common so far, or NULL */
    Tree **narrow;      /* one that is a char, a byte or a short; or NULL */
    Tree **box;         /* one that is an Integer or the like; or NULL */
    bool mixes_boxes;
    bool has_int;     /* one is an int and no constant */
    bool is_inferred; /* javac has yet to infer the target */
    Tree *converted;  /* one whose conversion to the target is not written */
    bool has_exact;   /* one has the target's type as it is written */
} Results;

typedef struct {
    Unit *unit;
    Library *library;
    Declaration *here;
    TypeScope scope;
    Results *returns, *yields;
    const Tree *body;     /* of the member at hand */
    const Tree *inferred; /* the expression whose target javac has yet to infer */
} Typing;

void type_statement(Typing *typing, Tree *tree);
const Type *type_switch_expression(Typing *typing, Tree *tree, const Type *target);

/* locals.c: the types of the int variables, and the erased types of the others. */
void type_locals(Typing *typing, Definition *method);

/* The erased type that a tree will have, or NULL if that is not known yet. */
const Type *type_guess(Typing *typing, const Tree *tree);

/* expressions.c. `target` is what the context expects: NULL if it expects nothing. It adds no cast
 * around the tree itself. */
const Type *type_expression(Typing *typing, Tree **place, const Type *target);

/* The same, and then makes it fit as the value of an assignment. */
void type_as(Typing *typing, Tree **place, const Type *target);

/* The same for the object whose member a FIELD or a CALL names. */
const Type *type_receiver(Typing *typing, Tree *tree);

/* patterns.c: the pattern of an INSTANCEOF or of a label, for a value of that type. */
void type_pattern(Typing *typing, Tree *pattern, const Type *value);

/* operators.c */
const Type *type_operation(Typing *typing, Tree **place, const Type *target);
const Type *type_choice(Typing *typing, Tree **place, const Type *target);

/* coerce.c: makes a tree that has its type assignable to `target`. */
void coerce(Typing *typing, Tree **place, const Type *target);

/* Leaves the tree's own boxing, unboxing or widening unwritten, if assigning to `target` does it.
 */
void make_conversion_implicit(Typing *typing, Tree *tree, const Type *target);

/* The type of what is written, without a conversion that is not. */
const Type *type_shown(const Tree *tree);

void add_cast(Typing *typing, Tree **place, const Type *target);

/* Whether javac lets the one type be cast to the other, or compared with it. */
bool is_castable(Typing *typing, const Type *from, const Type *to);

const Type *type_cast(Typing *typing, Tree *tree, const Type *target);

/* inference.c: JLS 18, roughly. */
typedef struct {
    const Type *exact, *lower, *upper;
    bool is_loose; /* a capture's bound stands for it, where javac would take the capture */
} Limits;

typedef struct {
    Library *library;
    Types variables;        /* fresh ones, in place of those declared */
    Limits *given, *wanted; /* by the arguments, and by the context */
} Inference;

typedef enum { IS_BELOW, IS_SAME, IS_ABOVE } Relation;

/* Adds the fresh variables to the bindings. */
Inference inference_start(Library *library, Types declared, Bindings *bindings);

/* Notes that `actual` is so related to `formal`, which names the variables. */
void inference_add(Inference *inference, Limits *limits, const Type *formal, const Type *actual,
                   Relation relation);

/* With the best choice for each variable so far. One that has none is open or, with `is_final`, its
 * bound. */
const Type *inference_apply(const Inference *inference, const Type *type, bool is_final);

/* Drops what the context wants of a variable where that breaks its bounds. True if there is any. */
bool inference_drop_impossible(Inference *inference);

/* The variables whose choice breaks one of their bounds. */
Types inference_check_bounds(Inference *inference);

/* calls.c: a CALL, a NEW or a CONSTRUCT. */
const Type *type_call(Typing *typing, Tree **place, const Type *target);

/* overloads.c: whether javac surely picks `method` among those of `site` for these arguments, of
 * which it has `added` more than the source. */
typedef struct {
    Class *site;
    const Feature *method;
    uint32_t added;
    Trees arguments;
} Invocation;

bool overload_is_certain(Typing *typing, const Invocation *invocation, bool is_spread);

/* Whether a method that might be picked in its place has another type for that argument. */
bool overload_differs_at(Typing *typing, const Invocation *invocation, uint32_t position);

/* Whether javac could give an expression that has its type a narrower one, to suit a parameter. */
bool type_is_up_to_context(const Tree *tree);

/* Whether the class has another method of that name. */
bool overload_exists(Typing *typing, Class *site, const Feature *method);

/* closures.c */
const Type *type_closure(Typing *typing, Tree **place, const Type *target);
