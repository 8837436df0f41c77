/* A .java file as a container: a zip in memory of its classes, under the file's own name. */
#pragma once

#include "input/java_build.h"

bool java_build_has_file(const JavaBuild *build, const char *path);

/* The first file's has the classes of the siblings too. After errors, it has only the file's text.
 */
Container *java_container_open(JavaBuild *build, const char *path, GError **error);

/* Its classes, as JavacClass, with the leading one first. */
GPtrArray *java_build_classes_of(const JavaBuild *build, const char *path);
