/* The traces of a log, placed in the classes at hand: rows for the explorer and the command. */
#pragma once

#include "input/source.h"
#include "link/check.h"
#include "present/text/text.h"
#include "query/trace/frame_place.h"
#include "query/trace/log.h"

/* Frames that have the same clues share one. */
typedef struct {
    Clues clues;
    FramePlace place;
    bool is_decompiled; /* to be read only once there is `code` */
    char *_Atomic code; /* its line, as styled text; or NULL */
} PlacedFrame;

typedef struct Diagnosis Diagnosis;

typedef enum {
    TRACE_HEADING,
    TRACE_DETAIL, /* more of the message */
    TRACE_WHY,    /* this and the next three explain a linkage error, as check does */
    TRACE_FROM,
    TRACE_HINT,
    TRACE_SITE,
    TRACE_REPEAT,    /* stands for the stack's frames and remarks, which are then `is_folded` */
    TRACE_RECURSION, /* stands for the frames after it that are `is_folded` */
    TRACE_FRAME,
    TRACE_REMARK,
} TraceRowKind;

typedef struct {
    TraceRowKind kind;
    bool is_folded;
    const Stack *stack;
    const Slice *text;          /* of a detail or a remark */
    PlacedFrame *frame;         /* of a frame */
    const Diagnosis *diagnosis; /* of its rows, of the heading, and of the one frame that fails */
    uint32_t period, turns;     /* of a recursion: so many frames repeat, so many more times */
} TraceRow;

/* Of frames, each as often as it appears. The JDK's are not among `other_version`. */
typedef struct {
    size_t missing, other_version, other_jdk;
} TraceCounts;

typedef struct {
    Log *log;
    GArray *rows;      /* TraceRow */
    GPtrArray *frames; /* PlacedFrame, by class */
    GPtrArray *diagnoses;
    unsigned jdk_release; /* of the JDK at hand, or 0 */
    TraceCounts counts;
} TraceReport;

/* Takes over the log. With no checker, errors get no causes. Once `progress` is cancelled, the
 * report is good only for being freed. */
TraceReport *trace_report_new(Log *log, Loader *loader, Checker *checker, Progress *progress);
void trace_report_free(TraceReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TraceReport, trace_report_free)

/* Gives the frames their `code`, from a source or else decompiled. That takes longer, and another
 * thread may show the report meanwhile. `finder` may be NULL. */
void trace_report_add_code(TraceReport *report, Loader *loader, SourceFinder *finder, TextMode mode,
                           Progress *progress);

static inline const TraceRow *trace_row(const TraceReport *report, uint32_t index)
{
    return &g_array_index(report->rows, TraceRow, index);
}

/* The class that a row leads to, or NULL; and the byte in it, or 0. */
const Entry *trace_row_target(const TraceRow *row, uint32_t *offset);
