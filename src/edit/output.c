#include "edit/output.h"

#include "base/error.h"
#include "base/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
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

Output *output_new(const char *path, mode_t mode, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    int descriptor = -1;
    Temporary *const temporary = temporary_new(folder, (int)mode, &descriptor);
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
    g_clear_pointer(&output->temporary, temporary_free);
    g_free(output->path);
    g_free(output);
}

bool output_write(Output *output, const void *bytes, size_t size, GError **error)
{
    return size == 0 || fwrite(bytes, size, 1, output->file) == 1 ||
           refuse_errno(output->path, error);
}

const char *output_finish(Output *output, GError **error)
{
    if (fflush(output->file) == 0)
        return temporary_path(output->temporary);
    refuse_errno(output->path, error);
    return NULL;
}

/* Not every file system can. */
static bool sync_descriptor(int descriptor)
{
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP;
}

static bool sync_folder(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    const int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    /* One may write to a folder that one cannot read. */
    if (descriptor < 0)
        return true;
    const bool synced =
        sync_descriptor(descriptor) ||
        refuse(error, "%s is written, but may not be on the disk: %s", path, g_strerror(errno));
    close(descriptor);
    return synced;
}

static bool give_name(const Output *output, bool force, GError **error)
{
    const char *const temporary = temporary_path(output->temporary);
    /* Unlike rename, link fails if the name was taken meanwhile. Not every file system has it. */
    if (!force && link(temporary, output->path) == 0)
        return true;
    if (!force && errno == EEXIST)
        return fail(error, FAIL_EXISTS, "%s exists; --force replaces it", output->path);
    return rename(temporary, output->path) == 0 || refuse_errno(output->path, error);
}

bool output_publish(Output *output, bool force, GError **error)
{
    if (!sync_descriptor(fileno(output->file)) || fclose(g_steal_pointer(&output->file)) != 0)
        return refuse_errno(output->path, error);
    if (!give_name(output, force, error))
        return false;
    g_clear_pointer(&output->temporary, temporary_free);
    return sync_folder(output->path, error);
}
