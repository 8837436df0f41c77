#include "input/zip/listing.h"

#include "base/error.h"
#include "input/blob.h"

#include <zip.h>

enum { NAME_CHUNK_BYTES = 4 << 10 };

/* The zip as libzip sees it: the mended directory, after zeros in place of the entries. With those,
 * it could settle on the end record of a stored jar. */
typedef struct {
    Buffer tail;
    uint64_t tail_start, position;
    zip_error_t error;
} Source;

static zip_int64_t source_read(Source *source, uint8_t *to, zip_uint64_t size)
{
    const uint64_t start = source->position;
    size = MIN(size, source->tail_start + source->tail.size - start);
    const uint64_t zeros = start < source->tail_start ? MIN(size, source->tail_start - start) : 0;
    memset(to, 0, zeros);
    if (size > zeros)
        memcpy(to + zeros, source->tail.data + (start + zeros - source->tail_start), size - zeros);
    source->position += size;
    return (zip_int64_t)size;
}

static zip_int64_t source_seek(Source *source, void *arguments, zip_uint64_t size)
{
    const zip_int64_t offset = zip_source_seek_compute_offset(
        source->position, source->tail_start + source->tail.size, arguments, size, &source->error);
    if (offset < 0)
        return -1;
    source->position = (uint64_t)offset;
    return 0;
}

static zip_int64_t source_stat(const Source *source, zip_stat_t *status)
{
    zip_stat_init(status);
    status->size = source->tail_start + source->tail.size;
    status->valid = ZIP_STAT_SIZE;
    return sizeof *status;
}

static zip_int64_t source_command(void *state, void *data, zip_uint64_t size,
                                  zip_source_cmd_t command)
{
    Source *const source = state;
    switch (command) {
    case ZIP_SOURCE_READ:
        return source_read(source, data, size);
    case ZIP_SOURCE_SEEK:
        return source_seek(source, data, size);
    case ZIP_SOURCE_TELL:
        return (zip_int64_t)source->position;
    case ZIP_SOURCE_STAT:
        return source_stat(source, data);
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&source->error, data, size);
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_OPEN:
    case ZIP_SOURCE_CLOSE:
    case ZIP_SOURCE_FREE:
        return 0;
    default:
        zip_error_set(&source->error, ZIP_ER_OPNOTSUPP, 0);
        return -1;
    }
}

static bool fail_libzip(zip_error_t *failure, GError **error)
{
    if (zip_error_code_zip(failure) == ZIP_ER_MEMORY)
        return fail(error, FAIL_LIMIT, "not enough memory for the zip's directory");
    return fail(error, FAIL_FORMAT, "damaged zip: %s", zip_error_strerror(failure));
}

/* A name that ends in a slash but has content is a file: a JVM loads "Foo.class/". */
static bool is_folder(const zip_stat_t *status)
{
    return status->size == 0 && g_str_has_suffix(status->name, "/");
}

static bool copy_entries(zip_t *zip, const GArray *headers, Container *container,
                         ZipListing *listing, GError **error)
{
    if (zip_get_num_entries(zip, 0) != headers->len)
        return fail(error, FAIL_FORMAT, "damaged zip: it has two directories that disagree");
    listing->members = g_new(ZipMember, headers->len);
    listing->names = g_string_chunk_new(NAME_CHUNK_BYTES);
    container->entries = g_new(Entry, headers->len);
    for (uint32_t i = 0; i < headers->len; i++) {
        zip_stat_t status;
        if (zip_stat_index(zip, i, ZIP_FL_ENC_RAW, &status) != 0)
            return fail_libzip(zip_get_error(zip), error);
        if (is_folder(&status))
            continue;
        const uint64_t offset = MIN(g_array_index(headers, uint64_t, i), container->extent.size);
        listing->members[i] = (ZipMember){.header = container->extent.base + offset,
                                          .packed_size = status.comp_size,
                                          .mtime = status.mtime,
                                          .crc = status.crc,
                                          .method = status.comp_method,
                                          .encrypted = status.encryption_method != ZIP_EM_NONE};
        container->entries[container->count++] =
            (Entry){container, g_string_chunk_insert(listing->names, status.name), status.size, i};
    }
    return true;
}

static zip_t *open_source(Source *source, GError **error)
{
    zip_error_t failure;
    zip_error_init(&failure);
    zip_source_t *const function = zip_source_function_create(source_command, source, &failure);
    zip_t *const zip = function ? zip_open_from_source(function, ZIP_RDONLY, &failure) : NULL;
    if (!zip) {
        zip_source_free(function);
        fail_libzip(&failure, error);
    }
    zip_error_fini(&failure);
    return zip;
}

bool zip_list(Container *container, ZipListing *listing, GError **error)
{
    const ZipExtent extent = container->extent;
    g_auto(Buffer) tail = {0};
    g_autoptr(GArray) headers = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    if (!blob_read_into(container->blob, extent.directory, extent.size - extent.directory, &tail,
                        error) ||
        !zip_mend(&tail, extent, headers, &container->flaw, error))
        return false;
    Source source = {tail, extent.directory - extent.base};
    zip_error_init(&source.error);
    zip_t *const zip = open_source(&source, error);
    const bool listed = zip && copy_entries(zip, headers, container, listing, error);
    if (zip)
        zip_discard(zip);
    zip_error_fini(&source.error);
    return listed;
}
