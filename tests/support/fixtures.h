/* The compiled Java fixtures, for tests written in C. */
#pragma once

#include <glib.h>

/* The directory that holds the classes of tests/fixtures/SET, compiled on first use. */
char *fixture_directory(const char *set);

/* Every class of a set, as GBytes, in the order of their paths. */
GPtrArray *fixture_classes(const char *set);

/* Class Giant, which a JVM runs: a full pool, and a `main` of 65,535 bytes of code. */
GBytes *fixture_giant(void);

/* Writes the bytes to standard output and releases them. Returns an exit status. */
int fixture_print(GBytes *bytes);

/* All of standard input. */
char *fixture_read_input(void);
