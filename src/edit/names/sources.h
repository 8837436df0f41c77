/* Where the operands of a method's calls come from, through its locals and casts. */
#pragma once

#include "code/frames.h"

typedef struct {
    const ClassFile *cls;
    const Graph *graph;
    Frames *frames;
} Tracer;

typedef struct {
    uint32_t index; /* the instruction that made the value; GRAPH_NONE for a parameter */
    uint32_t slot;  /* of that parameter */
    bool is_sole;   /* the value goes straight to this use, and to no other */
} Source;

/* The value `depth` below the top of the stack before an instruction; VALUE_TOP if there is none.
 */
Value tracer_operand(const Tracer *tracer, uint32_t index, uint32_t depth);

/* Each Source of that value. */
GArray *tracer_sources(const Tracer *tracer, uint32_t index, uint32_t depth);

/* The instruction that alone makes it, or GRAPH_NONE. */
uint32_t tracer_maker(const Tracer *tracer, uint32_t index, uint32_t depth);

/* The text of the pool entry of kind `tag` that the value is known to be; else no data. */
Slice tracer_constant(const Tracer *tracer, uint32_t index, uint32_t depth, Tag tag);
