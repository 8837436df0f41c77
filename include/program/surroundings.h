/* The verifier's questions about other classes, answered from a loader. */
#pragma once

#include "code/verify.h"
#include "program/loader.h"

typedef struct {
    Loader *loader;
    const Summary *self; /* the class being verified, which need not be the copy that loads */
} Viewpoint;

/* Its `user` is `viewpoint`, and what it loads are summaries. */
Surroundings surroundings_of(Viewpoint *viewpoint);

/* For Surroundings.calls_interface: the receiver's class, if that does not implement the interface
 * as far as its supertypes load. Otherwise NULL. */
const Summary *viewpoint_misfit(const Viewpoint *viewpoint, Slice receiver, Slice interface);
