/* Zips and jmods. libzip reads the directory. Packed bytes are fetched under a lock, because the
 * window and a zip_t are not thread-safe; libdeflate inflates outside the lock. */
#include "base/error.h"
#include "input/backend.h"
#include "input/entry.h"
#include "input/limits.h"
#include "input/zip/record.h"
#include "input/zip/window.h"

#include <inttypes.h>

enum { BEST_DEFLATE_RATIO = 1032, STREAM_BYTES = 64 << 10 };

/* Copied from libzip so that it can be read without the lock. */
typedef struct {
    uint64_t packed_size;
    int64_t mtime;
    uint32_t crc;
    uint16_t method;
    bool encrypted;
} ZipMember;

typedef struct {
    pthread_mutex_t lock; /* guards `zip` and `window` */
    zip_t *zip;
    ZipWindow window;
    ZipMember *members; /* by Entry.index */
} Zip;

static const ZipMember *member_of(const Entry *entry)
{
    const Zip *self = entry->container->state;
    return &self->members[entry->index];
}

/* The declared size, unless the packed bytes cannot hold that much. */
static uint64_t likely_size(const Entry *entry)
{
    const ZipMember *member = member_of(entry);
    if (member->method == ZIP_CM_STORE)
        return member->packed_size;
    return member->packed_size < entry->size / BEST_DEFLATE_RATIO
               ? member->packed_size * BEST_DEFLATE_RATIO
               : entry->size;
}

static bool check_readable(const ZipMember *member, GError **error)
{
    if (member->encrypted)
        return fail(error, FAIL_UNSUPPORTED, "the entry is encrypted");
    return member->method == ZIP_CM_STORE || member->method == ZIP_CM_DEFLATE ||
           fail(error, FAIL_UNSUPPORTED,
                "unknown compression method %u: a JVM reads only 0 (stored) and 8 (deflated)",
                member->method);
}

/* Where an entry's data starts. Unlike libzip, a JVM tests the signature of the header there. */
static bool find_data(Zip *self, const Entry *entry, uint64_t *offset, GError **error)
{
    ZipWindow *const window = &self->window;
    const uint64_t at = window->base + MIN(g_array_index(window->headers, uint64_t, entry->index),
                                           blob_size(window->blob));
    uint8_t bytes[LOCAL_SIZE];
    ZipRecord header;
    if (!check_readable(member_of(entry), error) ||
        !zip_window_read(window, at, bytes, sizeof bytes, error))
        return false;
    if (!zip_record_read(bytes, sizeof bytes, ZIP_LOCAL, &header))
        return fail(error, FAIL_FORMAT, "damaged zip: the entry's own header has no signature");
    *offset = at + header.size;
    return true;
}

static zip_file_t *open_member(Zip *self, const Entry *entry, GError **error)
{
    uint64_t offset = 0;
    if (!find_data(self, entry, &offset, error))
        return NULL;
    zip_file_t *file = zip_fopen_index(self->zip, entry->index, 0);
    if (!file)
        zip_window_fail(&self->window, zip_get_error(self->zip), error);
    return file;
}

static bool locate(Zip *self, const Entry *entry, uint64_t *offset, GError **error)
{
    return find_data(self, entry, offset, error) &&
           blob_check_range(self->window.blob, *offset, member_of(entry)->packed_size, error);
}

static void fetch_one(Zip *self, Load *load, Buffer *raw)
{
    GError **error = &load->error;
    uint64_t size = member_of(load->entry)->packed_size;
    uint64_t offset = 0;
    if (locate(self, load->entry, &offset, error) &&
        load_check_size(load, MAX(size, likely_size(load->entry)), error) &&
        buffer_reserve(raw, size, error) &&
        zip_window_read(&self->window, offset, raw->data + raw->size, size, error)) {
        load->raw_start = raw->size;
        load->raw_size = size;
        raw->size += size;
    }
}

static void fetch(Load *loads, size_t count, Buffer *raw)
{
    Zip *self = loads->entry->container->state;
    pthread_mutex_lock(&self->lock);
    for (size_t i = 0; i < count; i++)
        fetch_one(self, &loads[i], raw);
    pthread_mutex_unlock(&self->lock);
}

/* Appends up to `size` bytes, and fewer only at the end. libzip reports a wrong CRC or size as a
 * failure at the end, after handing over all the bytes. */
static bool stream(Zip *self, zip_file_t *file, size_t size, Buffer *to, GError **error)
{
    if (!buffer_reserve(to, size, error))
        return false;
    zip_int64_t got = zip_fread(file, to->data + to->size, size);
    to->size += (size_t)MAX(got, 0);
    zip_error_t *failure = zip_file_get_error(file);
    int code = zip_error_code_zip(failure);
    return got >= 0 || code == ZIP_ER_CRC || code == ZIP_ER_INCONS ||
           zip_window_fail(&self->window, failure, error);
}

static bool read_head(const Entry *entry, size_t size, Buffer *to, GError **error)
{
    Zip *self = entry->container->state;
    LOCK_SCOPE(&self->lock);
    zip_file_t *file = open_member(self, entry, error);
    if (!file)
        return false;
    bool read = stream(self, file, size, to, error);
    zip_fclose(file);
    return read;
}

/* A JVM stops at the declared size, so it minds neither more data nor a stream that has no proper
 * end. libdeflate minds both, and those rare entries are left to libzip. */
