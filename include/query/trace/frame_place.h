/* Where in the classes at hand a frame points, and whether they are the version that ran. */
#pragma once

#include "input/open_class.h"
#include "program/loader.h"
#include "query/trace/frame.h"

/* A frame, and what tells the instructions of its line apart. */
typedef struct {
    const TracedFrame *frame;
    const TracedFrame *callee; /* the frame above it, or NULL */
    Slice thrown, message;     /* if it is the top frame of a throwable */
    int32_t failed_pc;         /* where it is known to fail, or -1 */
} Clues;

typedef enum {
    FIT_EXACT,
    FIT_GENERATED, /* made at run time; a lambda's leads to where it is made */
    FIT_NO_CLASS,
    FIT_UNREADABLE,
    /* The rest say that another version ran. */
    FIT_NO_METHOD,
    FIT_NO_LINE,
    FIT_NOT_NATIVE,
    FIT_OTHER_JAR,
    FIT_OTHER_JDK,
    FIT_COINCIDENCE, /* for the caller to set: the line is there, but its neighbours' are not */
} Fit;

typedef struct {
    Fit fit;
    const Entry *entry;       /* or NULL */
    const Entry *shadowed_by; /* the copy that loads here, if the frame fits only another */
    bool in_jdk;
    bool is_unconfirmed;            /* nothing on the line is what was called or thrown */
    const SummaryMember *method;    /* or NULL */
    uint32_t offset;                /* in the file: of the instruction, or else the method; or 0 */
    int32_t pc;                     /* or -1 */
    uint16_t source_line;           /* of the pc: see classfile/line_map.h */
    uint16_t first_line, last_line; /* that the methods of that name have; 0 if none */
    Slice version;                  /* of the jar at hand; no data if it is unknown */
} FramePlace;

static inline bool fit_is_other_version(Fit fit)
{
    return fit >= FIT_NO_METHOD;
}

/* It keeps the last class open, so ask for the frames of one class together. */
typedef struct FramePlacer FramePlacer;

FramePlacer *frame_placer_new(Loader *loader);
void frame_placer_free(FramePlacer *placer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FramePlacer, frame_placer_free)

FramePlace frame_place(FramePlacer *placer, const Clues *clues);

/* A class's name in a trace as an internal name, for g_free. */
char *traced_class_name(Slice traced);
