/* A borrowed range of bytes, and the big-endian numbers that class files are made of. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static inline uint16_t read_u2(const uint8_t *bytes)
{
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

static inline uint32_t read_u4(const uint8_t *bytes)
{
    return (uint32_t)read_u2(bytes) << 16 | read_u2(bytes + 2);
}

/* Not NUL-terminated. `data` is NULL when there is no such text. */
typedef struct {
    const uint8_t *data;
    uint32_t length;
} Slice;

/* The two arguments that "%.*s" takes. */
#define SLICE_ARGS(slice) (int)(slice).length, (slice).data ? (const char *)(slice).data : ""

static inline Slice slice_of_chars(const char *chars, size_t length)
{
    return (Slice){(const uint8_t *)chars, (uint32_t)length};
}

static inline Slice slice_of(const char *string)
{
    return slice_of_chars(string, strlen(string));
}

static inline Slice slice_of_string(const GString *string)
{
    return slice_of_chars(string->str, string->len);
}

/* Has data even if there are no bytes. */
static inline Slice slice_of_bytes(GBytes *bytes)
{
    gsize size = 0;
    const char *const data = g_bytes_get_data(bytes, &size);
    return slice_of_chars(data ? data : "", size);
}

/* A NUL-terminated copy for g_free; NULL if it has no data. */
static inline char *slice_dup(Slice slice)
{
    return g_strndup((const char *)slice.data, slice.length);
}

static inline bool slice_equal(Slice a, Slice b)
{
    return a.length == b.length && (a.length == 0 || memcmp(a.data, b.data, a.length) == 0);
}

/* As strcmp orders them. Both have data. */
static inline int slice_compare(Slice a, Slice b)
{
    const int order = memcmp(a.data, b.data, MIN(a.length, b.length));
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

static inline bool slice_is(Slice slice, const char *string)
{
    return slice_equal(slice, slice_of(string));
}

static inline bool slice_has_prefix(Slice slice, const char *string)
{
    const Slice prefix = slice_of(string);
    return slice.length >= prefix.length && slice_equal((Slice){slice.data, prefix.length}, prefix);
}

/* All but the first `count` bytes, which must be there. */
static inline Slice slice_after(Slice slice, uint32_t count)
{
    return (Slice){slice.data + count, slice.length - count};
}

static inline bool slice_has_suffix(Slice slice, const char *string)
{
    const size_t length = strlen(string);
    return slice.length >= length &&
           slice_is(slice_after(slice, slice.length - (uint32_t)length), string);
}

/* What follows the last `separator`; all of it if there is none. */
static inline Slice slice_tail(Slice slice, char separator)
{
    uint32_t start = slice.length;
    while (start > 0 && slice.data[start - 1] != (uint8_t)separator)
        start--;
    return start > 0 ? slice_after(slice, start) : slice;
}

/* For tables in memory. Eight bytes a step, of which the last may overlap: names are long, and
 * opening a jar hashes them all. */
static inline uint32_t slice_hash(Slice slice)
{
    const uint64_t multiplier = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = slice.length;
    uint64_t word = 0;
    if (slice.length >= sizeof word) {
        for (uint32_t at = 0; at + sizeof word < slice.length; at += sizeof word) {
            memcpy(&word, slice.data + at, sizeof word);
            hash = (hash ^ word) * multiplier;
            hash ^= hash >> 32;
        }
        memcpy(&word, slice.data + slice.length - sizeof word, sizeof word);
    } else if (slice.length >= 4) {
        word = (uint64_t)read_u4(slice.data) << 32 | read_u4(slice.data + slice.length - 4);
    } else if (slice.length > 0) {
        word = (uint64_t)slice.data[0] << 24 | (uint64_t)slice.data[slice.length / 2] << 16 |
               (uint64_t)slice.data[slice.length - 1] << 8;
    }
    hash = (hash ^ word) * multiplier;
    return (uint32_t)(((hash ^ hash >> 32) * multiplier) >> 32);
}

/* Appends a big-endian number of `width` bytes. */
static inline void put_number(GString *out, uint64_t value, uint32_t width)
{
    while (width-- > 0)
        g_string_append_c(out, (char)(value >> (8 * width)));
}

/* The same, over the bytes at `position`. */
static inline void set_number(GString *out, size_t position, uint64_t value, uint32_t width)
{
    for (; width-- > 0; value >>= 8)
        out->str[position + width] = (char)value;
}

static inline void put_slice(GString *out, Slice bytes)
{
    if (bytes.length > 0)
        g_string_append_len(out, (const char *)bytes.data, bytes.length);
}

/* Made for long texts, such as a whole pool. For lines, see cut.h. */
bool slice_contains(Slice text, Slice part);

/* A table whose keys point at a Slice, or at a structure that starts with one. Any of the two
 * functions may be NULL. */
GHashTable *slice_table_new(GDestroyNotify free_key, GDestroyNotify free_value);

/* A table from names, which it borrows, to GPtrArrays; and adding an item to the list of one. */
GHashTable *slice_lists_new(void);
void slice_lists_add(GHashTable *lists, Slice name, const void *item);

/* A Slice and a NUL-terminated copy of its text, in one block for g_free. */
Slice *slice_copy(Slice slice);
