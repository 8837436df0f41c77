#include "input/buffer.h"

#include "base/error.h"

#include <string.h>

enum { SMALLEST_CAPACITY = 256 };

bool buffer_reserve(Buffer *buffer, size_t more, GError **error)
{
    if (buffer->data && more <= buffer->capacity - buffer->size)
        return true;
    size_t needed = 0;
    uint8_t *data = NULL;
    if (g_size_checked_add(&needed, buffer->size, more)) {
        size_t ample = MAX(buffer->capacity * 2, SMALLEST_CAPACITY);
        needed = MAX(needed, ample);
        data = g_try_realloc(buffer->data, needed);
    }
    if (!data) {
        fail(error, FAIL_LIMIT, "not enough memory for %zu bytes", more);
        return false;
    }
    buffer->data = data;
    buffer->capacity = needed;
    return true;
}

bool buffer_append(Buffer *buffer, const void *bytes, size_t size, GError **error)
{
    if (!buffer_reserve(buffer, size, error))
        return false;
    if (size > 0)
        memcpy(buffer->data + buffer->size, bytes, size);
    buffer->size += size;
    return true;
}

GBytes *buffer_steal(Buffer *buffer)
{
    /* An empty run keeps its allocation, so that its address is not NULL. */
    GBytes *bytes = g_bytes_new_take(g_realloc(buffer->data, MAX(buffer->size, 1)), buffer->size);
    *buffer = (Buffer){0};
    return bytes;
}

void buffer_clear(Buffer *buffer)
{
    g_free(buffer->data);
    *buffer = (Buffer){0};
}
