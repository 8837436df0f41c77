/* Which part of a program's graph a typed name means. It is the first of these that there is:
 *
 * - an archive by its path or file name, or a module; with `*` and `?`, all that fit;
 * - a class by its whole name, or a package with those below it;
 * - archives by their name without ending and version: "derby", "spark-sql";
 * - a class by its short name, or with `*` and `?` all that fit;
 * - the one archive whose name holds the text. */
#pragma once

#include "program/deps/edges.h"

/* The set is empty for a class or module of the JDK that nothing uses. */
DepsSet *deps_name_read(const DepsGraph *graph, const char *typed, GError **error);
