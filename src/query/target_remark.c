/* What to tell the user about how a target was understood. */
#include "base/suggest.h"
#include "classfile/names.h"
#include "input/class_name.h"
#include "query/target.h"

static char *remark_on_class(const Target *target, const char *name)
{
    const char *const problem = loader_jdk_problem(target->loader);
    g_autofree char *hint = class_lookup_hint(target->loader, name, AMONG_ALL);
    if (problem)
        return g_strdup_printf("%s is not on the class path, and the JDK was not searched (%s)%s",
                               name, problem, hint);
    return g_strdup_printf("%s is not on the class path or in the JDK%s", name, hint);
}

static char *remark_on_member(const Target *target, const char *name)
{
    NameHints *const hints = name_hints_new((const char *)target->member->data);
    g_autoptr(GString) others = g_string_new(NULL);
    for (uint32_t i = 0; i < target->summary->member_count; i++) {
        const SummaryMember *const member = &target->summary->members[i];
        name_hints_offer(hints, member_name(member));
        if (slice_equal(member_name(member), *target->member))
            g_string_append_printf(others, "%s%.*s", others->len ? ", " : "; it has ",
                                   SLICE_ARGS(member_descriptor(member)));
    }
    g_autofree char *hint = name_hints_finish(hints);
    const char *const of_type = others->len ? " of that type" : "";
    return g_strdup_printf("%s has no member %s%s%s", name, target->member->data, of_type,
                           others->len ? others->str : hint);
}

char *target_remark(const Target *target)
{
    g_autofree char *name = name_dotted(target_class_name(target));
    if (!target->summary)
        return target->pattern ? NULL : remark_on_class(target, name);
    g_autofree char *typed = target->typed.owner ? class_name_normalize(target->typed.owner) : NULL;
    if (typed && !class_name_matches(typed, target->summary->name) &&
        (!target->member || target->declarations->len > 0))
        return g_strdup_printf("%s was taken to be %s", target->typed.owner, name);
    if (!target->member)
        return NULL;
    if (target->declarations->len == 0)
        return target->any_package ? NULL : remark_on_member(target, name);
    const SummaryMember *const first = target->declarations->pdata[0];
    if (member_owner(first) == target->summary || target->pattern)
        return NULL;
    g_autofree char *owner = name_dotted(member_owner(first)->name);
    return g_strdup_printf("%s inherits %s from %s; these are the uses of that", name,
                           target->member->data, owner);
}

static bool may_be_inlined(const SummaryMember *member)
{
    return !member->is_method && (member->flags & ACC_FINAL) && (member->flags & ACC_STATIC) &&
           (member_descriptor(member).length == 1 ||
            slice_is(member_descriptor(member), "Ljava/lang/String;"));
}

char *target_remark_on_no_use(const Target *target)
{
    if (!target->summary)
        return target_remark(target);
    if (target->declarations->len > 0 && may_be_inlined(target->declarations->pdata[0]))
        return g_strdup_printf("if %s is a constant, compilers copied its value and left no "
                               "reference; find --number or --string shows where",
                               target->member->data);
    if (!target->summary->in_jdk || !g_ascii_isupper(*target->typed.owner))
        return NULL;
    g_autofree char *name = name_dotted(target->summary->name);
    if (target->any_package)
        return target->member && target->declarations->len == 0 ? remark_on_member(target, name)
                                                                : NULL;
    return g_strdup_printf("%s was taken to be %s; for another, give its package",
                           target->typed.owner, name);
}
