/* Which files an edit may replace, and who may read what it writes. */
#pragma once

#include "input/inputs.h"

#include <sys/types.h>

/* Refuses a path that leads, by whatever link, to an input or to a file on the class path or in
 * the JDK; and without `force`, any that exists. */
bool guard_check(const char *path, Inputs *inputs, bool force, GError **error);

/* Whether both paths lead to the same file. */
bool guard_are_one_file(const char *first, const char *second);

/* The permissions, before the umask, for a copy of `source` at `path`: none that the source, or the
 * file to be replaced, withholds. */
mode_t guard_mode(const char *path, const Input *source);
