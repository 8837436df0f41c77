/* A method with all that is worked out about its code, for whatever shows it. */
#pragma once

#include "classfile/debug.h"
#include "classfile/member.h"
#include "code/frames.h"
#include "code/loops.h"
#include "code/verify.h"

typedef struct {
    const ClassFile *cls;
    Member method;
    Graph *graph;
    LoopInfo *loops;
    Frames *frames;
    DebugInfo *debug;
    const Rejection *rejection; /* for its owner to set, if that has had it verified */
} Body;

/* NULL if the method has no code. The class must outlive it. */
Body *body_new(const ClassFile *cls, const Node *method, FramesMode mode);
void body_free(Body *body);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Body, body_free)

/* The rejection, if it is at that instruction. */
static inline const Rejection *body_rejection_at(const Body *body, uint32_t index)
{
    return body->rejection && body->rejection->pc == body->graph->instructions[index].pc
               ? body->rejection
               : NULL;
}
