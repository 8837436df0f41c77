/* A frame has only a line. What was called or thrown tells which instruction of it is meant. */
#pragma once

#include "classfile/code.h"
#include "query/trace/frame_place.h"

/* Clues, spelt as a class file spells them. */
typedef struct {
    const Clues *clues;
    Loader *loader;
    char *callee_class, *callee_method; /* NULL if there is no callee */
    char *thrown;                       /* or NULL */
} Suspicion;

Suspicion suspicion_of(Loader *loader, const Clues *clues);
void suspicion_clear(Suspicion *suspicion);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Suspicion, suspicion_clear)

typedef enum {
    MATCH_NONE,
    MATCH_ANY_CALL,
    MATCH_HIDDEN_CALL, /* one whose first frames a JVM may leave out, as a lambda's */
    MATCH_NAME,
    MATCH_RELATED,
    MATCH_EXACT,
    MATCH_OPERAND, /* exact, and the instruction before gives the null that the message names */
    MATCH_KNOWN,
} Match;

/* `previous` is all zero for a method's first. */
Match suspicion_match(const Suspicion *suspicion, const ClassFile *cls,
                      const Instruction *instruction, const Instruction *previous);

/* Whether the instruction makes the lambda that the callee is the body of. */
bool suspicion_makes_callee(const Suspicion *suspicion, const ClassFile *cls,
                            const Instruction *instruction);
