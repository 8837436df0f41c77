/* Builds the list of places where a loader looks. See inputs_class_path. */
#pragma once

#include "input/inputs.h"

typedef struct {
    ClassPath path;
    GPtrArray *owned;     /* the containers that were opened for it */
    GHashTable *known;    /* real path -> Container, so that no file is opened twice */
    GHashTable *inputs;   /* the containers that count as inputs */
    GHashTable *placed;   /* the containers in `path` -> how far */
    GHashTable *nested;   /* Container -> the Containers in it */
    GHashTable *followed; /* each jar with a folder from which its Class-Path was read */
    GStringChunk *texts;
    unsigned release; /* of the JVM; 0 for the newest */
    unsigned threads;
    uint32_t wildcards;
} ClassPathBuilder;

ClassPathBuilder *class_path_new(unsigned release, unsigned threads);
void class_path_free(ClassPathBuilder *builder);

/* The elements of a path written as for `java -cp`, with wildcards expanded. */
GPtrArray *class_path_split(const char *text);

void class_path_add_inputs(ClassPathBuilder *builder, const Input *inputs, size_t count,
                           const Container *jdk);
/* Adds a whole path. Beyond what `java` takes, an element may lead into an archive: "a.jar!/" for
 * its launcher's layout, or its folder of classes, one of its jars, or a wildcard for those. */
void class_path_add_libraries(ClassPathBuilder *builder, const char *text);
/* Adds one element of class_path_split. */
void class_path_add_library(ClassPathBuilder *builder, const char *path);
/* For a lone class file, adds the others in its folder; if they are many, only those that share its
 * outermost class. */
void class_path_add_neighbours(ClassPathBuilder *builder, const Container *lone);
/* Before Java 9, adds the jars beside rt.jar that hold the rest of the JDK, such as javax.crypto.
 */
void class_path_add_runtime(ClassPathBuilder *builder, const Container *jdk);
