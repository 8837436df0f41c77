/* The inside of a Container: what each format implements. */
#pragma once

#include "input/blob.h"
#include "input/container.h"

#include <libdeflate.h>

/* What one thread needs to read entries, reused from one to the next. Start it zeroed. */
typedef struct {
    Buffer bytes;  /* the entry last loaded */
    char *problem; /* with that entry; the caller takes it */
    Buffer raw;    /* what `fetch` gathered */
    Buffer scratch;

} Reader;

void reader_clear(Reader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, reader_clear)
/* The calling thread's own. */
struct libdeflate_decompressor *thread_inflater(void);

/* One entry on its way to being loaded. */
typedef struct {
    const Entry *entry;
    bool as_class;              /* which size limit applies */
    size_t raw_start, raw_size; /* its place in Reader.raw */
    GError *error;
} Load;

uint64_t load_limit(const Load *load);
bool load_check_size(const Load *load, uint64_t size, GError **error);

/* Errors from these callbacks give the cause alone; the caller adds the source. */
typedef struct Backend {
    /* The entry as a blob. */
    Blob *(*open)(const Entry *entry, GError **error);
    /* Optional: reads the packed bytes of a run of entries at once. */
    void (*fetch)(Load *loads, size_t count, Buffer *raw);
    /* Optional, and faster than reading through `open`: all into Reader.bytes, or the start. */
    bool (*load)(const Load *load, Reader *reader, GError **error);
    bool (*head)(const Entry *entry, size_t size, Buffer *to, GError **error);
    /* Optional; the default is the time of the container's file. */
    int64_t (*mtime)(const Entry *entry);
    /* Optional: checks some of the files below a directory. */
    bool (*changed)(Container *container);
    /* Optional: frees `state`, also after a failed start. */
    GDestroyNotify free;
} Backend;

typedef struct NameIndex NameIndex;

/* Each fills in the backend, kind and entries of a container. */
bool directory_start(Container *container, GError **error);
void lone_start(Container *container);
bool image_start(Container *container, GError **error);
/* Takes the extent that zip_find_extent found. */
bool zip_start(Container *container, GError **error);

/* Looks for a zip's end record. False with no error if there is none. */
bool zip_find_extent(const Blob *blob, ZipExtent *extent, GError **error);

/* Process-wide settings that make opening cheap. Call before any thread starts. */
void container_prepare_process(void);
/* Opens a pipe's or memory's bytes, perhaps for a second time. */
Container *container_open_blob(const char *source, Blob *blob, GError **error);
/* As container_open_nested, but the caller owns the result. */
Container *container_open_entry(const Entry *entry, GError **error);
Container *container_root(Container *container);
/* Whether the file or directory that it was opened from has changed. */
bool container_changed(Container *container);
/* Whether the file of a directory's entry has. */
bool directory_entry_changed(const Entry *entry);
/* For inputs_sweep_some. */
bool directory_sweep_some(Container *container);
void name_index_free(NameIndex *index);

/* Puts the entry's source before an error's cause. Returns false. */
bool entry_blame(const Entry *entry, GError **error);
/* Loading takes two steps: fetch a run of entries, then finish each, in Reader.bytes. A failure in
 * either is left in Load.error. */
void loads_fetch(Load *loads, size_t count, Reader *reader);
bool load_finish(Load *load, Reader *reader);
