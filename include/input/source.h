/* Finds the source file that a class was compiled from. */
#pragma once

#include "input/container.h"

/* A larger file is taken as not found. */
#define SOURCE_BYTES_LIMIT (UINT64_C(16) << 20)

typedef struct SourceFinder SourceFinder;

/* `search_path` is directories and archives with colons between them, or NULL. Fails if one of them
 * cannot be opened. */
SourceFinder *source_finder_new(const char *search_path, GError **error);
void source_finder_free(SourceFinder *finder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SourceFinder, source_finder_free)

typedef struct {
    char *place;   /* where it was found, for display; not escaped */
    char *text;    /* UTF-8; each line ends in a NUL, and its tabs are spaces */
    GArray *lines; /* where each starts in `text`, as uint32_t */
} Source;

/* `path` is the package's folders and then the SourceFile name: "a/b/C.java". A class that was
 * compiled here, or carries its source, gives that. Else it is looked for on the search path;
 * beside the class; in x-sources.jar beside x.jar; for a class of a JDK, in that JDK's src.zip; and
 * in the project that the class was built in. In all but the second, a file elsewhere than in its
 * package's folder counts if it declares that package. NULL if it is nowhere, or would lead out of
 * those places. Thread-safe. */
Source *source_find(SourceFinder *finder, const Entry *entry, const char *path);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

/* Line `number`, counted from 1, with no indentation; NULL if there is no such line or source. */
const char *source_line(const Source *source, uint32_t number);
const char *source_indented_line(const Source *source, uint32_t number);
