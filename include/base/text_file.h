/* A text file that a user has written or kept. */
#pragma once

#include "base/error.h"
#include "base/slice.h"

/* The bytes without a byte order mark, and in UTF-8 if that says UTF-16; NULL if they are not what
 * it says. */
GBytes *text_file_unmark(Slice bytes);

/* Its text, without a byte order mark, and as UTF-8 if that says UTF-16. It may be a pipe. NULL if
 * it cannot be read, is past 1 GiB or is no text; `what` completes "not ..., which is text". */
char *text_file_read(const char *path, const char *what, GError **error);
