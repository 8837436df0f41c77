#include "diff/api.h"

#include "base/lock.h"
#include "classfile/member.h"
#include "classfile/names.h"
#include "classfile/node.h"
#include "input/open_class.h"
#include "program/hierarchy.h"

#include <pthread.h>

typedef struct {
    const Summary *summary;
    bool is_shown;
} Subtype;

struct Api {
    Loader *loader;
    pthread_mutex_t lock; /* guards the making of `hierarchy` */
    Hierarchy *hierarchy;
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
    g_clear_pointer(&api->hierarchy, hierarchy_free);
    pthread_mutex_destroy(&api->lock);
    loader_free(api->loader);
    g_free(api);
}

Loader *api_loader(const Api *api)
{
    return api->loader;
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

/* The nearest class around this one that is hidden from clients; NULL if there is none. A class
 * lists all that enclose it. */
static const Summary *hidden_outer(Api *api, const ClassFile *cls)
{
    Slice name = class_name(cls);
    for (uint32_t depth = 0; depth < CLASS_NESTING_LIMIT; depth++) {
        name = node_class_name(cls, class_nesting(cls, name), F_OUTER_INFO);
        const Summary *const outer = name.data ? loader_find(api->loader, name) : NULL;
        if (!outer)
            break;
        if (!(outer->flags & ACC_PUBLIC))
            return outer;
    }
    return NULL;
}

bool api_shows(Api *api, const Summary *summary, const ClassFile *cls)
{
    if (!(summary->flags & ACC_PUBLIC) || api_conceals(api, summary))
        return false;
    const Summary *const outer = cls ? hidden_outer(api, cls) : NULL;
    g_autoptr(GPtrArray) heirs = outer ? api_heirs(api, outer, false) : NULL;
    return !heirs || heirs->len > 0;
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
    if (!api->hierarchy) {
        g_autoptr(GPtrArray) classes = hierarchy_read_classes(api->loader, 0);
        api->hierarchy = hierarchy_new(api->loader, classes);
    }
    return api->hierarchy;
}

static bool is_named_by_clients(Api *api, const Summary *summary)
{
    g_auto(OpenClass) open = {0};
    return loader_is_input(api->loader, summary->entry) && api_shows(api, summary, NULL) &&
           open_class(summary->entry, &open) && !hidden_outer(api, open.cls);
}

GPtrArray *api_heirs(Api *api, const Summary *summary, bool is_shown)
{
    GPtrArray *const heirs = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    /* Here `is_shown` says that a type at or above it on the way is. */
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(Subtype));
    g_array_append_vals(queue, &(Subtype){summary, is_shown}, 1);
    for (guint next = 0; next < queue->len; next++) {
        const Subtype above = g_array_index(queue, Subtype, next);
        const GPtrArray *const subtypes =
            hierarchy_subtypes(hierarchy_of(api), above.summary->name);
        for (guint i = 0; subtypes && i < subtypes->len; i++) {
            if (!g_hash_table_add(seen, subtypes->pdata[i]))
                continue;
            Subtype below = {subtypes->pdata[i], is_named_by_clients(api, subtypes->pdata[i])};
            const bool is_open = below.is_shown && api_is_extensible(below.summary);
            if (is_open || (below.is_shown && !above.is_shown))
                g_ptr_array_add(heirs, (void *)below.summary);
            below.is_shown |= above.is_shown;
            if (!is_open)
                g_array_append_val(queue, below);
        }
    }
    return heirs;
}
