/* The state of the frame analysis, and the parts that frames.c drives. */
#pragma once

#include "classfile/member.h"
#include "code/frames.h"

/* An instruction where a frame is kept: where paths meet, and often enough between for seeking. */
typedef struct {
    Frame frame;
    const Frame *declared; /* by the stack map, or NULL */
    uint32_t index, end;   /* the instructions that have frames from it on; none until it has run */
    bool reached;
    bool stuck; /* what the last of them does is unknown */
} Join;

/* One of the origins of a value on which paths differ. A chain's first link stands for them all. */
typedef struct {
    const Value *owner; /* the value in a join that the chain belongs to */
    uint32_t origin, next;
} OriginLink;

struct Frames {
    const ClassFile *cls;
    const Graph *graph;
    Member method;
    Signature signature;

    Arena arena;

    Join *joins;
    uint32_t join_count;
    Join **join_at;       /* by instruction; NULL between joins */
    uint64_t *pending;    /* a bit for each join that has changed since it last ran */
    GArray *links;        /* OriginLink; NULL until there is one */
    GHashTable *gathered; /* a chain's origin -> a GArray of all that it stands for; or NULL */
    uint64_t links_followed;
    struct Subroutines *subroutines;

    Frame frame;         /* the working one */
    uint32_t at;         /* the instruction that `frame` stands before, or GRAPH_NONE */
    const Join *current; /* the last that seeking started from */
    uint32_t untouched;  /* values at the bottom of the stack that the last step left alone */

    bool settled; /* nothing changes any more, so steps only replay */
    uint64_t values, work;
    uint32_t max_stack;

    const char *refusal;
};

/* Counts values against the limits. Past one, it sets `refusal` and gives false. */
bool machine_spend(Frames *frames, uint64_t kept, uint64_t handled);

/* Runs the instruction `at` on the working frame. False if what it does is unknown. */
bool machine_execute(Frames *frames);

/* Lets `frame` flow into a join. */
void join_merge(Frames *frames, Join *join, const Frame *frame);

/* Makes its frame the working one. */
void join_load(Frames *frames, const Join *join);

/* Reads the StackMapTable into a frame for each instruction that has one. `entry` is the frame that
 * the method starts with. NULL if there is no table. */
const Frame **stack_map_read(Frames *frames, const Frame *entry, uint32_t parameter_slots);

/* After the jsr or ret at `index` has run: lets control flow back from its subroutine. */
void subroutine_follow(Frames *frames, uint32_t index);

/* Takes the top value; VALUE_TOP if there is none. */
Value machine_pop(Frames *frames);

/* Takes an initialized value of that kind, or else a stand-in for one. */
Value machine_pop_kind(Frames *frames, ValueKind kind);

/* Pushes a value that the current instruction made. */
void machine_push(Frames *frames, Value value);

/* Runs an instruction that names a field, a method or a call site. */
bool machine_execute_member(Frames *frames, const Instruction *instruction);
