/* Tells classes, archives and resources apart by their first bytes. */
#pragma once

#include "input/entry.h"

/* Enough for every test here. */
#define SNIFF_BYTES 16

typedef enum {
    SIGNATURE_NONE,
    SIGNATURE_CLASS,
    SIGNATURE_ZIP,
    SIGNATURE_JMOD,
    SIGNATURE_IMAGE,
    SIGNATURE_SCRIPT,  /* "#!": a zip may follow */
    SIGNATURE_FOREIGN, /* what is mistaken for a class: Mach-O, AppleDouble */
} Signature;

Signature sniff_signature(const uint8_t *head, size_t size);
/* Whether the bytes are a class's magic number cut short or with one byte wrong. */
bool sniff_is_nearly_class(const uint8_t *head, size_t size);
/* The kind that a path's ending suggests. */
EntryKind sniff_name(const char *name);
/* The kind of an entry that starts so. A script is an archive if it opens as one. */
EntryKind sniff_entry(const Entry *entry, const uint8_t *head, size_t size);
