/* Undoes shading, so that a shaded copy can be compared with its original. */
#pragma once

#include "input/inputs.h"

typedef struct Relocations Relocations;

/* Of NULL-terminated "old.package=new.package". */
Relocations *relocations_new(const char *const *typed, GError **error);
void relocations_free(Relocations *relocations);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Relocations, relocations_free)

/* Adds to `inputs` a copy of `shaded`, held in memory, in which each new package has its old name
 * again: in paths, in the texts of classes, and in lists of services. Fails if something in it
 * cannot be read, or if it has no class in one of those packages. */
bool relocations_undo(Relocations *relocations, const Input *shaded, Inputs *inputs,
                      GError **error);
