/* Kotlin and Scala keep a class's declarations a second time, in an annotation. */
#pragma once

#include "edit/pass.h"

/* Doubts a rename in that class if the library that reads those at run time is at hand. */
bool metadata_check(Pass *pass, const Summary *summary, GError **error);

/* "Kotlin" or "Scala" if the class has such an annotation; else NULL. */
const char *metadata_language(const ClassFile *cls);
