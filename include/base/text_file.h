/* A text file that a user has written or kept. */
#pragma once

#include "base/error.h"
#include "base/slice.h"

/* Takes a byte order mark off, and makes UTF-8 of the rest if that says UTF-16. False, with no
 * change, if the rest is not what the mark says. */
bool text_file_unmark(GString *text);

/* Its text, without a byte order mark, and as UTF-8 if that says UTF-16. It may be a pipe. NULL if
 * it cannot be read, is past 1 GiB or is no text; `what` completes "not ..., which is text". */
char *text_file_read(const char *path, const char *what, GError **error);
