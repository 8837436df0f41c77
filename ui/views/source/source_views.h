/* The views of source files. */
#pragma once

#include "input/java_build.h"
#include "ui/core/view.h"

/* Shows a class that was compiled here in the Source view, at the first method that the user wrote.
 */
void source_view_open(Explorer *explorer, const Entry *entry);

/* error_list.c: javac's errors. It takes the place of such a list that is open. */
void error_list_open(Explorer *explorer, JavaBuild *build);
bool error_list_is_open(const Explorer *explorer);
/* Whether two builds would give the same list. */
bool error_list_is_same(const JavaBuild *a, const JavaBuild *b);
