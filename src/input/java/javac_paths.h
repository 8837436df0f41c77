/* Lays out, in javac's temporary folder, where it looks for classes and sources. Each function
 * appends absolute paths to a search path. */
#pragma once

#include "base/temporary.h"
#include "input/javac.h"

/* The request's `inputs` and `class_path`. What javac could not open in place is written out. */
bool javac_paths_add_classes(GString *path, const Temporary *folder, const JavacRequest *request,
                             GError **error);

/* Where a source's siblings are, whether or not its folder is named after its package. */
typedef struct {
    char *view;  /* in the temporary folder, and made of links */
    char *inner; /* the part of that, ending in a slash, which stands for `real` */
    char *real;  /* as the user would write it: empty, or ending in a slash */
} SiblingRoot;

/* Adds the root of `source` to `roots`, unless it is there. */
void javac_paths_add_siblings(GArray *roots, const Temporary *folder, const JavacSource *source);
void sibling_root_clear(void *data);

/* The user's path for a file that javac reached through one of the roots; or NULL. */
char *javac_paths_unveil(const GArray *roots, const char *seen);
