/* Modified UTF-8 (JVMS 4.4.7): NUL takes two bytes, and a character above U+FFFF takes six, as
 * two surrogates. */
#pragma once

#include "base/slice.h"

#include <glib.h>

/* Added to a byte that is part of no character. */
#define MUTF8_BAD_BYTE 0x80000000U

/* Takes one character off the front of nonempty text. A surrogate pair is one character; a lone
 * surrogate is returned as it is. Standard UTF-8 is read too, so this also serves for paths. */
uint32_t mutf8_next(Slice *text);

/* The two UTF-16 units of a character above U+FFFF. */
static inline uint32_t high_surrogate(uint32_t character)
{
    return 0xD800 + ((character - 0x10000) >> 10);
}

static inline uint32_t low_surrogate(uint32_t character)
{
    return 0xDC00 + (character & 0x3FF);
}

/* What String.hashCode gives for the text. */
int32_t mutf8_hash_code(Slice text);

/* Whether every byte is from 1 to 127. */
bool mutf8_is_ascii(Slice text);

/* The position of the first byte that is part of no character, or text.length. */
uint32_t mutf8_validate(Slice text);

/* Appends `text`, in standard UTF-8, to `out` as a class file would store it. */
void mutf8_encode(GString *out, Slice text);

/* Appends `text` to `out` in valid standard UTF-8, with U+FFFD for what that cannot hold. */
void mutf8_decode(GString *out, Slice text);
