#include "support/archives.h"

#include "support/assembler.h"

#include <ftw.h>
#include <libdeflate.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void put(GByteArray *out, const void *bytes, size_t size)
{
    g_byte_array_append(out, bytes, (guint)size);
}

static void put_text(GByteArray *out, const char *text)
{
    if (text)
        put(out, text, strlen(text));
}

static void put_number(GByteArray *out, uint64_t value, unsigned width, bool big_endian)
{
    for (unsigned i = 0; i < width; i++) {
        uint8_t byte = (uint8_t)(value >> (8 * (big_endian ? width - 1 - i : i)));
        put(out, &byte, 1);
    }
}

/* Little-endian numbers; `widths` has a digit for each. */
static void put_fields(GByteArray *out, const char *widths, const uint64_t *values)
{
    for (size_t i = 0; widths[i]; i++)
        put_number(out, values[i], (unsigned)(widths[i] - '0'), false);
}

static GBytes *deflated(const void *data, size_t size)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    size_t room = libdeflate_deflate_compress_bound(compressor, size);
    void *packed = g_malloc(room);
    size = libdeflate_deflate_compress(compressor, data, size, packed, room);
    libdeflate_free_compressor(compressor);
    return g_bytes_new_take(packed, size);
}

static void put_member(GByteArray *out, GByteArray *directory, const ZipMember *member, size_t base)
{
    enum { NOON = 12 << 11, NEW_YEAR_2020 = 40 << 9 | 1 << 5 | 1 };
    size_t size = member->bytes ? 0 : strlen(member->text);
    const void *data = member->bytes ? g_bytes_get_data(member->bytes, &size) : member->text;
    g_autoptr(GBytes) packed = member->deflate ? deflated(data, size) : g_bytes_new(data, size);
    uint64_t method = member->deflate ? 8 : member->method;
    uint64_t crc = member->crc ? member->crc : libdeflate_crc32(0, data, size);
    uint64_t shared[] = {20,
                         member->flags,
                         method,
                         NOON,
                         NEW_YEAR_2020,
                         crc,
                         g_bytes_get_size(packed),
                         member->size ? member->size : size,
                         strlen(member->name),
                         0};

    put(directory, "PK\1\2\24\3", 6);
    put_fields(directory, "222224442", shared);
    put_number(directory, member->extra ? strlen(member->extra) : 0, 2, false);
    put_fields(directory, "22244", (uint64_t[]){0, 0, 0, 0, out->len - base});
    put_text(directory, member->name);
    put_text(directory, member->extra);
    put_text(out, "PK\3\4");
    put_fields(out, "2222244422", shared);
    put_text(out, member->name);
    put(out, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed));
}

GBytes *zip_write(ZipLayout layout, const ZipMember *members, size_t count)
{
    GByteArray *out = g_byte_array_new();
    g_autoptr(GByteArray) directory = g_byte_array_new();
    put_text(out, layout.prefix);
    size_t base = layout.adjusted ? 0 : out->len;
    for (size_t i = 0; i < count; i++)
        put_member(out, directory, &members[i], base);
    uint64_t size = directory->len;
    uint64_t offset = out->len - base;
    put(out, directory->data, size);
    if (layout.zip64) {
        put_text(out, "PK\6\6");
        put_fields(out, "822448888", (uint64_t[]){44, 45, 45, 0, 0, count, count, size, offset});
        put_text(out, "PK\6\7");
        put_fields(out, "484", (uint64_t[]){0, offset + size, 1});
        count = UINT16_MAX;
        size = offset = UINT32_MAX;
    }
    put_text(out, "PK\5\6");
    size_t comment = layout.comment ? strlen(layout.comment) : 0;
    put_fields(out, "2222442", (uint64_t[]){0, 0, count, count, size, offset, comment});
    put_text(out, layout.comment);
    return g_byte_array_free_to_bytes(out);
}

GBytes *image_write(uint32_t version, bool big_endian, GBytes *content, bool packed)
{
    static const char strings[] = "\0m\0p\0A\0class\0compact-cp\0(L;)V\0zip";
    uint8_t size = (uint8_t)g_bytes_get_size(content);
    /* Module, parent, base, extension, packed size, size, and one that no version defines. */
    const uint8_t locations[] = {0,
                                 1 << 3,
                                 1,
                                 2 << 3,
                                 IMAGE_STRING_P,
                                 3 << 3,
                                 IMAGE_STRING_A,
                                 4 << 3,
                                 7,
                                 6 << 3,
                                 packed ? size : 0,
                                 7 << 3,
                                 size,
                                 12 << 3,
                                 1,
                                 0};
    const uint32_t words[] = {0xCAFEDADA,       version,        0,          1, 1,
                              sizeof locations, sizeof strings, UINT32_MAX, 1};
    GByteArray *out = g_byte_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        put_number(out, words[i], 4, big_endian);
    put(out, locations, sizeof locations);
    put(out, strings, sizeof strings);
    put(out, g_bytes_get_data(content, NULL), size);
    return g_byte_array_free_to_bytes(out);
}

GBytes *image_with_shared_strings(unsigned compressor)
{
    g_autoptr(GBytes) content =
        assemble_printf("cafefafa u4:0 u4:0 u4:0 u4:99 u4:%u u4:0 01 cafebabe 0000 0034 0006 "
                        "17 u4:%d  19 u1:%d a3 u1:%d c0 u1:%d  05 00*8  01 0001 78  ffff",
                        compressor, IMAGE_STRING_A, 0xA0 + IMAGE_STRING_SHAPE,
                        0xA0 + IMAGE_STRING_P, IMAGE_STRING_A);
    return image_write(IMAGE_VERSION_1_0, true, content, true);
}

GBytes *image_with_zlib(void)
{
    g_autoptr(GBytes) content = assemble_printf("cafefafa u4:0 u4:0 u4:0 u4:5 u4:%d u4:0 01 "
                                                "7801 01 0500 faff cafebabe61 0bfa03a2",
                                                IMAGE_STRING_ZIP);
    return image_write(IMAGE_VERSION_1_0, true, content, true);
}

static char *scratch;

static int remove_one(const char *path, G_GNUC_UNUSED const struct stat *status,
                      G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *place)
{
    return remove(path);
}

static void scratch_remove(void)
{
    nftw(scratch, remove_one, 16, FTW_DEPTH | FTW_PHYS);
    g_free(scratch);
}

void scratch_enter(void)
{
    if (scratch)
        scratch_remove();
    else
        atexit(scratch_remove);
    scratch = g_dir_make_tmp("classview-test-XXXXXX", NULL);
    g_assert_cmpint(chdir(scratch), ==, 0);
}

void scratch_write(const char *path, GBytes *bytes)
{
    g_autofree char *directory = g_path_get_dirname(path);
    g_mkdir_with_parents(directory, 0777);
    size_t size = 0;
    const void *data = g_bytes_get_data(bytes, &size);
    FILE *file = fopen(path, "wb");
    g_assert_nonnull(file);
    g_assert_true(size == 0 || fwrite(data, size, 1, file) == 1);
    g_assert_cmpint(fclose(file), ==, 0);
}

void scratch_write_text(const char *path, const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    scratch_write(path, bytes);
}
