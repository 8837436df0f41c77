/* The entries of zips and jmods. libdeflate inflates a whole one, and zlib a part. */
#include "base/error.h"
#include "input/backend.h"
#include "input/entry.h"
#include "input/limits.h"
#include "input/zip/listing.h"
#include "input/zip/record.h"

#include <inttypes.h>
#include <zlib.h>

enum { BEST_DEFLATE_RATIO = 1032, STREAM_BYTES = 64 << 10 };

/* An entry's header may have more than the directory tells; and a gap is cheaper to read than to
 * leave out. */
enum { USUAL_EXTRA_BYTES = 64, SMALL_GAP_BYTES = 4 << 10 };

static const ZipMember *member_of(const Entry *entry)
{
    const ZipListing *const listing = entry->container->state;
    return &listing->members[entry->index];
}

/* The declared size, unless the packed bytes cannot hold that much. */
static uint64_t likely_size(const Entry *entry)
{
    const ZipMember *member = member_of(entry);
    if (member->method == METHOD_STORED)
        return member->packed_size;
    return member->packed_size < entry->size / BEST_DEFLATE_RATIO
               ? member->packed_size * BEST_DEFLATE_RATIO
               : entry->size;
}

static bool check_readable(const ZipMember *member, GError **error)
{
    if (member->encrypted)
        return fail(error, FAIL_UNSUPPORTED, "the entry is encrypted");
    return member->method == METHOD_STORED || member->method == METHOD_DEFLATED ||
           fail(error, FAIL_UNSUPPORTED,
                "unknown compression method %u: a JVM reads only 0 (stored) and 8 (deflated)",
                member->method);
}

/* Where an entry's data starts, from the fixed part of its header. */
static bool find_data(const Entry *entry, uint8_t *header, uint64_t *offset, GError **error)
{
    ZipRecord record;
    if (!zip_record_read(header, LOCAL_SIZE, ZIP_LOCAL, &record))
        return fail(error, FAIL_FORMAT, "damaged zip: the entry's own header has no signature");
    *offset = member_of(entry)->header + record.size;
    return blob_check_range(entry->container->blob, *offset, member_of(entry)->packed_size, error);
}

static bool locate(const Entry *entry, uint64_t *offset, GError **error)
{
    uint8_t header[LOCAL_SIZE];
    return check_readable(member_of(entry), error) &&
           blob_read(entry->container->blob, member_of(entry)->header, header, sizeof header,
                     error) &&
           find_data(entry, header, offset, error);
}

/* The part of the file that was read last, and where it lies in Reader.raw. */
typedef struct {
    uint64_t start, end;
    size_t place;
} Span;

static bool span_holds(Span span, uint64_t start, uint64_t size)
{
    return start >= span.start && start + size <= span.end;
}

static bool span_read(Span *span, Load *load, uint64_t start, uint64_t size, Buffer *raw)
{
    const size_t place = raw->size;
    if (!blob_read_into(load->entry->container->blob, start, size, raw, &load->error))
        return false;
    *span = (Span){start, start + size, place};
    return true;
}

/* How much to read, from the first of these entries, to get those that lie right behind it too. */
static uint64_t size_of_run(const Load *loads, size_t count)
{
    const uint64_t start = member_of(loads->entry)->header;
    uint64_t end = start;
    for (const Load *load = loads; load < loads + count && !load->error; load++) {
        const ZipMember *const member = member_of(load->entry);
        if (member->header < start || member->header > end + SMALL_GAP_BYTES)
            break;
        end = MAX(end, member->header + LOCAL_SIZE + strlen(load->entry->name) + USUAL_EXTRA_BYTES +
                           member->packed_size);
    }
    return MAX(MIN(end, blob_size(loads->entry->container->blob)), start + LOCAL_SIZE) - start;
}

static void fetch(Load *loads, size_t count, Buffer *raw)
{
    for (Load *load = loads; load < loads + count; load++) {
        const ZipMember *const member = member_of(load->entry);
        if (check_readable(member, &load->error))
            load_check_size(load, MAX(member->packed_size, likely_size(load->entry)), &load->error);
    }
    Span span = {0};
    for (size_t i = 0; i < count; i++) {
        Load *const load = &loads[i];
        const uint64_t header = member_of(load->entry)->header;
        const uint64_t size = member_of(load->entry)->packed_size;
        uint64_t data = 0;
        if (!load->error &&
            (span_holds(span, header, LOCAL_SIZE) ||
             span_read(&span, load, header, size_of_run(load, count - i), raw)) &&
            find_data(load->entry, raw->data + span.place + (header - span.start), &data,
                      &load->error) &&
            (span_holds(span, data, size) || span_read(&span, load, data, size, raw))) {
            load->raw_start = span.place + (data - span.start);
            load->raw_size = size;
        }
    }
}

/* A deflated entry that is read bit by bit. */
typedef struct {
    z_stream zlib;
    const Blob *blob;
    uint64_t next, left; /* of its packed bytes */
    Buffer packed;
} Stream;

static void stream_clear(Stream *stream)
{
    inflateEnd(&stream->zlib);
    buffer_clear(&stream->packed);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stream, stream_clear)

static bool stream_start(Stream *stream, const Entry *entry, GError **error)
{
    stream->blob = entry->container->blob;
    stream->left = member_of(entry)->packed_size;
    return locate(entry, &stream->next, error) &&
           (inflateInit2(&stream->zlib, -MAX_WBITS) == Z_OK ||
            fail(error, FAIL_LIMIT, "not enough memory to inflate it"));
}

