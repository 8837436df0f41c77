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
/* Whether it is documentation, source code or a record of the build, which no program reads. */
bool resources_is_for_people(const Entry *entry);
