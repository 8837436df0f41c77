/* How classes and their members are related, looking down as well as up: subtypes, inheritance,
 * overriding and bridges. The rules for one reference are in resolve.h. All of it is thread-safe.
 */
#pragma once

#include "program/loader.h"

/* The Summary of each class of the inputs, in their order, whatever --class says. */
GPtrArray *hierarchy_read_classes(Loader *loader, unsigned threads);

/* What lies below each type. */
typedef struct Hierarchy Hierarchy;

/* Of those classes, and the library classes that lie between them and their other supertypes. */
Hierarchy *hierarchy_new(Loader *loader, const GPtrArray *classes);
void hierarchy_free(Hierarchy *hierarchy);

/* The direct subtypes of a name, as Summary, or NULL. An interface is none of Object's. */
const GPtrArray *hierarchy_subtypes(const Hierarchy *hierarchy, Slice name);

/* The SummaryMembers that run in place of a method on any of its class's subtypes; only the first
 * `most`. */
GPtrArray *hierarchy_overriders(const Hierarchy *hierarchy, const SummaryMember *method,
                                uint32_t most);

/* The other SummaryMembers whose calls may run a method: those that it overrides, its bridges and
 * theirs, and those that it implements for a subclass only. Without `hierarchy`, which may be NULL,
 * the last are left out; with it, they come after the rest. */
GPtrArray *hierarchy_entrances(Loader *loader, const Hierarchy *hierarchy,
                               const SummaryMember *method);

/* Whether a hierarchy can make a difference to that. */
static inline bool member_may_have_heirs(const SummaryMember *member)
{
    return member->is_method && summary_member_is_virtual(member) &&
           !(member_owner(member)->flags & ACC_FINAL);
}

/* Whether subtypes get the member, access aside: initialisers and an interface's static methods
 * stay with their own type (JLS 8.4.8). */
bool member_is_inherited(const SummaryMember *member);

/* The SummaryMembers that Class.getFields and Class.getMethods list and that the class does not
 * declare itself, supertype by supertype. */
GPtrArray *hierarchy_inherited(Loader *loader, const Summary *summary);

/* The method of its own name that a bridge passes its calls to; NULL for any other member. It reads
 * the bridge's class. */
const SummaryMember *hierarchy_bridged(Loader *loader, const SummaryMember *bridge);

/* The members that have to keep one name between them. The variants of a class in a multi-release
 * jar count as one. */
typedef struct {
    GPtrArray *members; /* SummaryMember, those that it started from first */
    GHashTable *keys;
} Family;

/* Starts from members of one name. Adds what they override or are overridden by in any of
 * `classes`, their bridges, and a record component's field and accessor. */
Family *family_new(Loader *loader, const GPtrArray *classes, const GPtrArray *members);
void family_free(Family *family);

/* Whether the member of that class and descriptor, under their name, is one of them. */
bool family_has(const Family *family, Slice owner, Slice descriptor);
