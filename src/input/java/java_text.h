/* What has to be known of a Java source file before javac sees it. */
#pragma once

#include "base/slice.h"

/* The text in UTF-8 with no byte order mark, from that, from UTF-16 with one, or else from Windows'
 * Latin-1. Lines keep their numbers. */
GBytes *java_text_decode(Slice bytes);

/* The same for a file, which must be a regular one within SOURCE_BYTES_LIMIT. */
GBytes *java_text_read(const char *path, GError **error);

/* The folders of the package that it declares: "a/b/", or "". This also reads Kotlin and Scala. */
char *java_text_package(Slice text);

/* Where javac wants the file that is now at `path`: "a/b/C.java", after its package and its public
 * class. With no such class it keeps its name, as far as a class could have that. */
char *java_text_proper_name(Slice text, const char *path);
