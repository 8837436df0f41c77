/* Copying methods from one class into another. */
#pragma once

#include "edit/draft/draft.h"

typedef struct {
    const ClassFile *cls; /* must be undamaged */
    /* The bytes of a class that was compiled with it, or NULL. */
    GBytes *(*find)(void *user, Slice name);
    /* Whether a class that comes along may get this name. If this is NULL, each keeps its own. */
    bool (*is_free)(void *user, Slice name);
    void *user;
    bool leaves_classes; /* none comes along, and the methods go on naming the donor's */
    bool is_fleeting;    /* it will not be there at run time, so nothing can go on using it */
} Donor;

/* A local or anonymous class that the methods need. */
typedef struct {
    Slice *name;
    GBytes *bytes;
} BroughtClass;

/* Adds the donor's `methods` (Member) to the target, which needs its loader. Each takes the place
 * of any of its name and descriptor. With them come their constants, their lambda bodies, and the
 * private methods that they call and the target lacks. Wherever they name the donor they then name
 * the target, but for the static members that only the donor has.
 *
 * Gives the BroughtClass that belong beside the target. They are members of its nest: if another
 * class is the host of that, it needs transplant_join_nest. */
GPtrArray *transplant_methods(Draft *target, const Donor *donor, const GArray *methods);

void transplant_join_nest(Draft *host, const GPtrArray *brought);
