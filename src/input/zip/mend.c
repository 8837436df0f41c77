/* libzip and a JVM disagree about which directories are sound, and about an entry's name. This
 * notes what a JVM would refuse, and leaves libzip nothing to refuse or to reinterpret. */
#include "base/error.h"
#include "input/zip/listing.h"
#include "input/zip/record.h"

#include <inttypes.h>
#include <string.h>

/* The releases from which a JVM makes each test. */
enum { ALWAYS = 0, TESTS_EXTRA = 11, TESTS_NAMES = 17, TESTS_ALL = 22 };

enum { EXTRA_UNKNOWN = 0xFFFF };

/* Keeps the flaw that the most releases mind. */
G_GNUC_PRINTF(3, 4)
static void note(ZipFlaw *flaw, unsigned since, const char *format, ...)
{
    if (flaw->text && flaw->since <= since)
        return;
    FORMAT_ARGUMENTS(text, format);
    g_free(flaw->text);
    *flaw = (ZipFlaw){g_steal_pointer(&text), since};
}

static void note_entry(ZipFlaw *flaw, unsigned since, const ZipRecord *record, const char *what)
{
    note(flaw, since, "its entry %.*s %s", (int)record->name_size, (const char *)record->name,
         what);
}

/* GLib stops at a NUL, which is UTF-8 to a JVM. */
static bool is_utf8(const uint8_t *bytes, size_t size)
{
    const char *const end = (const char *)bytes + size;
    for (const char *at = (const char *)bytes; !g_utf8_validate_len(at, (gsize)(end - at), &at);
         at++) {
        if (*at)
            return false;
    }
    return true;
}

/* The size of the zip64 field that the record's numbers call for. */
static size_t zip64_size(const ZipRecord *record)
{
    size_t size = zip_get(record->start + CENTRAL_DISK, 2) == UINT16_MAX ? 4 : 0;
    for (unsigned which = ZIP_FULL_SIZE; which <= ZIP_OFFSET; which++)
        size += zip_record_is_wide(record, which) ? 8 : 0;
    return size;
}

static void mend_zip64(const ZipRecord *record, uint8_t *field, ZipFlaw *flaw)
{
    const size_t size = zip_get(field + 2, 2);
    const size_t needed = zip64_size(record);
    if (size == needed || (size == 0 && needed == 0))
        return;
    const bool is_possible = size > needed && (size == 8 || size == 16 || size == 24 || size == 28);
    note_entry(flaw, is_possible ? TESTS_ALL : TESTS_EXTRA, record,
               "has a zip64 field of the wrong size");
    /* libzip takes no surplus, so that becomes a field of its own. */
    if (needed > 0 && size >= needed + EXTRA_HEADER_SIZE) {
        uint8_t *const surplus = field + EXTRA_HEADER_SIZE + needed;
        zip_set(field + 2, 2, needed);
        zip_set(surplus, 2, EXTRA_UNKNOWN);
        zip_set(surplus + 2, 2, size - needed - EXTRA_HEADER_SIZE);
    }
}

static void mend_extra(const ZipRecord *record, ZipFlaw *flaw)
{
    uint8_t *field = record->name + record->name_size;
    size_t left = record->extra_size;
    while (left >= EXTRA_HEADER_SIZE) {
        if (zip_get(field + 2, 2) > left - EXTRA_HEADER_SIZE) {
            note_entry(flaw, TESTS_EXTRA, record, "has an extra field that overruns");
            break;
        }
        if (zip_get(field, 2) == EXTRA_ZIP64)
            mend_zip64(record, field, flaw);
        /* libzip would take this for the entry's name; a JVM does not. */
        if (zip_get(field, 2) == EXTRA_UNICODE_PATH)
            zip_set(field, 2, EXTRA_UNKNOWN);
        const size_t size = EXTRA_HEADER_SIZE + zip_get(field + 2, 2);
        field += size;
        left -= size;
    }
    /* libzip takes padding only if it is zeros. */
    memset(field, 0, left);
}

static void mend_record(const ZipRecord *record, ZipFlaw *flaw)
{
    const uint64_t flags = zip_get(record->flags, 2);
    const uint64_t method = zip_get(record->start + CENTRAL_METHOD, 2);
    const uint8_t *const comment = record->name + record->name_size + record->extra_size;
    if (flags & FLAG_ENCRYPTED)
        note_entry(flaw, ALWAYS, record, "is marked as encrypted");
    if (method != METHOD_STORED && method != METHOD_DEFLATED)
        note_entry(flaw, ALWAYS, record, "is neither stored nor deflated");
    if (!is_utf8(record->name, record->name_size))
        note_entry(flaw, TESTS_NAMES, record, "has a name that is not UTF-8");
    if (!is_utf8(comment, (size_t)(record->start + record->size - comment)))
        note_entry(flaw, TESTS_ALL, record, "has a comment that is not UTF-8");
    if (record->size > UINT16_MAX)
        note_entry(flaw, TESTS_ALL, record, "has a header of more than 65,535 bytes");
    mend_extra(record, flaw);
    /* With this flag, libzip refuses even a control character. Names are read raw anyway. */
    zip_set(record->flags, 2, flags & ~(uint64_t)FLAG_UTF8);
}

