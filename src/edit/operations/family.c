#include "edit/operations/family.h"

#include "input/open_class.h"
#include "program/ancestry.h"
#include "program/resolve.h"

/* Members go by their class's name and their descriptor, so that the variants of a class in a
 * multi-release jar count as one. */
struct Family {
    GHashTable *keys;
    GPtrArray *members; /* SummaryMember */
};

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
    if (member && g_hash_table_add(family->keys, key_of(member->owner->name, member->descriptor)))
        g_ptr_array_add(family->members, (void *)member);
}

/* The fields and methods of that name in a class and its supertypes. */
static GPtrArray *members_named(const Ancestry *ancestry, Slice name)
{
    GPtrArray *const members = g_ptr_array_new();
    for (uint32_t i = 0; i < ancestry->count * 2; i++) {
        const Summary *const summary = ancestry->items[i / 2].summary;
        const SummaryMember *member =
            summary ? summary_member(summary, i % 2, name, (Slice){NULL, 0}) : NULL;
        for (; member; member = summary_next_overload(member))
            g_ptr_array_add(members, (void *)member);
    }
    return members;
}

static void add_tie(GHashTable *ties, const SummaryMember *from, const SummaryMember *to)
{
    g_autofree char *key = key_of(from->owner->name, from->descriptor);
    GHashTable *others = g_hash_table_lookup(ties, key);
    if (!others) {
        others = g_hash_table_new(NULL, NULL);
        g_hash_table_insert(ties, g_steal_pointer(&key), others);
    }
    g_hash_table_add(others, (void *)to);
}

/* Two methods are tied if one overrides the other in some class, which may inherit both. */
static void tie_overrides(Pass *pass, GHashTable *ties, const Summary *summary)
{
    g_auto(Ancestry) ancestry = ancestry_of(pass->loader, summary);
    g_autoptr(GPtrArray) named = members_named(&ancestry, pass->member);
    for (guint i = 0; i < named->len; i++) {
        const SummaryMember *const later = named->pdata[i];
        for (guint k = 0; k < i && later->is_method; k++) {
            const SummaryMember *const earlier = named->pdata[k];
            if (slice_equal(earlier->descriptor, later->descriptor) &&
                (resolve_can_override(pass->loader, earlier, later) ||
                 resolve_can_override(pass->loader, later, earlier))) {
                add_tie(ties, earlier, later);
                add_tie(ties, later, earlier);
                break;
            }
        }
    }
}

/* The descriptor of the method of its own name that a bridge passes its calls to. */
static Slice bridged_descriptor(const ClassFile *cls, const SummaryMember *bridge)
{
    const Node *const method = member_find(cls, F_METHODS, bridge->name, bridge->descriptor);
    for (const Node *node = method; node; node = node_next(cls, node, method)) {
        Reference called;
        if (pool_is(cls, node_pool_index(node), TAGS_METHOD) &&
            pool_reference(cls, node_pool_index(node), &called) &&
            slice_equal(called.name, bridge->name))
            return called.descriptor;
    }
    return bridge->descriptor;
}

static void admit_bridges(Pass *pass, Family *family, const SummaryMember *method)
{
    const SummaryMember *other =
        summary_member(method->owner, true, method->name, (Slice){NULL, 0});
    for (; other; other = summary_next_overload(other)) {
        g_auto(OpenClass) open = {0};
        if (!(other->flags & ACC_BRIDGE) || !open_class(method->owner->entry, &open))
            continue;
        const Slice target = bridged_descriptor(open.cls, other);
        if (other == method)
            admit(family, resolve_method(pass->loader, method->owner, method->name, target).member);
        else if (slice_equal(target, method->descriptor))
            admit(family, other);
    }
}

static void admit_component(Family *family, const SummaryMember *member)
{
    const Summary *const record = member->owner;
    const SummaryMember *const field =
        summary_member(record, false, member->name, (Slice){NULL, 0});
    if (!slice_is(record->super_name, "java/lang/Record") || !field || (field->flags & ACC_STATIC))
        return;
    g_autofree char *descriptor = g_strdup_printf("()%.*s", SLICE_ARGS(field->descriptor));
    const SummaryMember *const accessor =
        summary_member(record, true, member->name, slice_of(descriptor));
    if (member == field || member == accessor) {
        admit(family, field);
        admit(family, accessor);
    }
}

