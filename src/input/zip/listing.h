/* A zip's directory, as libzip reads it once it is mended. libzip keeps 500 bytes an entry, so what
 * is needed is copied and the rest let go. */
#pragma once

#include "input/buffer.h"
#include "input/container.h"

typedef struct {
    uint64_t header; /* where its own header is in the file */
    uint64_t packed_size;
    int64_t mtime;
    uint32_t crc;
    uint16_t method;
    bool encrypted;
} ZipMember;

typedef struct {
    ZipMember *members; /* by Entry.index */
    GStringChunk *names;
} ZipListing;

/* Fills in a zeroed listing, and the container's entries and flaw. */
bool zip_list(Container *container, ZipListing *listing, GError **error);

/* Mends and shortens a copy of a zip's directory and what follows it, notes why a JVM would refuse
 * them, and appends each entry's offset to `headers`. Fails if they are beyond mending. */
bool zip_mend(Buffer *buffer, ZipExtent extent, GArray *headers, ZipFlaw *flaw, GError **error);