/* Whether a number of the end record is that of the zip64 end, or stands for it. */
static bool agrees(const uint8_t *narrow, unsigned width, const uint8_t *wide)
{
    const uint64_t value = zip_get(narrow, width);
    return value == zip_get(wide, 8) || value == (UINT64_C(1) << (8 * width)) - 1;
}

/* `position` is that of the zip64 end in the file. */
static void mend_end64(const ZipEnd *ends, uint64_t position, ZipExtent extent, size_t count,
                       ZipFlaw *flaw)
{
    uint8_t *const end64 = ends->end64;
    if (zip_get(ends->locator + LOCATOR_END64_OFFSET, 8) != position)
        note(flaw, ALWAYS, "it is a zip64 whose offsets %s",
             extent.base > 0 ? "do not count the script or header before it" : "are wrong");
    if (!agrees(ends->end + END_COUNT, 2, end64 + END64_COUNT) ||
        !agrees(ends->end + END_DIRECTORY_SIZE, 4, end64 + END64_DIRECTORY_SIZE) ||
        !agrees(ends->end + END_DIRECTORY_OFFSET, 4, end64 + END64_DIRECTORY_OFFSET))
        note(flaw, ALWAYS, "its end record and its zip64 end record disagree");
    memset(end64 + END64_DISKS, 0, 8);
    memset(ends->locator + LOCATOR_DISK, 0, 4);
    zip_set(end64 + END64_COUNT_ON_DISK, 8, count);
    zip_set(end64 + END64_COUNT, 8, count);
}

/* `left` counts from the end record. */
static void mend_comment(uint8_t *end, size_t left, ZipExtent extent, ZipFlaw *flaw)
{
    const uint64_t length = zip_get(end + END_COMMENT_LENGTH, 2);
    if (length > left - END_SIZE) {
        note(flaw, ALWAYS, "it is cut short, in its comment");
        zip_set(end + END_COMMENT_LENGTH, 2, left - END_SIZE);
    } else if (length < left - END_SIZE && extent.start != extent.base) {
        note(flaw, ALWAYS, "it has bytes both before its first entry and after its end");
    }
}

/* A JVM reads no further than it needs to, so a packed size may reach past the end of the file. */
static void mend_packed_size(const ZipRecord *record, uint64_t offset, ZipExtent extent)
{
    const uint64_t directory = extent.directory - extent.base;
    if (offset < directory && zip_record_get(record, ZIP_PACKED_SIZE) > directory - offset)
        zip_record_set(record, ZIP_PACKED_SIZE, directory - offset);
}

/* libzip allocates twice for each extra field, such as the times and the owner that zip adds to
 * every entry, and needs none but that of zip64. Moves the record to `to`, and gives its size. */
static size_t shorten(const ZipRecord *record, uint8_t *to)
{
    size_t size = record->size;
    if (zip64_size(record) == 0) {
        memset(record->name_length + 2, 0, 4);
        size = CENTRAL_SIZE + record->name_size;
    }
    if (to != record->start)
        memmove(to, record->start, size);
    return size;
}

bool zip_mend(Buffer *buffer, ZipExtent extent, GArray *headers, ZipFlaw *flaw, GError **error)
{
    uint8_t *const tail = buffer->data;
    const size_t length = buffer->size;
    size_t at = 0, kept = 0, count = 0;
    for (ZipRecord record; zip_record_read(tail + at, length - at, ZIP_CENTRAL, &record);
         at += record.size) {
        count++;
        if (record.size > length - at)
            return fail(error, FAIL_FORMAT,
                        "damaged zip: entry %zu of the directory runs past the end of the file",
                        count);
        mend_record(&record, flaw);
        const uint64_t offset = zip_record_get(&record, ZIP_OFFSET);
        mend_packed_size(&record, offset, extent);
        g_array_append_val(headers, offset);
        kept += shorten(&record, tail + kept);
    }
    ZipEnd ends;
    if (!zip_end_read(tail + at, length - at, &ends))
        return fail(error, FAIL_FORMAT, "damaged zip: the directory breaks off after %zu entries",
                    count);
    const uint64_t announced =
        ends.end64 ? zip_get(ends.end64 + END64_COUNT, 8) : zip_get(ends.end + END_COUNT, 2);
    if (announced > at / CENTRAL_SIZE)
        note(flaw, TESTS_ALL, "its directory announces %" PRIu64 " entries and holds %zu",
             announced, count);
    if (ends.end64)
        mend_end64(&ends, extent.directory + at, extent, count, flaw);
    mend_comment(ends.end, length - (size_t)(ends.end - tail), extent, flaw);
    memset(ends.end + END_DISKS, 0, 4);
    zip_set(ends.end + END_COUNT_ON_DISK, 2, count);
    zip_set(ends.end + END_COUNT, 2, count);
    zip_set(ends.end + END_DIRECTORY_SIZE, 4, kept);
    /* All ones stand for the numbers of the zip64 end, which libzip would compare. */
    if (ends.end64) {
        memset(ends.end + END_COUNT_ON_DISK, 0xFF, END_COMMENT_LENGTH - END_COUNT_ON_DISK);
        zip_set(ends.end64 + END64_DIRECTORY_SIZE, 8, kept);
        zip_set(ends.locator + LOCATOR_END64_OFFSET, 8, extent.directory - extent.base + kept);
    }
    memmove(tail + kept, tail + at, length - at);
    buffer->size -= at - kept;
    return true;
}
