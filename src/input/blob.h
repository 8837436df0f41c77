/* Bytes with random access: a file, memory, a spooled stream, or a slice of one of those.
 * Files are read, never mapped: a mapping raises SIGBUS when a build truncates the file. */
#pragma once

#include "input/buffer.h"
#include "input/container.h"

#include <sys/stat.h>

Stamp stamp_of(const struct stat *status);
/* Whether `path` still names the same file with the same content. */
bool stamp_holds(const Stamp *stamp, const char *path);

typedef struct Blob Blob;

/* Lets blobs hold as many descriptors as the system allows, but for some to spare. Past that, a
 * file is opened anew for each read. Call before any thread starts. */
void blob_prepare_process(void);

/* Opens a regular file. With `expected`, fails unless it is still in that state. */
Blob *blob_open(const char *path, const Stamp *expected, GError **error);
Blob *blob_new_bytes(GBytes *bytes);
/* The range must lie inside `whole`. */
Blob *blob_new_slice(Blob *whole, uint64_t start, uint64_t size);
/* An empty blob to append to. It moves from memory to an unnamed temporary file as it grows. */
Blob *blob_new_spool(void);
bool blob_append(Blob *spool, const void *bytes, size_t size, GError **error);

Blob *blob_ref(Blob *blob);
void blob_unref(Blob *blob);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Blob, blob_unref)

uint64_t blob_size(const Blob *blob);
/* Whether the range lies inside the blob; if not, says that the file is cut short. */
bool blob_check_range(const Blob *blob, uint64_t offset, uint64_t size, GError **error);
/* Reads exactly `size` bytes, and fails if the file has been rewritten. Thread-safe. */
bool blob_read(const Blob *blob, uint64_t offset, void *to, size_t size, GError **error);
/* The same, onto the end of a buffer. */
bool blob_read_into(const Blob *blob, uint64_t offset, uint64_t size, Buffer *to, GError **error);
