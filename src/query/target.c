#include "query/target.h"

#include "base/error.h"
#include "classfile/names.h"
#include "input/class_name.h"
#include "program/ancestry.h"
#include "program/hierarchy.h"
#include "query/place.h"

/* An annotation's element is named with no descriptor. */
static bool fits_descriptor(const Target *target, Slice descriptor)
{
    return !descriptor.data || typed_name_fits(&target->typed, descriptor);
}

static bool fits_name(const Target *target, Slice name)
{
    return target->pattern ? glob_matches((const char *)target->member->data, name)
                           : slice_equal(name, *target->member);
}

/* Adds the members of `type` that fit, and that the target's class does not hide. */
static void add_declarations(Target *target, const Summary *type, bool is_method)
{
    for (const SummaryMember *member = type->members + (is_method ? type->field_count : 0);
         member < type->members + (is_method ? type->member_count : type->field_count); member++) {
        const bool is_own = type == target->summary;
        if (fits_name(target, member_name(member)) &&
            fits_descriptor(target, member_descriptor(member)) &&
            (is_own || (is_method ? resolve_method : resolve_field)(target->loader, target->summary,
                                                                    member_name(member),
                                                                    member_descriptor(member))
                               .member == member))
            g_ptr_array_add(target->declarations, (void *)member);
    }
}

static void find_declarations(Target *target)
{
    g_auto(Ancestry) ancestry = ancestry_of(target->loader, target->summary);
    for (uint32_t i = 0; i < ancestry.count && (i != 1 || target->declarations->len == 0); i++) {
        if (ancestry.items[i].summary) {
            add_declarations(target, ancestry.items[i].summary, false);
            add_declarations(target, ancestry.items[i].summary, true);
        }
    }
    if (target->declarations->len > 0 || !target->typed.descriptor)
        return;
    const Resolution polymorphic = resolve_method(target->loader, target->summary, *target->member,
                                                  slice_of(target->typed.descriptor));
    if (polymorphic.member)
        g_ptr_array_add(target->declarations, (void *)polymorphic.member);
}

static Target *new_as_typed(Loader *loader, Slice class_name, Slice member, TypedName typed)
{
    Target *const target = g_new(Target, 1);
    *target = (Target){.loader = loader,
                       .summary = loader_find(loader, class_name),
                       .names = g_ptr_array_new_with_free_func(g_free),
                       .member = member.data ? slice_copy(member) : NULL,
                       .declarations = g_ptr_array_new(),
                       .typed = typed,
                       .pattern = typed.member && strpbrk(typed.member, "*?")};
    g_ptr_array_add(target->names, slice_copy(class_name));
    if (target->summary && target->member)
        find_declarations(target);
    return target;
}

Target *target_new(Loader *loader, Slice class_name, Slice member, Slice descriptor)
{
    return new_as_typed(loader, class_name, member,
                        (TypedName){.descriptor = slice_dup(descriptor)});
}

void target_free(Target *target)
{
    if (!target)
        return;
    g_ptr_array_unref(target->names);
    g_ptr_array_unref(target->declarations);
    g_free(target->member);
    typed_name_clear(&target->typed);
    g_free(target->any_package);
    g_free(target);
}

/* Whether a dotted name that is no class's reads better as Class.member: by Java's habits of case,
 * or because there is such a member. */
static bool ends_in_member(Loader *loader, const char *dotted)
{
    const char *const dot = strrchr(dotted, '.');
    if (!dot || !dot[1] || g_str_equal(dot, ".class"))
        return false;
    g_autofree char *owner = g_strndup(dotted, (size_t)(dot - dotted));
    if (!g_ascii_isupper(dot[1]) && g_ascii_isupper(*slice_tail(slice_of(owner), '.').data))
        return true;
    g_autofree char *name = class_lookup(loader, owner, AMONG_ALL, NULL, NULL);
    g_autoptr(Target) member =
        name ? target_new(loader, slice_of(name), slice_of(dot + 1), (Slice){NULL, 0}) : NULL;
    return member && member->declarations->len > 0;
}

typedef struct {
    Slice package;
    bool is_found;
} PackageSearch;

static void note_package(Slice name, const Entry *entry G_GNUC_UNUSED, void *data)
{
    PackageSearch *const search = data;
    search->is_found |= name_is_under(name, search->package);
}

/* One that is absent is told from a class by Java's habits of case. */
static bool is_package(Loader *loader, const char *name)
{
    PackageSearch search = {slice_of(name)};
    g_autofree char *lowered = g_ascii_strdown(name, -1);
    if (!g_str_equal(lowered, name))
        return false;
    if (slice_tail(search.package, '/').length > 2 && strchr(name, '/'))
        return true;
    loader_each_name(loader, note_package, &search);
    return search.is_found;
}

/* Takes over both the glob and `typed`. */
static Target *new_for_glob(Loader *loader, char *glob, TypedName *typed)
{
    Target *const target = new_as_typed(
        loader, slice_of(glob), typed->member ? slice_of(typed->member) : (Slice){0}, *typed);
    *typed = (TypedName){0};
    target->any_package = glob;
    target->pattern = true;
    return target;
}

