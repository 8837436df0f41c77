/* What changes about a missing class or member when an older release's API stands for the JDK. */
#include "link/judge.h"

static bool newest_has(const Checker *checker, const Fault *fault)
{
    const Symbol *const target = &fault->target;
    const Summary *const type = loader_find(checker->newest, target->owner);
    if (!type || !target->name.data)
        return type && type->in_jdk;
    const SummaryMember *const member =
        (fault->cause == CAUSE_NO_FIELD ? resolve_field : resolve_method)(
            checker->newest, type, target->name, target->descriptor)
            .member;
    return member && member_owner(member)->in_jdk && (member->flags & (ACC_PUBLIC | ACC_PROTECTED));
}

Fault judge_absence(const Checker *checker, Fault fault)
{
    if (!checker->api || !fault.cause)
        return fault;
    if (release_api_may_omit(checker->api, fault.target.owner))
        return (Fault){0};
    if (!newest_has(checker, &fault))
        return fault;
    fault.cause = !fault.target.name.data         ? CAUSE_LATER_CLASS
                  : fault.cause == CAUSE_NO_FIELD ? CAUSE_LATER_FIELD
                                                  : CAUSE_LATER_METHOD;
    fault.release = (uint16_t)checker->release;
    return fault;
}
