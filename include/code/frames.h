/* The operand stack and the locals at each instruction of a method.
 *
 * Kinds, constants and origins come from following every path until nothing changes, so code
 * without stack maps is no special case. Where there is a stack-map frame, it names the class of
 * each reference. This only describes, and goes on past faults; verify.h judges. */
#pragma once

#include "code/graph.h"
#include "code/value.h"

/* The limits on one method: the values kept where paths meet, and the values compared or copied. */
#define FRAMES_VALUE_LIMIT (UINT64_C(1) << 22)
#define FRAMES_WORK_LIMIT (UINT64_C(1) << 26)

typedef struct {
    Value *stack; /* from the bottom; a long or double is one value */
    Value *locals;
    uint32_t depth;
    uint32_t slots; /* that the stack takes, as max_stack counts them */
    /* Slots; max_locals, unless that is in the thousands and the code uses fewer. */
    uint32_t local_count;
    uint32_t locals_version; /* differs whenever the locals may */
    bool before_super;       /* in a constructor that has not yet called another */
} Frame;

/* What an instruction does to the stack, in values. */
typedef struct {
    uint32_t popped, pushed;
} Effect;

typedef enum {
    FRAMES_WITH_STACK_MAPS,
    FRAMES_IGNORE_STACK_MAPS,
} FramesMode;

typedef struct Frames Frames;

/* Never fails. The class and the graph must outlive it. */
Frames *frames_new(const ClassFile *cls, const Graph *graph, FramesMode mode);
void frames_free(Frames *frames);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Frames, frames_free)

/* Why the method has no frames at all, such as a limit; or NULL. */
const char *frames_refusal(const Frames *frames);

/* The most slots that the stack takes on any path. */
uint32_t frames_max_stack(const Frames *frames);

/* The frame just before an instruction runs; NULL if no path gets there. There is one such frame,
 * which the next call changes. Taking the instructions in order costs one step each. */
const Frame *frames_before(Frames *frames, uint32_t index);

/* The same just after it; also NULL if what it does is unknown. */
const Frame *frames_after(Frames *frames, uint32_t index, Effect *effect);

typedef struct {
    const uint32_t *items;
    uint32_t count;
} Origins;

/* All that may have made a value: ascending, and none of them ORIGIN_SEVERAL. Valid as long as the
 * value is. Empty if finding them is past the limit on values. */
Origins frames_origins(Frames *frames, const Value *value);
