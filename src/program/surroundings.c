#include "program/surroundings.h"

#include "program/ancestry.h"
#include "program/resolve.h"

static const Summary *find(const Viewpoint *from, Slice name)
{
    return slice_equal(name, from->self->name) ? from->self : loader_find(from->loader, name);
}

static const void *load(void *user, Slice name, CodeSite site G_GNUC_UNUSED, bool *is_interface)
{
    const Summary *const found = find(user, name);
    *is_interface = found && summary_is_interface(found);
    return found;
}

static const void *superclass(void *user, const void *loaded, Slice *name)
{
    *name = ((const Summary *)loaded)->super_name;
    return loader_superclass(((const Viewpoint *)user)->loader, loaded);
}

/* The verifier goes by the name in the reference, and finds methods in classes only. */
static bool is_guarded(void *user, const Reference *member)
{
    const Viewpoint *const from = user;
    Climb up = climb_from(from->self);
    while (up.at && !slice_equal(up.at->name, member->owner))
        climb_next(from->loader, &up);
    if (!up.at || up.at == from->self)
        return false;
    const bool is_field = member->tag == TAG_FIELDREF;
    const SummaryMember *found =
        is_field ? resolve_field(from->loader, up.at, member->name, member->descriptor).member
                 : NULL;
    for (; up.at && !found && !is_field; climb_next(from->loader, &up))
        found = summary_member(up.at, true, member->name, member->descriptor);
    return found && (found->flags & ACC_PROTECTED) &&
           !summary_same_package(from->self, member_owner(found));
}

Surroundings surroundings_of(Viewpoint *viewpoint)
{
    return (Surroundings){load, superclass, is_guarded,
                          NULL, viewpoint,  inputs_release(loader_inputs(viewpoint->loader))};
}

const Summary *viewpoint_misfit(const Viewpoint *viewpoint, Slice receiver, Slice interface)
{
    const Summary *const type = find(viewpoint, receiver);
    if (!type || summary_is_interface(type))
        return NULL;
    const Summary *const wanted = find(viewpoint, interface);
    return wanted && summary_is_interface(wanted) &&
                   !ancestry_is_subtype(viewpoint->loader, type, interface)
               ? type
               : NULL;
}
