/* A class path that is taken from a build often has the library itself on it. One version must not
 * borrow from there the classes that only the other has. Thread-safe. */
#pragma once

#include "program/loader.h"

typedef struct OtherVersion OtherVersion;

/* Both must outlive it. */
OtherVersion *other_version_new(Inputs *own, Inputs *other);
void other_version_free(OtherVersion *version);

/* For a loader of `own`. It leaves out a class of `other` where that lies in some version of the
 * same library: a place that has all the classes of its archive, or most of those that `own` has
 * too. A library that some classes have moved to has neither. */
LoadFilter other_version_filter(OtherVersion *version);
