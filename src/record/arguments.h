/* Typed arguments, encoded for agent/Launcher.java. A value is a tag and what that calls for:
 *
 *   a primitive's letter   its bits, in 8 bytes
 *   L, 0                   a string's text; null
 *   [, l                   an array's element type and length, and a list; an ArrayList's list
 *   f, n, s, v, c          owner, name, descriptor and a list: a static field, a constructor, a
 *                          static or virtual method, a class's initialisation
 *
 * A text has a 2-byte length, and a list a 4-byte count. */
#pragma once

#include "record/record.h"

typedef struct {
    Loader *loader;
    GString *out;
    GError **error;
    uint32_t cost; /* of the conversions so far; the overload with the least is meant */
    uint32_t depth;
} ArgumentEncoder;

/* A value of the type with that descriptor. */
bool encode_value(ArgumentEncoder *encoder, const char *word, Slice type);

/* The items of an array without its braces. */
bool encode_elements(ArgumentEncoder *encoder, const char *const *words, Slice element);

/* request.c: an object from the constructor that fits the arguments in `line`. */
bool encode_new(ArgumentEncoder *encoder, const Summary *of, const char *line);

/* A static field of its own class's type, such as an enum's constant. */
void encode_constant(ArgumentEncoder *encoder, const SummaryMember *field);

static inline void encode_text(ArgumentEncoder *encoder, Slice text)
{
    put_number(encoder->out, text.length, 2);
    put_slice(encoder->out, text);
}

/* "int[]", "String"; for g_free. */
char *argument_type_name(Slice descriptor);
