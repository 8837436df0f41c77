/* Files on disk: all those below a directory, or one lone class. */
#include "base/error.h"
#include "input/backend.h"
#include "input/directory/watch.h"
#include "input/sniff.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>

/* Few enough checks that an idle explorer stays idle, whatever the size of the directory. */
enum { CHECKS_PER_CALL = 96, NAME_CHUNK_BYTES = 16 << 10 };

typedef struct {
    const char *name; /* a folder's is empty or ends in a slash */
    Stamp stamp;
    int failure; /* the errno that kept it from being listed */
} File;

typedef struct {
    GStringChunk *names;
    GArray *files; /* File, by Entry.index */
    GArray *folders;
    atomic_size_t next_check;
    /* A sweep looks at all folders and then all files: at first, and when the watch has news. */
    Watch *watch;
    size_t watched, swept;
} Directory;

typedef struct {
    const Container *container;
    Directory *self;
    GQueue waiting;   /* folder names */
    GHashTable *seen; /* "device:inode" of the folders listed */
    GString *name;
} Walk;

static char *path_of(const Container *container, const char *name)
{
    return g_build_filename(container->path, name, NULL);
}

static void add_child(Walk *walk, int folder_fd, const char *child)
{
    struct stat status = {0};
    bool failed = fstatat(folder_fd, child, &status, AT_SYMLINK_NOFOLLOW) != 0;
    bool link = !failed && S_ISLNK(status.st_mode);
    if (link)
        failed = fstatat(folder_fd, child, &status, 0) != 0;
    File file = {.stamp = stamp_of(&status), .failure = failed ? errno : 0};
    bool folder = !failed && S_ISDIR(status.st_mode);
    /* Passed over: pipes and devices, and broken links that promise no classes. */
    if (failed ? link && sniff_name(child) == ENTRY_RESOURCE : !folder && !S_ISREG(status.st_mode))
        return;
    g_string_append(walk->name, child);
    if (folder)
        g_string_append_c(walk->name, '/');
    char *name = g_string_chunk_insert(walk->self->names, walk->name->str);
    file.name = name;
    /* Links wait until last, so that a folder with two names is listed under its real one. */
    if (!folder)
        g_array_append_val(walk->self->files, file);
    else if (link)
        g_queue_push_tail(&walk->waiting, name);
    else
        g_queue_push_head(&walk->waiting, name);
}

/* Each folder is listed once, which ends every loop of links. Returns 0 or an errno. */
static int list_folder(Walk *walk, const char *name)
{
    g_autofree char *path = path_of(walk->container, name);
    struct stat status;
    if (stat(path, &status) != 0)
        return errno;
    if (!g_hash_table_add(walk->seen, g_strdup_printf("%jx:%jx", (uintmax_t)status.st_dev,
                                                      (uintmax_t)status.st_ino)))
        return 0;
    DIR *folder = opendir(path);
    if (!folder)
        return errno;
    File listed = {name, stamp_of(&status), 0};
    g_array_append_val(walk->self->folders, listed);
    for (const struct dirent *child = readdir(folder); child; child = readdir(folder)) {
        if (strcmp(child->d_name, ".") == 0 || strcmp(child->d_name, "..") == 0)
            continue;
        g_string_assign(walk->name, name);
        add_child(walk, dirfd(folder), child->d_name);
    }
    closedir(folder);
    return 0;
}

/* A folder that cannot be listed becomes an entry that cannot be read, so that it is reported. */
static int list_all(const Container *container, Directory *self)
{
    Walk walk = {container, self, G_QUEUE_INIT,
                 g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), g_string_new(NULL)};
    int failure = list_folder(&walk, "");
    while (!g_queue_is_empty(&walk.waiting)) {
        File folder = {.name = g_queue_pop_head(&walk.waiting)};
        folder.failure = list_folder(&walk, folder.name);
        if (folder.failure)
            g_array_append_val(self->files, folder);
    }
    g_hash_table_unref(walk.seen);
    g_string_free(walk.name, TRUE);
    return failure;
}

static const File *file_of(const Entry *entry)
{
    const Directory *self = entry->container->state;
    return &g_array_index(self->files, File, entry->index);
}

