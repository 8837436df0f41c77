#include "edit/packages.h"

#include "base/error.h"
#include "classfile/names.h"
#include "program/ancestry.h"
#include "program/hierarchy.h"
#include "program/resolve.h"

static bool same_package(Slice a, Slice b)
{
    return slice_equal(name_package(a), name_package(b));
}

bool packages_have_changed(const Rewrite *rewrite)
{
    GHashTableIter names;
    void *new = NULL;
    void *old = NULL;
    g_hash_table_iter_init(&names, rewrite->names);
    while (g_hash_table_iter_next(&names, &new, &old)) {
        if (!same_package(*(const Slice *)new, *(const Slice *)old))
            return true;
    }
    return false;
}

static bool check_pair(const Rewrite *rewrite, Loader *loader, const Summary *lower,
                       const Summary *upper, GError **error)
{
    const bool were_together = same_package(rewrite_first_name(rewrite, lower->name),
                                            rewrite_first_name(rewrite, upper->name));
    if (were_together == same_package(lower->name, upper->name))
        return true;
    for (uint32_t i = upper->field_count; i < upper->member_count; i++) {
        const SummaryMember *const method = &upper->members[i];
        const SummaryMember *const namesake =
            summary_member(lower, true, member_name(method), member_descriptor(method));
        if (!namesake || slice_has_prefix(member_name(method), "<") ||
            (method->flags & (ACC_PUBLIC | ACC_PROTECTED | ACC_PRIVATE | ACC_STATIC)) ||
            (namesake->flags & (ACC_PRIVATE | ACC_STATIC)))
            continue;
        if (resolve_can_override(loader, namesake, method) != were_together)
            return refuse(error,
                          "%.*s#%.*s would %s override the package-private method of %.*s; "
                          "move both classes, or change the methods with --flags or "
                          "--rename-member",
                          SLICE_ARGS(lower->name), SLICE_ARGS(member_name(method)),
                          were_together ? "no longer" : "come to", SLICE_ARGS(upper->name));
    }
    return true;
}

bool packages_check_overrides(Rewrite *rewrite, Inputs *copy, GError **error)
{
    g_autoptr(Loader) loader = loader_new(copy, LOAD_INPUTS_FIRST);
    g_autoptr(GPtrArray) classes = hierarchy_read_classes(loader, rewrite->threads);
    for (guint i = 0; i < classes->len; i++) {
        for (Climb up = climb_from(classes->pdata[i]); up.at; climb_next(loader, &up)) {
            if (!check_pair(rewrite, loader, classes->pdata[i], up.at, error))
                return false;
        }
    }
    return true;
}
