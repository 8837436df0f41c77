#include "diff/api/roster.h"

Listed *roster_at(Roster *roster, const Entry *entry)
{
    Listed *listed = entry_map_get(roster->by_entry, entry);
    const Outline *const outline = listed ? NULL : atlas_outline(roster->atlas, entry);
    if (!outline)
        return listed;
    listed = ARENA_NEW(&roster->arena, Listed, 1);
    *listed = (Listed){entry, outline, loader_is_input(roster->loader, entry)};
    entry_map_set(roster->by_entry, entry, listed);
    return listed;
}

Roster *roster_new(Atlas *atlas, Loader *loader, const GPtrArray *entries)
{
    Roster *const roster = g_new(Roster, 1);
    *roster = (Roster){atlas, loader, .by_entry = entry_map_new(), .known = g_ptr_array_new()};
    roster->inputs =
        (ListedList){ARENA_NEW(&roster->arena, Listed *, entries->len), 0, entries->len};
    for (guint i = 0; i < entries->len; i++) {
        Listed *const listed = roster_at(roster, entries->pdata[i]);
        if (!listed)
            continue;
        ARENA_ADD(&roster->arena, roster->inputs, listed);
        roster_known(roster, listed->outline->self)->copies++;
    }
    return roster;
}

void roster_free(Roster *roster)
{
    g_hash_table_unref(roster->by_entry);
    g_ptr_array_unref(roster->known);
    arena_clear(&roster->arena);
    g_free(roster);
}

Known *roster_known(Roster *roster, const TypeName *type)
{
    GPtrArray *const known = roster->known;
    if (type->number >= known->len)
        g_ptr_array_set_size(known, (gint)type->number + 1);
    if (!known->pdata[type->number])
        known->pdata[type->number] = ARENA_NEW0(&roster->arena, Known, 1);
    return known->pdata[type->number];
}

const Known *roster_known_by_name(Roster *roster, Slice name)
{
    static const Known NOTHING;
    const TypeName *const type = outline_store_find(atlas_store(roster->atlas), name);
    return type ? roster_known(roster, type) : &NOTHING;
}

Listed *roster_find(Roster *roster, const TypeName *type)
{
    Known *const known = roster_known(roster, type);
    if (known->is_sought || type->name.length == 0)
        return known->loaded;
    const Entry *const entry = loader_locate(roster->loader, (const char *)type->name.data);
    Listed *const listed = entry ? roster_at(roster, entry) : NULL;
    known->is_sought = true;
    known->loaded = listed && listed->outline->self == type ? listed : NULL;
    return known->loaded;
}
