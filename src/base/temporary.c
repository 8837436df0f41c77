#include "base/temporary.h"

#include "base/error.h"
#include "base/slice.h"
#include "base/watchdog.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

enum { OPEN_FOLDERS = 16, PRIVATE = 0700 };

struct Temporary {
    char *path;
    Watchdog *watchdog;
};

/* The name is watched before anything has it, so that there is no moment without cover. */
static Temporary *reserve(const char *folder, const char *prefix)
{
    g_autofree char *name = g_strdup_printf("%s%08x%08x", prefix, g_random_int(), g_random_int());
    Temporary *const temporary = g_new(Temporary, 1);
    temporary->path = g_build_filename(folder, name, NULL);
    temporary->watchdog = watchdog_new(WATCH_PATH, temporary->path);
    return temporary;
}

static void release(Temporary *temporary)
{
    const int cause = errno;
    watchdog_dismiss(temporary->watchdog);
    g_free(temporary->path);
    g_free(temporary);
    errno = cause;
}

Temporary *temporary_new(const char *folder, int mode, int *descriptor)
{
    Temporary *temporary = reserve(folder, ".classview-");
    *descriptor = open(temporary->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (*descriptor < 0)
        g_clear_pointer(&temporary, release);
    return temporary;
}

Temporary *temporary_new_folder(GError **error)
{
    g_autofree char *parent = g_canonicalize_filename(g_get_tmp_dir(), NULL);
    Temporary *const temporary = reserve(parent, "classview-");
    if (mkdir(temporary->path, PRIVATE) == 0)
        return temporary;
    release(temporary);
    fail(error, FAIL_IO, "cannot make a temporary folder in %s: %s; set TMPDIR to another place",
         parent, g_strerror(errno));
    return NULL;
}

static int remove_one(const char *path, const struct stat *status G_GNUC_UNUSED,
                      int type G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED)
{
    remove(path);
    return 0;
}

void temporary_free(Temporary *temporary)
{
    nftw(temporary->path, remove_one, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    release(temporary);
}

const char *temporary_path(const Temporary *temporary)
{
    return temporary->path;
}

bool temporary_write(const Temporary *folder, const char *name, GBytes *bytes, GError **error)
{
    g_autofree char *fenced = g_strconcat("/", name, "/", NULL);
    if (strstr(fenced, "/../"))
        return fail(error, FAIL_FORMAT, "%s: not a name for a file", name);
    g_autofree char *path = g_build_filename(folder->path, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    const Slice content = slice_of_bytes(bytes);
    g_autoptr(GError) cause = NULL;
    g_mkdir_with_parents(parent, PRIVATE);
    /* GLib would write over an older file without shortening it. */
    unlink(path);
    return g_file_set_contents_full(path, (const char *)content.data, content.length,
                                    G_FILE_SET_CONTENTS_NONE, S_IRUSR | S_IWUSR, &cause) ||
           fail(error, FAIL_IO, "%s", cause->message);
}
