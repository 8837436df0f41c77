/* Undoes jlink's compression of one resource in a JDK image. */
#pragma once

#include "input/backend.h"

typedef struct {
    const char *strings; /* the image's table, which ends in a NUL */
    size_t strings_size;
    bool big_endian;
} ImageTables;

/* NULL if the offset is outside the table. */
static inline const char *image_string(const ImageTables *tables, uint64_t offset)
{
    return offset < tables->strings_size ? tables->strings + offset : NULL;
}

/* Replaces Reader.bytes by what its layers of compression hold. */
bool image_unpack(const ImageTables *tables, const Load *load, Reader *reader, GError **error);
