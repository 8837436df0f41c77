/* The inputs and their libraries as a class path for javac or java. */
#pragma once

#include "base/temporary.h"
#include "input/inputs.h"

typedef enum { CLASSES_AS_STORED, CLASSES_AS_EDITED } ClassesWanted;

/* Appends absolute paths to `path`. What those tools could not open in place, such as a nested jar
 * or a class in memory, is written into `folder`. */
bool class_files_lay_out(GString *path, const Temporary *folder, Inputs *inputs,
                         ClassesWanted wanted, GError **error);

void class_files_add_element(GString *path, const char *element);
