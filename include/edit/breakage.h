/* Where an edit has broken linkage: what the link check finds in the copy and not in the original.
 */
#pragma once

#include "edit/rewrite.h"

/* The new errors in `copy`, from rewrite_open, as LinkFinding; they live no longer than it. A
 * class that is newly needed and nowhere to be found lies outside the input, and becomes one of the
 * rewrite's notes. NULL if there is no JDK to check against. */
GPtrArray *breakage_find(Rewrite *rewrite, Inputs *copy, GError **error);
