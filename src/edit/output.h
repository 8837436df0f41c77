/* A file that appears whole or not at all. */
#pragma once

#include "input/inputs.h"

typedef struct Output Output;

/* Refuses a path that leads to one of the inputs, by whatever link, and without `force` one that
 * exists. */
bool output_check(const char *path, Inputs *inputs, bool force, GError **error);

/* Starts a temporary file beside `path`. `like` may name a file to take the permissions from. */
Output *output_new(const char *path, const char *like, GError **error);
/* Deletes the temporary file, unless it was published. */
void output_free(Output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Output, output_free)

bool output_write(Output *output, const void *bytes, size_t size, GError **error);
/* Ends the writing, and returns the temporary file's path. */
const char *output_close(Output *output, GError **error);
/* Gives a closed file its real name. */
bool output_publish(Output *output, bool force, GError **error);
