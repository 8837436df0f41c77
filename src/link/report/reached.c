#include "link/reached.h"

#include "input/resource.h"

/* What has to be reached: a class or a resource, and perhaps a method. */
typedef struct {
    const Entry *entry;
    int32_t position;
} Trigger;

/* Only an instruction waits until it runs. The rest strikes when its class is loaded or linked. */
static Trigger trigger_of(const Reach *reach, const LinkFinding *finding)
{
    const Summary *const cls = loader_find(reach_loader(reach), finding->site.owner);
    const bool is_copy = cls && finding_error(finding) == LINK_DUPLICATE;
    Trigger trigger = {is_copy ? cls->entry : finding->entry, -1};
    const SummaryMember *const method =
        cls && finding->role >= ROLE_CATCH && finding->site.name.data
            ? summary_member(cls, true, finding->site.name, finding->site.descriptor)
            : NULL;
    if (!method)
        return trigger;
    const int32_t position = (int32_t)summary_member_position(method);
    if (finding->role == ROLE_CODE || reach_distance(reach, trigger.entry, position) != REACH_NEVER)
        trigger.position = position;
    return trigger;
}

static bool supplies_any(const Reach *reach, const Container *container)
{
    for (size_t i = 0; i < container->count; i++) {
        if (reach_of_class(reach, &container->entries[i]) != REACHED_NOT)
            return true;
    }
    return false;
}

int32_t finding_distance(const Reach *reach, const LinkFinding *finding)
{
    const Entry *const entry = finding->entry;
    if (entry_guess_kind(entry) != ENTRY_CLASS && !resource_service(entry).data)
        return supplies_any(reach, entry->container) ? 0 : REACH_NEVER;
    if (finding->role >= ROLE_CATCH && reach_of_class(reach, entry) != REACHED_LINKED)
        return REACH_NEVER;
    const Trigger trigger = trigger_of(reach, finding);
    return reach_distance(reach, trigger.entry, trigger.position);
}

GArray *finding_path(const Reach *reach, const LinkFinding *finding)
{
    const Trigger trigger = trigger_of(reach, finding);
    return reach_path(reach, trigger.entry, trigger.position,
                      trigger.position >= 0 ? (int32_t)finding->pc : -1);
}

static gint by_distance(gconstpointer a, gconstpointer b, gpointer distances)
{
    const int first = GPOINTER_TO_INT(g_hash_table_lookup(distances, *(void *const *)a));
    const int second = GPOINTER_TO_INT(g_hash_table_lookup(distances, *(void *const *)b));
    return (first > second) - (first < second);
}

void findings_sort_by_distance(const Reach *reach, GPtrArray *findings)
{
    g_autoptr(GHashTable) distances = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 0; i < findings->len; i++)
        g_hash_table_insert(distances, findings->pdata[i],
                            GINT_TO_POINTER(finding_distance(reach, findings->pdata[i])));
    g_ptr_array_sort_with_data(findings, by_distance, distances);
}
