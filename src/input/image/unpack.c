/* jlink has two compressors, which can be stacked: zlib, and string sharing, which moves a class's
 * pool text into the image's table of strings. Each layer starts with a header that names it. */
#include "base/error.h"
#include "classfile/pool.h"
#include "input/image/image.h"

#include <string.h>

#define LAYER_MAGIC UINT32_C(0xCAFEFAFA)

enum {
    LAYER_SIZE = 12,
    LAYER_NAME = 20,
    LAYER_HEADER_SIZE = 29,
    MOST_LAYERS = 4,
    BEST_ZLIB_RATIO = 1032,
};

/* String sharing keeps a class's first bytes and pool, and adds two tags of its own. */

enum { TAG_SHARED_STRING = 23, TAG_SHARED_DESCRIPTOR = 25 };

typedef struct {
    const uint8_t *at;
    size_t left;
} Span;

typedef struct {
    const ImageTables *tables;
    uint64_t limit; /* on the output */
    Buffer *out;
} Expansion;

static const uint8_t *take(Span *span, size_t size)
{
    if (size > span->left)
        return NULL;
    span->at += size;
    span->left -= size;
    return span->at - size;
}

/* With the top bit set, two bits give the width and the rest start the value; else four bytes. */
static bool take_number(Span *span, uint64_t *value)
{
    if (span->left == 0)
        return false;
    bool is_short = *span->at & 0x80;
    unsigned width = is_short ? (*span->at >> 5) & 3U : 4;
    const uint8_t *bytes = width ? take(span, width) : NULL;
    if (!bytes)
        return false;
    *value = number_at(bytes, width, true);
    if (is_short)
        *value &= (UINT64_C(1) << (width * 8 - 3)) - 1;
    return true;
}

static const char *take_string(const Expansion *expansion, Span *span)
{
    uint64_t offset = 0;
    return take_number(span, &offset) ? image_string(expansion->tables, offset) : NULL;
}

static bool put(const Expansion *expansion, const void *bytes, size_t size)
{
    return bytes && size <= expansion->limit - expansion->out->size &&
           buffer_append(expansion->out, bytes, size, NULL);
}

static bool put_string(const Expansion *expansion, const char *text)
{
    return text && put(expansion, text, strlen(text));
}

/* The descriptor is stored with the class names taken out; a package and a name follow each L. */
static bool put_descriptor(const Expansion *expansion, Span *in)
{
    const char *shape = take_string(expansion, in);
    uint64_t size = 0;
    if (!shape || !take_number(in, &size))
        return false;
    Span names = {take(in, size), size};
    if (!names.at)
        return false;
    if (size == 0)
        return put_string(expansion, shape);
    for (; *shape; shape++) {
        if (!put(expansion, shape, 1))
            return false;
        if (*shape != 'L')
            continue;
        const char *package = take_string(expansion, &names);
        if (!put_string(expansion, package) || (*package && !put(expansion, "/", 1)) ||
            !put_string(expansion, take_string(expansion, &names)))
            return false;
    }
    return true;
}

static bool put_shared(const Expansion *expansion, uint8_t tag, Span *in)
{
    static const uint8_t header[] = {TAG_UTF8, 0, 0};
    Buffer *out = expansion->out;
    if (!put(expansion, header, sizeof header))
        return false;
    size_t start = out->size;
    if (!(tag == TAG_SHARED_STRING ? put_string(expansion, take_string(expansion, in))
                                   : put_descriptor(expansion, in)))
        return false;
    size_t length = out->size - start;
    out->data[start - 2] = (uint8_t)(length >> 8);
    out->data[start - 1] = (uint8_t)length;
    return length <= UINT16_MAX;
}

static bool put_constant(const Expansion *expansion, uint8_t tag, Span *in)
{
    if (tag == TAG_SHARED_STRING || tag == TAG_SHARED_DESCRIPTOR)
        return put_shared(expansion, tag, in);
    size_t size = tag < TAG_LIMIT && TAGS[tag].name ? TAGS[tag].size - 1U : 0;
    if (tag == TAG_UTF8 && in->left >= 2)
        size += read_u2(in->at);
    return size > 0 && put(expansion, &tag, 1) && put(expansion, take(in, size), size);
}

static bool expand_strings(const Expansion *expansion, Span in)
{
    const uint8_t *start = take(&in, POOL_START);
    if (!put(expansion, start, POOL_START))
        return false;
    uint64_t count = read_u2(start + POOL_COUNT_OFFSET);
    for (uint64_t index = 1; index < count; index++) {
        const uint8_t *tag = take(&in, 1);
        if (!tag || !put_constant(expansion, *tag, &in))
            return false;
        index += *tag == TAG_LONG || *tag == TAG_DOUBLE;
    }
    return put(expansion, in.at, in.left);
}

static bool fail_damaged(GError **error)
{
    return fail(error, FAIL_FORMAT, "the compressed data is damaged");
}

/* From Reader.bytes into Reader.scratch. */
static bool unpack_layer(const ImageTables *tables, const Load *load, Reader *reader,
                         GError **error)
{
    const uint8_t *header = reader->bytes.data;
    Span in = {header + LAYER_HEADER_SIZE, reader->bytes.size - LAYER_HEADER_SIZE};
    uint64_t size = number_at(header + LAYER_SIZE, 8, tables->big_endian);
    const char *name = image_string(tables, number_at(header + LAYER_NAME, 4, tables->big_endian));
    Buffer *out = &reader->scratch;
    out->size = 0;
    if (!name)
        return fail_damaged(error);
    if (!load_check_size(load, size, error))
        return false;
    if (strcmp(name, "compact-cp") == 0)
        return expand_strings(&(Expansion){tables, size, out}, in) || fail_damaged(error);
    if (strcmp(name, "zip") != 0)
        return fail(error, FAIL_UNSUPPORTED, "unknown compression method \"%.40s\"", name);
    if (size / BEST_ZLIB_RATIO > in.left)
        return fail_damaged(error);
    return buffer_reserve(out, size, error) &&
           (libdeflate_zlib_decompress(thread_inflater(), in.at, in.left, out->data, size,
                                       &out->size) == LIBDEFLATE_SUCCESS ||
            fail_damaged(error));
}

bool image_unpack(const ImageTables *tables, const Load *load, Reader *reader, GError **error)
{
    for (unsigned layers = 0; layers <= MOST_LAYERS; layers++) {
        Buffer packed = reader->bytes;
        if (packed.size < LAYER_HEADER_SIZE ||
            number_at(packed.data, 4, tables->big_endian) != LAYER_MAGIC)
            return layers > 0 || fail_damaged(error);
        if (!unpack_layer(tables, load, reader, error))
            return false;
        reader->bytes = reader->scratch;
        reader->scratch = packed;
    }
    return fail_damaged(error);
}
