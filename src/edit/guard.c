#include "edit/guard.h"

#include "base/error.h"
#include "input/entry.h"
#include "input/java_build.h"
#include "input/jdk.h"
#include "input/open_class.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const Container *outermost(const Container *container)
{
    while (container->parent)
        container = container->parent->container;
    return container;
}

/* No path means standard input. */
static bool look_at(const char *path, struct stat *file)
{
    return (path ? stat(path, file) : fstat(STDIN_FILENO, file)) == 0;
}

static bool is_same_file(const char *path, const struct stat *file)
{
    struct stat other;
    return look_at(path, &other) && other.st_dev == file->st_dev && other.st_ino == file->st_ino;
}

bool guard_are_one_file(const char *first, const char *second)
{
    struct stat file;
    return look_at(first, &file) && is_same_file(second, &file);
}

static bool is_entry(const Entry *entry, const struct stat *file)
{
    g_autofree char *path = entry_source(entry);
    return is_same_file(path, file);
}

static bool is_compiled(const Compilation *compilation, const struct stat *file)
{
    for (guint i = 0; compilation && i < compilation->sources->len; i++) {
        if (is_same_file(((const JavacSource *)compilation->sources->pdata[i])->path, file))
            return true;
    }
    return false;
}

static bool is_input(const Input *input, const struct stat *file)
{
    const Container *const container = outermost(input->container);
    if (container->build)
        return is_compiled(java_build_compilation(container->build), file);
    if (container->kind != CONTAINER_DIRECTORY)
        return is_same_file(container->path, file);
    const Entry *const entries = input->entry ? input->entry : container->entries;
    for (size_t i = 0; i < (input->entry ? 1 : container->count); i++) {
        if (is_entry(&entries[i], file))
            return true;
    }
    return false;
}

/* A loader takes neither a jar from a folder, nor a class under another's name. So an earlier copy
 * can be replaced although "." is on the class path. */
static bool is_passed_over(const Entry *entry)
{
    g_auto(OpenClass) open = {0};
    if (!open_class(entry, &open))
        return entry_kind(entry) == ENTRY_ARCHIVE;
    const Slice name = class_name(open.cls);
    return name.data &&
           !slice_equal(slice_tail(name, '/'), slice_tail(entry_class_name(entry), '/'));
}

static bool is_in_library(const Container *library, const struct stat *file)
{
    if (library->kind != CONTAINER_DIRECTORY)
        return library->path && is_same_file(library->path, file) &&
               !(library->kind == CONTAINER_FILE && is_passed_over(library->entries));
    for (size_t i = 0; i < library->count; i++) {
        if (is_entry(&library->entries[i], file) && !is_passed_over(&library->entries[i]))
            return true;
    }
    return false;
}

static bool is_on_class_path(Inputs *inputs, const struct stat *file)
{
    const GArray *const items = inputs_class_path(inputs)->items;
    for (guint i = 0; i < items->len; i++) {
        if (is_in_library(outermost(g_array_index(items, ClassPathItem, i).container), file))
            return true;
    }
    return false;
}

static bool lies_under(const char *path, const char *folder)
{
    g_autofree char *inner = realpath(path, NULL);
    g_autofree char *outer = realpath(folder, NULL);
    return inner && outer && g_str_has_prefix(inner, outer) &&
           (inner[strlen(outer)] == '/' || inner[strlen(outer)] == '\0');
}

/* A link counts both where it lies and where it leads. */
static bool is_in_jdk(Inputs *inputs, const char *path, const struct stat *file)
{
    const Jdk *const jdk = inputs_jdk(inputs, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    return jdk && (lies_under(path, jdk->home) || lies_under(folder, jdk->home) ||
                   is_same_file(jdk->classes, file));
}

bool guard_check(const char *path, Inputs *inputs, bool force, GError **error)
{
    struct stat file;
    if (lstat(path, &file) != 0)
        return errno == ENOENT || refuse(error, "cannot write %s: %s", path, g_strerror(errno));
    if (stat(path, &file) == 0 && !S_ISREG(file.st_mode))
        return refuse(error, "%s is not a regular file", path);
    for (size_t i = 0; i < inputs_count(inputs); i++) {
        if (is_input(inputs_get(inputs, i), &file))
            return refuse(error, "%s is an input, and an input is never written to", path);
    }
    const char *const place = is_in_jdk(inputs, path, &file)    ? "in the JDK"
                              : is_on_class_path(inputs, &file) ? "on the class path"
                                                                : NULL;
    if (place)
        return refuse(error, "%s is %s, which is never written to; name another file", path, place);
    return force || fail(error, FAIL_EXISTS, "%s exists; --force replaces it", path);
}

/* Systems differ on whether a new file gets the group of its folder or of its maker. */
static bool will_have_group(const char *path, gid_t group)
{
    g_autofree char *name = g_path_get_dirname(path);
    struct stat folder;
    return stat(name, &folder) == 0 && folder.st_gid == group &&
           ((folder.st_mode & S_ISGID) || group == getegid());
}

/* In another group, both its members and the rest get only what both had. */
static mode_t allowed_by(const struct stat *model, const char *path)
{
    const mode_t mode = model->st_mode & 0777;
    const mode_t common = mode >> 3 & mode & S_IRWXO;
    return will_have_group(path, model->st_gid) ? mode : (mode & S_IRWXU) | common << 3 | common;
}

mode_t guard_mode(const char *path, const Input *source)
{
    const Container *const container = outermost(source->container);
    const Entry *entry = source->entry ? source->entry : source->container->parent;
    while (entry && entry->container != container)
        entry = entry->container->parent;
    g_autofree char *origin = entry && container->kind == CONTAINER_DIRECTORY
                                  ? entry_source(entry)
                                  : g_strdup(container->path);
    struct stat model;
    mode_t mode =
        look_at(origin, &model) && S_ISREG(model.st_mode) ? allowed_by(&model, path) : 0666;
    /* Only a whole archive has its launch script. */
    if (entry)
        mode &= 0666;
    if (stat(path, &model) == 0)
        mode &= allowed_by(&model, path);
    /* The copy is read back. */
    return mode | S_IRUSR;
}