static bool check_member(Pass *pass, const SummaryMember *member, Slice new_name, GError **error)
{
    const Summary *const owner = member->owner;
    const char *fault = NULL;
    if (!loader_is_input(pass->loader, owner->entry))
        fault = "shares the name by overriding, and is not in the input";
    else if (member->is_method && (member->flags & ACC_NATIVE))
        fault = "is native, and bound by its name";
    else if (member->is_method && slice_has_prefix(member->name, "<"))
        fault = "has a name that the JVM fixes";
    else if ((owner->flags & ACC_ENUM) && slice_is(member->name, "values") && member->is_method &&
             slice_has_prefix(member->descriptor, "()["))
        fault = "is how the JDK finds the enum's constants";
    if (fault)
        return edit_refuse(error, "%.*s#%.*s %s", SLICE_ARGS(owner->name), SLICE_ARGS(member->name),
                           fault);
    return pass_check_name(new_name, member->is_method, error);
}

static bool grow(Pass *pass, Family *family, Slice new_name, GError **error)
{
    g_autoptr(GHashTable) ties =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
    for (guint i = 0; i < pass->classes->len; i++)
        tie_overrides(pass, ties, pass->classes->pdata[i]);
    for (guint i = 0; i < family->members->len; i++) {
        const SummaryMember *const member = family->members->pdata[i];
        if (!check_member(pass, member, new_name, error))
            return false;
        g_autofree char *key = key_of(member->owner->name, member->descriptor);
        GHashTable *const others = g_hash_table_lookup(ties, key);
        g_autoptr(GList) list = others ? g_hash_table_get_keys(others) : NULL;
        for (const GList *link = list; link; link = link->next)
            admit(family, link->data);
        if (member->is_method)
            admit_bridges(pass, family, member);
        admit_component(family, member);
    }
    return true;
}

/* In a class that has or inherits one of the family, no other member may answer to the new name. */
static bool check_class(Pass *pass, const Family *family, const Summary *summary, Slice new_name,
                        GError **error)
{
    g_auto(Ancestry) ancestry = ancestry_of(pass->loader, summary);
    g_autoptr(GPtrArray) named = members_named(&ancestry, pass->member);
    g_autoptr(GPtrArray) rivals = members_named(&ancestry, new_name);
    for (guint i = 0; i < named->len; i++) {
        const SummaryMember *const member = named->pdata[i];
        if (!family_has(family, member->owner->name, member->descriptor))
            continue;
        if (ancestry.missing && member->is_method && !(member->flags & (ACC_PRIVATE | ACC_STATIC)))
            return edit_refuse(error,
                               "%.*s, a supertype of %.*s, is missing and may declare it too; "
                               "give it with --class-path",
                               SLICE_ARGS(ancestry.missing->name), SLICE_ARGS(summary->name));
        for (guint k = 0; k < rivals->len; k++) {
            const SummaryMember *const rival = rivals->pdata[k];
            if (slice_equal(rival->descriptor, member->descriptor) ||
                (!rival->is_method && !member->is_method && rival->owner == member->owner))
                return edit_refuse(error, "it would clash with %.*s#%.*s:%.*s",
                                   SLICE_ARGS(rival->owner->name), SLICE_ARGS(new_name),
                                   SLICE_ARGS(rival->descriptor));
        }
    }
    return true;
}

Family *family_new(Pass *pass, Slice new_name, GError **error)
{
    Family *const family = g_new(Family, 1);
    *family =
        (Family){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), g_ptr_array_new()};
    const GPtrArray *const classes = pass_classes(pass);
    for (guint i = 0; i < classes->len; i++) {
        const Summary *const summary = classes->pdata[i];
        const uint32_t count = pass_selects(pass, summary->name) ? summary->member_count : 0;
        for (uint32_t k = 0; k < count; k++) {
            if (pass_matches_member(pass, summary->members[k].name, summary->members[k].descriptor))
                admit(family, &summary->members[k]);
        }
    }
    bool sound = grow(pass, family, new_name, error);
    for (guint i = 0; sound && i < classes->len; i++)
        sound = check_class(pass, family, classes->pdata[i], new_name, error);
    if (sound)
        return family;
    family_free(family);
    return NULL;
}
