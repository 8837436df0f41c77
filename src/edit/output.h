/* A file that appears whole or not at all. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

typedef struct Output Output;

/* Starts a temporary file beside `path`, with these permissions less the umask. */
Output *output_new(const char *path, mode_t mode, GError **error);
/* Deletes the temporary file, unless it was published. */
void output_free(Output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Output, output_free)

bool output_write(Output *output, const void *bytes, size_t size, GError **error);
/* Ends the writing, and returns the temporary file's path. */
const char *output_finish(Output *output, GError **error);
/* Gives a finished file its real name. Both its content and the name are on the disk by then. */
bool output_publish(Output *output, bool force, GError **error);
