#include "input/blob.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { SPOOL_MEMORY_BYTES = 8 << 20, MOST_DESCRIPTORS = 10240, SPARE_DESCRIPTORS = 32 };

/* How many more files may be kept open. */
static atomic_int descriptors_left;

void blob_prepare_process(void)
{
    static bool is_prepared = false;
    struct rlimit files;
    if (is_prepared || getrlimit(RLIMIT_NOFILE, &files) != 0)
        return;
    is_prepared = true;
    const struct rlimit raised = {MAX(files.rlim_cur, MIN(files.rlim_max, MOST_DESCRIPTORS)),
                                  files.rlim_max};
    if (setrlimit(RLIMIT_NOFILE, &raised) == 0)
        files = raised;
    descriptors_left += ((int)MIN(files.rlim_cur, MOST_DESCRIPTORS) - SPARE_DESCRIPTORS) / 2;
}

struct Blob {
    uint64_t size;
    int fd;     /* -1 unless it is a file that is kept open */
    char *path; /* of a file that is not ours, and so may change */
    Stamp stamp;
    GBytes *bytes;
    Buffer spooled;
    Blob *whole; /* never itself a slice */
    uint64_t start;
};

Stamp stamp_of(const struct stat *status)
{
    return (Stamp){status->st_dev,   status->st_ino,  (uint64_t)status->st_size,
                   status->st_nlink, status->st_mtim, status->st_ctim};
}

