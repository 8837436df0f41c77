/* Sizes and field offsets of the zip format's records, which are little-endian. */
#pragma once

enum {
    SIGNATURE_SIZE = 4,

    /* PK 3 4, before each entry's data */
    HEADER_FLAGS = 6,
    HEADER_CRC = 14,
    HEADER_PACKED_SIZE = 18,
    HEADER_FULL_SIZE = 22,
    HEADER_NAME_LENGTH = 26,
    HEADER_EXTRA_LENGTH = 28,
    HEADER_SIZE = 30,

    /* PK 1 2, an entry in the directory */
    MEMBER_FLAGS = 8,
    MEMBER_CRC = 16,
    MEMBER_PACKED_SIZE = 20,
    MEMBER_FULL_SIZE = 24,
    MEMBER_NAME_LENGTH = 28,
    MEMBER_EXTRA_LENGTH = 30,
    MEMBER_COMMENT_LENGTH = 32,
    MEMBER_OFFSET = 42,
    MEMBER_SIZE = 46,
    FLAG_DESCRIPTOR = 1 << 3,
    FLAG_UTF8 = 1 << 11,
    EXTRA_HEADER_SIZE = 4,
    EXTRA_ZIP64 = 1,

    /* PK 6 6, the zip64 end, and PK 6 7, which locates it */
    END64_REST_SIZE = 4,
    END64_COUNT_ON_DISK = 24,
    END64_COUNT = 32,
    END64_DIRECTORY_SIZE = 40,
    END64_DIRECTORY_OFFSET = 48,
    END64_SIZE = 56,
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
