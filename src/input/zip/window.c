#include "input/zip/window.h"

#include "base/error.h"

#include <string.h>

enum { WINDOW_BYTES = 64 << 10, LEAD_BYTES = 2 * WINDOW_BYTES };

bool zip_window_read(ZipWindow *window, uint64_t offset, void *to, size_t size, GError **error)
{
    uint8_t *out = to;
    if (!blob_check_range(window->blob, offset, size, error))
        return false;
    while (size > 0) {
        if (offset < window->held_start || offset - window->held_start >= window->held.size) {
            if (size >= WINDOW_BYTES)
                return blob_read(window->blob, offset, out, size, error);
            window->held.size = 0;
            window->held_start = offset;
            uint64_t left = blob_size(window->blob) - offset;
            if (!blob_read_into(window->blob, offset, MIN(left, WINDOW_BYTES), &window->held,
                                error))
                return false;
        }
        size_t skip = offset - window->held_start;
        size_t part = MIN(size, window->held.size - skip);
        memcpy(out, window->held.data + skip, part);
        out += part;
        offset += part;
        size -= part;
    }
    return true;
}

static zip_int64_t source_read(ZipWindow *window, void *to, zip_uint64_t size)
{
    size = MIN(size, blob_size(window->blob) - window->position);
    if (window->error)
        g_clear_error(&window->error);
    if (!zip_window_read(window, window->position, to, size, &window->error)) {
        zip_error_set(&window->zip_error, ZIP_ER_READ, 0);
        return -1;
    }
    if (window->position < window->hidden)
        memset(to, 0, MIN(size, window->hidden - window->position));
    window->position += size;
    return (zip_int64_t)size;
}

static zip_int64_t source_seek(ZipWindow *window, void *arguments, zip_uint64_t size)
{
    zip_int64_t offset = zip_source_seek_compute_offset(window->position - window->base,
                                                        blob_size(window->blob) - window->base,
                                                        arguments, size, &window->zip_error);
    if (offset < 0)
        return -1;
    window->position = window->base + (uint64_t)offset;
    return 0;
}

static zip_int64_t source_stat(const ZipWindow *window, zip_stat_t *status)
{
    zip_stat_init(status);
    status->size = blob_size(window->blob) - window->base;
    status->valid = ZIP_STAT_SIZE;
    return sizeof *status;
}

static zip_int64_t source_command(void *state, void *data, zip_uint64_t size,
                                  zip_source_cmd_t command)
{
    ZipWindow *window = state;
    switch (command) {
    case ZIP_SOURCE_READ:
        return source_read(window, data, size);
    case ZIP_SOURCE_SEEK:
        return source_seek(window, data, size);
    case ZIP_SOURCE_TELL:
        return (zip_int64_t)(window->position - window->base);
    case ZIP_SOURCE_STAT:
        return source_stat(window, data);
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&window->zip_error, data, size);
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_OPEN:
    case ZIP_SOURCE_CLOSE:
    case ZIP_SOURCE_FREE:
        return 0;
    default:
        zip_error_set(&window->zip_error, ZIP_ER_OPNOTSUPP, 0);
        return -1;
    }
}

bool zip_window_fail(ZipWindow *window, zip_error_t *failure, GError **error)
{
    if (window->error) {
        g_propagate_error(error, g_steal_pointer(&window->error));
        return false;
    }
    if (zip_error_code_zip(failure) == ZIP_ER_MEMORY)
        return fail(error, FAIL_LIMIT, "not enough memory for the zip's directory");
    return fail(error, FAIL_FORMAT, "damaged zip: %s", zip_error_strerror(failure));
}

static zip_t *try_open(ZipWindow *window, GError **error)
{
    window->position = window->base;
    zip_error_t failure;
    zip_error_init(&failure);
    zip_source_t *source = zip_source_function_create(source_command, window, &failure);
    zip_t *zip = source ? zip_open_from_source(source, ZIP_RDONLY, &failure) : NULL;
    if (!zip) {
        zip_source_free(source);
        zip_window_fail(window, &failure, error);
    }
    zip_error_fini(&failure);
    return zip;
}

/* The window holds the mended copy, from well before the directory so that it never moves on. */
static zip_t *open_mended(ZipWindow *window, ZipExtent extent, GError **error)
{
    Buffer *held = &window->held;
    uint64_t lead = MIN(extent.directory, LEAD_BYTES);
    held->size = 0;
    window->held_start = extent.directory - lead;
    if (!blob_read_into(window->blob, window->held_start, extent.size - window->held_start, held,
                        error) ||
        !zip_mend(held->data + lead, held->size - lead, error))
        return NULL;
    return try_open(window, error);
}

zip_t *zip_window_open(ZipWindow *window, const Blob *blob, ZipExtent extent, GError **error)
{
    /* libzip tries every end record near the file's end, and can settle on that of a stored jar.
     * So it sees no entry's data until it has read the directory. */
    *window = (ZipWindow){.blob = blob, .base = extent.base, .hidden = extent.directory};
    zip_error_init(&window->zip_error);
    zip_t *zip = try_open(window, NULL);
    if (!zip)
        zip = open_mended(window, extent, error);
    window->hidden = 0;
    return zip;
}

void zip_window_clear(ZipWindow *window)
{
    buffer_clear(&window->held);
    g_clear_error(&window->error);
    zip_error_fini(&window->zip_error);
}
