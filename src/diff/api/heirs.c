/* program/hierarchy.h would need the Summary of every class, which is most of the time and memory
 * of comparing two large programs. */
#include "diff/api/roster.h"

static bool is_interface(const Listed *listed)
{
    return listed->outline->flags & ACC_INTERFACE;
}

/* An interface is no heir of Object. */
static uint32_t link_count(const Listed *listed)
{
    return is_interface(listed) ? listed->outline->interface_count
                                : listed->outline->supertype_count;
}

static bool has_one_supertype(const Outline *outline)
{
    const uint32_t count = outline->supertype_count;
    const bool extends_object = count > outline->interface_count &&
                                slice_is(outline->supertypes[count - 1]->name, "java/lang/Object");
    return count - extends_object <= 1;
}

static bool is_open(Roster *roster, Api *api, const Listed *listed)
{
    const Outline *const outline = listed->outline;
    return outline->is_extensible && (outline->flags & ACC_PUBLIC) &&
           !api_conceals(api, listed->entry, outline->self->name) &&
           (!listed->is_input || roster_known(roster, outline->self)->sight == SIGHT_NAMED);
}

/* Whether clients get through `below` just what they get through `above`, which is open. A class
 * has the methods of Object, and an interface only some. */
static bool adds_nothing(const Listed *above, const Listed *below)
{
    return has_one_supertype(below->outline) && is_interface(above) == is_interface(below);
}

/* Marks each type that has a possible heir somewhere below it, so that no search goes further down
 * than those: a long chain of plain subclasses would be walked again for each of its classes. */
static void mark_paths(Roster *roster, Api *api, const GPtrArray *types)
{
    g_autoptr(GPtrArray) waiting = g_ptr_array_copy((GPtrArray *)types, NULL, NULL);
    while (waiting->len > 0) {
        const Listed *const below = g_ptr_array_steal_index(waiting, waiting->len - 1);
        const bool has_heir = roster_known(roster, below->outline->self)->leads_to_heir;
        for (uint32_t i = 0; i < link_count(below); i++) {
            const TypeName *const name = below->outline->supertypes[i];
            Known *const known = roster_known(roster, name);
            if (known->leads_to_heir)
                continue;
            const Listed *const above = roster_find(roster, name);
            known->leads_to_heir = has_heir || !above || known->copies > 1 ||
                                   !adds_nothing(above, below) || !is_open(roster, api, above);
            if (known->leads_to_heir && above)
                g_ptr_array_add(waiting, (void *)above);
        }
    }
}

/* Types outside the inputs are linked too, as they may lie between two that are inside. */
void roster_link_subtypes(Roster *roster, Api *api)
{
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    for (uint32_t i = 0; i < roster->inputs.count; i++)
        g_ptr_array_add(types, roster->inputs.items[i]);
    for (guint i = 0; i < types->len; i++) {
        Listed *const type = types->pdata[i];
        for (uint32_t k = 0; k < link_count(type); k++) {
            const TypeName *const name = type->outline->supertypes[k];
            Known *const known = roster_known(roster, name);
            if (known->copies == 0 && known->subtypes.count == 0 && roster_find(roster, name))
                g_ptr_array_add(types, roster_find(roster, name));
            ARENA_ADD(&roster->arena, known->subtypes, type);
        }
    }
    mark_paths(roster, api, types);
}

GPtrArray *roster_heirs(Roster *roster, Api *api, const Entry *entry)
{
    GPtrArray *const heirs = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_add(queue, roster_at(roster, entry));
    for (guint next = 0; next < queue->len && queue->pdata[next]; next++) {
        const Listed *const above = queue->pdata[next];
        const Known *const known = roster_known(roster, above->outline->self);
        if (!known->leads_to_heir)
            continue;
        const bool speaks_for_them = is_open(roster, api, above);
        for (uint32_t i = 0; i < known->subtypes.count; i++) {
            Listed *const below = known->subtypes.items[i];
            if (!g_hash_table_add(seen, below))
                continue;
            g_ptr_array_add(queue, below);
            if (below->is_input && !(speaks_for_them && adds_nothing(above, below)))
                g_ptr_array_add(heirs, (void *)below->entry);
        }
    }
    return heirs;
}
