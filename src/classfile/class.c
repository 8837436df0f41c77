#include "classfile/class.h"

#include "classfile/cache.h"
#include "classfile/pool.h"

enum { HEADER_AFTER_POOL = 6 };

/* The size of the entry at `offset`, or 0 if it is cut or of no known kind. */
static inline uint32_t entry_size(const uint8_t *data, uint32_t offset, uint32_t end)
{
    if (end - offset < 3)
        return 0;
    const uint8_t tag = data[offset];
    uint32_t size = 0;
    if (tag == TAG_UTF8)
        size = 3U + read_u2(data + offset + 1);
    else if (tag < TAG_LIMIT)
        size = TAGS[tag].size;
    return size <= end - offset ? size : 0;
}

static void index_pool(ClassFile *cls)
{
    const uint8_t *const data = cls->data;
    const uint32_t count = cls->pool_count;
    const uint32_t end = cls->size;
    uint32_t *const offsets = cls->pool_offsets;
    uint32_t offset = POOL_START;
    uint32_t index = 1;
    offsets[0] = 0;
    while (index < count) {
        const uint32_t size = entry_size(data, offset, end);
        if (size == 0)
            break;
        offsets[index++] = offset;
        if (TAG_BIT(data[offset]) & TAGS_TWO_SLOTS)
            offsets[index++] = 0;
        offset += size;
    }
    cls->pool_readable = (uint16_t)MIN(index, count);
    cls->pool_end = offset;
}

ClassFile *class_open(const uint8_t *data, uint32_t size)
{
    const uint16_t pool_count = size >= POOL_START ? read_u2(data + 8) : 0;
    struct {
        ClassFile cls;
        ClassCache cache;
    } *const block = g_malloc(sizeof *block + (pool_count + 1U) * sizeof(uint32_t));
    ClassFile *const cls = &block->cls;
    block->cache = (ClassCache){0};
    /* An empty buffer often comes as NULL, to which not even 0 may be added. */
    *cls = (ClassFile){.data = size > 0 ? data : (const uint8_t *)"",
                       .size = size,
                       .pool_count = pool_count,
                       .pool_offsets = (uint32_t *)(block + 1),
                       .cache = &block->cache};
    if (size >= 8) {
        cls->minor = read_u2(data + 4);
        cls->major = read_u2(data + 6);
    }
    if (size < POOL_START)
        return cls;
    index_pool(cls);
    if (cls->pool_readable == pool_count && size - cls->pool_end >= HEADER_AFTER_POOL) {
        cls->has_header = true;
        cls->access_flags = read_u2(data + cls->pool_end);
        cls->this_class = read_u2(data + cls->pool_end + 2);
        cls->super_class = read_u2(data + cls->pool_end + 4);
    }
    return cls;
}

ClassFile *class_open_bytes(GBytes *bytes)
{
    return class_open(g_bytes_get_data(bytes, NULL), (uint32_t)g_bytes_get_size(bytes));
}

void class_free(ClassFile *cls)
{
    if (cls)
        arena_clear(&cls->cache->arena);
    g_free(cls);
}

const Node *class_root(const ClassFile *cls)
{
    ClassCache *const cache = cls->cache;
    if (cache->root)
        return cache->root;
    cache->root = decode_root(cls);

    /* Nothing has been expanded yet, so any damage now is what stopped the top level. */
    const Node *last = cache->root;
    while (last->count > 0)
        last = &last->children[last->count - 1];
    if (last->field == F_DAMAGE)
        cache->layout_damage = last;
    if (cache->layout_damage)
        problem_blame_pool_count(cls);
    return cache->root;
}

Slice class_name(const ClassFile *cls)
{
    return pool_class_name(cls, cls->this_class);
}

Slice class_super_name(const ClassFile *cls)
{
    return pool_class_name(cls, cls->super_class);
}

const char *class_kind(const ClassFile *cls)
{
    if (cls->access_flags & ACC_MODULE)
        return "module";
    if (cls->access_flags & ACC_ANNOTATION)
        return "annotation";
    if (cls->access_flags & ACC_INTERFACE)
        return "interface";
    const Slice super = class_super_name(cls);
    if ((cls->access_flags & ACC_ENUM) && slice_is(super, "java/lang/Enum"))
        return "enum";
    return slice_is(super, "java/lang/Record") ? "record" : "class";
}
