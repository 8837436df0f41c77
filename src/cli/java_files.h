/* A folder of decompiled classes. */
#pragma once

#include "base/slice.h"

#include <glib.h>

typedef struct JavaFiles JavaFiles;

/* Makes the folder if need be. */
JavaFiles *java_files_new(const char *folder, GError **error);
void java_files_free(JavaFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JavaFiles, java_files_free)

/* Writes pkg/Name.java. A class whose file another has had, even in other capitals, goes under the
 * first free one of 2/, 3/ and so on. It follows no link within the folder, and replaces only what
 * was decompiled. */
bool java_files_write(JavaFiles *files, Slice class_name, Slice text, GError **error);
