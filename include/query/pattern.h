/* What `find` compares constants with: a regular expression, or a number. Any thread may match. */
#pragma once

#include "classfile/pool.h"

typedef struct Pattern Pattern;

/* Perl syntax, as GLib has it; it may match anywhere in a text. */
Pattern *pattern_new(const char *expression, bool ignore_case, GError **error);
void pattern_free(Pattern *pattern);

/* `text` is modified UTF-8. False with an error if the expression takes too many steps on it. */
bool pattern_matches(const Pattern *pattern, Slice text, GError **error);

/* False if no text within these bytes can match. Far faster than matching. */
bool pattern_may_be_in(const Pattern *pattern, Slice bytes);

typedef struct {
    bool is_whole;
    bool is_bits; /* written in hex or binary: 0xCAFEBABE also means the negative int */
    int64_t whole;
    double real;
} Number;

/* As Java writes them: 42, -1, 0xFF, 0b101, 1_000L, 2.5f, 1e9, NaN, Infinity. */
bool number_parse(const char *text, Number *number, GError **error);

bool number_is_integer(const Number *number, int64_t value);

/* Whether a pool entry of any numeric type has that value. */
bool number_is_entry(const Number *number, const ClassFile *cls, uint16_t index);
