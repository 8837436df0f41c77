/* One class file, read lazily.
 *
 * Opening it only notes where the pool entries start; structures are decoded on first use and
 * kept. Any bytes at all can be opened: damage becomes nodes (node.h) and problems (problem.h).
 * As reading fills caches, a ClassFile belongs to one thread at a time, const or not. */
#pragma once

#include "base/slice.h"

#include <glib.h>

#define CLASS_MAGIC 0xCAFEBABEU

/* How deeply annotation values, and the types in a signature, may nest. */
#define CLASS_NESTING_LIMIT 255

enum { POOL_COUNT_OFFSET = 8, POOL_START = 10, MOST_DIMENSIONS = 255 };

typedef struct Node Node;

/* Read-only. What lies past any damage is zero. */
typedef struct {
    const uint8_t *data;
    uint32_t size;
    uint16_t minor, major;
    uint16_t pool_count;    /* as declared */
    uint16_t pool_readable; /* slots below this are whole; pool_count if the pool is undamaged */
    uint32_t pool_end;      /* the offset after the last whole entry */
    uint32_t *pool_offsets; /* of each slot's tag; 0 for slot 0 and for unusable slots */
    bool has_header;        /* the pool is whole, and so are the next three */
    uint16_t access_flags, this_class, super_class;
    struct ClassCache *cache;
} ClassFile;

/* Never fails. `data` is borrowed and must outlive the class. */
ClassFile *class_open(const uint8_t *data, uint32_t size);
ClassFile *class_open_bytes(GBytes *bytes);
void class_free(ClassFile *cls);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClassFile, class_free)

/* The ClassFile structure. Its leaves, in order, cover every byte exactly once. */
const Node *class_root(const ClassFile *cls);

/* Internal names (a/b/C$D). No data if damaged or, for the superclass, if there is none. */
Slice class_name(const ClassFile *cls);
Slice class_super_name(const ClassFile *cls);

/* "class", "interface", "annotation", "enum", "record" or "module". */
const char *class_kind(const ClassFile *cls);
