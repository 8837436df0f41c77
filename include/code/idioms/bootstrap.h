/* Bootstrap methods, and what compilers mean by them. Lambdas go on in lambda.h. */
#pragma once

#include "classfile/node.h"

typedef enum {
    BOOTSTRAP_OTHER,
    BOOTSTRAP_LAMBDA,      /* or a method reference */
    BOOTSTRAP_RECIPE,      /* a concatenation; argument 0 is its recipe, the rest its constants */
    BOOTSTRAP_CONCAT,      /* one with no recipe */
    BOOTSTRAP_RECORD,      /* toString, equals or hashCode; argument 1 is the names, "x;y" */
    BOOTSTRAP_TYPE_SWITCH, /* the arguments of these two are the labels */
    BOOTSTRAP_ENUM_SWITCH,
    BOOTSTRAP_CLASS_DESC, /* argument 1 is a class's dotted name */
    BOOTSTRAP_ENUM_DESC,  /* argument 1 is such a constant, and 2 an enum constant's name */
} BootstrapKind;

typedef struct {
    const Node *node;
    BootstrapKind kind;
    Reference method;
    Nodes arguments;
} Bootstrap;

/* Reads a bootstrap_method node; false if it is damaged or NULL. */
bool bootstrap_read(const ClassFile *cls, const Node *node, Bootstrap *bootstrap);

/* Its pool index, or 0. */
static inline uint16_t bootstrap_argument(const Bootstrap *bootstrap, uint32_t position)
{
    const Nodes arguments = bootstrap->arguments;
    return position < arguments.count ? node_pool_index(&arguments.items[position]) : 0;
}

/* An InvokeDynamic or Dynamic entry. */
typedef struct {
    Reference site;
    Signature type; /* of an InvokeDynamic; else zero */
    Bootstrap bootstrap;
} CallSite;

/* False for any other entry, and if it is damaged. The kind is then BOOTSTRAP_OTHER. */
bool call_site_read(const ClassFile *cls, uint32_t index, CallSite *call);

/* In a recipe, these bytes stand for the next value from the stack, and for the next constant. */
typedef enum { RECIPE_END, RECIPE_VALUE, RECIPE_CONSTANT } RecipeMark;

typedef struct {
    Slice text; /* as the source had it; may be empty */
    RecipeMark then;
} RecipePart;

/* Takes the next part off the front. False once nothing is left. */
bool recipe_next(Slice *recipe, RecipePart *part);
