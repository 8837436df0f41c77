/* A run of one method on a real JVM, as a list of steps. Each step has the stack and the locals
 * from before its instruction, so a replay moves in any direction at no cost.
 *
 * It holds its own copy of each class that ran, and no pointer into the inputs but `entry`. As with
 * a ClassFile, one thread at a time may use it. All fields are read-only. */
#pragma once

#include "code/body.h"
#include "program/loader.h"

#define RUN_NONE UINT32_MAX

/* In a RunValue, beside the letters of descriptors. */
enum {
    RUN_REFERENCE = 'L',     /* `bits` is the number of an object, or 0 for null */
    RUN_UNINITIALIZED = 'U', /* `bits` is the step of the `new`, or RUN_NONE for `this` */
    RUN_ADDRESS = 'R',
    RUN_UNKNOWN = '?', /* the JVM had no memory or stack left to describe it */
    RUN_UNSET = 0,
};

typedef struct {
    uint64_t bits;   /* a whole number with its sign, or the bits of a float or double */
    uint32_t origin; /* the step that pushed or stored it; RUN_NONE for an argument of the run */
    char type;
} RunValue;

/* Whether both are one value, and not merely equal. */
static inline bool run_value_is_same(RunValue a, RunValue b)
{
    return a.type == b.type && a.bits == b.bits && a.origin == b.origin;
}

static inline bool run_value_is_wide(RunValue value)
{
    return value.type == 'J' || value.type == 'D';
}

typedef enum {
    OBJECT_PLAIN,
    OBJECT_STRING,
    OBJECT_BOX,
    OBJECT_CLASS,     /* its text is the internal name */
    OBJECT_CONSTANT,  /* its text is an enum constant's name, or a big number's digits */
    OBJECT_THROWABLE, /* its text is the message, unless the program works that out itself */
    OBJECT_SEQUENCE,  /* an array, a StringBuilder, an Optional, or a collection of the JDK */
} ObjectKind;

typedef struct {
    Slice text;       /* modified UTF-8; may have no data */
    Slice class_name; /* internal, or an array's descriptor */
    /* A box's value; the number of a throwable's cause; 1 if a sequence is of keys and values. */
    uint64_t bits;
    uint32_t last_fields; /* if its fields were read at the end, the key before the first of them */
    uint32_t ordinal;     /* among the objects of its class, from 1 */
    uint8_t kind;         /* an ObjectKind */
    char content;         /* the type of a box's value, or of a sequence's elements */
    bool is_cut;          /* its text is only the start */
    bool has_last_fields;
} RunObject;

typedef struct {
    const Entry *entry;
    GBytes *bytes;
    ClassFile *cls;
    bool is_initialised;
} RunClass;

typedef struct {
    RunClass *owner;
    Member member;
    const char *why_skipped; /* completes "it is one step, as ..."; NULL if it is recorded */
    Body *body;              /* NULL unless it ran, recorded */
    struct Probe *probes;
    /* The steps of instruction i, in order, start at visits[first_visit[i]]. */
    uint32_t *first_visit, *visits;
    uint32_t most_visits; /* of any one instruction */
} RunMethod;

/* One frame of the JVM's stack. Each has at least one step. */
typedef struct {
    const RunMethod *method;
    uint32_t caller;      /* the step during which it ran, or RUN_NONE */
    uint32_t first, last; /* its own steps */
    uint32_t end;         /* the step after those, and after those of its callees */
    uint32_t depth;       /* from 0 */
    bool is_direct;       /* the caller's instruction called it, and no unrecorded code did */
} RunCall;

typedef struct {
    uint32_t call;
    uint32_t index;         /* of the instruction, in the method's graph */
    uint32_t stack, locals; /* for run_step_stack and run_step_locals */
} RunStep;

typedef enum {
    NOTE_LOADS,       /* `name` is the class */
    NOTE_INITIALISES, /* the same; `number` tells whether it has a static initialiser */
    NOTE_SKIPS,       /* `number` is the method that was not recorded */
    NOTE_THROWS,      /* `number` is the exception, for this and the next */
    NOTE_CAUGHT,
} NoteKind;

/* Something that happened during a step. */
typedef struct {
    uint32_t step;
    NoteKind kind;
    bool is_before; /* it happened before the step, outside all recorded code */
    uint32_t number;
    Slice name;
} RunNote;

typedef enum {
    END_RETURNED, /* with `result`, which is RUN_UNSET for a void method */
    END_THREW,    /* `result` */
    END_EXITED,   /* by System.exit or Runtime.halt, with `status` */
    END_CRASHED,  /* `status` is the signal */
    END_STEP_LIMIT,
    END_TIME_LIMIT,
    END_OUTPUT_LIMIT,
    END_CANCELLED,
} RunEnd;

