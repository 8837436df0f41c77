/* Lambdas and method references, as javac, ecj, kotlinc and scalac write them. */
#pragma once

#include "classfile/member.h"
#include "code/idioms/bootstrap.h"

typedef struct {
    CallSite call;
    Reference implemented; /* the interface's method */
    uint16_t handle;       /* the entry of what runs: the body, or the method referred to */
    Reference target;      /* what that entry says */
} Lambda;

/* False unless the pool entry makes one. `call` is read in any case. */
bool lambda_read(const ClassFile *cls, uint32_t index, Lambda *lambda);

/* Whether it has a method of this descriptor: its own, or a bridge. */
bool lambda_has_descriptor(const ClassFile *cls, const Lambda *lambda, Slice descriptor);

/* Whether a compiler made the method that is referred to, for a lambda in `cls`. */
bool lambda_is_body(const ClassFile *cls, const Reference *method);

/* If a compiler made this method for a lambda, appends its name without the numbers, which change
 * as lambdas come and go. */
bool lambda_stem(const Member *method, GString *stem);

/* The instruction that makes a lambda, and the method that it is in. */
typedef struct {
    Lambda lambda;
    Slice name, descriptor;
    uint32_t pc, offset;
} LambdaSite;

/* The first whose body is this method, apart from the one that deserialises it. */
bool lambda_site(const ClassFile *cls, const Member *body, LambdaSite *site);

/* The method in which javac compares, as strings, the names in a serialised lambda; or NULL. */
const Node *lambda_deserializer(const ClassFile *cls);
