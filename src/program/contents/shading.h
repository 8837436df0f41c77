/* Where in an archive the classes of a library lie. A pom names no packages, so they are told by
 * the words of its coordinates, and by the relocations that the archive's poms declare. */
#pragma once

#include "program/contents/archive.h"

typedef struct Shading Shading;

Shading *shading_new(const Archive *archive);
void shading_free(Shading *shading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shading, shading_free)

/* Takes in the relocations of a pom.xml. Call it before the rest. */
void shading_read_pom(Shading *shading, const char *pom);

typedef struct {
    const char *package; /* dotted, and owned by the Shading; NULL if it was not found */
    uint64_t classes;    /* in or under it */
    bool is_relocated;
} Whereabouts;

/* `host` is the archive's own artifact or name: a package that mentions it is no library's own. */
Whereabouts shading_locate(Shading *shading, const KnownLibrary *library, const char *host);

/* The dotted packages, sorted, that plainly are relocated and that no library was located in. */
GPtrArray *shading_strays(const Shading *shading);

/* The end of a package's name, if that is how a library's starts, as com.google.gson or
 * javax.servlet, and the rest was plainly put before it. Else NULL. */
const char *shading_original(const char *package);

/* relocations.c: adds to a table from each new package to its old one, both dotted and for g_free.
 */
void relocations_read(GHashTable *relocations, const char *pom);
