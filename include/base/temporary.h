/* A file or folder that is deleted however the process ends: by Ctrl-C, a crash or SIGKILL too.
 * Any thread may make one. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Temporary Temporary;

/* Creates a hidden file in `folder`, and opens it for writing. NULL, with errno set, on failure. */
Temporary *temporary_new(const char *folder, int mode, int *descriptor);
/* Creates a folder in TMPDIR that only this user can enter. Its path is absolute. */
Temporary *temporary_new_folder(GError **error);
/* Deletes it with all that it holds, unless it was renamed. Links are not followed. The caller
 * closes a file's descriptor. */
void temporary_free(Temporary *temporary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Temporary, temporary_free)

const char *temporary_path(const Temporary *temporary);

/* Writes a file at the relative path `name` in a temporary folder, with the folders on the way.
 * Refuses a name that would lead out of it. */
bool temporary_write(const Temporary *folder, const char *name, GBytes *bytes, GError **error);
