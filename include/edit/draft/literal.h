/* Numbers, constants and flags as people type them. */
#pragma once

#include "edit/draft/draft.h"

/* The class-file version from which interfaces may have methods with code. */
enum { FIRST_DEFAULT_METHODS = 52 };

/* A whole number, in decimal or as 0x and its bits, that fits `width` bytes. */
bool literal_read_integer(const char *typed, uint32_t width, bool is_signed, uint64_t *bits,
                          GError **error);

/* Sets a Utf8 or a number entry for all its uses, or the text of one String entry. A switch
 * case follows its string. */
void literal_set_constant(Draft *draft, uint32_t index, const char *typed);

/* Applies "+public,-final" to `flags`. A word is a Java modifier or a flag's name, with or without
 * ACC_. One access modifier takes the place of another. */
bool literal_read_flags(const ClassFile *cls, FlagSet set, const char *typed, uint16_t *flags,
                        GError **error);

/* Whether a JVM accepts these flags on a field, or else on the method of that name. */
bool literal_check_member_flags(const ClassFile *cls, Slice method, uint16_t flags, GError **error);
