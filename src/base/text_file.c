#include "base/text_file.h"

#include "base/cut.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

#define LIMIT ((size_t)1 << 30)
enum { STEP = 1 << 16, MOST_AHEAD = 1 << 26 };

bool text_file_unmark(GString *text)
{
    const Slice bytes = slice_of_string(text);
    if (!is_utf16(bytes)) {
        g_string_erase(text, 0, bytes.length - without_utf8_mark(bytes).length);
        return true;
    }
    gsize length = 0;
    g_autofree char *converted =
        g_convert(text->str, bytes.length, "UTF-8", "UTF-16", NULL, &length, NULL);
    if (converted)
        g_string_append_len(g_string_truncate(text, 0), converted, (gssize)length);
    return converted != NULL;
}

/* Stops at the first sign that it is no text. */
static bool read_all(FILE *file, GString *bytes)
{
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
    GStatBuf status = {0};
    g_stat(path, &status);
    g_autoptr(GString) bytes = g_string_sized_new(MIN((size_t)status.st_size, MOST_AHEAD) + STEP);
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
    if (is_text && text_file_unmark(bytes) && strlen(bytes->str) == bytes->len)
        return g_string_free(g_steal_pointer(&bytes), FALSE);
    fail(error, FAIL_UNSUPPORTED, "%s: not %s, as it holds binary data", path, what);
    return NULL;
}
