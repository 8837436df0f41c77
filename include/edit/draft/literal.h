/* Numbers, constants and flags as people type them. */
#pragma once

#include "edit/draft/draft.h"

typedef struct {
    /* The descriptor's letter: I, J, F, D, C or Z; L for a String, and 0 for null. */
    char type;
    uint64_t bits;   /* as the pool would hold them */
    uint32_t single; /* of a double: the bits of the float that is nearest to what was typed */
} Literal;

/* A constant as Java spells it: 42, 0xFF, 1_000L, 2.5f, 'a', "text\n", true, null, Long.MAX_VALUE,
 * Float.NaN, Float.intBitsToFloat(0x7FC00001). A String's text goes to `text`, as it is stored. */
bool literal_read(Slice typed, Literal *literal, GString *text, GError **error);

/* Makes it a value of the primitive type with that letter, if it is one without loss. A number with
 * a fraction may be rounded to a float. */
bool literal_convert(Literal *literal, char type, GError **error);

/* The kind of pool entry for a primitive value. */
static inline Tag literal_tag(const Literal *literal)
{
    return literal->type == 'J'   ? TAG_LONG
           : literal->type == 'F' ? TAG_FLOAT
           : literal->type == 'D' ? TAG_DOUBLE
                                  : TAG_INTEGER;
}

/* Appends the inside of a string literal to `out`, as a class file stores it. */
bool literal_read_escapes(Slice typed, GString *out, GError **error);

/* A Java modifier, or a flag's name with or without ACC_, in any version; or NULL. */
const Flag *literal_find_flag(FlagSet set, const char *word);

/* A whole number, in decimal or as 0x and its bits, that fits `width` bytes. */
bool literal_read_integer(const char *typed, uint32_t width, bool is_signed, uint64_t *bits,
                          GError **error);

/* Sets a Utf8 or a number entry for all its uses, or the text of one String entry. A switch
 * case follows its string. */
void literal_set_constant(Draft *draft, uint32_t index, const char *typed);

/* Whether an instruction loads the label of a case of a switch on strings. */
bool literal_is_switch_label(const ClassFile *cls, const Node *ldc);

/* Applies "+public,-final" to `flags`. A word is a Java modifier or a flag's name, with or without
 * ACC_. One access modifier takes the place of another. */
bool literal_read_flags(const ClassFile *cls, FlagSet set, const char *typed, uint16_t *flags,
                        GError **error);

/* Whether a JVM accepts these flags on a field, or else on the method of that name. */
bool literal_check_member_flags(const ClassFile *cls, Slice method, uint16_t flags, GError **error);
