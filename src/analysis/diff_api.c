#include "analysis/diff_api.h"

#include "classfile/node.h"
#include "classfile/pool.h"
#include "classpath/ancestry.h"
#include "classpath/names.h"
#include "input/entry.h"
#include "input/scan.h"

#include <pthread.h>

struct Api {
    Loader *loader;
    pthread_mutex_t lock; /* guards the making of `heirs` */
    GHashTable *heirs;    /* name -> GPtrArray */
};

Api *api_new(Inputs *inputs)
{
    Api *const api = g_new0(Api, 1);
    api->loader = loader_new(inputs, LOAD_INPUTS_FIRST);
    pthread_mutex_init(&api->lock, NULL);
    return api;
}

void api_free(Api *api)
{
    g_clear_pointer(&api->heirs, g_hash_table_unref);
    pthread_mutex_destroy(&api->lock);
    loader_free(api->loader);
    g_free(api);
}

Loader *api_loader(const Api *api)
{
    return api->loader;
}

static const Summary *find_module(Api *api, const Summary *summary)
{
    Container *const container = summary->entry->container;
    const Entry *entry = NULL;
    if (summary->module.data) {
        g_autofree char *path = g_strdup_printf("%.*s/module-info.class",
                                                (int)summary->module.length, summary->module.data);
        entry = container_find(container, path);
    } else {
        entry = container_find_class(container, "module-info", 0);
    }
    return entry ? loader_summarize(api->loader, entry, NULL) : NULL;
}

/* "com/example" for com/example/app/impl. */
static Slice vendor_of(Slice package)
{
    uint32_t length = 0;
    for (uint32_t slashes = 0; length < package.length; length++) {
        if (package.data[length] == '/' && ++slashes == 2)
            break;
    }
    return (Slice){package.data, length};
}

bool api_conceals(Api *api, const Summary *summary)
{
    const Summary *const module = find_module(api, summary);
    const Slice package = name_package(summary->name);
    if (!module || module == summary || name_list_contains(module->exports, package))
        return false;
    /* A jar that bundles its libraries often ends up with the descriptor of one of them, which says
     * nothing about the other packages. */
    const ContainerKind kind = container_kind(summary->entry->container);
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

/* The nearest class around this one that is hidden from clients; no data if there is none. A class
 * lists all that enclose it. */
static Slice hidden_outer(Api *api, const ClassFile *cls)
{
    const Node *const attribute = node_attribute(cls, class_root(cls), F_INNER_CLASSES);
    const Nodes rows = node_children(cls, node_child(cls, attribute, F_INNER_TABLE));
    Slice name = class_name(cls);
    for (uint32_t depth = 0, i = 0; i < rows.count && depth < CLASS_NESTING_LIMIT;) {
        const Node *const row = &rows.items[i++];
        if (!slice_equal(pool_class_name(cls, node_u2(cls, row, F_INNER_INFO)), name))
            continue;
        name = pool_class_name(cls, node_u2(cls, row, F_OUTER_INFO));
        const Summary *const outer = name.data ? loader_find(api->loader, name) : NULL;
        if (!outer)
            break;
        if (!(outer->flags & ACC_PUBLIC))
            return name;
        depth++;
        i = 0;
    }
    return (Slice){NULL, 0};
}

bool api_shows(Api *api, const Summary *summary, const ClassFile *cls)
{
    if (!(summary->flags & ACC_PUBLIC) || api_conceals(api, summary))
        return false;
    const Slice outer = cls ? hidden_outer(api, cls) : (Slice){NULL, 0};
    return !outer.data || api_heirs(api, outer);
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

typedef struct {
    Api *api;
    GHashTable *heirs;
} HeirSearch;

static void *find_shown(const ScanClass *item, G_GNUC_UNUSED void *state, void *user)
{
    Api *const api = ((const HeirSearch *)user)->api;
    g_autoptr(ClassFile) cls = class_open(item->bytes, (uint32_t)item->size);
    const Summary *const summary =
        cls->access_flags & ACC_PUBLIC ? loader_summarize(api->loader, item->entry, cls) : NULL;
    return summary && api_shows(api, summary, NULL) && !hidden_outer(api, cls).data
               ? (void *)summary
               : NULL;
}

static bool add_heir(const ScanResult *result, void *user)
{
    const HeirSearch *const search = user;
    if (!result->value)
        return true;
    g_auto(Ancestry) ancestry = ancestry_of(search->api->loader, result->value);
    for (uint32_t i = 1; i < ancestry.count; i++) {
        GPtrArray *heirs = g_hash_table_lookup(search->heirs, &ancestry.items[i].name);
        if (!heirs) {
            heirs = g_ptr_array_new();
            g_hash_table_insert(search->heirs, name_copy(ancestry.items[i].name), heirs);
        }
        g_ptr_array_add(heirs, result->value);
    }
    return true;
}

const GPtrArray *api_heirs(Api *api, Slice name)
{
    pthread_mutex_lock(&api->lock);
    if (!api->heirs) {
        HeirSearch search = {api, name_table_new(g_free, (GDestroyNotify)g_ptr_array_unref)};
        scan_inputs(loader_inputs(api->loader),
                    &(Scan){find_shown, add_heir, .user = &search, .jobs = 1, .unfiltered = true});
        api->heirs = search.heirs;
    }
    pthread_mutex_unlock(&api->lock);
    return g_hash_table_lookup(api->heirs, &name);
}
