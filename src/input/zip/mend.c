/* libzip refuses a few harmless flaws that a JVM passes over, and calls every other flaw
 * "inconsistent". This runs only after such a refusal. */
#include "base/error.h"
#include "input/zip/record.h"
#include "input/zip/window.h"

#include <string.h>

/* Returns the flaw that cannot be mended, or NULL. */
static const char *mend_record(const ZipRecord *record, size_t left)
{
    if (record->size > left)
        return "runs past the end of the file";
    if (zip_get(record->flags, 2) & FLAG_UTF8 &&
        !g_utf8_validate_len((const char *)record->name, record->name_size, NULL))
        return "has a name that is marked as UTF-8 and is not";
    const int padding = zip_record_padding(record);
    if (padding < 0)
        return "has an extra field that overruns";
    /* libzip takes padding only if it is zeros. */
    memset(record->name + record->name_size + record->extra_size - padding, 0, (size_t)padding);
    return NULL;
}

static bool mend_end(uint8_t *bytes, size_t left, size_t count, GError **error)
{
    ZipEnd found;
    if (!zip_end_read(bytes, left, &found))
        return fail(error, FAIL_FORMAT, "damaged zip: the directory breaks off after %zu entries",
                    count);
    uint8_t *const end = found.end;
    if (found.end64)
        return true;
    if (zip_get(end + END_COUNT, 2) != (count & UINT16_MAX))
        return fail(error, FAIL_FORMAT,
                    "damaged zip: the directory announces %zu entries and holds %zu",
                    (size_t)zip_get(end + END_COUNT, 2), count);
    if (zip_get(end + END_COMMENT_LENGTH, 2) > left - END_SIZE)
        return fail(error, FAIL_FORMAT, "the archive is cut short, in its comment");
    memset(end + END_DISKS, 0, 4);
    memcpy(end + END_COUNT_ON_DISK, end + END_COUNT, 2);
    return true;
}

bool zip_mend(uint8_t *tail, size_t length, GError **error)
{
    size_t at = 0;
    size_t count = 0;
    for (ZipRecord record; zip_record_read(tail + at, length - at, ZIP_CENTRAL, &record);
         at += record.size) {
        const char *const flaw = mend_record(&record, length - at);
        count++;
        if (flaw)
            return fail(error, FAIL_FORMAT, "damaged zip: entry %zu of the directory %s", count,
                        flaw);
    }
    return mend_end(tail + at, length - at, count, error);
}