static Blob *open_file(const Entry *entry, GError **error)
{
    const File *file = file_of(entry);
    if (file->failure) {
        errno = file->failure;
        fail_errno(error);
        return NULL;
    }
    g_autofree char *path = path_of(entry->container, file->name);
    return blob_open(path, &file->stamp, error);
}

static int64_t file_mtime(const Entry *entry)
{
    return file_of(entry)->stamp.modified.tv_sec;
}

static bool file_changed(const Container *container, const File *file)
{
    g_autofree char *path = path_of(container, file->name);
    return !file->failure && !stamp_holds(&file->stamp, path);
}

bool directory_entry_changed(const Entry *entry)
{
    return file_changed(entry->container, file_of(entry));
}

static bool slice_changed(const Container *container, const GArray *files, size_t start)
{
    for (size_t i = 0; i < MIN(files->len, CHECKS_PER_CALL); i++)
        if (file_changed(container, &g_array_index(files, File, (start + i) % files->len)))
            return true;
    return false;
}

static bool directory_changed(Container *container)
{
    Directory *self = container->state;
    size_t start = atomic_fetch_add(&self->next_check, CHECKS_PER_CALL);
    return slice_changed(container, self->folders, start) ||
           slice_changed(container, self->files, start);
}

/* A folder is watched before it is looked at, so that no change falls between the two. */
bool directory_sweep_some(Container *container)
{
    Directory *const self = container->state;
    const size_t folders = self->folders->len, count = folders + self->files->len;
    if (count <= CHECKS_PER_CALL || container->stale)
        return false;
    if (!self->watch)
        self->watch = watch_new();
    if (self->swept == count && watch_has_news(self->watch))
        self->swept = 0;
    for (const size_t end = MIN(self->swept + CHECKS_PER_CALL, count); self->swept < end;
         self->swept++) {
        const File *const file = self->swept < folders
                                     ? &g_array_index(self->folders, File, self->swept)
                                     : &g_array_index(self->files, File, self->swept - folders);
        if (self->swept == self->watched && self->watched < folders) {
            g_autofree char *path = path_of(container, file->name);
            watch_add(self->watch, path);
            self->watched++;
        }
        if (file_changed(container, file))
            container->stale = true;
    }
    return self->swept < count;
}

static void free_directory(void *state)
{
    Directory *self = state;
    g_clear_pointer(&self->watch, watch_free);
    g_string_chunk_free(self->names);
    g_array_unref(self->files);
    g_array_unref(self->folders);
    g_free(self);
}

static int compare_files(const void *a, const void *b)
{
    return strcmp(((const File *)a)->name, ((const File *)b)->name);
}

bool directory_start(Container *container, GError **error)
{
    static const Backend backend = {.open = open_file,
                                    .mtime = file_mtime,
                                    .changed = directory_changed,
                                    .free = free_directory};
    Directory *self = g_new0(Directory, 1);
    self->names = g_string_chunk_new(NAME_CHUNK_BYTES);
    self->files = g_array_new(FALSE, FALSE, sizeof(File));
    self->folders = g_array_new(FALSE, FALSE, sizeof(File));
    container->backend = &backend;
    container->state = self;
    container->kind = CONTAINER_DIRECTORY;
    errno = list_all(container, self);
    if (errno)
        return fail_errno(error);

    g_array_sort(self->files, compare_files);
    container->count = self->files->len;
    container->entries = g_new(Entry, container->count);
    for (uint32_t i = 0; i < container->count; i++) {
        const File *file = &g_array_index(self->files, File, i);
        container->entries[i] = (Entry){container, file->name, file->stamp.size, i};
    }
    return true;
}

static Blob *open_lone(const Entry *entry, GError **error)
{
    const Container *container = entry->container;
    return container->blob ? blob_ref(container->blob)
                           : blob_open(container->path, &container->stamp, error);
}

void lone_start(Container *container)
{
    static const Backend backend = {.open = open_lone};
    const char *slash = strrchr(container->source, '/');
    container->backend = &backend;
    container->kind = CONTAINER_FILE;
    container->count = 1;
    container->entries = g_new(Entry, 1);
    container->entries[0] =
        (Entry){container, slash ? slash + 1 : container->source, blob_size(container->blob), 0};
    /* A command line can name more classes than a process may hold open. */
    if (container->path)
        g_clear_pointer(&container->blob, blob_unref);
}
