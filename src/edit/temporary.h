/* A hidden file that is deleted even if a signal, such as Ctrl-C's, ends the process.
 * All that exist at one time belong to one thread. */
#pragma once

typedef struct Temporary Temporary;

/* Creates it in `folder`, and opens it for writing. NULL, with errno set, on failure. */
Temporary *temporary_new(const char *folder, int mode, int *descriptor);
/* Deletes the file, unless it was renamed. The caller closes the descriptor. */
void temporary_free(Temporary *temporary);

const char *temporary_path(const Temporary *temporary);
