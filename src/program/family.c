/* The Family of hierarchy.h. Members go by their class's name and their descriptor. */
#include "program/ancestry.h"
#include "program/hierarchy.h"
#include "program/resolve.h"

static char *key_of(Slice owner, Slice descriptor)
{
    return g_strdup_printf("%.*s.%.*s", SLICE_ARGS(owner), SLICE_ARGS(descriptor));
}

bool family_has(const Family *family, Slice owner, Slice descriptor)
{
    g_autofree char *key = key_of(owner, descriptor);
    return g_hash_table_contains(family->keys, key);
}

void family_free(Family *family)
{
    if (!family)
        return;
    g_hash_table_unref(family->keys);
    g_ptr_array_unref(family->members);
    g_free(family);
}

static void admit(Family *family, const SummaryMember *member)
{
    if (member && g_hash_table_add(family->keys,
                                   key_of(member_owner(member)->name, member_descriptor(member))))
        g_ptr_array_add(family->members, (void *)member);
}

static void add_tie(GHashTable *ties, const SummaryMember *from, const SummaryMember *to)
{
    g_autofree char *key = key_of(member_owner(from)->name, member_descriptor(from));
    GHashTable *others = g_hash_table_lookup(ties, key);
    if (!others) {
        others = g_hash_table_new(NULL, NULL);
        g_hash_table_insert(ties, g_steal_pointer(&key), others);
    }
    g_hash_table_add(others, (void *)to);
}

/* Two methods are tied if one overrides the other in some class, which may inherit both. */
static void tie_overrides(Loader *loader, GHashTable *ties, const Summary *summary, Slice name)
{
    g_auto(Ancestry) ancestry = ancestry_of(loader, summary);
    g_autoptr(GPtrArray) named = ancestry_members_named(&ancestry, name);
    for (guint i = 0; i < named->len; i++) {
        const SummaryMember *const later = named->pdata[i];
        for (guint k = 0; k < i && later->is_method; k++) {
            const SummaryMember *const earlier = named->pdata[k];
            if (slice_equal(member_descriptor(earlier), member_descriptor(later)) &&
                (resolve_can_override(loader, earlier, later) ||
                 resolve_can_override(loader, later, earlier))) {
                add_tie(ties, earlier, later);
                add_tie(ties, later, earlier);
                break;
            }
        }
    }
}

static void admit_component(Family *family, const SummaryMember *member)
{
    const Summary *const record = member_owner(member);
    const SummaryMember *const field =
        summary_member(record, false, member_name(member), (Slice){NULL, 0});
    if (!slice_is(record->super_name, "java/lang/Record") || !field || (field->flags & ACC_STATIC))
        return;
    g_autofree char *descriptor = g_strdup_printf("()%.*s", SLICE_ARGS(member_descriptor(field)));
    const SummaryMember *const accessor =
        summary_member(record, true, member_name(member), slice_of(descriptor));
    if (member == field || member == accessor) {
        admit(family, field);
        admit(family, accessor);
    }
}

static void admit_bridges(Loader *loader, Family *family, const SummaryMember *method)
{
    const SummaryMember *other =
        summary_member(member_owner(method), true, member_name(method), (Slice){NULL, 0});
    for (; other; other = summary_next_overload(other)) {
        const SummaryMember *const target = hierarchy_bridged(loader, other);
        if (other == method)
            admit(family, target);
        else if (target && slice_equal(member_descriptor(target), member_descriptor(method)))
            admit(family, other);
    }
}

Family *family_new(Loader *loader, const GPtrArray *classes, const GPtrArray *members)
{
    Family *const family = g_new(Family, 1);
    *family =
        (Family){g_ptr_array_new(), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (guint i = 0; i < members->len; i++)
        admit(family, members->pdata[i]);
    g_autoptr(GHashTable) ties =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
    for (guint i = 0; members->len > 0 && i < classes->len; i++)
        tie_overrides(loader, ties, classes->pdata[i], member_name(members->pdata[0]));
    for (guint i = 0; i < family->members->len; i++) {
        const SummaryMember *const member = family->members->pdata[i];
        g_autofree char *key = key_of(member_owner(member)->name, member_descriptor(member));
        GHashTable *const others = g_hash_table_lookup(ties, key);
        g_autoptr(GList) list = others ? g_hash_table_get_keys(others) : NULL;
        for (const GList *link = list; link; link = link->next)
            admit(family, link->data);
        if (member->is_method)
            admit_bridges(loader, family, member);
        admit_component(family, member);
    }
    return family;
}
