/* libzip refuses a few harmless flaws that a JVM passes over, and calls every other flaw
 * "inconsistent". This runs only after such a refusal. */
#include "input/error.h"
#include "input/zip/format.h"
#include "input/zip/window.h"

#include <string.h>

static size_t u2_at(const uint8_t *at)
{
    return number_at(at, 2, false);
}

/* Bytes too few to be a field are padding, which libzip takes only if they are zeros. */
static bool mend_extra(uint8_t *extra, size_t size)
{
    while (size >= EXTRA_HEADER_SIZE) {
        size_t length = EXTRA_HEADER_SIZE + u2_at(extra + 2);
        if (length > size)
            return false;
        extra += length;
        size -= length;
    }
    memset(extra, 0, size);
    return true;
}

/* Returns the flaw that cannot be mended, or NULL. */
static const char *mend_member(uint8_t *member, size_t left, size_t *size)
{
    size_t name = u2_at(member + MEMBER_NAME_LENGTH);
    size_t extra = u2_at(member + MEMBER_EXTRA_LENGTH);
    *size = MEMBER_SIZE + name + extra + u2_at(member + MEMBER_COMMENT_LENGTH);
    if (*size > left)
        return "runs past the end of the file";
    if (u2_at(member + MEMBER_FLAGS) & FLAG_UTF8 &&
        !g_utf8_validate_len((const char *)member + MEMBER_SIZE, name, NULL))
        return "has a name that is marked as UTF-8 and is not";
    return mend_extra(member + MEMBER_SIZE + name, extra) ? NULL
                                                          : "has an extra field that overruns";
}

static bool mend_end(uint8_t *end, size_t left, size_t count, GError **error)
{
    if (left >= END64_SIZE && memcmp(end, "PK\6\6", SIGNATURE_SIZE) == 0)
        return true;
    if (left < END_SIZE || memcmp(end, "PK\5\6", SIGNATURE_SIZE) != 0)
        return input_fail(error, INPUT_ERROR_FORMAT,
                          "damaged zip: the directory breaks off after %zu entries", count);
    if (u2_at(end + END_COUNT) != (count & UINT16_MAX))
        return input_fail(error, INPUT_ERROR_FORMAT,
                          "damaged zip: the directory announces %zu entries and holds %zu",
                          u2_at(end + END_COUNT), count);
    if (u2_at(end + END_COMMENT_LENGTH) > left - END_SIZE)
        return input_fail(error, INPUT_ERROR_FORMAT, "the archive is cut short, in its comment");
    memset(end + END_DISKS, 0, 4);
    memcpy(end + END_COUNT_ON_DISK, end + END_COUNT, 2);
    return true;
}

bool zip_mend(uint8_t *tail, size_t length, GError **error)
{
    size_t at = 0;
    size_t count = 0;
    while (length - at >= MEMBER_SIZE && memcmp(tail + at, "PK\1\2", SIGNATURE_SIZE) == 0) {
        size_t size = 0;
        const char *flaw = mend_member(tail + at, length - at, &size);
        count++;
        if (flaw)
            return input_fail(error, INPUT_ERROR_FORMAT,
                              "damaged zip: entry %zu of the directory %s", count, flaw);
        at += size;
    }
    return mend_end(tail + at, length - at, count, error);
}
