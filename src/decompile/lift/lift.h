/* From a method's instructions to a chart. The code must have been verified. */
#pragma once

#include "classfile/debug.h"
#include "code/graph.h"
#include "decompile/flow/chart.h"

/* False if a loop changes what lies on the stack, unless `joins_in_loops`. */
bool chart_lift(Chart *chart, const Graph *graph, const DebugInfo *debug, bool joins_in_loops);

/* The rest is for this folder. */

/* An object that `new` has made and no constructor has run on, while a local holds it. */
typedef struct {
    Variable *local;
    Tree *allocation;
} Parked;

typedef ARENA_LIST(Parked) Parking;

typedef struct {
    Unit *unit;
    Chart *chart;
    const Graph *graph;
    const uint32_t *sources; /* by instruction: the one that it is a copy of; NULL if none is */
    /* By instruction: the one that it loads or stores. NULL for `this`, and for a null that is
     * stored only to let go of an object. */
    Variable **variables;
    Vertex *vertex;
    uint32_t index, end; /* the instruction at hand, and the one after its block */

    /* The values, which are evaluated from the bottom up once a statement takes them. An ALLOCATION
     * stands for an unfinished object, and its `variable` is where the class was initialised. */
    Trees stack;
    uint32_t settled; /* those below this are constants and temporaries */
    Parking parking;
} Lifter;

static inline uint32_t lift_origin(const Lifter *lifter, uint32_t index)
{
    return lifter->unit->method->first_origin + (lifter->sources ? lifter->sources[index] : index);
}

/* subroutines.c: replaces `graph` by one without jsr and ret. */
void lift_subroutines(Lifter *lifter);

/* variables.c: fills in `variables` and the method's parameters. A variable is all the stores that
 * reach a common load. Gives the one that starts as `this`, if the code stores into it. */
Variable *lift_variables(Lifter *lifter, const DebugInfo *debug);

/* stack.c. A tree that has no origin gets that of the instruction. */
void lift_push(Lifter *lifter, Tree *value);
Tree *lift_pop(Lifter *lifter);

/* Makes the top `count` values the kids of a node that has none. */
void lift_take(Lifter *lifter, Tree *into, uint32_t count);

/* Evaluates all that is on the stack into temporaries. */
void lift_settle(Lifter *lifter);

/* The same for the top values, which are then to stay variables, unless they are locals. */
void lift_pin(Lifter *lifter, uint32_t count);

/* Adds a statement, after the values that were on the stack before it. */
void lift_emit(Lifter *lifter, Tree *statement);

/* pop, dup, swap and their kin. */
void lift_shuffle(Lifter *lifter, Opcode opcode);

/* instructions.c, members.c: the instruction at hand, which may take the next with it. */
void lift_instruction(Lifter *lifter);
void lift_member(Lifter *lifter, const Instruction *at);
void lift_new(Lifter *lifter, const Instruction *at);

/* dynamic.c: invokedynamic; and a constant of the pool, or NULL if Java cannot write it. */
void lift_call_site(Lifter *lifter, uint16_t index);
void lift_constant(Lifter *lifter, uint16_t index);
Tree *tree_of_constant(Unit *unit, const ClassFile *file, uint16_t index);
