/* libzip opens a zip only from the byte that its offsets count from. This finds that byte. */
#include "input/backend.h"
#include "input/zip/format.h"

#include <string.h>

enum { LONGEST_LIKELY_HEADER = 4096 };

typedef struct {
    uint64_t end; /* where the directory really stops */
    uint64_t size, offset;
} CentralDirectory;

static bool read_record(const Blob *blob, uint64_t at, const char *signature, uint8_t *record,
                        size_t size)
{
    return blob_read(blob, at, record, size, NULL) &&
           memcmp(record, signature, SIGNATURE_SIZE) == 0;
}

static void prefer_zip64(const Blob *blob, CentralDirectory *directory)
{
    uint8_t locator[LOCATOR_SIZE];
    uint8_t end[END64_SIZE];
    if (directory->end < LOCATOR_SIZE + END64_SIZE ||
        !read_record(blob, directory->end - LOCATOR_SIZE, "PK\6\7", locator, sizeof locator))
        return;
    /* The locator's offset is wrong behind a script, so first try just before the locator. */
    uint64_t places[] = {directory->end - LOCATOR_SIZE - END64_SIZE,
                         number_at(locator + LOCATOR_END64_OFFSET, 8, false)};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        if (read_record(blob, places[i], "PK\6\6", end, sizeof end)) {
            *directory =
                (CentralDirectory){places[i], number_at(end + END64_DIRECTORY_SIZE, 8, false),
                                   number_at(end + END64_DIRECTORY_OFFSET, 8, false)};
            return;
        }
    }
}

static bool try_end_record(const Blob *blob, uint64_t at, const uint8_t *record, ZipExtent *extent)
{
    CentralDirectory directory = {at, number_at(record + END_DIRECTORY_SIZE, 4, false),
                                  number_at(record + END_DIRECTORY_OFFSET, 4, false)};
    prefer_zip64(blob, &directory);
    if (directory.size > directory.end || directory.offset > directory.end - directory.size)
        return false;
    uint64_t start = directory.end - directory.size;
    *extent = (ZipExtent){start, start - directory.offset, blob_size(blob), start};
    if (directory.size == 0)
        return at + END_SIZE == extent->size || start == 0;
    uint8_t member[MEMBER_SIZE];
    if (!read_record(blob, start, "PK\1\2", member, sizeof member))
        return false;
    uint64_t first = extent->base + number_at(member + MEMBER_OFFSET, 4, false);
    bool at_base =
        first > start || read_record(blob, extent->base, "PK\3\4", member, SIGNATURE_SIZE);
    extent->start = at_base ? extent->base : first;
    return true;
}

/* A jar cut short may end soon after a jar stored in it, and must not pass for that one. Such a
 * zip follows the header of the entry that holds it. */
static bool is_stored_entry(const Blob *blob, uint64_t start)
{
    uint64_t size = MIN(start, LONGEST_LIKELY_HEADER);
    g_auto(Buffer) before = {0};
    if (!blob_read_into(blob, start - size, size, &before, NULL))
        return false;
    for (size_t at = 0; at + HEADER_SIZE <= size; at++) {
        const uint8_t *header = before.data + at;
        uint64_t length = HEADER_SIZE + number_at(header + HEADER_NAME_LENGTH, 2, false) +
                          number_at(header + HEADER_EXTRA_LENGTH, 2, false);
        if (memcmp(header, "PK\3\4", SIGNATURE_SIZE) == 0 && at + length == size)
            return true;
    }
    return false;
}

bool zip_find_extent(const Blob *blob, ZipExtent *extent, GError **error)
{
    uint64_t size = MIN(blob_size(blob), END_SIZE + LONGEST_COMMENT);
    uint64_t start = blob_size(blob) - size;
    g_auto(Buffer) tail = {0};
    if (size < END_SIZE || !blob_read_into(blob, start, size, &tail, error))
        return false;
    for (size_t i = size - END_SIZE + 1; i-- > 0;) {
        const uint8_t *record = tail.data + i;
        if (memcmp(record, "PK\5\6", SIGNATURE_SIZE) == 0 &&
            try_end_record(blob, start + i, record, extent))
            return !is_stored_entry(blob, extent->start);
    }
    return false;
}
