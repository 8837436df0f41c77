/* Taking apart the names that classes link by. */
#pragma once

#include "base/slice.h"

#include <glib.h>

/* "a/b" for "a/b/C"; empty for the unnamed package. */
Slice name_package(Slice name);

/* Whether a class or a package lies in `package`, or in one below that. */
static inline bool name_is_under(Slice name, Slice package)
{
    return name.length > package.length && name.data[package.length] == '/' &&
           slice_equal((Slice){name.data, package.length}, package);
}

/* "a/b" for the first two parts of "a/b/c/d"; all of it if it has no more. */
static inline Slice name_first_parts(Slice name, uint32_t parts)
{
    uint32_t length = 0;
    while (length < name.length && (name.data[length] != '/' || --parts > 0))
        length++;
    return (Slice){name.data, length};
}

/* "D" for "a/b/C$D". Every spelling of a class ends with it: a signature may split at any $. */
static inline Slice name_last_word(Slice name)
{
    return slice_tail(slice_tail(name, '/'), '$');
}

/* Whether it is named like a class that is nested in `outer`, at any depth. */
static inline bool name_is_nested_in(Slice name, Slice outer)
{
    return name.length > outer.length && name.data[outer.length] == '$' &&
           slice_equal((Slice){name.data, outer.length}, outer);
}

static inline bool name_is_within(Slice name, Slice outer)
{
    return slice_equal(name, outer) || name_is_nested_in(name, outer);
}

static inline bool name_is_array(Slice name)
{
    return name.length > 0 && name.data[0] == '[';
}

/* The class in a field descriptor, under any dimensions; no data for a primitive type. */
Slice name_in_descriptor(Slice descriptor);

/* The class that must load for what a Class entry names: itself, or an array's element type. */
static inline Slice name_element(Slice name)
{
    return name_is_array(name) ? name_in_descriptor(name) : name;
}

/* "a.b.C" for "a/b/C", not escaped. Free it with g_free. */
char *name_dotted(Slice name);

/* Whether Java reserves the word, so that nothing can be named so. */
bool name_is_keyword(Slice word);

/* As Character.isJavaIdentifierStart and isJavaIdentifierPart, but for control characters. */
bool name_fits_identifier(uint32_t character, bool at_start);
