/* The words of a manifest's Class-Path, which are URLs relative to the jar. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Some of the words may be empty. */
GStrv class_url_split(const char *value);

/* Whether a JVM cannot make a URL of it, as with "C:/lib/a.jar". */
bool class_url_is_malformed(const char *url);

/* The path that it means to a jar in the absolute `folder`, ending in a slash if it means a folder.
 * NULL if it is no local file. */
char *class_url_resolve(const char *url, const char *folder);
