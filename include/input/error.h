/* The errors of the input layer. A message reads "SOURCE: cause". It quotes names from files as
 * they are, so whoever prints it escapes it. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define INPUT_ERROR (input_error_quark())

typedef enum {
    INPUT_ERROR_IO,          /* the system refused */
    INPUT_ERROR_NOT_FOUND,   /* no such file, entry, class or JDK */
    INPUT_ERROR_FORMAT,      /* neither a class nor an archive, or damaged beyond reading */
    INPUT_ERROR_UNSUPPORTED, /* encrypted, or an unknown compression method */
    INPUT_ERROR_LIMIT,       /* past a limit of input/limits.h, or out of memory */
    INPUT_ERROR_CHANGED,     /* the file changed after it was opened: reopen the inputs */
} InputError;

GQuark input_error_quark(void);

/* These set `error` and return false, for `return input_fail(...)`. */
bool input_fail(GError **error, InputError code, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool input_fail_errno(GError **error);

/* Whether `size` is within `limit`. `what` completes "the limit for ...". */
bool input_check_limit(uint64_t size, uint64_t limit, const char *what, GError **error);
