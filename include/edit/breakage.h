/* Where an edit has broken linkage: what the link check finds in the copy and not in the original,
 * at each release that loads other classes from them. */
#pragma once

#include "edit/rewrite.h"

typedef struct {
    GPtrArray *findings; /* LinkFinding */
    GPtrArray *copies;   /* Inputs, which those point into */
} Breakage;

/* The new errors in the written output. A class that is newly needed and never was there lies
 * outside the input, and becomes one of the rewrite's notes. NULL if there is no JDK to check
 * against. */
Breakage *breakage_find(Rewrite *rewrite, GError **error);
void breakage_free(Breakage *breakage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Breakage, breakage_free)
