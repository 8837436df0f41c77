/* Reading one class, on any thread, for what it leads to. */
#pragma once

#include "classfile/skim.h"
#include "program/reach/graph.h"

enum { RECENT_COUNT = 4096, USES_AN_ENTRY = 3 };

/* An aim, and what it follows from: a method by its position, or one of the class's own facts. */
typedef struct {
    uint32_t aim;
    int32_t cause; /* a position, or a FactKind negated */
    uint16_t pc;
} Step;

typedef struct {
    ClassState *state;
    bool is_noted;
    Arena arena;
    ARENA_LIST(Aim) aims;
    ARENA_LIST(Step) steps;
    ARENA_LIST(const Summary *) loads;          /* of linking it */
    ARENA_LIST(const Summary *) verifier_loads; /* with its NULL; empty if there was a fault */
} Survey;

/* The aims of a pool entry in one of its uses, and the last method that has had them. */
typedef struct {
    uint32_t first, end, method;
} Known;

typedef struct {
    const Summary *recent[RECENT_COUNT]; /* classes that this thread has had loaded already */
} Memory;

typedef struct {
    const Reach *reach;
    Memory *memory;
    Survey *survey;
    const Summary *own;
    const ClassFile *cls;
    Known *known;
    bool *has_loaded; /* by pool index: the types in that text */
    bool uses_reflection, loads_by_name, has_annotations;
} Reading;

/* survey.c. `reading` is a Reading. */
void add_aim(Aim aim, void *reading);

/* A name that is missing, or of the JDK, gives no aim. */
void aim_at_class(Reading *reading, Slice name, FactKind kind, HopKind hop);
const Summary *class_named(const Reading *reading, Slice name);

/* Has the aims from `first` to `end` follow from that cause. */
void add_steps(Reading *reading, uint32_t first, uint32_t end, uint32_t pc, int32_t cause);

/* instructions.c: a step for what each method's code leads to. */
void read_methods(Reading *reading);

/* annotations.c: steps from FACT_ANNOTATED. */
void read_annotated(Reading *reading);

/* loads.c: the `loads`, and steps from FACT_NAMED. */
void read_loads(Reading *reading);
