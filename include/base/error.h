/* Why something could not be done, as a GError. A message quotes names from files as they are, so
 * whoever prints it escapes it. One about an input reads "SOURCE: cause". */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define FAILURE g_quark_from_static_string("classview")

typedef enum {
    FAIL_IO,          /* the system refused */
    FAIL_NOT_FOUND,   /* no such file, entry, class, member or JDK */
    FAIL_FORMAT,      /* mistyped, of an unknown kind, or damaged beyond reading */
    FAIL_UNSUPPORTED, /* encrypted, or an unknown compression method */
    FAIL_LIMIT,       /* past a limit of input/limits.h, or out of memory */
    FAIL_CHANGED,     /* the file changed after it was opened: reopen the inputs */
    FAIL_RANGE,       /* no such index, offset, pc or line */
    FAIL_AMBIGUOUS,
    FAIL_REFUSED, /* an edit that is unsafe, or matches nothing */
    FAIL_MISTAKE, /* in a text that the user wrote; it reads "FILE:LINE:COLUMN: cause" */
    FAIL_EXISTS,  /* of an edit's output. This and the next are the user's to allow */
    FAIL_SIGNED,
} Failure;

/* These set `error`, unless it holds an earlier reason, and return false. */
bool fail(GError **error, Failure code, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool fail_errno(GError **error);
#define refuse(error, ...) fail(error, FAIL_REFUSED, __VA_ARGS__)

/* In a function like printf: declares `name`, the formatted text, until the end of the block. */
#define FORMAT_ARGUMENTS(name, format)                                                             \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    g_autofree char *(name) = g_strdup_vprintf(format, arguments);                                 \
    va_end(arguments)

/* Whether `size` is within `limit`. `what` completes "the limit for ...". */
bool check_size(uint64_t size, uint64_t limit, const char *what, GError **error);
