/* A class or member whose uses are sought, and the test of whether a reference means it. Immutable,
 * so any thread may use it. */
#pragma once

#include "program/resolve.h"
#include "query/class_lookup.h"
#include "query/typed_name.h"

typedef struct {
    Loader *loader;
    const Summary *summary; /* NULL if the class does not load */
    /* Its internal name. If it does not load, every way to read what was typed: a/b/C, a/b$C. */
    GPtrArray *names;   /* of Slice */
    const Entry *entry; /* if it was parsed, as class_lookup gives it; or NULL */
    Slice *member;      /* NULL for the class itself */
    /* The SummaryMembers meant: those that the class declares, or else those that it inherits. */
    GPtrArray *declarations;
    uint32_t entrance_count; /* how many at its end come from target_add_entrances */
    TypedName typed;         /* only its descriptor, unless it was parsed */
    /* A name typed with no package that no class of the application has: it fits in any. Or NULL.
     */
    char *any_package;
    bool pattern; /* its class or its member is a glob; that of the class is in `any_package` */
} Target;

/* Reads a class's name, or a member's with its class; with wildcards, or a package. Fails if the
 * text is malformed or fits several classes. */
Target *target_parse(Loader *loader, const char *text, Among among, GError **error);

/* With a `member` that has no data, the class itself. */
Target *target_new(Loader *loader, Slice class_name, Slice member, Slice descriptor);
void target_free(Target *target);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Target, target_free)

static inline Slice target_class_name(const Target *target)
{
    return *(const Slice *)target->names->pdata[0];
}

/* Adds the methods whose calls may run it: see hierarchy_entrances. It may read all inputs. */
void target_add_entrances(Target *target, unsigned threads);

/* Whether an internal name is that of the target's class. */
bool target_is_class(const Target *target, Slice name);

/* Whether a reference names or resolves to the member; for a class, to any of its members. */
bool target_is_meant(const Target *target, const Reference *reference);

/* The same for the method that a lambda implements. One that implements an entrance runs its own
 * body, and never the target. */
bool target_is_implemented(const Target *target, const Reference *reference);

/* What a user should know of how the target was understood, or NULL. Free it with g_free. */
char *target_remark(const Target *target);

/* What may be the reason that no use was found, or NULL. Free it with g_free. */
char *target_remark_on_no_use(const Target *target);
