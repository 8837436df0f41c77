#include "diff/api.h"

#include "base/lock.h"
#include "classfile/names.h"
#include "diff/exposure.h"
#include "input/entry.h"
#include "program/hierarchy.h"

struct Api {
    Loader *loader;
    bool has_unread;
    pthread_mutex_t lock; /* guards the making of the rest, each on first use */
    GPtrArray *classes;
    Hierarchy *hierarchy;
    GHashTable *exposures;
    GHashTable *package_roots; /* Container */
};

Api *api_new(Inputs *inputs, LoadFilter filter, bool has_unread)
{
    Api *const api = g_new(Api, 1);
    *api = (Api){loader_new(inputs, LOAD_INPUTS_FIRST), has_unread};
    loader_set_filter(api->loader, filter);
    pthread_mutex_init(&api->lock, NULL);
    return api;
}

void api_free(Api *api)
{
    g_clear_pointer(&api->classes, g_ptr_array_unref);
    g_clear_pointer(&api->hierarchy, hierarchy_free);
    g_clear_pointer(&api->exposures, g_hash_table_unref);
    g_clear_pointer(&api->package_roots, g_hash_table_unref);
    pthread_mutex_destroy(&api->lock);
    loader_free(api->loader);
    g_free(api);
}

Loader *api_loader(const Api *api)
{
    return api->loader;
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
static const GPtrArray *classes_of(Api *api)
{
    if (!api->classes)
        api->classes = hierarchy_read_classes(api->loader, 0);
    return api->classes;
}

/* "com/example" for com/example/app/impl. */
static Slice vendor_of(Slice package)
{
    return name_first_parts(package, 2);
}

bool api_conceals(Api *api, const Summary *summary)
{
    const Summary *const module = loader_module(api->loader, summary);
    const Slice package = name_package(summary->name);
    if (!module || module == summary || name_list_contains(module->exports, package))
        return false;
    /* A jar that bundles its libraries often ends up with the descriptor of one of them, which says
     * nothing about the other packages. */
    const ContainerKind kind = summary->entry->container->kind;
    bool is_own = kind == CONTAINER_JMOD || kind == CONTAINER_IMAGE ||
                  name_list_contains(module->exports, slice_of("java/lang"));
    for (uint32_t i = 0; i < module->exports.count && !is_own; i++) {
        const Slice exported = module->exports.items[i];
        const Slice vendor = vendor_of(package);
        is_own = slice_equal(vendor_of(exported), vendor) ||
                 slice_equal(exported, name_package(vendor)) ||
                 slice_equal(name_package(exported), name_package(package));
    }
    return is_own;
}

static Exposure exposure_of(Api *api, Slice name)
{
    LOCK_SCOPE(&api->lock);
    if (!api->exposures)
        api->exposures = exposures_new(api, classes_of(api));
    const Exposure *const exposure = g_hash_table_lookup(api->exposures, &name);
    return exposure ? *exposure : (Exposure){0};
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
    const bool is_public = (summary->flags & ACC_PUBLIC) && !api_conceals(api, summary);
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
    return !(summary->flags & ACC_FINAL) && !summary->is_sealed &&
           (summary_is_interface(summary) || has_constructor(summary, ACC_PUBLIC | ACC_PROTECTED));
}

bool api_is_instantiable(const Summary *summary)
{
    return !(summary->flags & ACC_ABSTRACT) && has_constructor(summary, ACC_PUBLIC);
}

static const Hierarchy *hierarchy_of(Api *api)
{
    LOCK_SCOPE(&api->lock);
    if (!api->hierarchy)
        api->hierarchy = hierarchy_new(api->loader, classes_of(api));
    return api->hierarchy;
}

static bool is_open(Api *api, const Summary *summary)
{
    return api_is_extensible(summary) && api_shows(api, summary, SIGHT_NAMED);
}

static bool has_one_supertype(const Summary *summary)
{
    const bool has_superclass = !slice_is(summary->super_name, "java/lang/Object");
    return summary->interfaces.count + has_superclass <= 1;
}

GPtrArray *api_heirs(Api *api, const Summary *summary)
{
    const Hierarchy *const hierarchy = hierarchy_of(api);
    GPtrArray *const heirs = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_add(queue, (void *)summary);
    for (guint next = 0; next < queue->len; next++) {
        const Summary *const above = queue->pdata[next];
        const GPtrArray *const subtypes = hierarchy_subtypes(hierarchy, above->name);
        const bool speaks_for_them = subtypes && is_open(api, above);
        for (guint i = 0; subtypes && i < subtypes->len; i++) {
            const Summary *const below = subtypes->pdata[i];
            if (!g_hash_table_add(seen, (void *)below))
                continue;
            g_ptr_array_add(queue, (void *)below);
            /* A class has the methods of Object, and an interface only some. */
            if (loader_is_input(api->loader, below->entry) &&
                !(speaks_for_them && has_one_supertype(below) &&
                  summary_is_interface(above) == summary_is_interface(below)))
                g_ptr_array_add(heirs, (void *)below);
        }
    }
    return heirs;
}

bool api_has_open_heir(Api *api, const Summary *summary)
{
    g_autoptr(GPtrArray) heirs = api_heirs(api, summary);
    for (guint i = 0; i < heirs->len; i++) {
        if (is_open(api, heirs->pdata[i]))
            return true;
    }
    return false;
}

bool api_is_package_root(Api *api, const Container *folder)
{
    LOCK_SCOPE(&api->lock);
    if (!api->package_roots) {
        const GPtrArray *const classes = classes_of(api);
        api->package_roots = g_hash_table_new(NULL, NULL);
        for (guint i = 0; i < classes->len; i++) {
            const Summary *const summary = classes->pdata[i];
            if (slice_equal(entry_class_name(summary->entry), summary->name))
                g_hash_table_add(api->package_roots, summary->entry->container);
        }
    }
    return g_hash_table_contains(api->package_roots, folder);
}
