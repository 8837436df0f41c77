/* Tells classes, archives and resources apart by their first bytes. */
#pragma once

#include "input/entry.h"

/* Enough for every test here. */
#define SNIFF_BYTES 16

typedef enum {
    MAGIC_NONE,
    MAGIC_CLASS,
    MAGIC_ZIP,
    MAGIC_JMOD,
    MAGIC_IMAGE,
    MAGIC_SCRIPT,  /* "#!": a zip may follow */
    MAGIC_FOREIGN, /* what is mistaken for a class: Mach-O, AppleDouble */
} Magic;

Magic sniff_magic(const uint8_t *head, size_t size);
/* Whether the bytes are a class's magic number cut short or with one byte wrong. */
bool sniff_is_nearly_class(const uint8_t *head, size_t size);
/* The kind that a path's ending suggests. */
EntryKind sniff_name(const char *name);
/* The kind of an entry that starts so. A script is an archive if it opens as one. */
EntryKind sniff_entry(const Entry *entry, const uint8_t *head, size_t size);
