#include "input/zip/window.h"

#include "base/error.h"

#include <string.h>

enum { GLANCE_BYTES = 4 << 10, WINDOW_BYTES = 64 << 10, LEAD_BYTES = WINDOW_BYTES + 1024 };

bool zip_window_read(ZipWindow *window, uint64_t offset, void *to, size_t size, GError **error)
{
    uint8_t *out = to;
    if (!blob_check_range(window->blob, offset, size, error))
        return false;
    while (size > 0) {
        if (offset < window->held_start || offset - window->held_start >= window->held.size) {
            /* Reading far ahead pays only in a pass through the file. */
            const bool goes_on = offset - window->held_start < 2 * (uint64_t)window->held.size;
            const size_t reach = goes_on ? WINDOW_BYTES : GLANCE_BYTES;
            if (size >= reach)
                return blob_read(window->blob, offset, out, size, error);
            window->held.size = 0;
            window->held_start = offset;
            uint64_t left = blob_size(window->blob) - offset;
            if (!blob_read_into(window->blob, offset, MIN(left, reach), &window->held, error))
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

/* The window holds the mended directory, and enough before it that libzip's search for the end
 * record never moves it on. Those bytes are zeros, or libzip could settle on a stored jar's end. */
zip_t *zip_window_open(ZipWindow *window, const Blob *blob, ZipExtent extent, ZipFlaw *flaw,
                       GError **error)
{
    const uint64_t lead = MIN(extent.directory, LEAD_BYTES);
    const uint64_t size = extent.size - extent.directory;
    *window = (ZipWindow){.blob = blob, .base = extent.base, .held_start = extent.directory - lead};
    window->headers = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    zip_error_init(&window->zip_error);
    Buffer *const held = &window->held;
    if (!buffer_reserve(held, lead + size, error))
        return NULL;
    memset(held->data, 0, lead);
    held->size = lead;
    if (!blob_read_into(blob, extent.directory, size, held, error) ||
        !zip_mend(held->data + lead, size, extent, window->headers, flaw, error))
        return NULL;
    zip_t *const zip = try_open(window, error);
    buffer_clear(held);
    return zip;
}

void zip_window_clear(ZipWindow *window)
{
    g_clear_pointer(&window->headers, g_array_unref);
    buffer_clear(&window->held);
    g_clear_error(&window->error);
    zip_error_fini(&window->zip_error);
}
