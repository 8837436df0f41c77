#include "input/describe.h"

#include "base/lock.h"
#include "input/sniff.h"

#include <magic.h>
#include <string.h>

/* libmagic takes tens of milliseconds on a whole file, and under one on this much. */
enum { DESCRIBED_BYTES = 512 };

char *describe_bytes(const uint8_t *bytes, size_t size)
{
    /* Loading the database writes to libmagic's own globals. */
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    if (size == 0)
        return g_strdup("empty");
    LOCK_SCOPE(&lock);
    magic_t magic = magic_open(MAGIC_NONE);
    const char *text = NULL;
    if (magic && magic_load(magic, NULL) == 0)
        text = magic_buffer(magic, bytes, MIN(size, DESCRIBED_BYTES));
    /* libmagic puts an escaped line break before each further match. */
    GString *description = g_string_new(text ? text : "data");
    g_string_replace(description, "[\\012- ", "[", 0);
    g_string_replace(description, "\\012- ", "; ", 0);
    if (magic)
        magic_close(magic);
    return g_string_free(description, FALSE);
}

static bool starts_with(const uint8_t *bytes, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

static const char *advice_for(const uint8_t *bytes, size_t size, const char *description)
{
    if (starts_with(bytes, size, "dex\n"))
        return "; Android's dex format holds no class files";
    if (strstr(description, "HTML"))
        return "; a download may have saved an error page";
    if (sniff_magic(bytes, size) == MAGIC_SCRIPT)
        return "; if a jar should follow the script, it is cut short";
    return "";
}

char *describe_refusal(const uint8_t *bytes, size_t size)
{
    if (size == 0)
        return g_strdup("the file is empty");
    Magic signature = sniff_magic(bytes, size);
    if (signature == MAGIC_ZIP || signature == MAGIC_JMOD)
        return g_strdup("the archive is cut short, as by an unfinished download: it starts as a "
                        "zip, but the directory at its end is missing or damaged");
    if (starts_with(bytes, size, "version https://git-lfs"))
        return g_strdup("a Git LFS pointer, not the file itself; 'git lfs pull' fetches that");
    g_autofree char *description = describe_bytes(bytes, size);
    return g_strdup_printf("not a class file or an archive, but %s%s",
                           strcmp(description, "data") == 0 ? "data of no known kind" : description,
                           advice_for(bytes, size, description));
}
