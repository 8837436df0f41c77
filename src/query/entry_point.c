#include "query/entry_point.h"

#include "base/error.h"
#include "classfile/names.h"
#include "input/archive_name.h"
#include "input/entry.h"
#include "input/scan.h"
#include "program/ancestry.h"
#include "query/class_lookup.h"

static Container *archive_named(Loader *loader, const char *typed, bool as_artifact)
{
    const GArray *const items = inputs_class_path(loader_inputs(loader))->items;
    for (uint32_t i = 0; i < items->len && !strpbrk(typed, "*?"); i++) {
        Container *const container = g_array_index(items, ClassPathItem, i).container;
        g_autofree char *name = slice_dup(container_short_name(container));
        if (as_artifact ? archive_name_is_artifact(name, typed)
                        : container_is_typed(container, typed))
            return container;
    }
    return NULL;
}

/* The launcher also takes an inherited method, and one of an instance. */
static void add_launched(Reach *reach, Loader *loader, const Summary *cls, const char *name)
{
    g_auto(Ancestry) ancestry = ancestry_of(loader, cls);
    g_autoptr(GPtrArray) members = ancestry_members_named(&ancestry, slice_of(name));
    const SummaryMember *const constructor =
        summary_member(cls, true, slice_of("<init>"), slice_of("()V"));
    for (uint32_t i = 0; i < members->len; i++) {
        const SummaryMember *const method = members->pdata[i];
        if (!method->is_method || member_owner(method)->in_jdk)
            continue;
        reach_add_method(reach, cls, method);
        if (constructor && !(method->flags & ACC_STATIC))
            reach_add_method(reach, cls, constructor);
    }
}

static bool add_archive(Reach *reach, Loader *loader, Container *container, GError **error);

/* A folder stands for its jars. One whose Main-Class is missing stands for its API. */
static void add_jars_in(Reach *reach, Loader *loader, const Container *folder)
{
    const GArray *const items = inputs_class_path(loader_inputs(loader))->items;
    for (uint32_t i = 0; i < items->len; i++) {
        Container *const container = g_array_index(items, ClassPathItem, i).container;
        if (container->parent && container->parent->container == folder &&
            !add_archive(reach, loader, container, NULL))
            reach_add_api(reach, container);
    }
}

static bool add_archive(Reach *reach, Loader *loader, Container *container, GError **error)
{
    static const char *const STARTS[][2] = {{"Main-Class", "main"},
                                            {"Start-Class", "main"},
                                            {"Premain-Class", "premain"},
                                            {"Agent-Class", "agentmain"},
                                            {"Launcher-Agent-Class", "agentmain"}};
    bool has_start = false;
    const char *missing = NULL; /* a header whose class is not there */
    for (size_t i = 0; i < G_N_ELEMENTS(STARTS); i++) {
        const char *const value = container_manifest(container, STARTS[i][0]);
        if (!value)
            continue;
        g_autofree char *name = g_strdelimit(g_strstrip(g_strdup(value)), ".", '/');
        const Summary *const cls = loader_find(loader, slice_of(name));
        if (cls)
            add_launched(reach, loader, cls, STARTS[i][1]);
        has_start |= cls != NULL;
        missing = cls || missing ? missing : STARTS[i][0];
    }
    if (has_start)
        return true;
    if (missing)
        return refuse(error, "%s: its %s, %s, is not on the class path", container->source, missing,
                      container_manifest(container, missing));
    const Summary *const lone = container->kind == CONTAINER_FILE
                                    ? loader_summarize(loader, container->entries, NULL)
                                    : NULL;
    if (lone)
        reach_add_class(reach, lone);
    else
        reach_add_api(reach, container);
    if (container->kind == CONTAINER_DIRECTORY)
        add_jars_in(reach, loader, container);
    return true;
}

bool entry_point_add(Reach *reach, Loader *loader, const char *typed, GError **error)
{
    /* Seeking a class by its short name takes a pass over all names. */
    g_autofree char *class_name =
        strchr(typed, '#') ? NULL : class_lookup(loader, typed, AMONG_APPLICATION, NULL, NULL);
    Container *container = archive_named(loader, typed, false);
    container = container || class_name ? container : archive_named(loader, typed, true);
    if (container)
        return add_archive(reach, loader, container, error);
    if ((g_file_test(typed, G_FILE_TEST_EXISTS) && !class_name) || g_str_has_suffix(typed, ".jar"))
        return refuse(error, "%s is not among the inputs or on the class path", typed);
    g_autoptr(Target) target = target_parse(loader, typed, AMONG_APPLICATION, error);
    if (!target)
        return false;
    if (target->pattern)
        return refuse(error, "%s: expected one method, class or archive", typed);
    if (!target->summary || (target->member && target->declarations->len == 0)) {
        g_autofree char *remark = target_remark(target);
        return refuse(error, "%s", remark ? remark : "there is no such method");
    }
    bool has_any = !target->member && !target->summary->in_jdk;
    if (has_any)
        reach_add_class(reach, target->summary);
    for (uint32_t i = 0; i < target->declarations->len; i++) {
        const SummaryMember *const method = target->declarations->pdata[i];
        if (method->is_method && !member_owner(method)->in_jdk) {
            reach_add_method(reach, target->summary, method);
            has_any = true;
        }
    }
    return has_any ||
           refuse(error,
                  "%s: expected a method or class of the program, not a field or one of the JDK",
                  typed);
}

const char *entry_point_default(Inputs *inputs)
{
    Container *const first = inputs_get(inputs, 0)->container;
    return container_manifest(first, "Main-Class") ? first->source : NULL;
}

