/* The one way to run another program in the background. It has a session and a process group of its
 * own, and so no terminal; it reads /dev/null, and its output is captured. Neither it nor what it
 * starts in its group outlives the call, or this process, even if that is killed. */
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>

/* All but `arguments` may be zero. */
typedef struct {
    /* NULL-terminated; the first is the program's path. Give a JVM -XX:-UsePerfData, or it leaves a
     * file in /tmp when it is killed. */
    const char *const *arguments;
    const char *const *environment; /* NULL for ours */
    const char *folder;             /* to run in; NULL for ours */
    const atomic_bool *cancel;      /* which another thread may set */
    unsigned time_limit_ms;
    size_t output_limit; /* in bytes, of both streams together */
    bool merges_streams; /* standard error goes to `out` too, in order */
    /* Called on the caller's thread at least every 10 ms. False stops the child as `cancel` does.
     */
    bool (*watch)(void *user);
    void *user;
} ChildOptions;

typedef enum {
    CHILD_EXITED,
    CHILD_SIGNALLED,
    CHILD_CANCELLED, /* for this and the rest, it was killed by us */
    CHILD_OUT_OF_TIME,
    CHILD_TOO_MUCH_OUTPUT,
} ChildEnd;

typedef struct {
    ChildEnd end;
    int status;         /* the exit status, or the signal's number */
    GString *out, *err; /* what it wrote, however it ended; any bytes */
} ChildResult;

/* Runs it to its end, on any thread. False only if it could not be started. */
bool child_run(const ChildOptions *options, ChildResult *result, GError **error);
void child_result_clear(ChildResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ChildResult, child_result_clear)
