/* Class names as people type them: a.b.C$D, a.b.C.D, a/b/C$D, a/b/C$D.class and La/b/C$D;. */
#pragma once

#include "base/slice.h"

#include <glib.h>

/* The internal form. Every dot becomes a slash, so "a.b.C.D" gives "a/b/C/D". */
char *class_name_normalize(const char *typed);

/* Steps a normalized name to its next reading, in place: a/b/C/D, a/b/C$D, a/b$C$D, a$b$C$D.
 * False when there is none left. */
bool class_name_next_reading(char *name);

/* `*` matches any run, across packages too, `?` one character, and a slash also matches `$`. */
bool glob_matches(const char *glob, Slice text);

/* The same for a normalized name or glob and an internal name. The glob may leave out the whole
 * package: "Map/Entry" matches "java/util/Map$Entry". */
bool class_name_matches(const char *glob, Slice name);

/* Whether it matches once classes around a nested one are left out too, as "Entry" does. */
bool class_name_matches_nested(const char *glob, Slice name);
