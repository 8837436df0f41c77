/* The files of a jar, other than classes, that an edit has to keep in step. */
#pragma once

#include "edit/operations/remap.h"
#include "edit/pass.h"

/* Refuses a signed archive, or drops its signature files if the rewrite allows that. */
bool resources_unsign(Container *zip, const Rewrite *rewrite, GHashTable *replacements,
                      GError **error);
/* The same for each archive nested in `top` that has replacements. */
bool resources_unsign_nested(const Container *top, const Rewrite *rewrite, GHashTable *replacements,
                             GError **error);

/* Maps the class names in manifests and in META-INF/services. */
bool resources_remap(Pass *pass, NameMap map, const void *data, GError **error);
