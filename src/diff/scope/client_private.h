#pragma once

#include "diff/client.h"

/* How a place depends on a class or member of the library. */
typedef enum {
    TIE_USE = 1, /* in any way but those below */
    TIE_WRITE = 2,
    TIE_NEW = 4,
    TIE_INHERIT = 8,  /* it is a subtype or a lambda of the class, or overrides the method */
    TIE_SUBTYPE = 16, /* it uses a subtype of the class, or that member of a subtype */
    TIE_IN_POOL = 32, /* all that javac leaves of a constant that it has inlined */
    TIES_DIRECT = TIE_USE | TIE_WRITE | TIE_NEW | TIE_INHERIT,
} TieKind;

typedef struct {
    ClientPlace *place;
    TieKind kind;
} Tie;

struct Client {
    GHashTable *ties; /* client_key -> GArray of Tie */
    GPtrArray *places;
    GStringChunk *texts;
    size_t classes;
    atomic_bool uses_library;
};

/* For a class, `name` and `descriptor` have no data. An annotation's element has no descriptor. */
static inline char *client_key(Slice owner, Slice name, Slice descriptor)
{
    return g_strdup_printf("%.*s;%.*s;%.*s", SLICE_ARGS(owner), SLICE_ARGS(name),
                           SLICE_ARGS(descriptor));
}
