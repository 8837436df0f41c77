/* Class names as people type them: a.b.C$D, a.b.C.D, a/b/C$D, a/b/C$D.class and La/b/C$D;. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The internal form. Every dot becomes a slash, so "a.b.C.D" gives "a/b/C/D". */
char *class_name_normalize(const char *typed);

/* Steps a normalized name to its next reading, in place: a/b/C/D, a/b/C$D, a/b$C$D, a$b$C$D.
 * False when there is none left. */
bool class_name_next_reading(char *name);

/* Whether a normalized name or glob matches an internal name. `*` matches any run, across
 * packages too, `?` one character, and a slash also matches `$`. A glob may leave out the whole
 * package: "Map/Entry" matches "java/util/Map$Entry". */
bool class_name_matches(const char *glob, const char *name, size_t length);

/* Collects the names nearest to a mistyped one. */
typedef struct NameHints NameHints;

NameHints *name_hints_new(const char *typed);
void name_hints_offer(NameHints *hints, const char *internal_name, size_t length);
/* Frees `hints`. Returns "; did you mean a.B or c.D?", or "" if nothing came close. */
char *name_hints_finish(NameHints *hints);
