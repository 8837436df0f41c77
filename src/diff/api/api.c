#include "diff/api/api.h"

#include "base/lock.h"
#include "classfile/names.h"
#include "diff/api/roster.h"
#include "input/entry.h"

struct Api {
    Loader *loader;
    const GPtrArray *classes; /* Entry */
    bool has_unread;
    Atlas *atlas;
    Depths *depths;
    Api *other;
    atomic_bool is_begun; /* some thread has set out to make the roster */
    pthread_mutex_t lock; /* guards the rest, of which each is made on first use */
    Roster *roster;
    bool has_subtypes;
    GHashTable *package_roots; /* Container */
};

Api *api_new(Inputs *inputs, LoadFilter filter, const DiffPairs *pairs, Side side, Atlas *atlas)
{
    Api *const api = g_new(Api, 1);
    *api = (Api){loader_new(inputs, LOAD_INPUTS_FIRST), pairs->classes[side],
                 pairs->has_unread[side], atlas};
    api->depths = depths_new(api->loader);
    loader_set_filter(api->loader, filter);
    pthread_mutex_init(&api->lock, NULL);
    return api;
}

void api_free(Api *api)
{
    g_clear_pointer(&api->roster, roster_free);
    g_clear_pointer(&api->package_roots, g_hash_table_unref);
    pthread_mutex_destroy(&api->lock);
    depths_free(api->depths);
    loader_free(api->loader);
    g_free(api);
}

void api_pair_up(Api *old, Api *new)
{
    old->other = new;
    new->other = old;
}

Loader *api_loader(const Api *api)
{
    return api->loader;
}

Depths *api_depths(const Api *api)
{
    return api->depths;
}

bool api_may_have(Api *api, Slice name)
{
    g_autofree char *text = slice_dup(name);
    const Entry *const entry = loader_find_file(api->loader, text);
    g_auto(EntryData) data = {0};
    return entry ? !entry_read(entry, &data, NULL)
                 : api->has_unread && !slice_has_prefix(name, "java/");
}

/* With the lock held. */
static Roster *roster_of(Api *api)
{
    if (!api->roster) {
        api->roster = roster_new(api->atlas, api->loader, api->classes);
        roster_find_exposures(api->roster, api);
    }
    return api->roster;
}

/* The first thread makes this side's roster, and the next one that of the other side. */
static void prepare_rosters(Api *api)
{
    Api *const idle = api->is_begun ? api->other : api;
    if (idle->is_begun || atomic_exchange(&idle->is_begun, true))
        return;
    LOCK_SCOPE(&idle->lock);
    roster_of(idle);
}

/* "com/example" for com/example/app/impl. */
static Slice vendor_of(Slice package)
{
    return name_first_parts(package, 2);
}

bool api_conceals(Api *api, const Entry *entry, Slice name)
{
    EntryPath path;
    entry_path(entry, &path);
    const Summary *const module =
        loader_module(api->loader, &(Summary){.entry = entry, .module = path.module});
    const Slice package = name_package(name);
    if (!module || module->entry == entry || name_list_contains(module->ties->exports, package))
        return false;
    /* A jar that bundles its libraries often ends up with the descriptor of one of them, which says
     * nothing about the other packages. */
    const ContainerKind kind = entry->container->kind;
    bool is_own = kind == CONTAINER_JMOD || kind == CONTAINER_IMAGE ||
                  name_list_contains(module->ties->exports, slice_of("java/lang"));
    for (uint32_t i = 0; i < module->ties->exports.count && !is_own; i++) {
        const Slice exported = module->ties->exports.items[i];
        const Slice vendor = vendor_of(package);
        is_own = slice_equal(vendor_of(exported), vendor) ||
                 slice_equal(exported, name_package(vendor)) ||
                 slice_equal(name_package(exported), name_package(package));
    }
    return is_own;
}

static Known exposure_of(Api *api, Slice name)
{
    prepare_rosters(api);
    LOCK_SCOPE(&api->lock);
    return *roster_known_by_name(roster_of(api), name);
}

/* The name of a nested class starts with those of the classes around it (JLS 13.1). One that
 * cannot be extended hides its protected members. */
static bool may_have_hidden_outer(Api *api, Slice name)
{
    for (uint32_t at = 1; at < name.length; at++) {
        const Summary *const outer =
            name.data[at] == '$' ? loader_find(api->loader, (Slice){name.data, at}) : NULL;
        if (outer && !((outer->flags & ACC_PUBLIC) && api_is_extensible(outer)))
            return loader_is_input(api->loader, outer->entry);
    }
    return false;
}

bool api_shows(Api *api, const Summary *summary, Sight least)
{
    const bool is_public =
        (summary->flags & ACC_PUBLIC) && !api_conceals(api, summary->entry, summary->name);
    if (is_public && !may_have_hidden_outer(api, summary->name))
        return true;
    return (is_public || least == SIGHT_HELD) && exposure_of(api, summary->name).sight >= least;
}

bool api_gives(Api *api, Slice name)
{
    return exposure_of(api, name).is_given;
}

bool api_takes(Api *api, Slice name)
{
    return exposure_of(api, name).is_taken;
}

static bool has_constructor(const Summary *summary, uint16_t access)
{
    const SummaryMember *constructor =
        summary_member(summary, true, slice_of("<init>"), (Slice){NULL, 0});
    while (constructor && !(constructor->flags & access))
        constructor = summary_next_overload(constructor);
    return constructor != NULL;
}

bool api_is_extensible(const Summary *summary)
{
    return api_may_extend(summary->flags, summary->is_sealed,
                          has_constructor(summary, ACC_PUBLIC | ACC_PROTECTED));
}

bool api_is_instantiable(const Summary *summary)
{
    return !(summary->flags & ACC_ABSTRACT) && has_constructor(summary, ACC_PUBLIC);
}

static GPtrArray *entries_of_heirs(Api *api, const Summary *summary)
{
    prepare_rosters(api);
    LOCK_SCOPE(&api->lock);
    Roster *const roster = roster_of(api);
    if (!api->has_subtypes)
        roster_link_subtypes(roster, api);
    api->has_subtypes = true;
    return roster_heirs(roster, api, summary->entry);
}

GPtrArray *api_heirs(Api *api, const Summary *summary)
{
    g_autoptr(GPtrArray) entries = entries_of_heirs(api, summary);
    GPtrArray *const heirs = g_ptr_array_new();
    for (guint i = 0; i < entries->len; i++) {
        const Summary *const heir = loader_summarize(api->loader, entries->pdata[i], NULL);
        if (heir)
            g_ptr_array_add(heirs, (void *)heir);
    }
    return heirs;
}

bool api_has_open_heir(Api *api, const Summary *summary)
{
    g_autoptr(GPtrArray) heirs = api_heirs(api, summary);
    for (guint i = 0; i < heirs->len; i++) {
        if (api_is_extensible(heirs->pdata[i]) && api_shows(api, heirs->pdata[i], SIGHT_NAMED))
            return true;
    }
    return false;
}

bool api_is_package_root(Api *api, const Container *folder)
{
    LOCK_SCOPE(&api->lock);
    if (!api->package_roots) {
        const ListedList classes = roster_of(api)->inputs;
        api->package_roots = g_hash_table_new(NULL, NULL);
        for (uint32_t i = 0; i < classes.count; i++) {
            const Listed *const listed = classes.items[i];
            if (slice_equal(entry_class_name(listed->entry), listed->outline->self->name))
                g_hash_table_add(api->package_roots, listed->entry->container);
        }
    }
    return g_hash_table_contains(api->package_roots, folder);
}
