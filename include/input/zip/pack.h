/* Makes a zip in memory, with nothing compressed. */
#pragma once

#include <glib.h>

typedef struct {
    char *name;
    GBytes *bytes;
} PackedFile;

/* An array of PackedFile that frees their names and bytes. */
GArray *packed_files_new(void);

/* Of an array of PackedFile. Of those with one name, the last counts. */
GBytes *zip_pack(const GArray *files, GError **error);
