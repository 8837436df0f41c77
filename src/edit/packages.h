/* A package-private method can be overridden only from its own package, so moving a class may
 * change, with no error from a JVM, which method a call runs. */
#pragma once

#include "edit/rewrite.h"

/* Whether any class has ended up in another package. */
bool packages_have_changed(const Rewrite *rewrite);

/* Refuses if the moves have made or unmade an override in `copy`. It is judged after the last edit,
 * so that a package can be moved class by class. */
bool packages_check_overrides(Rewrite *rewrite, Inputs *copy, GError **error);
