#include "base/error.h"
#include "input/backend.h"
#include "input/class_name.h"
#include "input/describe.h"
#include "input/java_build.h"
#include "input/limits.h"
#include "input/manifest.h"
#include "input/sniff.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { HEAD_BYTES = 512, PIPE_BYTES = 64 << 10 };

void container_prepare_process(void)
{
    /* libzip converts each entry's time, and with TZ unset the C library then checks the zone
     * file once an entry. This names the same file. */
    g_setenv("TZ", ":/etc/localtime", FALSE);
    blob_prepare_process();
}

static Container *container_new(const char *source)
{
    Container *container = g_new0(Container, 1);
    container->source = g_strdup(source);
    pthread_mutex_init(&container->lock, NULL);
    return container;
}

void container_free(Container *container)
{
    if (!container)
        return;
    g_clear_pointer(&container->nested, g_hash_table_unref);
    g_clear_pointer(&container->overlay, g_hash_table_unref);
    if (container->manifest)
        manifest_free(container->manifest);
    if (container->index)
        name_index_free(container->index);
    if (container->backend && container->backend->free)
        container->backend->free(container->state);
    g_clear_pointer(&container->blob, blob_unref);
    java_build_unref(container->build);
    g_bytes_unref(container->source_text);
    pthread_mutex_destroy(&container->lock);
    g_free(container->flaw.text);
    g_free(container->entries);
    g_free(container->path);
    g_free(container->source);
    g_free(container);
}

/* With no signature to go by, a file named as a class is a damaged one unless it is clearly
 * something else. */
static bool is_damaged_class(const Container *container, const Buffer *head)
{
    if (sniff_is_nearly_class(head->data, head->size))
        return true;
    if (sniff_name(container->source) != ENTRY_CLASS)
        return false;
    g_autofree char *description = describe_bytes(head->data, head->size);
    return strcmp(description, "data") == 0;
}

static bool start_class(Container *container, GError **error)
{
    if (!check_size(blob_size(container->blob), LIMIT_CLASS_BYTES, "a class", error))
        return false;
    lone_start(container);
    return true;
}

static bool start_by_content(Container *container, GError **error)
{
    const Blob *blob = container->blob;
    g_auto(Buffer) head = {0};
    if (!blob_read_into(blob, 0, MIN(blob_size(blob), HEAD_BYTES), &head, error))
        return false;
    Magic signature = sniff_magic(head.data, head.size);
    if (signature == MAGIC_CLASS)
        return start_class(container, error);
    if (signature == MAGIC_IMAGE)
        return image_start(container, error);

    GError *failure = NULL;
    if (zip_find_extent(blob, &container->extent, &failure)) {
        container->kind = signature == MAGIC_JMOD ? CONTAINER_JMOD : CONTAINER_ZIP;
        return zip_start(container, error);
    }
    container->extent = (ZipExtent){0};
    if (failure) {
        g_propagate_error(error, failure);
        return false;
    }
    if (signature == MAGIC_NONE && is_damaged_class(container, &head))
        return start_class(container, error);
    g_autofree char *refusal = describe_refusal(head.data, head.size);
    return fail(error, FAIL_FORMAT, "%s", refusal);
}

/* Ends every way of opening: gives the container, or frees it and names it in the error. */
static Container *finish(Container *container, bool started, GError **error)
{
    if (started)
        return container;
    g_prefix_error(error, "%s: ", container->source);
    container_free(container);
    return NULL;
}

/* An endless stream of something else is cut off early, and then refused for what it is. */
static bool spool_stream(int fd, Blob *spool, GError **error)
{
    g_autofree uint8_t *part = g_malloc(PIPE_BYTES);
    uint8_t head[SNIFF_BYTES];
    for (;;) {
        ssize_t got = read(fd, part, PIPE_BYTES);
        if (got < 0 && errno == EINTR)
            continue;
        if (got <= 0)
            return got == 0 || fail_errno(error);
        if (!blob_append(spool, part, (size_t)got, error) ||
            !check_size(blob_size(spool), LIMIT_ENTRY_BYTES, "a pipe", error))
            return false;
        if (blob_size(spool) > LIMIT_CLASS_BYTES && blob_read(spool, 0, head, sizeof head, NULL)) {
            Magic signature = sniff_magic(head, sizeof head);
            if (signature == MAGIC_NONE || signature == MAGIC_CLASS)
                return true;
        }
    }
}

static bool start_stream(Container *container, int fd, GError **error)
{
    container->blob = blob_new_spool();
    return spool_stream(fd, container->blob, error) && start_by_content(container, error);
}

