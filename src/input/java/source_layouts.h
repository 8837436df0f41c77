/* Where projects keep their sources. */
#pragma once

#include "input/container.h"

/* The folders that may hold `source`, such as "a/b/C.java", for a class file or an archive at the
 * absolute path `built`, best first. There are none unless that lies in a build's usual output. */
GPtrArray *source_layout_folders(const char *built, const char *source);

/* Each gives a table from a file's name to the relative paths of those that have it, in order. Of a
 * huge folder, only the part nearest the top is listed. */
GHashTable *source_names_in_folder(const char *folder);
GHashTable *source_names_in_archive(const Container *archive);
