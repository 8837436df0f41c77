/* Reads what javac prints, in English. */
#pragma once

#include "input/javac.h"

/* Adds a JavacError for each error, with the file as javac names it. Warnings are passed over. */
void javac_errors_read(GPtrArray *errors, const char *output);
void javac_error_free(void *data);
