/* The inside of Inputs. */
#pragma once

#include "base/lock.h"
#include "input/class_path/class_path.h"

struct Inputs {
    char *class_path_text; /* NULL if none was given */
    char *jdk_directory;
    unsigned release, threads;
    GStrv globs; /* normalized */
    bool neighbours, takes_mistakes;
    GStrv add_exports, add_modules;

    GArray *items; /* Input */
    JavaBuild *build;
    GStringChunk *typed_texts;
    GPtrArray *owned;    /* the outermost containers of the inputs */
    GHashTable *lookups; /* class-path element -> ClassPathBuilder, opened to look up names */

    pthread_mutex_t jdk_lock;
    Jdk *jdk;
    GError *jdk_error;
    Container *_Atomic jdk_classes;
    Inputs *jdk_lender; /* owns those; or NULL */
    ReleaseApi *api;

    pthread_mutex_t class_path_lock;
    ClassPathBuilder *_Atomic class_path;
};

/* Fills in the container and entry for `input->typed`. */
bool locate_input(Inputs *inputs, Input *input, GError **error);
/* java/java_input.c: the same if that names the .java file `file`. */
bool locate_compiled(Inputs *inputs, const char *file, Input *input, GError **error);
/* Fills them in for `path` inside a container, or for all of it if `path` is empty. Takes the
 * container over; NULL stands for one that failed to open. */
bool locate_in_container(Inputs *inputs, Container *container, const char *path, Input *input,
                         GError **error);
/* The entry at "a/B.class" or "lib/a.jar!/a/B.class" below a container. */
const Entry *locate_entry(Inputs *inputs, Container *container, const char *path, GError **error);
