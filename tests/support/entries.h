/* Checks on containers and entries, shared by the tests of the input layer. */
#pragma once

#include "base/error.h"
#include "input/entry.h"
#include "input/inputs.h"
#include "support/archives.h"

/* The input layer looks at no more of a class than its magic number. */
#define CLASS(text) "\xCA\xFE\xBA\xBE" text

/* Opens the bytes, which it releases, as "t.jar". */
Container *open_taking(GBytes *bytes);
/* Writes a file and releases the bytes. */
void write_taking(const char *path, GBytes *bytes);
/* Inputs from a list of spellings parted by spaces, all of which must open. */
Inputs *inputs_of(InputOptions options, const char *spellings);

void assert_content(const Entry *entry, const char *text);
/* The error has that code and its message holds `text`. Frees the error. */
void assert_failure(GError *error, Failure code, const char *text);
void assert_unreadable(const Entry *entry, Failure code, const char *text);