typedef struct {
    const Reach *reach;
    const Search *search;
    ReachedOptions options;
    GArray *found;
} Seeking;

typedef struct {
    const Seeking *seeking;
    const Entry *entry;
    GArray **found;
} Visit;

static void clear_use(void *use)
{
    g_free(((ReachedUse *)use)->text);
}

static GArray *uses_new(void)
{
    GArray *const uses = g_array_new(FALSE, FALSE, sizeof(ReachedUse));
    g_array_set_clear_func(uses, clear_use);
    return uses;
}

/* Outside a method, only a supertype or an annotation is more than a name. */
static void add_use(const ClassFile *cls, const Use *use, void *data)
{
    const Visit *const visit = data;
    const ReachedOptions options = visit->seeking->options;
    ReachedUse reached = {visit->entry, use->in_method ? use->holder_position : -1, use->pc};
    reached.distance = reach_distance(visit->seeking->reach, visit->entry, reached.position);
    if (reached.distance == REACH_NEVER || (use->holder_name.data && !use->in_method) ||
        (options.describe &&
         !(reached.text = options.describe(visit->entry, cls, use, options.data))))
        return;
    *visit->found = *visit->found ? *visit->found : uses_new();
    g_array_append_val(*visit->found, reached);
}

static void add_declarations(const ClassFile *cls, Visit *visit)
{
    const Target *const target = visit->seeking->search->target;
    if (!target->member) {
        if (target_is_class(target, class_name(cls)))
            add_use(cls, &(Use){USE_CLASS, .pc = -1}, visit);
        return;
    }
    const Summary *const summary = loader_summarize(target->loader, visit->entry, cls);
    const bool is_own = target_is_class(target, class_name(cls));
    for (uint32_t i = 0;
         summary && (is_own || target->declarations->len > 0) && i < summary->member_count; i++) {
        const SummaryMember *const method = &summary->members[i];
        const Reference own = {.tag = TAG_METHODREF,
                               .owner = summary->name,
                               .name = member_name(method),
                               .descriptor = member_descriptor(method)};
        if (method->is_method && (is_own ? target_is_meant(target, &own)
                                         : g_ptr_array_find(target->declarations, method, NULL)))
            add_use(cls,
                    &(Use){USE_METHOD, NULL, own.name, own.descriptor,
                           (uint16_t)summary_member_position(method), .in_method = true, .pc = -1},
                    visit);
    }
}

static void visit_class(const ScanClass *item, void *user)
{
    Visit visit = {user, item->entry, item->result};
    g_autoptr(ClassFile) cls = class_open(item->bytes.data, item->bytes.length);
    add_declarations(cls, &visit);
    const Target *const target = visit.seeking->search->target;
    if (target->member || !target_is_class(target, class_name(cls)))
        search_class(visit.seeking->search, cls, add_use, &visit, NULL);
}

static bool take_uses(const ScanResult *scanned, void *user)
{
    GArray *const uses = scanned->error ? NULL : *(GArray **)scanned->result;
    if (uses) {
        g_array_append_vals(((Seeking *)user)->found, uses->data, uses->len);
        g_array_set_clear_func(uses, NULL);
    }
    return true;
}

static void clear_result(void *result)
{
    g_clear_pointer((GArray **)result, g_array_unref);
}

/* The way to what runs tells more than that to a class which is only loaded, or only names it. */
static gint by_distance(gconstpointer a, gconstpointer b, gpointer reach)
{
    const ReachedUse *const uses[] = {a, b};
    int64_t ranks[2];
    for (uint32_t i = 0; i < 2; i++)
        ranks[i] =
            uses[i]->distance +
            (reach_of_class(reach, uses[i]->entry) == REACHED_LOADED ? (int64_t)INT32_MAX : 0);
    return (ranks[0] > ranks[1]) - (ranks[0] < ranks[1]);
}

static void note_hit(const ClassFile *cls G_GNUC_UNUSED, const Use *use G_GNUC_UNUSED,
                     void *has_hit)
{
    *(bool *)has_hit = true;
}

bool reached_class_has_use(const ClassFile *cls, const void *search)
{
    bool has_hit = false;
    search_class(search, cls, note_hit, &has_hit, NULL);
    return has_hit;
}

static GPtrArray *candidates_of(const Reach *reach, const Target *target)
{
    const GPtrArray *const all = reach_entries(reach);
    GPtrArray *const chosen = g_ptr_array_new();
    for (uint32_t i = 0; i < all->len; i++) {
        const Entry *const entry = all->pdata[i];
        bool counts = reach_has_noted(reach, entry) || entry->container->kind == CONTAINER_FILE ||
                      target_is_class(target, entry_class_name(entry));
        for (uint32_t k = 0; !counts && k < target->declarations->len; k++)
            counts = member_owner(target->declarations->pdata[k])->entry == entry;
        if (counts)
            g_ptr_array_add(chosen, (void *)entry);
    }
    return chosen;
}

GArray *reached_uses(const Reach *reach, const Search *search, ReachedOptions options)
{
    g_autoptr(GPtrArray) candidates = candidates_of(reach, search->target);
    g_autoptr(GArray) found = uses_new();
    const Scan scan = {visit_class,
                       take_uses,
                       sizeof(GArray *),
                       clear_result,
                       .user = &(Seeking){reach, search, options, found},
                       .threads = options.threads,
                       .progress = options.progress,
                       .entries = candidates};
    if (!scan_inputs(loader_inputs(search->target->loader), &scan))
        return NULL;
    g_array_sort_with_data(found, by_distance, (void *)reach);
    return g_steal_pointer(&found);
}
