/* Cutting up text that is held as a Slice. */
#pragma once

#include "base/slice.h"

#define NO_TEXT ((Slice){NULL, 0})

static inline bool is_among(uint8_t byte, const char *set)
{
    return byte != 0 && strchr(set, byte);
}

/* Where `part` first is, or the text's length. On a line, this is faster than memmem. */
static inline uint32_t position_of(Slice text, const char *part)
{
    const size_t length = strlen(part);
    for (uint32_t at = 0; at + length <= text.length; at++) {
        const uint8_t *const first = memchr(text.data + at, *part, text.length - length + 1 - at);
        if (!first)
            break;
        at = (uint32_t)(first - text.data);
        if (memcmp(first, part, length) == 0)
            return at;
    }
    return text.length;
}

static inline bool has_part(Slice text, const char *part)
{
    return position_of(text, part) < text.length;
}

static inline Slice first_bytes(Slice text, uint32_t count)
{
    return (Slice){text.data, MIN(count, text.length)};
}

/* What precedes the first `part`; all of it if there is none. */
static inline Slice text_before(Slice text, const char *part)
{
    return first_bytes(text, position_of(text, part));
}

/* What follows the first `part`; no data if there is none. */
static inline Slice text_after(Slice text, const char *part)
{
    const uint32_t at = position_of(text, part);
    return at < text.length ? slice_after(text, at + (uint32_t)strlen(part)) : NO_TEXT;
}

/* What precedes the last `separator`; no data if there is none. */
static inline Slice text_before_last(Slice text, char separator)
{
    const uint32_t tail = slice_tail(text, separator).length;
    return tail < text.length ? first_bytes(text, text.length - tail - 1) : NO_TEXT;
}

static inline Slice without_leading(Slice text, const char *set)
{
    while (text.length > 0 && is_among(*text.data, set))
        text = slice_after(text, 1);
    return text;
}

static inline Slice without_trailing(Slice text, const char *set)
{
    while (text.length > 0 && is_among(text.data[text.length - 1], set))
        text.length--;
    return text;
}

static inline Slice trimmed(Slice text)
{
    return without_trailing(without_leading(text, " \t"), " \t");
}

static inline bool starts_with_digit(Slice text)
{
    return text.length > 0 && g_ascii_isdigit(*text.data);
}

/* The number at the start, or 0. It stops growing at a billion. */
static inline uint32_t leading_number(Slice text)
{
    uint32_t number = 0;
    for (; starts_with_digit(text); text = slice_after(text, 1))
        number = MIN(number, 100000000) * 10 + (uint32_t)(*text.data - '0');
    return number;
}

/* Whether it starts with a byte order mark of UTF-16. */
static inline bool is_utf16(Slice bytes)
{
    return slice_has_prefix(bytes, "\xFF\xFE") || slice_has_prefix(bytes, "\xFE\xFF");
}

static inline Slice without_utf8_mark(Slice text)
{
    return slice_has_prefix(text, "\xEF\xBB\xBF") ? slice_after(text, 3) : text;
}
