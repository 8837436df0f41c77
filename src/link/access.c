#include "link/loading.h"
#include "program/ancestry.h"

enum { FIRST_NESTED_MAJOR = 55 };

Fault check_class_access(Checker *checker, const Summary *from, const Summary *target)
{
    if (!(target->flags & ACC_PUBLIC) && !summary_same_package(from, target))
        return fault_in_class(CAUSE_HIDDEN_CLASS, target);
    return check_module_access(checker, from, target);
}

bool check_may_extend(Loader *loader, const Summary *summary, const Summary *super)
{
    Climb up = climb_from(summary);
    for (; up.at; climb_next(loader, &up)) {
        if (same_class(up.at, super))
            return true;
    }
    return up.missing.data != NULL;
}

/* A class whose claimed host does not load, or does not list it, is its own host. */
static const Summary *nest_host(Loader *loader, const Summary *summary)
{
    const Summary *const host =
        summary->major >= FIRST_NESTED_MAJOR ? loader_find(loader, summary->ties->nest_host) : NULL;
    return host && host->major >= FIRST_NESTED_MAJOR && summary_same_package(host, summary) &&
                   name_list_contains(host->ties->nest_members, summary->name)
               ? host
               : summary;
}

Cause check_member_access(Loader *loader, const Summary *from, const Summary *named,
                          const SummaryMember *member)
{
    const Summary *const owner = member_owner(member);
    if ((member->flags & ACC_PUBLIC) || same_class(owner, from))
        return CAUSE_NONE;
    if (member->flags & ACC_PRIVATE)
        return same_class(nest_host(loader, from), nest_host(loader, owner)) ? CAUSE_NONE
                                                                             : CAUSE_PRIVATE;
    if (summary_same_package(from, owner))
        return CAUSE_NONE;
    if (!(member->flags & ACC_PROTECTED))
        return CAUSE_PACKAGE_PRIVATE;
    if (!check_may_extend(loader, from, owner))
        return CAUSE_PROTECTED;
    return (member->flags & ACC_STATIC) || check_may_extend(loader, from, named) ||
                   check_may_extend(loader, named, from)
               ? CAUSE_NONE
               : CAUSE_PROTECTED_SIBLING;
}
