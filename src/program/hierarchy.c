#include "program/hierarchy.h"

#include "code/idioms/instruction.h"
#include "input/open_class.h"
#include "input/scan.h"
#include "program/ancestry.h"
#include "program/resolve.h"

struct Hierarchy {
    Loader *loader;
    GPtrArray *types;
    GHashTable *subtypes; /* Slice -> GPtrArray of Summary */
};

typedef struct {
    Loader *loader;
    GPtrArray *classes;
} Reading;

static void summarize(const ScanClass *item, void *reading)
{
    g_autoptr(ClassFile) cls = class_open(item->bytes.data, item->bytes.length);
    *(const Summary **)item->result =
        loader_summarize(((Reading *)reading)->loader, item->entry, cls);
}

static bool collect(const ScanResult *scanned, void *reading)
{
    Summary *const summary = *(Summary **)scanned->result;
    if (summary)
        g_ptr_array_add(((Reading *)reading)->classes, summary);
    return true;
}

GPtrArray *hierarchy_read_classes(Loader *loader, unsigned threads)
{
    Reading reading = {loader, g_ptr_array_new()};
    scan_inputs(loader_inputs(loader),
                &(Scan){summarize, collect, sizeof(Summary *), .user = &reading, .threads = threads,
                        .unfiltered = true});
    return reading.classes;
}

Hierarchy *hierarchy_new(Loader *loader, const GPtrArray *classes)
{
    GPtrArray *const types = g_ptr_array_copy((GPtrArray *)classes, NULL, NULL);
    Hierarchy *const hierarchy = g_new(Hierarchy, 1);
    *hierarchy = (Hierarchy){loader, types, slice_lists_new()};
    g_autoptr(GHashTable) known = slice_table_new(NULL, NULL);
    for (uint32_t i = 0; i < types->len; i++)
        g_hash_table_add(known, types->pdata[i]);
    for (uint32_t i = 0; i < types->len; i++) {
        const Summary *const type = types->pdata[i];
        const uint32_t count =
            summary_is_interface(type) ? type->interfaces.count : summary_supertype_count(type);
        for (uint32_t k = 0; k < count; k++) {
            const Slice name = summary_supertype_name(type, k);
            slice_lists_add(hierarchy->subtypes, name, type);
            const Summary *const outside = g_hash_table_contains(known, &name)
                                               ? NULL
                                               : loader_supertype(hierarchy->loader, type, k);
            if (outside) {
                g_hash_table_add(known, (void *)outside);
                g_ptr_array_add(types, (void *)outside);
            }
        }
    }
    return hierarchy;
}

void hierarchy_free(Hierarchy *hierarchy)
{
    g_ptr_array_unref(hierarchy->types);
    g_hash_table_unref(hierarchy->subtypes);
    g_free(hierarchy);
}

const GPtrArray *hierarchy_subtypes(const Hierarchy *hierarchy, Slice name)
{
    return g_hash_table_lookup(hierarchy->subtypes, &name);
}

/* A class may also implement an interface's method with one that it inherits from elsewhere. */
static const SummaryMember *overrider_in(const Hierarchy *hierarchy, const Summary *type,
                                         const SummaryMember *method)
{
    const SummaryMember *const own =
        summary_member(type, true, member_name(method), member_descriptor(method));
    if (own)
        return resolve_can_override(hierarchy->loader, own, method) ? own : NULL;
    if (!summary_is_interface(member_owner(method)) || summary_is_interface(type) ||
        type->interfaces.count == 0)
        return NULL;
    const SummaryMember *const selected = resolve_select(hierarchy->loader, type, method).method;
    return selected && !summary_is_interface(member_owner(selected)) &&
                   !ancestry_is_subtype(hierarchy->loader, member_owner(selected),
                                        member_owner(method)->name)
               ? selected
               : NULL;
}

/* Every type is a subtype of Object, so there is no tree to follow. */
static void add_overriders_of_object(const Hierarchy *hierarchy, const SummaryMember *method,
                                     uint32_t most, GPtrArray *found)
{
    for (uint32_t i = 0; i < hierarchy->types->len && found->len < most; i++) {
        const Summary *const type = hierarchy->types->pdata[i];
        const SummaryMember *const overrider =
            type->super_name.data ? overrider_in(hierarchy, type, method) : NULL;
        if (overrider)
            g_ptr_array_add(found, (void *)overrider);
    }
}

GPtrArray *hierarchy_overriders(const Hierarchy *hierarchy, const SummaryMember *method,
                                uint32_t most)
{
    GPtrArray *const found = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    if (slice_is(member_owner(method)->name, "java/lang/Object"))
        add_overriders_of_object(hierarchy, method, most, found);
    else if (resolve_can_override(hierarchy->loader, method, method))
        g_ptr_array_add(waiting, (void *)member_owner(method));
    for (uint32_t i = 0; i < waiting->len && found->len < most; i++) {
        const GPtrArray *const subtypes =
            hierarchy_subtypes(hierarchy, ((const Summary *)waiting->pdata[i])->name);
        for (uint32_t k = 0; subtypes && k < subtypes->len && found->len < most; k++) {
            const Summary *const type = subtypes->pdata[k];
            if (type == member_owner(method) || !g_hash_table_add(seen, (void *)type))
                continue;
            g_ptr_array_add(waiting, (void *)type);
            const SummaryMember *const overrider = overrider_in(hierarchy, type, method);
            if (overrider &&
                (member_owner(overrider) == type || g_hash_table_add(seen, (void *)overrider)))
                g_ptr_array_add(found, (void *)overrider);
        }
    }
    return found;
}

bool member_is_inherited(const SummaryMember *member)
{
    return !slice_has_prefix(member_name(member), "<") &&
           !(member->is_method && (member->flags & ACC_STATIC) &&
             summary_is_interface(member_owner(member)));
}

static bool is_handed_down(const SummaryMember *member)
{
    return member && (member->flags & ACC_PUBLIC) && member_is_inherited(member);
}

/* A class's method hides those of all interfaces; else a method hides those of its supertypes. */
static bool is_hidden(Loader *loader, const Ancestry *ancestry, const SummaryMember *method)
{
    for (uint32_t i = 0; i < ancestry->count; i++) {
        const Summary *const type = ancestry->items[i].summary;
        if (!type || type == member_owner(method) ||
            !is_handed_down(
                summary_member(type, true, member_name(method), member_descriptor(method))))
            continue;
        if (summary_is_interface(type) == summary_is_interface(member_owner(method))
                ? ancestry_is_subtype(loader, type, member_owner(method)->name)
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

GPtrArray *hierarchy_inherited(Loader *loader, const Summary *summary)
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

const SummaryMember *hierarchy_bridged(Loader *loader, const SummaryMember *bridge)
{
    g_auto(OpenClass) open = {0};
    Reference called;
    if (!bridge->is_method || !(bridge->flags & ACC_BRIDGE) ||
        !open_class(member_owner(bridge)->entry, &open) ||
        !idiom_bridge_call(open.cls, member_name(bridge), member_descriptor(bridge), &called))
        return NULL;
    return resolve_reference(loader, member_owner(bridge), &called).member;
}
