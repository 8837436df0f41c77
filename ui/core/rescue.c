#include "ui/core/rescue.h"

#include "base/error.h"
#include "ui/core/revision.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

enum { LONGEST_NAME = 200 };

struct Rescue {
    char *folder;     /* NULL while there is nothing to keep */
    int lock;         /* the folder, locked for as long as this explorer runs */
    GHashTable *kept; /* a file's name -> its GBytes */
};

static char *top_folder(void)
{
    return g_build_filename(g_get_user_state_dir(), "classview", NULL);
}

static GHashTable *files_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

Rescue *rescue_new(void)
{
    Rescue *const rescue = g_new0(Rescue, 1);
    rescue->kept = files_new();
    return rescue;
}

void rescue_free(Rescue *rescue)
{
    if (rescue->folder)
        close(rescue->lock);
    g_free(rescue->folder);
    g_hash_table_unref(rescue->kept);
    g_free(rescue);
}

static bool make_folder(Rescue *rescue, GError **error)
{
    g_autofree char *top = top_folder();
    g_autofree char *folder = g_build_filename(top, "unsaved-XXXXXX", NULL);
    if (g_mkdir_with_parents(top, 0700) != 0 || !g_mkdtemp(folder) ||
        (rescue->lock = open(folder, O_RDONLY | O_CLOEXEC)) < 0)
        return fail(error, FAIL_IO, "%s: %s", top, g_strerror(errno));
    flock(rescue->lock, LOCK_EX);
    rescue->folder = g_steal_pointer(&folder);
    return true;
}

static char *free_name(GHashTable *files, const char *source)
{
    g_autofree char *name =
        g_strndup((const char *)slice_tail(slice_of(source), '/').data, LONGEST_NAME);
    g_strcanon(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "$-.", '_');
    const char *const ending = g_str_has_suffix(name, ".class") ? "" : ".class";
    char *chosen = g_strconcat(name, ending, NULL);
    for (unsigned number = 2; g_hash_table_contains(files, chosen); number++) {
        g_free(chosen);
        chosen = g_strdup_printf("%u-%s%s", number, name, ending);
    }
    return chosen;
}

/* A file a class, and one that says where each is from. */
static GHashTable *files_for(const GPtrArray *revisions)
{
    GHashTable *const files = files_new();
    g_autoptr(GString) sources = g_string_new(NULL);
    for (guint i = 0; revisions && i < revisions->len; i++) {
        const Revision *const revision = revisions->pdata[i];
        if (revision->saved)
            continue;
        char *const name = free_name(files, revision->source);
        g_autofree char *whole = g_canonicalize_filename(revision->source, NULL);
        g_autofree char *escaped = g_strescape(whole, NULL);
        g_string_append_printf(sources, "%s is an edit of %s\n", name, escaped);
        g_hash_table_insert(files, name, g_bytes_ref(revision->bytes));
    }
    if (sources->len > 0)
        g_hash_table_insert(files, g_strdup("sources.txt"),
                            g_bytes_new(sources->str, sources->len));
    return files;
}

static bool write_file(Rescue *rescue, const char *name, GBytes *bytes, GError **error)
{
    GBytes *const known = g_hash_table_lookup(rescue->kept, name);
    if (known && g_bytes_equal(known, bytes))
        return true;
    g_autofree char *path = g_build_filename(rescue->folder, name, NULL);
    const Slice content = slice_of_bytes(bytes);
    g_hash_table_insert(rescue->kept, g_strdup(name), g_bytes_ref(bytes));
    return g_file_set_contents_full(path, (const char *)content.data, content.length,
                                    G_FILE_SET_CONTENTS_NONE, 0600, error);
}

bool rescue_update(Rescue *rescue, const GPtrArray *revisions, GError **error)
{
    g_autoptr(GHashTable) files = files_for(revisions);
    if (g_hash_table_size(files) > 0 && !rescue->folder && !make_folder(rescue, error))
        return false;
    GHashTableIter iterator;
    void *name = NULL, *bytes = NULL;
    for (g_hash_table_iter_init(&iterator, files);
         g_hash_table_iter_next(&iterator, &name, &bytes);) {
        if (!write_file(rescue, name, bytes, error))
            return false;
    }
    for (g_hash_table_iter_init(&iterator, rescue->kept);
         g_hash_table_iter_next(&iterator, &name, NULL);) {
        if (!g_hash_table_contains(files, name)) {
            unlinkat(rescue->lock, name, 0);
            g_hash_table_iter_remove(&iterator);
        }
    }
    if (rescue->folder && g_hash_table_size(files) == 0) {
        rmdir(rescue->folder);
        close(rescue->lock);
        g_clear_pointer(&rescue->folder, g_free);
    }
    return true;
}

static bool is_abandoned(const char *folder)
{
    const int descriptor = open(folder, O_RDONLY | O_CLOEXEC | O_DIRECTORY);
    if (descriptor < 0)
        return false;
    const bool is_free = flock(descriptor, LOCK_SH | LOCK_NB) == 0 &&
                         faccessat(descriptor, "sources.txt", F_OK, 0) == 0;
    close(descriptor);
    return is_free;
}

static int compare_ages(const void *a, const void *b)
{
    GStatBuf first = {0}, second = {0};
    g_stat(*(char *const *)a, &first);
    g_stat(*(char *const *)b, &second);
    return (first.st_mtime > second.st_mtime) - (first.st_mtime < second.st_mtime);
}

GPtrArray *rescue_find_abandoned(void)
{
    GPtrArray *const found = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *top = top_folder();
    g_autoptr(GDir) folders = g_dir_open(top, 0, NULL);
    for (const char *name = NULL; folders && (name = g_dir_read_name(folders));) {
        g_autofree char *folder = g_build_filename(top, name, NULL);
        if (is_abandoned(folder))
            g_ptr_array_add(found, g_steal_pointer(&folder));
    }
    g_ptr_array_sort(found, compare_ages);
    return found;
}
