/* The limits on input. Each is checked before the memory or time is spent. */
#pragma once

#include <stdint.h>

/* One class file. */
#define LIMIT_CLASS_BYTES (UINT64_C(64) << 20)
/* One entry once inflated: a resource, or a compressed archive inside another. Also a pipe. */
#define LIMIT_ENTRY_BYTES (UINT64_C(1) << 30)
/* Archives around a class: a jar in a war in an ear makes three. */
#define LIMIT_ARCHIVE_NESTING 8
/* A manifest, and the index of a JDK image. */
#define LIMIT_MANIFEST_BYTES (UINT64_C(16) << 20)
#define LIMIT_IMAGE_INDEX_BYTES (UINT64_C(64) << 20)
