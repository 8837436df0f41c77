/* Runs a method on a real JVM, with the user's rights, and records it. Each class of the inputs is
 * instrumented as it loads; the JVM runs the inputs as they are now, with any edits. */
#pragma once

#include "record/recording.h"

/* A method with its arguments, ready to run. */
typedef struct {
    const SummaryMember *method;
    GString *encoded;
} RunRequest;

/* An argument is written as in Java: 42, 'a', "text", null, {1, 2}, new int[3], new Point(1, 2) or
 * an enum's constant. A string or char needs no quotes, and the last array no braces.
 *
 * `words` is NULL-terminated, with one argument each. `receiver` is for an instance method: the
 * arguments of a constructor, or a whole `new` expression; NULL is the same as empty. */
RunRequest *run_request_new(Loader *loader, const SummaryMember *method, const char *receiver,
                            const char *const *words, GError **error);

/* The same for a method of the inputs as typed. The arguments choose among overloads. */
RunRequest *run_request_find(Loader *loader, const char *method, const char *receiver,
                             const char *const *words, GError **error);
void run_request_free(RunRequest *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunRequest, run_request_free)

/* Takes a line of arguments apart at its commas and spaces. Free it with g_strfreev. */
char **run_split_arguments(const char *line);

/* Whether `receiver` makes the object for a method; true if that needs none. */
bool run_takes_receiver(Loader *loader, const SummaryMember *method, const char *receiver,
                        GError **error);

enum {
    RUN_STEP_LIMIT = 2000000,
    RUN_MOST_STEPS = 30000000,
    RUN_TIME_LIMIT_SECONDS = 10,
    RUN_OUTPUT_LIMIT = 1 << 20,
};

/* Each may be zero. */
typedef struct {
    uint32_t step_limit;
    unsigned time_limit_seconds;
    GBytes *input; /* for System.in, which is otherwise empty */
    const atomic_bool *cancel;
} RunOptions;

/* The path of the program that would run it, for g_free; NULL if there is none. */
char *run_find_java(Inputs *inputs, GError **error);

/* Any thread may call it. A limit, or `cancel`, ends the run and keeps what was recorded. NULL if
 * the JVM does not get as far as the call. */
Recording *run_record(Loader *loader, const RunRequest *request, const RunOptions *options,
                      GError **error);
