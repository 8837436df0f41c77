#include "edit/output.h"

#include "base/error.h"
#include "edit/temporary.h"
#include "input/entry.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

struct Output {
    char *path;
    Temporary *temporary;
    FILE *file;
};

static bool refuse_errno(const char *path, GError **error)
{
    return refuse(error, "cannot write %s: %s", path, g_strerror(errno));
}

static bool refuse_existing(const char *path, GError **error)
{
    return fail(error, FAIL_EXISTS, "%s exists; --force replaces it", path);
}

static bool is_same_file(const char *path, const struct stat *file)
{
    struct stat other;
    const bool found = path ? stat(path, &other) == 0 : fstat(STDIN_FILENO, &other) == 0;
    return found && other.st_dev == file->st_dev && other.st_ino == file->st_ino;
}

static bool is_input(const Input *input, const struct stat *file)
{
    const Container *container = input->container;
    while (container->parent)
        container = container->parent->container;
    if (container->kind != CONTAINER_DIRECTORY)
        return is_same_file(container->path, file);
    const Entry *const entries = input->entry ? input->entry : container->entries;
    for (size_t i = 0; i < (input->entry ? 1 : container->count); i++) {
        g_autofree char *path = entry_source(&entries[i]);
        if (is_same_file(path, file))
            return true;
    }
    return false;
}

bool output_check(const char *path, Inputs *inputs, bool force, GError **error)
{
    struct stat file;
    if (lstat(path, &file) != 0)
        return errno == ENOENT || refuse_errno(path, error);
    if (stat(path, &file) == 0 && !S_ISREG(file.st_mode))
        return refuse(error, "%s is not a regular file", path);
    for (size_t i = 0; i < inputs_count(inputs); i++) {
        if (is_input(inputs_get(inputs, i), &file))
            return refuse(error, "%s is an input, and an input is never written to", path);
    }
    return force || refuse_existing(path, error);
}

Output *output_new(const char *path, const char *like, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    struct stat model;
    const bool has_model = like && stat(like, &model) == 0 && S_ISREG(model.st_mode);
    const int mode = has_model ? (int)(model.st_mode & 0777) | 0600 : 0666;
    int descriptor = -1;
    Temporary *const temporary = temporary_new(folder, mode, &descriptor);
    if (!temporary) {
        refuse_errno(path, error);
        return NULL;
    }
    g_autoptr(Output) output = g_new(Output, 1);
    *output = (Output){g_strdup(path), temporary, fdopen(descriptor, "wb")};
    if (output->file)
        return g_steal_pointer(&output);
    refuse_errno(path, error);
    close(descriptor);
    return NULL;
}

void output_free(Output *output)
{
    if (!output)
        return;
    if (output->file)
        fclose(output->file);
    temporary_free(output->temporary);
    g_free(output->path);
    g_free(output);
}

bool output_write(Output *output, const void *bytes, size_t size, GError **error)
{
    return size == 0 || fwrite(bytes, size, 1, output->file) == 1 ||
           refuse_errno(output->path, error);
}

const char *output_close(Output *output, GError **error)
{
    if (fclose(g_steal_pointer(&output->file)) == 0)
        return temporary_path(output->temporary);
    refuse_errno(output->path, error);
    return NULL;
}

bool output_publish(Output *output, bool force, GError **error)
{
    const char *const temporary = temporary_path(output->temporary);
    /* Unlike rename, link fails if the name was taken meanwhile. Not every file system has it. */
    if (!force && link(temporary, output->path) == 0)
        return true;
    if (!force && errno == EEXIST)
        return refuse_existing(output->path, error);
    return rename(temporary, output->path) == 0 || refuse_errno(output->path, error);
}
