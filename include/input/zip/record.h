/* The zip format's own records, for what libzip does not tell: where a zip lies in its file, why it
 * is refused, and the bytes that a copy has to keep. Numbers are little-endian. */
#pragma once

#include "input/buffer.h"

enum {
    SIGNATURE_SIZE = 4,

    LOCAL_SIZE = 30, /* without the name and what follows it */
    CENTRAL_SIZE = 46,
    CENTRAL_METHOD = 10,
    CENTRAL_DISK = 34,

    EXTRA_HEADER_SIZE = 4, /* a tag, then a size */
    EXTRA_ZIP64 = 1,
    EXTRA_UNICODE_PATH = 0x7075,

    METHOD_STORED = 0,
    METHOD_DEFLATED = 8,

    FLAG_ENCRYPTED = 1 << 0,
    FLAG_DESCRIPTOR = 1 << 3,
    FLAG_UTF8 = 1 << 11,

    /* PK 6 6, the zip64 end, and PK 6 7, which locates it */
    END64_REST_SIZE = 4,
    END64_DISKS = 16,
    END64_COUNT_ON_DISK = 24,
    END64_COUNT = 32,
    END64_DIRECTORY_SIZE = 40,
    END64_DIRECTORY_OFFSET = 48,
    END64_SIZE = 56,
    LOCATOR_DISK = 4,
    LOCATOR_END64_OFFSET = 8,
    LOCATOR_SIZE = 20,

    /* PK 5 6, the end */
    END_DISKS = 4,
    END_COUNT_ON_DISK = 8,
    END_COUNT = 10,
    END_DIRECTORY_SIZE = 12,
    END_DIRECTORY_OFFSET = 16,
    END_COMMENT_LENGTH = 20,
    END_SIZE = 22,
    LONGEST_COMMENT = 65535,
};

static inline uint64_t zip_get(const uint8_t *bytes, unsigned width)
{
    return number_at(bytes, width, false);
}

void zip_set(uint8_t *bytes, unsigned width, uint64_t value);

/* PK 3 4, before an entry's data, and PK 1 2, its row in the directory. */
typedef enum { ZIP_LOCAL, ZIP_CENTRAL } ZipRecordKind;

/* Where the parts of one lie. */
typedef struct {
    ZipRecordKind kind;
    uint8_t *start, *flags, *crc, *name_length, *name;
    size_t name_size, extra_size;
    size_t size; /* of all of it, as it claims; the caller holds that against what there is */
} ZipRecord;

/* False unless the bytes start with the fixed part of such a record. */
bool zip_record_read(uint8_t *bytes, size_t left, ZipRecordKind kind, ZipRecord *record);

/* The numbers that may have eight bytes in the zip64 extra field, in the order that they have
 * there. Only ZIP_CENTRAL has an offset. */
typedef enum { ZIP_FULL_SIZE, ZIP_PACKED_SIZE, ZIP_OFFSET } ZipNumber;

/* These need the whole record. Setting fails if the value needs more bytes than it has. */
uint64_t zip_record_get(const ZipRecord *record, ZipNumber which);
bool zip_record_set(const ZipRecord *record, ZipNumber which, uint64_t value);

/* Whether the number stands for one in the zip64 extra field. */
bool zip_record_is_wide(const ZipRecord *record, ZipNumber which);

/* The records that follow the directory. The first two are NULL without zip64. */
typedef struct {
    uint8_t *end64, *locator, *end;
} ZipEnd;

/* False unless the bytes start with them, but for the comment. */
bool zip_end_read(uint8_t *bytes, size_t left, ZipEnd *end);
