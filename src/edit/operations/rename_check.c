#include "edit/operations/rename_check.h"

#include "program/ancestry.h"

static bool check_member(Pass *pass, const SummaryMember *member, Slice new_name, GError **error)
{
    const Summary *const owner = member_owner(member);
    const char *fault = NULL;
    if (!loader_is_input(pass->loader, owner->entry))
        fault = "shares the name by overriding, and is not in the input";
    else if (member->is_method && (member->flags & ACC_NATIVE))
        fault = "is native, and bound by its name";
    else if (member->is_method && slice_has_prefix(member_name(member), "<"))
        fault = "has a name that the JVM fixes";
    if (fault)
        return refuse(error, "%.*s#%.*s %s", SLICE_ARGS(owner->name),
                      SLICE_ARGS(member_name(member)), fault);
    return pass_check_name(new_name, member->is_method, error);
}

/* In a class that has or inherits one of the family, no other member may answer to the new name. */
static bool check_class(Pass *pass, const Family *family, const Summary *summary, Slice new_name,
                        GError **error)
{
    g_auto(Ancestry) ancestry = ancestry_of(pass->loader, summary);
    g_autoptr(GPtrArray) named = ancestry_members_named(&ancestry, pass->member);
    g_autoptr(GPtrArray) rivals = ancestry_members_named(&ancestry, new_name);
    for (guint i = 0; i < named->len; i++) {
        const SummaryMember *const member = named->pdata[i];
        if (!family_has(family, member_owner(member)->name, member_descriptor(member)))
            continue;
        if (ancestry.missing && member->is_method && !(member->flags & (ACC_PRIVATE | ACC_STATIC)))
            return refuse(error,
                          "%.*s, a supertype of %.*s, is missing and may declare it too; "
                          "give it with --class-path",
                          SLICE_ARGS(ancestry.missing->name), SLICE_ARGS(summary->name));
        for (guint k = 0; k < rivals->len; k++) {
            const SummaryMember *const rival = rivals->pdata[k];
            if (slice_equal(member_descriptor(rival), member_descriptor(member)) ||
                (!rival->is_method && !member->is_method &&
                 member_owner(rival) == member_owner(member)))
                return refuse(error, "it would clash with %.*s#%.*s:%.*s",
                              SLICE_ARGS(member_owner(rival)->name), SLICE_ARGS(new_name),
                              SLICE_ARGS(member_descriptor(rival)));
        }
    }
    return true;
}

bool rename_check(Pass *pass, const Family *family, Slice new_name, GError **error)
{
    bool sound = true;
    for (guint i = 0; sound && i < family->members->len; i++)
        sound = check_member(pass, family->members->pdata[i], new_name, error);
    for (guint i = 0; sound && i < pass_classes(pass)->len; i++)
        sound = check_class(pass, family, pass_classes(pass)->pdata[i], new_name, error);
    return sound;
}
