#include "base/text_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define LIMIT ((size_t)1 << 30)

static bool is_utf16(Slice bytes)
{
    return slice_has_prefix(bytes, "\xFF\xFE") || slice_has_prefix(bytes, "\xFE\xFF");
}

GBytes *text_file_unmark(Slice bytes)
{
    static const char MARK[] = "\xEF\xBB\xBF";
    if (slice_has_prefix(bytes, MARK))
        return g_bytes_new(bytes.data + strlen(MARK), bytes.length - strlen(MARK));
    if (!is_utf16(bytes))
        return g_bytes_new(bytes.data, bytes.length);
    gsize size = 0;
    char *const text =
        g_convert((const char *)bytes.data, bytes.length, "UTF-8", "UTF-16", NULL, &size, NULL);
    return text ? g_bytes_new_take(text, size) : NULL;
}

/* Stops at the first sign that it is no text. */
static bool read_all(FILE *file, GString *bytes)
{
    enum { STEP = 1 << 16 };
    for (size_t length = 0; !feof(file) && !ferror(file) && length <= LIMIT; length = bytes->len) {
        g_string_set_size(bytes, length + STEP);
        g_string_truncate(bytes, length + fread(bytes->str + length, 1, STEP, file));
        if (!is_utf16(slice_of_string(bytes)) &&
            memchr(bytes->str + length, '\0', bytes->len - length))
            return false;
    }
    return true;
}

char *text_file_read(const char *path, const char *what, GError **error)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    FILE *const file = fopen(path, "rb");
    const bool is_text = file && read_all(file, bytes);
    if (!file || ferror(file))
        fail(error, errno == ENOENT ? FAIL_NOT_FOUND : FAIL_IO, "%s: %s", path, g_strerror(errno));
    else if (bytes->len > LIMIT)
        fail(error, FAIL_LIMIT, "%s: past the limit of 1 GiB for a text", path);
    const bool is_whole = file && !ferror(file) && bytes->len <= LIMIT;
    if (file)
        fclose(file);
    if (!is_whole)
        return NULL;
    g_autoptr(GBytes) unmarked = is_text ? text_file_unmark(slice_of_string(bytes)) : NULL;
    const Slice text = unmarked ? slice_of_bytes(unmarked) : (Slice){NULL, 0};
    if (text.data && !memchr(text.data, '\0', text.length))
        return slice_dup(text);
    fail(error, FAIL_UNSUPPORTED, "%s: not %s, which is text", path, what);
    return NULL;
}