static bool start_path(Container *container, const char *path, GError **error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return fail_errno(error);
    if (S_ISDIR(status.st_mode) || S_ISREG(status.st_mode)) {
        container->path = g_strdup(path);
        container->stamp = stamp_of(&status);
        if (S_ISDIR(status.st_mode))
            return directory_start(container, error);
        container->blob = blob_open(path, &container->stamp, error);
        return container->blob && start_by_content(container, error);
    }
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return fail_errno(error);
    bool started = start_stream(container, fd, error);
    close(fd);
    return started;
}

Container *container_open(const char *path, GError **error)
{
    bool standard_input = strcmp(path, "-") == 0;
    Container *container = container_new(standard_input ? "(standard input)" : path);
    bool started = standard_input ? start_stream(container, STDIN_FILENO, error)
                                  : start_path(container, path, error);
    return finish(container, started, error);
}

Container *container_open_blob(const char *source, Blob *blob, GError **error)
{
    Container *container = container_new(source);
    container->blob = blob_ref(blob);
    return finish(container, start_by_content(container, error), error);
}

Container *container_open_bytes(const char *source, GBytes *bytes, GError **error)
{
    g_autoptr(Blob) blob = blob_new_bytes(bytes);
    return container_open_blob(source, blob, error);
}

static bool start_entry(Container *container, const Entry *entry, GError **error)
{
    unsigned depth = 1;
    for (const Entry *outer = entry; outer; outer = outer->container->parent)
        depth += outer->container->kind != CONTAINER_DIRECTORY;
    if (depth > LIMIT_ARCHIVE_NESTING)
        return fail(error, FAIL_LIMIT, "archives are nested more than %d deep, which is the limit",
                    LIMIT_ARCHIVE_NESTING);
    container->parent = entry;
    container->blob = entry->container->backend->open(entry, error);
    return container->blob && start_by_content(container, error);
}

Container *container_open_entry(const Entry *entry, GError **error)
{
    g_autofree char *source = entry_source(entry);
    g_autoptr(Container) container = container_new(source);
    if (!start_entry(container, entry, error)) {
        entry_blame(entry, error);
        return NULL;
    }
    if (entry->container->kind == CONTAINER_DIRECTORY)
        container->path = g_steal_pointer(&source);
    return g_steal_pointer(&container);
}

/* Gives the container kept for `entry`; if there is none yet, keeps `fresh`, which may be NULL. */
static Container *keep_nested(const Entry *entry, Container *fresh)
{
    Container *outer = entry->container;
    LOCK_SCOPE(&outer->lock);
    if (!outer->nested)
        outer->nested = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)container_free);
    void *key = &outer->entries[entry - outer->entries];
    Container *kept = g_hash_table_lookup(outer->nested, key);
    if (kept) {
        container_free(fresh);
        return kept;
    }
    if (fresh)
        g_hash_table_insert(outer->nested, key, fresh);
    return fresh;
}

Container *container_open_nested(const Entry *entry, GError **error)
{
    Container *nested = keep_nested(entry, NULL);
    if (nested)
        return nested;
    /* Opened outside the lock, which the explorer must never wait long for. */
    nested = container_open_entry(entry, error);
    return nested ? keep_nested(entry, nested) : NULL;
}

Container *container_root(Container *container)
{
    while (container->parent)
        container = container->parent->container;
    return container;
}

bool container_changed(Container *container)
{
    Container *root = container_root(container);
    if (root->path && !root->stale &&
        (root->backend->changed ? root->backend->changed(root)
                                : !stamp_holds(&root->stamp, root->path)))
        root->stale = true;
    return root->stale;
}

Slice container_short_name(const Container *container)
{
    const Slice file = slice_tail(slice_of(container->source), '/');
    return file.length > 0 ? file : slice_of(container->source);
}

bool container_is_typed(const Container *container, const char *typed)
{
    struct stat named;
    struct stat file;
    if (container->path && stat(typed, &named) == 0 && stat(container->path, &file) == 0 &&
        file.st_dev == named.st_dev && file.st_ino == named.st_ino)
        return true;
    return glob_matches(typed, slice_of(container->source)) ||
           glob_matches(typed, container_short_name(container));
}

bool container_read_raw(Container *container, uint64_t offset, void *to, size_t size,
                        GError **error)
{
    g_autoptr(Blob) blob = container->blob ? blob_ref(container->blob)
                                           : blob_open(container->path, &container->stamp, error);
    if (blob && blob_read(blob, offset, to, size, error))
        return true;
    g_prefix_error(error, "%s: ", container->source);
    return false;
}
