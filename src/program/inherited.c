#include "program/inherited.h"

#include "program/ancestry.h"

static bool is_handed_down(const SummaryMember *member)
{
    return member && (member->flags & ACC_PUBLIC) && !slice_has_prefix(member->name, "<") &&
           !(member->is_method && (member->flags & ACC_STATIC) &&
             summary_is_interface(member->owner));
}

/* A class's method hides those of all interfaces; else a method hides those of its supertypes. */
static bool is_hidden(Loader *loader, const Ancestry *ancestry, const SummaryMember *method)
{
    for (uint32_t i = 0; i < ancestry->count; i++) {
        const Summary *const type = ancestry->items[i].summary;
        if (!type || type == method->owner ||
            !is_handed_down(summary_member(type, true, method->name, method->descriptor)))
            continue;
        if (summary_is_interface(type) == summary_is_interface(method->owner)
                ? ancestry_is_subtype(loader, type, method->owner->name)
                : !summary_is_interface(type) && !summary_is_interface(ancestry->items[0].summary))
            return true;
    }
    return false;
}

static void add_members(Loader *loader, const Ancestry *ancestry, const Summary *type,
                        GPtrArray *found)
{
    for (uint32_t i = 0; i < type->member_count; i++) {
        const SummaryMember *const member = &type->members[i];
        if (is_handed_down(member) && !(member->is_method && is_hidden(loader, ancestry, member)))
            g_ptr_array_add(found, (void *)member);
    }
}

GPtrArray *inherited_members(Loader *loader, const Summary *summary)
{
    GPtrArray *const found = g_ptr_array_new();
    g_auto(Ancestry) ancestry = ancestry_of(loader, summary);
    /* Superclasses first; reflection does not give an interface the methods of Object. */
    for (int superclasses = !summary_is_interface(summary); superclasses >= 0; superclasses--) {
        for (uint32_t i = 1; i < ancestry.count; i++) {
            if (ancestry.items[i].summary && ancestry.items[i].is_superclass == superclasses)
                add_members(loader, &ancestry, ancestry.items[i].summary, found);
        }
    }
    return found;
}
