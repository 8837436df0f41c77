/* Modified UTF-8 (JVMS 4.4.7): NUL takes two bytes, and a character above U+FFFF takes six, as
 * two surrogates. */
#pragma once

#include "classfile/slice.h"

#include <glib.h>

/* Added to a byte that is part of no character. */
#define MUTF8_BAD_BYTE 0x80000000U

/* Takes one character off the front of nonempty text. A surrogate pair is one character; a lone
 * surrogate is returned as it is. Standard UTF-8 is read too, so this also serves for paths. */
uint32_t mutf8_next(Slice *text);

/* The position of the first byte that a JVM would refuse, or text.length. */
uint32_t mutf8_validate(Slice text);

/* Appends `text`, in standard UTF-8, to `out` as a class file would store it. */
void mutf8_encode(GString *out, Slice text);

/* Appends `text` to `out` in valid standard UTF-8, with U+FFFD for what that cannot hold. */
void mutf8_decode(GString *out, Slice text);
