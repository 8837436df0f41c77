/* A manifest or a signature file, read as strictly as a JVM reads it. */
#pragma once

#include "input/container.h"

typedef struct {
    const char *name, *value;
} ManifestHeader;

typedef struct {
    GArray *headers; /* ManifestHeader, in file order */
    GString *bytes;  /* as they are signed: with the empty line that ends the section */
} ManifestSection;

/* Read-only. After a flaw it holds what came before. */
typedef struct Manifest {
    const Entry *entry; /* NULL if there is no such file; it is then empty */
    GBytes *bytes;
    ManifestSection main;
    GHashTable *sections; /* name -> ManifestSection; those of one name are merged */
    char *flaw;           /* why a JVM cannot read it: "line 3 is no header ...". Or NULL */
    bool flaw_is_in_main;
    ManifestHeader unended; /* a main header that a JVM drops, as its line has no end; or NULLs */
    bool stops_launcher;    /* that line is no whole header, which only `java -jar` minds */
    GStringChunk *texts;
} Manifest;

/* `entry` may be NULL. */
Manifest *manifest_read(const Entry *entry);
void manifest_free(Manifest *manifest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Manifest, manifest_free)

/* META-INF/MANIFEST.MF, read once and owned by the container. Thread-safe. */
const Manifest *manifest_of(Container *container);

/* The last header of that name, in any case; NULL if there is none, or no section. */
const char *manifest_value(const ManifestSection *section, const char *name);
/* The value of the header that is dropped, if it has this name; else NULL. */
const char *manifest_unended(const Manifest *manifest, const char *name);
/* For a main header that is absent: why one that seems meant as it does not count, to be freed; or
 * NULL. It may be misspelt, indented, or in a named section. */
char *manifest_near_miss(const Manifest *manifest, const char *name);

/* Whether the flaw makes a JVM pass over the whole jar. Any other flaw strikes when a class in a
 * named package is defined. */
bool manifest_spoils_jar(const Manifest *manifest);

/* Whether it seals a package, given by its internal name. */
bool manifest_seals(const Manifest *manifest, Slice package);
bool manifest_seals_any(const Manifest *manifest);
