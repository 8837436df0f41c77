/* for (T x : xs), as javac and ecj write it over an Iterable and over an array. */
#pragma once

#include "code/idioms/sequence.h"

typedef enum { EACH_START, EACH_TEST, EACH_FETCH, EACH_STEP } EachPart;

typedef struct {
    EachPart part;
    bool is_over_array;
    int32_t cursor;             /* the hidden local of the iterator or the index */
    int32_t array, length;      /* those of an array */
    const Instruction *source;  /* the last of the code that gives xs */
    const Instruction *element; /* stores x; NULL if that is dropped */
} ForEach;

/* Whether the instruction at a position is of the code that is added for such a loop. The same
 * written by hand is told apart if its variables have names, or other uses. */
bool for_each_at(const Sequence *code, uint32_t position, ForEach *loop);
