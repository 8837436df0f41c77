/* The files of a jar, other than classes, that an edit has to keep in step. */
#pragma once

#include "edit/pass.h"

/* Refuses a signed archive, or drops its signature files if the rewrite allows that. */
bool resources_unsign(Container *zip, const Rewrite *rewrite, GHashTable *replacements,
                      GError **error);
/* The same for each archive nested in `top` that has replacements. */
bool resources_unsign_nested(const Container *top, const Rewrite *rewrite, GHashTable *replacements,
                             GError **error);

/* Each Entry of the input's archives that is no class. */
GPtrArray *resources_list(Inputs *inputs);
/* The others, going by their paths. */
GPtrArray *resources_list_classes(Inputs *inputs);
/* The folder at which the archive's own classes start: "BOOT-INF/classes/" and such, or "". */
const char *resources_class_root(const Container *zip);
/* The path by which a class loader finds a file; no data if none does, as for a war's pages. `root`
 * is that of its archive. */
Slice resources_path(const Entry *entry, const char *root);
/* Whether it is documentation, source code or a record of the build, which no program reads. */
bool resources_is_for_people(const Entry *entry);
