/* A growing run of bytes. Unlike GByteArray it reports a lack of memory instead of aborting,
 * because its sizes come from files. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint8_t *data;
    size_t size;
    size_t capacity;
} Buffer;

/* Makes room for `more` bytes after `size`. On success `data` is not NULL. */
bool buffer_reserve(Buffer *buffer, size_t more, GError **error);
bool buffer_append(Buffer *buffer, const void *bytes, size_t size, GError **error);
/* Hands the bytes over and leaves the buffer empty. */
GBytes *buffer_steal(Buffer *buffer);
void buffer_clear(Buffer *buffer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Buffer, buffer_clear)

/* An unsigned number of `width` bytes, at most 8. */
static inline uint64_t number_at(const uint8_t *bytes, unsigned width, bool big_endian)
{
    uint64_t value = 0;
    for (unsigned i = 0; i < width; i++)
        value = value << 8 | bytes[big_endian ? i : width - 1 - i];
    return value;
}