static bool same_time(struct timespec a, struct timespec b)
{
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

/* The change time catches a rewrite that restores the modification time, as reproducible builds
 * do. Unlinking moves it too, but leaves an open file's content whole. */
static bool stamp_matches(const Stamp *old, const struct stat *status)
{
    Stamp now = stamp_of(status);
    return old->device == now.device && old->inode == now.inode && old->size == now.size &&
           same_time(old->modified, now.modified) &&
           (same_time(old->changed, now.changed) || old->links != now.links);
}

bool stamp_holds(const Stamp *stamp, const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && stamp_matches(stamp, &status);
}

static bool fail_changed(GError **error)
{
    return fail(error, FAIL_CHANGED, "the file changed on disk after it was opened");
}

static Blob *blob_new(uint64_t size)
{
    Blob *blob = g_atomic_rc_box_new0(Blob);
    blob->size = size;
    blob->fd = -1;
    return blob;
}

/* Gives -1 on failure. */
static int open_file(const char *path, const Stamp *expected, struct stat *status, GError **error)
{
    /* Without O_NONBLOCK a FIFO put in the file's place would hang the call. */
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    const bool is_open = fd >= 0 && fstat(fd, status) == 0;
    if (is_open && (!expected || stamp_matches(expected, status)))
        return fd;
    if (is_open || (expected && errno == ENOENT))
        fail_changed(error);
    else
        fail_errno(error);
    if (fd >= 0)
        close(fd);
    return -1;
}

static void close_file(Blob *blob)
{
    close(blob->fd);
    blob->fd = -1;
    descriptors_left += blob->path != NULL;
}

Blob *blob_open(const char *path, const Stamp *expected, GError **error)
{
    struct stat status;
    const int fd = open_file(path, expected, &status, error);
    if (fd < 0)
        return NULL;
    Blob *const blob = blob_new((uint64_t)status.st_size);
    blob->fd = fd;
    blob->path = g_strdup(path);
    blob->stamp = stamp_of(&status);
    if (descriptors_left-- <= 0)
        close_file(blob);
    return blob;
}

Blob *blob_new_bytes(GBytes *bytes)
{
    Blob *blob = blob_new(g_bytes_get_size(bytes));
    blob->bytes = g_bytes_ref(bytes);
    return blob;
}

Blob *blob_new_slice(Blob *whole, uint64_t start, uint64_t size)
{
    Blob *blob = blob_new(size);
    blob->whole = blob_ref(whole->whole ? whole->whole : whole);
    blob->start = whole->start + start;
    return blob;
}

Blob *blob_new_spool(void)
{
    return blob_new(0);
}

static bool write_spool(const Blob *spool, const uint8_t *bytes, size_t size, GError **error)
{
    while (size > 0) {
        ssize_t written = write(spool->fd, bytes, size);
        if (written < 0 && errno == EINTR)
            continue;
        if (written < 0)
            return fail(error, FAIL_IO, "cannot write a temporary file in %s: %s", g_get_tmp_dir(),
                        g_strerror(errno));
        bytes += written;
        size -= (size_t)written;
    }
    return true;
}

static bool spill(Blob *spool, GError **error)
{
    g_autofree char *path = NULL;
    spool->fd = g_file_open_tmp("classview-XXXXXX", &path, error);
    if (spool->fd < 0)
        return false;
    unlink(path);
    bool written = write_spool(spool, spool->spooled.data, spool->spooled.size, error);
    buffer_clear(&spool->spooled);
    return written;
}

bool blob_append(Blob *spool, const void *bytes, size_t size, GError **error)
{
    spool->size += size;
    if (spool->size <= SPOOL_MEMORY_BYTES)
        return buffer_append(&spool->spooled, bytes, size, error);
    return (spool->fd >= 0 || spill(spool, error)) && write_spool(spool, bytes, size, error);
}

Blob *blob_ref(Blob *blob)
{
    return g_atomic_rc_box_acquire(blob);
}

static void blob_clear(void *data)
{
    Blob *blob = data;
    if (blob->fd >= 0)
        close_file(blob);
    g_free(blob->path);
    g_clear_pointer(&blob->bytes, g_bytes_unref);
    g_clear_pointer(&blob->whole, blob_unref);
    buffer_clear(&blob->spooled);
}

void blob_unref(Blob *blob)
{
    g_atomic_rc_box_release_full(blob, blob_clear);
}

uint64_t blob_size(const Blob *blob)
{
    return blob->size;
}

bool blob_check_range(const Blob *blob, uint64_t offset, uint64_t size, GError **error)
{
    return (offset <= blob->size && size <= blob->size - offset) ||
           fail(error, FAIL_FORMAT,
                "cut short or damaged: expected %" PRIu64 " bytes at offset %" PRIu64
                ", but the file ends at %" PRIu64,
                size, offset, blob->size);
}

static bool read_file(const Blob *blob, int fd, uint64_t offset, uint8_t *to, size_t size,
                      GError **error)
{
    for (size_t done = 0; done < size;) {
        ssize_t got = pread(fd, to + done, size - done, (off_t)(offset + done));
        if (got == 0)
            return fail_changed(error);
        if (got < 0 && errno != EINTR)
            return fail_errno(error);
        done += (size_t)MAX(got, 0);
    }
    /* Checked after the read, so that a write during it is seen too. */
    struct stat status;
    return !blob->path || (fstat(fd, &status) == 0 && stamp_matches(&blob->stamp, &status)) ||
           fail_changed(error);
}

static bool read_closed_file(const Blob *blob, uint64_t offset, uint8_t *to, size_t size,
                             GError **error)
{
    struct stat status;
    const int fd = open_file(blob->path, &blob->stamp, &status, error);
    if (fd < 0)
        return false;
    const bool is_read = read_file(blob, fd, offset, to, size, error);
    close(fd);
    return is_read;
}

bool blob_read(const Blob *blob, uint64_t offset, void *to, size_t size, GError **error)
{
    if (!blob_check_range(blob, offset, size, error))
        return false;
    if (size == 0)
        return true;
    offset += blob->start;
    if (blob->whole)
        blob = blob->whole;
    if (blob->fd >= 0)
        return read_file(blob, blob->fd, offset, to, size, error);
    if (blob->path)
        return read_closed_file(blob, offset, to, size, error);
    const uint8_t *memory = blob->bytes ? g_bytes_get_data(blob->bytes, NULL) : blob->spooled.data;
    memcpy(to, memory + offset, size);
    return true;
}

bool blob_read_into(const Blob *blob, uint64_t offset, uint64_t size, Buffer *to, GError **error)
{
    if (!blob_check_range(blob, offset, size, error) || !buffer_reserve(to, size, error) ||
        !blob_read(blob, offset, to->data + to->size, size, error))
        return false;
    to->size += size;
    return true;
}
