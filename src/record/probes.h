/* What is logged at each instruction. The code that is instrumented and the replay that reads its
 * log both go by this. */
#pragma once

#include "edit/draft/assembly.h"
#include "record/recording.h"

/* In place of a local. */
enum { PROBE_TOP = -1, PROBE_NOTHING = -2 };

typedef struct Probe {
    bool is_reached;
    bool is_before_super;
    bool initialises; /* it calls a constructor */
    char pushed;      /* the type of the one value that it pushes, or 0; 0 too for dup and swap */
    uint16_t popped;  /* values */
    /* Where the value to log is afterwards: what it pushed, or the object that it initialised. */
    int32_t logged;
    /* For the replay to fill. */
    uint32_t field; /* the key of a getfield's or putfield's field */
    bool has_run;
} Probe;

/* One an instruction, for g_free. The body must have frames. */
Probe *probes_plan(const Body *body);

/* The type of a RunValue for a descriptor; 0 for V. */
static inline char run_type_of(Slice descriptor)
{
    const char letter = (char)descriptor.data[0];
    return (char)(letter == '[' ? RUN_REFERENCE : letter == 'V' ? 0 : letter);
}

/* instrument.c: gives a draft the method with its probes, unless that could take more than `limit`
 * bytes. `number` is what it tells the recorder on entry. */
bool instrument_method(Draft *draft, const Body *body, uint32_t number, uint32_t limit);

/* The same with one probe only, which says that it was called. */
void instrument_skipped(Draft *draft, const Member *method, uint32_t number);

/* maps.c: makes every stack-map frame hold an int in `slot`, which lies past all others. Making the
 * maps anew would need every class that they name. */
void maps_add_local(Assembly *code, const Member *method, uint32_t slot);

/* Adds a last frame with only that local, and a Throwable on the stack. */
void maps_add_handler(Assembly *code, Label label, uint32_t slot);
