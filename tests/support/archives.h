/* Writes zips and JDK images byte by byte, so that their headers can lie, and scratch files. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Fields left zero get their true values. */
typedef struct {
    const char *name;
    const char *text; /* the content, unless `bytes` is set */
    GBytes *bytes;
    bool deflate;
    uint16_t method, flags;
    uint32_t crc, size;
    const char *extra; /* in the directory only */
} ZipMember;

typedef struct {
    const char *prefix; /* a launch script */
    bool adjusted;      /* offsets count the prefix in */
    bool zip64;
    const char *comment;
} ZipLayout;

GBytes *zip_write(ZipLayout layout, const ZipMember *members, size_t count);

/* A plain zip of the members given. */
#define ZIP_OF(...)                                                                                \
    zip_write((ZipLayout){0}, (ZipMember[]){__VA_ARGS__},                                          \
              sizeof((ZipMember[]){__VA_ARGS__}) / sizeof(ZipMember))

/* An image whose one resource is m/p/A.class. Its strings, at the offsets below, are for
 * compression headers and shared strings. `packed` says that `content` starts with such a header.
 */
GBytes *image_write(uint32_t version, bool big_endian, GBytes *content, bool packed);
enum {
    IMAGE_STRING_P = 3,
    IMAGE_STRING_A = 5,
    IMAGE_STRING_SHARING = 13,
    IMAGE_STRING_SHAPE = 24,
    IMAGE_STRING_ZIP = 30
};
enum { IMAGE_VERSION_1_0 = 0x10000 };
/* Its class has a shared "A", a shared "(Lp/A;)V", a Long 0 and an "x" that is left in place. */
GBytes *image_with_shared_strings(unsigned compressor);
/* Its class is the magic number and an "a". */
GBytes *image_with_zlib(void);

/* Makes an empty directory the current one until the program ends or calls this again. */
void scratch_enter(void);
/* Writes a file in place, making the directories on the way. */
void scratch_write(const char *path, GBytes *bytes);
void scratch_write_text(const char *path, const char *text);
