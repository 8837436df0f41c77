/* Anything that holds entries: a zip or jmod, a directory, a JDK image, or one lone class.
 *
 * Opening reads only the directory. Every function but container_free is thread-safe. Entries and
 * nested containers live as long as the outermost container. */
#pragma once

#include "base/lock.h"
#include "base/slice.h"

#include <stdatomic.h>

typedef struct Container Container;
typedef struct JavaBuild JavaBuild;

typedef enum {
    CONTAINER_FILE, /* one class, from a file, a pipe or memory */
    CONTAINER_DIRECTORY,
    CONTAINER_ZIP,
    CONTAINER_JMOD,
    CONTAINER_IMAGE,
} ContainerKind;

/* A file in a container; folders have no entry. See input/entry.h. */
typedef struct {
    Container *container;
    const char *name; /* the path inside, as stored: any bytes but NUL. "module/path" in an image */
    uint64_t size;    /* inflated, as declared */
    uint32_t index;   /* in a zip, libzip's index of the entry */
} Entry;

/* Where a zip lies in its file. */
typedef struct {
    uint64_t start; /* the length of what precedes the first entry: launch script, jmod header */
    uint64_t base;  /* what the zip's own offsets count from: 0 if adjusted, else `start` */
    uint64_t size;  /* of the whole file */
    uint64_t directory; /* where the central directory starts */
} ZipExtent;

/* Why a JVM refuses a zip that we can read. */
typedef struct {
    char *text;     /* "its entry a.txt is marked as encrypted"; NULL if it does not */
    unsigned since; /* the first release that minds */
} ZipFlaw;

/* One state of a file on disk. */
typedef struct {
    uint64_t device, inode, size, links;
    struct timespec modified, changed;
} Stamp;

/* Read-only. */
struct Container {
    ContainerKind kind;
    char *source;        /* for display: "app.jar", "app.jar!/lib/a.jar", "(standard input)" */
    char *path;          /* on disk; NULL for a pipe, memory or an archive inside an archive */
    const Entry *parent; /* that a nested container was opened from, else NULL */
    Entry *entries;      /* in the archive's own order; sorted by name for a directory */
    size_t count;
    ZipExtent extent; /* all zero unless it is a zip or a jmod */
    ZipFlaw flaw;
    JavaBuild *build; /* if it holds the classes of the .java file that `source` names; else NULL */

    /* The rest is for src/input alone. */
    const struct Backend *backend;
    void *state;
    Stamp stamp;          /* of `path` */
    struct Blob *blob;    /* NULL for a directory, and for a lone class on disk */
    GBytes *source_text;  /* of a lone class in memory that carries its source; else NULL */
    GHashTable *overlay;  /* Entry -> GBytes or NULL; made at the first edit */
    atomic_bool stale;    /* a read found a change on disk */
    pthread_mutex_t lock; /* guards `nested`, and the building of the next two */
    GHashTable *nested;
    struct NameIndex *_Atomic index;   /* built once, on first use */
    struct Manifest *_Atomic manifest; /* likewise */
    bool is_multi_release;             /* set before `manifest` is */
};

/* Opens a directory, file or pipe; "-" is standard input. Content decides the kind. What is
 * neither class nor archive is refused with what it is instead. */
Container *container_open(const char *path, GError **error);
/* The same for bytes in memory, shown as `source`. Takes its own reference. */
Container *container_open_bytes(const char *source, GBytes *bytes, GError **error);
void container_free(Container *container);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Container, container_free)

/* The archive that `entry` holds, opened on first use and owned by the entry's container. */
Container *container_open_nested(const Entry *entry, GError **error);

/* The last part of its source: "a.jar". */
Slice container_short_name(const Container *container);

/* Whether a user means it by `typed`: any path to its file, or a glob of its source or name. */
bool container_is_typed(const Container *container, const char *typed);

/* The entry that a JVM gets for a path: the last of duplicates, and "name/" failing "name". */
const Entry *container_find(Container *container, const char *name);
/* The entry that a JVM of `release` loads for an internal name ("a/b/C$D"), going by paths. It
 * looks under BOOT-INF/classes, WEB-INF/classes, a jmod's classes, an image's modules and, in a
 * multi-release jar, META-INF/versions. Release 0 means the newest. Nested archives are not
 * searched, and a lone class is found by its file name only. */
const Entry *container_find_class(Container *container, const char *name, unsigned release);

/* A main attribute of META-INF/MANIFEST.MF, its name in any case; NULL if a JVM sees none. See
 * input/manifest.h for the rest. */
const char *container_manifest(Container *container, const char *attribute);
bool container_is_multi_release(Container *container);

/* Copies bytes of the archive file itself, nested or piped too. Not for a directory. */
bool container_read_raw(Container *container, uint64_t offset, void *to, size_t size,
                        GError **error);
