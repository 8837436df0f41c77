/* hierarchy_entrances of hierarchy.h. */
#include "program/ancestry.h"
#include "program/hierarchy.h"
#include "program/resolve.h"

/* Bridges may call each other in a circle. */
enum { MOST_BRIDGES = 8 };

typedef struct {
    Loader *loader;
    const SummaryMember *method;
    GPtrArray *found;
    GHashTable *seen;    /* the same, the method itself, and the types that have been visited */
    GHashTable *bridged; /* a bridge -> what it calls, or NULL */
} Entrances;

static const SummaryMember *called_by(Entrances *entrances, const SummaryMember *bridge)
{
    void *called = NULL;
    if (!g_hash_table_lookup_extended(entrances->bridged, bridge, NULL, &called)) {
        called = (void *)hierarchy_bridged(entrances->loader, bridge);
        g_hash_table_insert(entrances->bridged, (void *)bridge, called);
    }
    return called;
}

static bool leads_there(Entrances *entrances, const Summary *receiver, const SummaryMember *called)
{
    for (uint32_t i = 0; called && i < MOST_BRIDGES; i++) {
        const SummaryMember *const selected =
            resolve_select(entrances->loader, receiver, called).method;
        if (selected == entrances->method)
            return true;
        called = selected && (selected->flags & ACC_BRIDGE) ? called_by(entrances, selected) : NULL;
        /* A bridge that only makes an inherited method public would select itself again. */
        if (called == entrances->method)
            return true;
    }
    return false;
}

static void add_for_receiver(Entrances *entrances, const Summary *receiver)
{
    g_auto(Ancestry) ancestry = ancestry_of(entrances->loader, receiver);
    g_autoptr(GPtrArray) named = ancestry_members_named(&ancestry, member_name(entrances->method));
    for (uint32_t i = 0; i < named->len; i++) {
        const SummaryMember *const other = named->pdata[i];
        if (other->is_method && summary_member_is_virtual(other) &&
            !g_hash_table_contains(entrances->seen, other) &&
            leads_there(entrances, receiver, other)) {
            g_hash_table_add(entrances->seen, (void *)other);
            g_ptr_array_add(entrances->found, (void *)other);
        }
    }
}

GPtrArray *hierarchy_entrances(Loader *loader, const Hierarchy *hierarchy,
                               const SummaryMember *method)
{
    if (!method->is_method || !summary_member_is_virtual(method))
        return g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) bridged = g_hash_table_new(NULL, NULL);
    Entrances entrances = {loader, method, resolve_overridden(loader, method), seen, bridged};
    g_hash_table_add(seen, (void *)method);
    for (uint32_t i = 0; i < entrances.found->len; i++)
        g_hash_table_add(seen, entrances.found->pdata[i]);
    g_autoptr(GPtrArray) receivers = g_ptr_array_new();
    g_ptr_array_add(receivers, (void *)member_owner(method));
    for (uint32_t i = 0; i < receivers->len; i++) {
        const Summary *const type = receivers->pdata[i];
        if (i == 0 || type->interfaces.count > 0 ||
            summary_member(type, true, member_name(method), (Slice){NULL, 0}))
            add_for_receiver(&entrances, type);
        const GPtrArray *const subtypes =
            hierarchy ? hierarchy_subtypes(hierarchy, type->name) : NULL;
        for (uint32_t k = 0; subtypes && k < subtypes->len; k++) {
            if (g_hash_table_add(seen, subtypes->pdata[k]))
                g_ptr_array_add(receivers, subtypes->pdata[k]);
        }
    }
    return entrances.found;
}
