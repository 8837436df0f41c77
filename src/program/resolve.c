#include "program/resolve.h"

#include "classfile/names.h"
#include "program/ancestry.h"

static Resolution conclude(const Summary *start, const SummaryMember *member, Slice missing)
{
    const ResolveStatus failure = missing.data ? RESOLVE_NO_SUPERTYPE : RESOLVE_NO_MEMBER;
    return (Resolution){.status = member ? RESOLVE_FOUND : failure,
                        .start = start,
                        .member = member,
                        .missing = missing};
}

Resolution resolve_field(Loader *loader, const Summary *start, Slice name, Slice descriptor)
{
    const SummaryMember *member = summary_member(start, false, name, descriptor);
    Slice missing = {NULL, 0};
    g_auto(Ancestry) ancestry = member ? (Ancestry){0} : ancestry_of(loader, start);
    for (uint32_t i = 1; !member && i < ancestry.count; i++) {
        const Ancestor *const ancestor = &ancestry.items[i];
        if (ancestor->summary)
            member = summary_member(ancestor->summary, false, name, descriptor);
        else if (!missing.data)
            missing = ancestor->name;
    }
    return conclude(start, member, missing);
}

static bool is_virtual(const SummaryMember *method)
{
    return method && !(method->flags & (ACC_PRIVATE | ACC_STATIC));
}

static const SummaryMember *polymorphic_method(const Summary *summary, Slice name)
{
    if (!slice_is(summary->name, "java/lang/invoke/MethodHandle") &&
        !slice_is(summary->name, "java/lang/invoke/VarHandle"))
        return NULL;
    const SummaryMember *const method = summary_member(summary, true, name, (Slice){NULL, 0});
    const uint16_t required = ACC_NATIVE | ACC_VARARGS;
    return method && !summary_next_overload(method) && (method->flags & required) == required &&
                   slice_has_prefix(member_descriptor(method), "([Ljava/lang/Object;)")
               ? method
               : NULL;
}

/* The maximally specific superinterface methods of a name and descriptor (JVMS 5.4.3.3). */
typedef struct {
    const SummaryMember *first;
    const SummaryMember *defaults[2]; /* the first two that are not abstract */
    Slice missing;
} Inherited;

/* Adds every proper superinterface of `type` to `hidden`, passing over those already there. */
static void hide_superinterfaces(Loader *loader, const Summary *type, GHashTable *hidden)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    g_ptr_array_add(waiting, (void *)type);
    while (waiting->len > 0) {
        type = g_ptr_array_steal_index(waiting, waiting->len - 1);
        for (uint32_t i = 0; i < type->interfaces.count; i++) {
            const Summary *const super = loader_supertype(loader, type, i);
            if (super && g_hash_table_add(hidden, (void *)super))
                g_ptr_array_add(waiting, (void *)super);
        }
    }
}

static Inherited inherit_from_interfaces(Loader *loader, const Summary *start, Slice name,
                                         Slice descriptor)
{
    g_auto(Ancestry) ancestry = ancestry_of(loader, start);
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    for (uint32_t i = 1; i < ancestry.count; i++) {
        const Summary *const type = ancestry.items[i].summary;
        const SummaryMember *const method = type && summary_is_interface(type)
                                                ? summary_member(type, true, name, descriptor)
                                                : NULL;
        if (is_virtual(method))
            g_ptr_array_add(candidates, (void *)method);
    }
    g_autoptr(GHashTable) hidden = candidates->len > 1 ? g_hash_table_new(NULL, NULL) : NULL;
    for (uint32_t i = 0; hidden && i < candidates->len; i++)
        hide_superinterfaces(loader, member_owner(candidates->pdata[i]), hidden);

    Inherited inherited = {.missing = ancestry.missing ? ancestry.missing->name : (Slice){NULL, 0}};
    for (uint32_t i = 0; i < candidates->len; i++) {
        const SummaryMember *const method = candidates->pdata[i];
        if (hidden && g_hash_table_contains(hidden, member_owner(method)))
            continue;
        inherited.first = inherited.first ? inherited.first : method;
        if (!(method->flags & ACC_ABSTRACT) && !inherited.defaults[1])
            inherited.defaults[inherited.defaults[0] ? 1 : 0] = method;
    }
    return inherited;
}