static bool inflate_declared(const Load *load, Reader *reader, bool *has_more, GError **error)
{
    Buffer *const out = &reader->bytes;
    const uint64_t room = likely_size(load->entry);
    if (!buffer_reserve(out, room, error))
        return false;
    size_t size = 0;
    const enum libdeflate_result result =
        libdeflate_deflate_decompress(reader_inflater(reader), reader->raw.data + load->raw_start,
                                      load->raw_size, out->data, room, &size);
    if (result == LIBDEFLATE_SUCCESS) {
        out->size = size;
        return true;
    }
    *has_more = result == LIBDEFLATE_INSUFFICIENT_SPACE;
    return (read_head(load->entry, room, out, NULL) && out->size == load->entry->size) ||
           fail(error, FAIL_FORMAT, "the compressed data is damaged");
}

static bool load_member(const Load *load, Reader *reader, GError **error)
{
    const ZipMember *member = member_of(load->entry);
    const uint64_t declared = load->entry->size;
    Buffer *out = &reader->bytes;
    const bool is_stored = member->method == ZIP_CM_STORE || load->raw_size == 0;
    bool has_more = is_stored && load->raw_size > declared;
    if (is_stored ? !buffer_append(out, reader->raw.data + load->raw_start,
                                   MIN(load->raw_size, declared), error)
                  : !inflate_declared(load, reader, &has_more, error))
        return false;
    uint32_t crc = libdeflate_crc32(0, out->data, out->size);
    if (out->size != declared)
        reader->problem =
            g_strdup_printf("wrong size: the archive says %" PRIu64 " bytes, the entry has %zu",
                            declared, out->size);
    else if (crc != member->crc && has_more)
        reader->problem =
            g_strdup_printf("wrong size: the archive says %" PRIu64
                            " bytes, and a JVM reads no more, though the entry goes on",
                            declared);
    else if (crc != member->crc)
        reader->problem = g_strdup_printf("wrong CRC: the archive says %08" PRIx32
                                          ", the entry's bytes give %08" PRIx32,
                                          member->crc, crc);
    return true;
}

static bool spool_member(Zip *self, zip_file_t *file, Blob *spool, GError **error)
{
    g_auto(Buffer) part = {0};
    do {
        part.size = 0;
        if (!stream(self, file, STREAM_BYTES, &part, error) ||
            !check_size(blob_size(spool) + part.size, LIMIT_ENTRY_BYTES, "an entry", error) ||
            !blob_append(spool, part.data, part.size, error))
            return false;
    } while (part.size > 0);
    return true;
}

/* A stored archive is read in place; a deflated one has to be unpacked for random access. */
static Blob *open_blob(const Entry *entry, GError **error)
{
    Zip *self = entry->container->state;
    LOCK_SCOPE(&self->lock);
    const ZipMember *member = member_of(entry);
    if (member->method == ZIP_CM_STORE) {
        uint64_t offset = 0;
        return locate(self, entry, &offset, error)
                   ? blob_new_slice(entry->container->blob, offset, member->packed_size)
                   : NULL;
    }
    if (!check_size(likely_size(entry), LIMIT_ENTRY_BYTES, "an entry", error))
        return NULL;
    zip_file_t *file = open_member(self, entry, error);
    if (!file)
        return NULL;
    g_autoptr(Blob) spool = blob_new_spool();
    bool spooled = spool_member(self, file, spool, error);
    zip_fclose(file);
    return spooled ? g_steal_pointer(&spool) : NULL;
}

bool entry_is_deflated(const Entry *entry)
{
    const ContainerKind kind = entry->container->kind;
    return (kind == CONTAINER_ZIP || kind == CONTAINER_JMOD) &&
           member_of(entry)->method == ZIP_CM_DEFLATE;
}

static int64_t member_mtime(const Entry *entry)
{
    return member_of(entry)->mtime;
}

static void free_zip(void *state)
{
    Zip *self = state;
    if (self->zip)
        zip_discard(self->zip);
    zip_window_clear(&self->window);
    pthread_mutex_destroy(&self->lock);
    g_free(self->members);
    g_free(self);
}

/* A name that ends in a slash but has content is a file: a JVM loads "Foo.class/". */
static bool is_folder(const zip_stat_t *status)
{
    return status->size == 0 && g_str_has_suffix(status->name, "/");
}

bool zip_start(Container *container, GError **error)
{
    static const Backend backend = {.open = open_blob,
                                    .fetch = fetch,
                                    .load = load_member,
                                    .head = read_head,
                                    .mtime = member_mtime,
                                    .free = free_zip};
    Zip *self = g_new0(Zip, 1);
    pthread_mutex_init(&self->lock, NULL);
    container->backend = &backend;
    container->state = self;
    self->zip =
        zip_window_open(&self->window, container->blob, container->extent, &container->flaw, error);
    if (!self->zip)
        return false;

    size_t count = (size_t)zip_get_num_entries(self->zip, 0);
    if (count != self->window.headers->len)
        return fail(error, FAIL_FORMAT, "damaged zip: it has two directories that disagree");
    self->members = g_new(ZipMember, count);
    container->entries = g_new(Entry, count);
    for (size_t i = 0; i < count; i++) {
        zip_stat_t status;
        if (zip_stat_index(self->zip, i, ZIP_FL_ENC_RAW, &status) != 0)
            return zip_window_fail(&self->window, zip_get_error(self->zip), error);
        if (is_folder(&status))
            continue;
        self->members[i] = (ZipMember){status.comp_size, status.mtime, status.crc,
                                       status.comp_method, status.encryption_method != ZIP_EM_NONE};
        container->entries[container->count++] =
            (Entry){container, status.name, status.size, (uint32_t)i};
    }
    return true;
}
