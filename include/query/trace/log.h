/* The stack traces and thread dumps in a log. All else in it is passed over, and not kept. */
#pragma once

#include "base/arena.h"
#include "base/parallel.h"
#include "query/trace/frame.h"

typedef enum {
    STACK_THROWN,
    STACK_CAUSE,
    STACK_SUPPRESSED,
    STACK_THREAD,
    STACK_HEADLESS,
} StackRole;

typedef struct {
    const TracedFrame *frame; /* equal ones have one address; NULL for a remark */
    Slice remark;             /* "... 12 more", "- locked <0x12>" */
} StackLine;

/* One throwable or thread, with its frames. Only a cause and a linkage error may have none. */
typedef struct Stack {
    StackRole role;
    Slice heading;             /* its first line, without a logger's prefix */
    Slice thrown, message;     /* the parts of that; no data if there are none */
    ARENA_LIST(Slice) details; /* the message's further lines */
    ARENA_LIST(StackLine) lines;
    uint32_t frame_count;
    uint32_t log_line;           /* where it starts, from 1 */
    uint32_t trace;              /* from 1; causes and what is suppressed share it */
    uint32_t depth;              /* of nesting under "Suppressed:" */
    const struct Stack *repeats; /* the first with the same frames, if that is another */
} Stack;

typedef struct {
    ARENA_LIST(Stack *) stacks;
    uint32_t trace_count;
    size_t frame_count;
    Arena arena;
} Log;

/* The text is UTF-8, or UTF-16 with a byte order mark. */
Log *log_of_text(Slice text);

/* The same for a file, which may be gzipped, or "-". NULL if it cannot be read. `progress` may be
 * NULL; once that is cancelled, the log ends there. */
Log *log_of_file(const char *path, Progress *progress, GError **error);

void log_free(Log *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Log, log_free)

/* Where the message quotes a linkage error, as a remote failure's does: a copy that has that for
 * what was thrown. Otherwise the stack itself. */
const Stack *stack_quoted_error(Log *log, const Stack *stack);

/* Whether it is an error of loading or linking, of which the message alone tells something. */
bool stack_is_linkage_error(const Stack *stack);
