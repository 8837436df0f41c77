/* finally and try-with-resources. A compiler writes the clean-up once in a handler that throws
 * again, and once on each other way out of the try. */
#pragma once

#include "code/idioms/sequence.h"

typedef enum {
    CLEANUP_COPY,     /* on a way out with no exception */
    CLEANUP_HANDLER,  /* for an exception, from where that is caught to where it is thrown again */
    CLEANUP_SUPPRESS, /* adds what close() threw to an earlier exception */
    CLEANUP_NOTE,     /* keeps the exception for that, in javac 7 to 10 */
} CleanupPart;

enum { CLEANUP_LISTED = 8 };

typedef struct {
    CleanupPart part;
    bool is_resource;
    const Instruction *resource; /* loads it; NULL if this handler closes none */
    uint32_t handler_pc;
    uint32_t copy_count;
    uint32_t copy_pcs[CLEANUP_LISTED]; /* the first of them, in order */
} Cleanup;

/* The innermost that the instruction at a position is part of. False also for the unlocking of
 * synchronized, for a finally that never ends normally, and past a limit on the work. */
bool cleanup_at(const Sequence *code, uint32_t position, Cleanup *cleanup);
