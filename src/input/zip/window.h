/* Feeds a blob to libzip through a buffer: libzip reads a few bytes at a time, which would
 * otherwise be a system call each. Not thread-safe. */
#pragma once

#include "input/blob.h"
#include "input/container.h"

#include <zip.h>

typedef struct {
    const Blob *blob;
    uint64_t base;     /* libzip's offset 0 */
    uint64_t position; /* in the blob, of libzip's next read */
    GArray *headers;   /* uint64_t, by libzip's index: where each local header is, from `base` */
    Buffer held;
    uint64_t held_start;
    GError *error; /* behind libzip's last failure to read, which it can only give as a number */
    zip_error_t zip_error;
} ZipWindow;

/* Opens the zip. `window` must outlive it, and be cleared even after a failure. */
zip_t *zip_window_open(ZipWindow *window, const Blob *blob, ZipExtent extent, ZipFlaw *flaw,
                       GError **error);
void zip_window_clear(ZipWindow *window);

bool zip_window_read(ZipWindow *window, uint64_t offset, void *to, size_t size, GError **error);
/* Reports a failure of libzip, or the failed read that caused it. Returns false. */
bool zip_window_fail(ZipWindow *window, zip_error_t *failure, GError **error);

/* Mends a copy of a zip's directory and what follows it, notes why a JVM would refuse them, and
 * appends each entry's offset to `headers`. Fails if they are beyond mending. */
bool zip_mend(uint8_t *tail, size_t length, ZipExtent extent, GArray *headers, ZipFlaw *flaw,
              GError **error);