/* Appends up to `size` bytes, and fewer only at the end. */
static bool stream_read(Stream *stream, size_t size, Buffer *to, GError **error)
{
    if (!buffer_reserve(to, size, error))
        return false;
    z_stream *const zlib = &stream->zlib;
    zlib->next_out = to->data + to->size;
    zlib->avail_out = (uInt)size;
    int status = Z_OK;
    while (status == Z_OK && zlib->avail_out > 0) {
        if (zlib->avail_in == 0) {
            const uint64_t part = MIN(stream->left, CLAMP(size, SMALL_GAP_BYTES, STREAM_BYTES));
            stream->packed.size = 0;
            if (!blob_read_into(stream->blob, stream->next, part, &stream->packed, error))
                return false;
            stream->next += part;
            stream->left -= part;
            zlib->next_in = stream->packed.data;
            zlib->avail_in = (uInt)part;
        }
        status = inflate(zlib, Z_SYNC_FLUSH);
    }
    to->size += size - zlib->avail_out;
    return zlib->avail_out == 0 || status == Z_STREAM_END || status == Z_BUF_ERROR ||
           fail(error, FAIL_FORMAT, "the compressed data is damaged");
}

static bool read_head(const Entry *entry, size_t size, Buffer *to, GError **error)
{
    const ZipMember *const member = member_of(entry);
    uint64_t offset = 0;
    if (member->method == METHOD_STORED)
        return locate(entry, &offset, error) &&
               blob_read_into(entry->container->blob, offset, MIN(size, member->packed_size), to,
                              error);
    g_auto(Stream) stream = {0};
    return stream_start(&stream, entry, error) && stream_read(&stream, size, to, error);
}

/* A JVM stops at the declared size, so it minds neither more data nor a stream that has no proper
 * end. libdeflate minds both, and those rare entries are left to zlib. */
static bool inflate_declared(const Load *load, Reader *reader, bool *has_more, GError **error)
{
    Buffer *const out = &reader->bytes;
    const uint64_t room = likely_size(load->entry);
    if (!buffer_reserve(out, room, error))
        return false;
    size_t size = 0;
    const enum libdeflate_result result =
        libdeflate_deflate_decompress(thread_inflater(), reader->raw.data + load->raw_start,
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
    const bool is_stored = member->method == METHOD_STORED || load->raw_size == 0;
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

static bool spool_member(const Entry *entry, Blob *spool, GError **error)
{
    g_auto(Stream) stream = {0};
    g_auto(Buffer) part = {0};
    if (!stream_start(&stream, entry, error))
        return false;
    do {
        part.size = 0;
        if (!stream_read(&stream, STREAM_BYTES, &part, error) ||
            !check_size(blob_size(spool) + part.size, LIMIT_ENTRY_BYTES, "an entry", error) ||
            !blob_append(spool, part.data, part.size, error))
            return false;
    } while (part.size > 0);
    return true;
}

/* A stored archive is read in place; a deflated one has to be unpacked for random access. */
static Blob *open_blob(const Entry *entry, GError **error)
{
    const ZipMember *const member = member_of(entry);
    uint64_t offset = 0;
    if (member->method == METHOD_STORED)
        return locate(entry, &offset, error)
                   ? blob_new_slice(entry->container->blob, offset, member->packed_size)
                   : NULL;
    g_autoptr(Blob) spool = blob_new_spool();
    return check_size(likely_size(entry), LIMIT_ENTRY_BYTES, "an entry", error) &&
                   spool_member(entry, spool, error)
               ? g_steal_pointer(&spool)
               : NULL;
}

static bool is_member(const Entry *entry)
{
    return entry->container->kind == CONTAINER_ZIP || entry->container->kind == CONTAINER_JMOD;
}

bool entry_is_deflated(const Entry *entry)
{
    return is_member(entry) && member_of(entry)->method == METHOD_DEFLATED;
}

uint64_t entry_packed_size(const Entry *entry)
{
    return is_member(entry) ? member_of(entry)->packed_size : entry->size;
}

bool entries_are_stored_alike(const Entry *first, const Entry *second)
{
    if (!is_member(first) || !is_member(second) || entry_overlay(first) || entry_overlay(second))
        return false;
    const ZipMember *const a = member_of(first), *const b = member_of(second);
    if (a->crc != b->crc || a->method != b->method || a->packed_size != b->packed_size ||
        first->size != second->size)
        return false;
    g_auto(Buffer) raw = {0};
    Load loads[] = {{first, true}, {second, true}};
    bool is_read = true;
    for (size_t i = 0; i < G_N_ELEMENTS(loads); i++) {
        fetch(&loads[i], 1, &raw);
        is_read &= !loads[i].error;
        g_clear_error(&loads[i].error);
    }
    return is_read && memcmp(raw.data + loads[0].raw_start, raw.data + loads[1].raw_start,
                             a->packed_size) == 0;
}

static int64_t member_mtime(const Entry *entry)
{
    return member_of(entry)->mtime;
}

static void free_zip(void *state)
{
    ZipListing *const listing = state;
    g_clear_pointer(&listing->names, g_string_chunk_free);
    g_free(listing->members);
    g_free(listing);
}

bool zip_start(Container *container, GError **error)
{
    static const Backend backend = {.open = open_blob,
                                    .fetch = fetch,
                                    .load = load_member,
                                    .head = read_head,
                                    .mtime = member_mtime,
                                    .free = free_zip};
    container->backend = &backend;
    container->state = g_new0(ZipListing, 1);
    return zip_list(container, container->state, error);
}
