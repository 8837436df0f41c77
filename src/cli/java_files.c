#include "cli/java_files.h"

#include "base/error.h"
#include "present/java/source/java_text.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_NAME = 240, FOLDER_FLAGS = O_RDONLY | O_DIRECTORY | O_CLOEXEC };

struct JavaFiles {
    char *folder;
    int descriptor;
    GHashTable *counts; /* a path, as a file system may fold it -> how many classes have had it */
};

JavaFiles *java_files_new(const char *folder, GError **error)
{
    const int descriptor =
        g_mkdir_with_parents(folder, 0777) == 0 ? open(folder, FOLDER_FLAGS) : -1;
    if (descriptor < 0) {
        refuse(error, "cannot write in %s: %s", folder, g_strerror(errno));
        return NULL;
    }
    JavaFiles *const files = g_new(JavaFiles, 1);
    *files = (JavaFiles){g_strdup(folder), descriptor,
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return files;
}

void java_files_free(JavaFiles *files)
{
    close(files->descriptor);
    g_hash_table_unref(files->counts);
    g_free(files->folder);
    g_free(files);
}

/* No package starts with a digit, so the numbered folders are free. */
static char *free_path(JavaFiles *files, Slice class_name)
{
    g_autofree char *whole = java_file_name(class_name);
    g_auto(GStrv) parts = g_strsplit(whole, "/", -1);
    for (char **part = parts; *part; part++) {
        if (strlen(*part) > LONGEST_NAME)
            g_strlcpy(g_utf8_prev_char(*part + LONGEST_NAME - sizeof ".java"),
                      part[1] ? "" : ".java", sizeof ".java");
    }
    g_autofree char *path = g_strjoinv("/", parts);
    g_autofree char *folded = g_utf8_casefold(path, -1);
    char *const key = g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT);
    const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(files->counts, key)) + 1;
    g_hash_table_replace(files->counts, key, GUINT_TO_POINTER(count));
    return count > 1 ? g_strdup_printf("%u/%s", count, path) : g_steal_pointer(&path);
}

/* The folder of a path, which it cuts up; or -1. */
static int open_parent(const JavaFiles *files, char *path, const char **name)
{
    int folder = dup(files->descriptor);
    for (char *slash = NULL; folder >= 0 && (slash = strchr(path, '/')); path = slash + 1) {
        *slash = '\0';
        int inner = openat(folder, path, FOLDER_FLAGS | O_NOFOLLOW);
        if (inner < 0 && errno == ENOENT && mkdirat(folder, path, 0777) == 0)
            inner = openat(folder, path, FOLDER_FLAGS | O_NOFOLLOW);
        const int cause = errno;
        close(folder);
        errno = cause;
        folder = inner;
    }
    *name = path;
    return folder;
}

static bool was_decompiled(int folder, const char *name)
{
    char head[sizeof JAVA_TEXT_MARK] = "";
    const int file = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    const bool is_read = file >= 0 && read(file, head, sizeof head - 1) >= 0;
    if (file >= 0)
        close(file);
    return is_read && g_str_equal(head, JAVA_TEXT_MARK);
}

/* Leaves errno at EEXIST if another kind of file is in the way. */
static bool write_file(int folder, const char *name, Slice text)
{
    const int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    int file = openat(folder, name, flags, 0666);
    if (file < 0 && errno == EEXIST) {
        if (was_decompiled(folder, name))
            unlinkat(folder, name, 0);
        file = openat(folder, name, flags, 0666);
    }
    for (ssize_t count = 0; file >= 0 && text.length > 0 && count >= 0;
         text = slice_after(text, (uint32_t)MAX(count, 0)))
        count = write(file, text.data, text.length);
    return file >= 0 && close(file) == 0 && text.length == 0;
}

bool java_files_write(JavaFiles *files, Slice class_name, Slice text, GError **error)
{
    g_autofree char *path = free_path(files, class_name);
    g_autofree char *parts = g_strdup(path);
    const char *name = NULL;
    const int folder = open_parent(files, parts, &name);
    const bool is_written = folder >= 0 && write_file(folder, name, text);
    const char *const cause = errno == EEXIST ? "a file that classview did not write is there"
                              : errno == ELOOP || errno == ENOTDIR
                                  ? "a link or a file is in the place of a folder"
                                  : g_strerror(errno);
    if (folder >= 0)
        close(folder);
    return is_written || refuse(error, "cannot write %s/%s: %s", files->folder, path, cause);
}