Target *target_parse(Loader *loader, const char *text, Among among, GError **error)
{
    g_auto(TypedName) typed = {0};
    if (!typed_name_read(&typed, text) || !typed.owner || strpbrk(typed.owner, "):") ||
        (typed.member && !*typed.member)) {
        fail(error, FAIL_FORMAT,
             "%s: expected pkg.Class, pkg.Class#member, pkg.Class#member(String, int) or "
             "pkg.Class#member:(Ljava/lang/String;I)V",
             text);
        return NULL;
    }
    /* In Runtime.exec*, only the member is a glob. */
    const char *const dot = strrchr(typed.owner, '.');
    if (!typed.member && dot && strpbrk(typed.owner, "*?") > dot + 1 &&
        ends_in_member(loader, typed.owner))
        typed_name_split(&typed);
    if (strpbrk(typed.owner, "*?"))
        return new_for_glob(loader, class_name_normalize(typed.owner), &typed);
    GError *ambiguity = NULL;
    const Entry *entry = NULL;
    g_autofree char *found = class_lookup(loader, typed.owner, among, &entry, &ambiguity);
    if (!found && !ambiguity && !typed.member && ends_in_member(loader, typed.owner)) {
        typed_name_split(&typed);
        found = class_lookup(loader, typed.owner, among, &entry, &ambiguity);
    }
    if (ambiguity) {
        g_propagate_error(error, ambiguity);
        return NULL;
    }
    place_pick_overload(&typed, entry);
    g_autofree char *name = class_name_normalize(typed.owner);
    if (!found && !typed.member && is_package(loader, name))
        return new_for_glob(loader, g_strconcat(name, "/*", NULL), &typed);
    Target *const target = new_as_typed(loader, slice_of(found ? found : name),
                                        typed.member ? slice_of(typed.member) : (Slice){0}, typed);
    typed = (TypedName){0};
    target->entry = entry;
    /* The JDK has a Book and an Entity too, but an application whose library is absent means its
     * own. An annotation has to be one class, which gives its defaults. */
    const Summary *const summary = target->summary;
    const bool is_guess = !summary || (summary->in_jdk && among != AMONG_ANNOTATIONS &&
                                       !slice_is(name_package(summary->name), "java/lang"));
    target->any_package = is_guess && g_ascii_isupper(*name) ? g_strdup(name) : NULL;
    while (!found && class_name_next_reading(name))
        g_ptr_array_add(target->names, slice_copy(slice_of(name)));
    return target;
}

void target_add_entrances(Target *target, unsigned threads)
{
    Hierarchy *hierarchy = NULL;
    const uint32_t own_count = target->declarations->len;
    for (uint32_t i = own_count; i-- > 0;) {
        const SummaryMember *const member = target->declarations->pdata[i];
        if (!hierarchy && member_may_have_heirs(member)) {
            g_autoptr(GPtrArray) classes = hierarchy_read_classes(target->loader, threads);
            hierarchy = hierarchy_new(target->loader, classes);
        }
        g_ptr_array_extend_and_steal(target->declarations,
                                     hierarchy_entrances(target->loader, hierarchy, member));
    }
    target->entrance_count += target->declarations->len - own_count;
    g_clear_pointer(&hierarchy, hierarchy_free);
}

bool target_is_class(const Target *target, Slice name)
{
    if (target->any_package)
        return name.data && class_name_matches(target->any_package, name);
    for (uint32_t i = 0; i < target->names->len; i++) {
        if (slice_equal(name, *(const Slice *)target->names->pdata[i]))
            return true;
    }
    return false;
}

static bool can_be_inherited(const SummaryMember *member)
{
    return !(member_owner(member)->flags & ACC_FINAL) &&
           !slice_has_prefix(member_name(member), "<");
}

static bool resolves_to(const Target *target, const Reference *reference,
                        const SummaryMember *member)
{
    if (member->is_method == (reference->tag == TAG_FIELDREF) ||
        !slice_equal(member_name(member), reference->name))
        return false;
    if (!(member->flags & ACC_NATIVE) &&
        !slice_equal(member_descriptor(member), reference->descriptor))
        return false;
    if (!can_be_inherited(member) && !slice_equal(member_owner(member)->name, reference->owner))
        return false;
    return resolve_reference(target->loader, NULL, reference).member == member;
}

/* Of a class that does not load, any member may be inherited that no class on the way declares. */
static bool may_inherit(const Target *target, const Reference *reference)
{
    const Resolution resolution = resolve_reference(target->loader, NULL, reference);
    if (resolution.status != RESOLVE_NO_SUPERTYPE)
        return false;
    g_auto(Ancestry) ancestry = ancestry_of(target->loader, resolution.start);
    for (uint32_t i = 0; i < ancestry.count; i++) {
        if (target_is_class(target, ancestry.items[i].name))
            return true;
    }
    return false;
}

/* Only the first `count` of its declarations are asked. */
static bool is_meant(const Target *target, const Reference *reference, uint32_t count)
{
    if (!target->member) {
        if (target_is_class(target, name_element(reference->owner)))
            return true;
        const SummaryMember *const member =
            target->summary ? summary_member(target->summary, reference->tag != TAG_FIELDREF,
                                             reference->name, reference->descriptor)
                            : NULL;
        return member && resolves_to(target, reference, member);
    }
    if (!fits_name(target, reference->name))
        return false;
    const bool fits = fits_descriptor(target, reference->descriptor);
    if (fits && target_is_class(target, reference->owner))
        return true;
    if (!target->summary)
        return fits && may_inherit(target, reference);
    for (uint32_t i = 0; i < count; i++) {
        if (resolves_to(target, reference, target->declarations->pdata[i]))
            return true;
    }
    return false;
}

bool target_is_meant(const Target *target, const Reference *reference)
{
    return is_meant(target, reference, target->declarations->len);
}

bool target_is_implemented(const Target *target, const Reference *reference)
{
    return is_meant(target, reference, target->declarations->len - target->entrance_count);
}
