/* A call or a creation, while it is being typed. */
#pragma once

#include "decompile/typing/typing.h"

typedef struct {
    Tree **place;
    const Type *formal; /* in terms of the inference's variables */
    const Type *erased;
} Argument;

typedef struct {
    Typing *typing;
    Tree *tree;
    const Feature *method;
    uint32_t first; /* the kid that is the first argument */
    Invocation invocation;
    Inference inference;
    const Type *result; /* in terms of the inference's variables */
    ARENA_LIST(Argument) arguments;
    Tree *spread; /* the ARRAY whose elements are among the arguments, or NULL */
    const Type *array_formal;
    bool is_raw, is_unchecked, has_closure;
    bool is_nested; /* in a call whose own inference javac does along with this one's */
} Call;

/* spelling.c: leaves out the array of a varargs call and the conversions of arguments, or adds
 * casts, so that javac picks the same method. The arguments must have their types. */
void call_choose_spelling(Call *call);