Resolution resolve_method(Loader *loader, const Summary *start, Slice name, Slice descriptor)
{
    /* Step 2 would find a superclass's constructor, which invokespecial then refuses. */
    if (name.length > 0 && name.data[0] == '<')
        return conclude(start, summary_member(start, true, name, descriptor), (Slice){NULL, 0});
    for (Climb up = climb_from(start); up.at; climb_next(loader, &up)) {
        const SummaryMember *method = polymorphic_method(up.at, name);
        if (method)
            return (Resolution){.start = start, .member = method, .is_polymorphic = true};
        method = summary_member(up.at, true, name, descriptor);
        /* An interface gets only the public instance methods of Object. */
        if (method && (up.at == start || !summary_is_interface(start) ||
                       (method->flags & (ACC_PUBLIC | ACC_STATIC)) == ACC_PUBLIC))
            return conclude(start, method, (Slice){NULL, 0});
    }
    const Inherited inherited = inherit_from_interfaces(loader, start, name, descriptor);
    const bool one_default = inherited.defaults[0] && !inherited.defaults[1];
    return conclude(start, one_default ? inherited.defaults[0] : inherited.first,
                    inherited.missing);
}

Resolution resolve_reference(Loader *loader, const Summary *from, const Reference *reference)
{
    const Slice element = name_element(reference->owner);
    const Summary *start =
        from && slice_equal(from->name, element) ? from : loader_find(loader, element);
    Slice name = element;
    if (name_is_array(reference->owner) && (start || !element.data)) {
        name = slice_of("java/lang/Object");
        start = loader_find(loader, name);
    }
    if (!start)
        return (Resolution){.status = RESOLVE_NO_CLASS, .missing = name};
    if (reference->tag == TAG_FIELDREF)
        return resolve_field(loader, start, reference->name, reference->descriptor);
    Resolution resolution = resolve_method(loader, start, reference->name, reference->descriptor);
    resolution.wrong_kind =
        summary_is_interface(start) != (reference->tag == TAG_INTERFACE_METHODREF);
    return resolution;
}

static bool is_open_to_all(const SummaryMember *method)
{
    return (method->flags & (ACC_PUBLIC | ACC_PROTECTED)) != 0;
}

bool resolve_can_override(Loader *loader, const SummaryMember *method, const SummaryMember *other)
{
    if (!is_virtual(method) || !is_virtual(other) ||
        !slice_equal(member_name(method), member_name(other)) ||
        !slice_equal(member_descriptor(method), member_descriptor(other)) ||
        slice_has_prefix(member_name(method), "<"))
        return false;
    if (is_open_to_all(other) || summary_same_package(member_owner(method), member_owner(other)))
        return true;
    /* Overriding is transitive, and a chain of overrides can leave the package of `other` only by
     * way of a public or protected method in it. */
    bool opened = false;
    for (Climb up = climb_from(member_owner(method)); up.at; climb_next(loader, &up)) {
        if (up.at == member_owner(other))
            return opened;
        const SummaryMember *const between =
            summary_member(up.at, true, member_name(other), member_descriptor(other));
        opened = opened || (is_virtual(between) && is_open_to_all(between) &&
                            summary_same_package(up.at, member_owner(other)));
    }
    return false;
}

GPtrArray *resolve_overridden(Loader *loader, const SummaryMember *method)
{
    GPtrArray *const found = g_ptr_array_new();
    g_auto(Ancestry) ancestry = ancestry_of(loader, member_owner(method));
    for (uint32_t i = 1; i < ancestry.count; i++) {
        const Summary *const type = ancestry.items[i].summary;
        const SummaryMember *const other =
            type ? summary_member(type, true, member_name(method), member_descriptor(method))
                 : NULL;
        if (other && resolve_can_override(loader, method, other) &&
            (!summary_is_interface(member_owner(method)) || (other->flags & ACC_PUBLIC)))
            g_ptr_array_add(found, (void *)other);
    }
    return found;
}

static Selection selected(const SummaryMember *method)
{
    return (Selection){.status = method->flags & ACC_ABSTRACT ? SELECT_ABSTRACT : SELECT_FOUND,
                       .method = method};
}

Selection resolve_select(Loader *loader, const Summary *receiver, const SummaryMember *resolved)
{
    if (!is_virtual(resolved))
        return selected(resolved);
    for (Climb up = climb_from(receiver); up.at; climb_next(loader, &up)) {
        const SummaryMember *const method =
            summary_member(up.at, true, member_name(resolved), member_descriptor(resolved));
        if (method && resolve_can_override(loader, method, resolved))
            return selected(method);
    }
    const Inherited inherited = inherit_from_interfaces(loader, receiver, member_name(resolved),
                                                        member_descriptor(resolved));
    if (inherited.missing.data)
        return (Selection){.status = SELECT_UNKNOWN, .missing = inherited.missing};
    if (inherited.defaults[1])
        return (Selection){.status = SELECT_CONFLICT,
                           .method = inherited.defaults[0],
                           .rival = inherited.defaults[1]};
    return inherited.defaults[0]
               ? selected(inherited.defaults[0])
               : (Selection){.status = SELECT_ABSTRACT, .method = inherited.first};
}
