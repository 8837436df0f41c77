/* libzip opens a zip only from the byte that its offsets count from. This finds that byte. */
#include "input/backend.h"
#include "input/zip/record.h"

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
                         zip_get(locator + LOCATOR_END64_OFFSET, 8)};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        if (read_record(blob, places[i], "PK\6\6", end, sizeof end)) {
            *directory = (CentralDirectory){places[i], zip_get(end + END64_DIRECTORY_SIZE, 8),
                                            zip_get(end + END64_DIRECTORY_OFFSET, 8)};
            return;
        }
    }
}

static bool try_end_record(const Blob *blob, uint64_t at, const uint8_t *record, ZipExtent *extent)
{
    CentralDirectory directory = {at, zip_get(record + END_DIRECTORY_SIZE, 4),
                                  zip_get(record + END_DIRECTORY_OFFSET, 4)};
    prefer_zip64(blob, &directory);
    if (directory.size > directory.end || directory.offset > directory.end - directory.size)
        return false;
    uint64_t start = directory.end - directory.size;
    *extent = (ZipExtent){start, start - directory.offset, blob_size(blob), start};
    if (directory.size == 0)
        return at + END_SIZE == extent->size || start == 0;
    uint8_t member[CENTRAL_SIZE];
    ZipRecord row;
    if (!blob_read(blob, start, member, sizeof member, NULL) ||
        !zip_record_read(member, sizeof member, ZIP_CENTRAL, &row))
        return false;
    row.extra_size = 0; /* it has not been read */
    uint64_t first = extent->base + zip_record_get(&row, ZIP_OFFSET);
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
    for (size_t at = 0; at < size; at++) {
        ZipRecord header;
        if (zip_record_read(before.data + at, size - at, ZIP_LOCAL, &header) &&
            at + header.size == size)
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