typedef struct {
    RunEnd end;
    RunValue result;
    int status;
    bool left_threads; /* after the method had ended, other threads were stopped */
    bool wanted_input; /* it read System.in, and had been given nothing */
    GString *output;   /* both streams, in order; any bytes */
    uint32_t start;    /* the first step of the method that was asked for; 0 if it has none */

    GArray *steps;      /* RunStep */
    GArray *calls;      /* RunCall */
    GArray *objects;    /* RunObject, by number */
    GArray *notes;      /* RunNote, by step */
    GPtrArray *methods; /* RunMethod: all of each class */
    GPtrArray *classes; /* RunClass */

    /* For the functions below. */
    GArray *cells, *changes, *field_names, *printings, *turns;
    Arena arena;
} Recording;

void recording_free(Recording *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recording, recording_free)

static inline bool run_went_well(const Recording *run)
{
    return run->end == END_RETURNED || (run->end == END_EXITED && run->status == 0);
}

/* Below, `step` is less than this. Where it tells a moment, it may also be equal, for the end. */
static inline uint32_t run_length(const Recording *run)
{
    return run->steps->len;
}

static inline const RunStep *run_step(const Recording *run, uint32_t step)
{
    return &g_array_index(run->steps, RunStep, step);
}

static inline const RunCall *run_step_call(const Recording *run, uint32_t step)
{
    return &g_array_index(run->calls, RunCall, run_step(run, step)->call);
}

static inline const Body *run_step_body(const Recording *run, uint32_t step)
{
    return run_step_call(run, step)->method->body;
}

static inline const Instruction *run_step_instruction(const Recording *run, uint32_t step)
{
    return &run_step_body(run, step)->graph->instructions[run_step(run, step)->index];
}

/* These fill an array of RunValue: the stack from the bottom, and the locals by slot. */
void run_step_stack(const Recording *run, uint32_t step, GArray *values);
void run_step_locals(const Recording *run, uint32_t step, GArray *values);

static inline GArray *run_values_new(void)
{
    return g_array_new(FALSE, TRUE, sizeof(RunValue));
}

/* The first of the step's notes, and how many there are. */
const RunNote *run_step_notes(const Recording *run, uint32_t step, uint32_t *count);

/* The exception that the step throws or passes on; RUN_UNSET if there is none. */
RunValue run_step_thrown(const Recording *run, uint32_t step);

/* How much of the output there was before the step. */
size_t run_printed(const Recording *run, uint32_t step);

/* What an invokevirtual or invokeinterface ran; NULL if it is neither, or that is not known. */
const SummaryMember *run_step_reached(const Recording *run, Loader *loader, uint32_t step);

/* contents.c: what objects hold just before a step. */

/* NULL unless the value is an object. */
const RunObject *run_object(const Recording *run, RunValue value);

/* Fills `values` with the first elements of a sequence, and gives its length; or RUN_NONE. */
uint32_t run_elements(const Recording *run, RunValue sequence, uint32_t step, GArray *values);

/* The fields that recorded code has read or written by then, as it last did; but at the end, all
 * those of the result as they are. `cursor` starts at 0. */
bool run_next_field(const Recording *run, RunValue object, uint32_t step, uint32_t *cursor,
                    Slice *name, RunValue *value);

/* moves.c: where a replay can go from a step. Each gives RUN_NONE if there is no such step. */

/* The next and the previous step of the same call. */
uint32_t run_next_in_call(const Recording *run, uint32_t step);
uint32_t run_previous_in_call(const Recording *run, uint32_t step);

/* The method that ran from the class file `entry`, at that position among its methods; or NULL. */
const RunMethod *run_find_method(const Recording *run, const Entry *entry, uint32_t position);

/* How often an instruction ran before `step`. */
uint32_t run_visits_before(const RunMethod *method, uint32_t index, uint32_t step);

/* The step of its visit `nth`, from 0. */
uint32_t run_visit(const RunMethod *method, uint32_t index, uint32_t nth);

/* A call's arrival at the start of a loop. */
typedef struct {
    uint32_t call, header; /* the latter is a block */
    uint32_t step;
    uint32_t number; /* from 1, since the call last entered the loop */
} RunTurn;

/* The turn of the innermost loop that the step is in; or NULL. The `number` - 1 before it in memory
 * are the earlier ones. */
const RunTurn *run_step_turn(const Recording *run, uint32_t step);

/* The turn after it, before the call leaves the loop; or NULL. */
const RunTurn *run_next_turn(const Recording *run, const RunTurn *turn);
