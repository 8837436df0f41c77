/* A copy of a zip with some entries changed or added. Everything else keeps its bytes and its
 * order: a launch script, comments, extra fields, and the packed data of other entries. The
 * entries of folders follow what is in them. */
#pragma once

#include "input/container.h"

/* What becomes of one entry. With neither a name nor content, it is dropped. */
typedef struct {
    char *name;     /* NULL keeps it */
    GBytes *packed; /* NULL keeps the content */
    uint64_t size;  /* of the content */
    uint32_t crc;
    Entry added; /* of an addition: its key among the replacements. It cannot be read */
} Replacement;

typedef struct libdeflate_compressor Packer;

/* For one thread at a time. */
Packer *packer_new(void);
void packer_free(Packer *packer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Packer, packer_free)

/* Packs `content` as `entry` was packed; with no packer, for a file of its own, not at all.
 * Both `name`, which it takes, and `content` may be NULL. */
Replacement *replacement_new(const Entry *entry, char *name, GBytes *content, Packer *packer);
/* An entry that `zip` lacks, of that `name`, which it takes. It will come after the others. */
Replacement *replacement_new_entry(Container *zip, char *name, GBytes *content);
void replacement_free(void *replacement);

typedef bool (*Sink)(void *target, const void *bytes, size_t size, GError **error);

/* `replacements` maps Entry to Replacement, and may hold entries of the archives nested in this
 * one, to any depth. */
bool archive_write(Container *zip, GHashTable *replacements, Sink sink, void *target,
                   GError **error);
