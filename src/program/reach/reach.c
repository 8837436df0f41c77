/* Rapid type analysis, in rounds: follow the leads, survey the classes that have been linked, and
 * try the new calls on the new instances. */
#include "input/resource.h"
#include "program/reach/graph.h"

Reach *reach_new(Loader *loader)
{
    Reach *const reach = g_new(Reach, 1);
    *reach = (Reach){loader,
                     .facts = g_array_new(FALSE, FALSE, sizeof(Fact)),
                     .states = g_ptr_array_new(),
                     .classes = g_hash_table_new(NULL, NULL),
                     .words = slice_table_new(g_free, NULL),
                     .read = g_hash_table_new(NULL, NULL),
                     .entries = g_ptr_array_new(),
                     .queue = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                     .linked = g_ptr_array_new(),
                     .instances = g_ptr_array_new(),
                     .receivers = g_ptr_array_new()};
    g_array_append_val(reach->facts, ((Fact){.kind = FACT_START, .is_reached = true}));
    return reach;
}

static void clear_state(void *entry G_GNUC_UNUSED, void *state, void *data G_GNUC_UNUSED)
{
    g_clear_pointer(&((ClassState *)state)->call_facts, g_hash_table_unref);
}

void reach_free(Reach *reach)
{
    g_hash_table_foreach(reach->classes, clear_state, NULL);
    g_hash_table_unref(reach->classes);
    g_ptr_array_unref(reach->states);
    g_hash_table_unref(reach->words);
    g_hash_table_unref(reach->read);
    g_clear_pointer(&reach->resources, resources_free);
    g_array_unref(reach->facts);
    g_array_unref(reach->queue);
    g_ptr_array_unref(reach->entries);
    g_ptr_array_unref(reach->linked);
    g_ptr_array_unref(reach->instances);
    g_ptr_array_unref(reach->receivers);
    arena_clear(&reach->arena);
    g_free(reach);
}

static void start_at(Reach *reach, const void *subject, FactKind kind)
{
    lead_to(reach, 0, (Aim){subject, NULL, (uint8_t)kind, HOP_ENTRY});
}

Loader *reach_loader(const Reach *reach)
{
    return reach->loader;
}

void reach_add_method(Reach *reach, const Summary *cls, const SummaryMember *method)
{
    if (!(method->flags & ACC_ABSTRACT))
        start_at(reach, method, FACT_METHOD);
    if (cls != member_owner(method))
        start_at(reach, cls, FACT_INITIALIZED);
    if (!(method->flags & ACC_STATIC))
        start_at(reach, cls, FACT_INSTANTIATED);
    if (summary_member_is_virtual(method))
        lead_to(reach, 0, (Aim){method, cls, FACT_CALL, HOP_VIRTUAL});
}

void reach_add_class(Reach *reach, const Summary *cls)
{
    start_at(reach, cls, FACT_NAMED);
}

void reach_add_api(Reach *reach, Container *container)
{
    for (size_t i = 0; i < container->count; i++) {
        const Entry *const entry = &container->entries[i];
        const Slice name = entry_class_name(entry);
        const Summary *const cls = name.data ? loader_find(reach->loader, name) : NULL;
        if (resource_service(entry).data)
            start_at(reach, entry, FACT_RESOURCE);
        if (!cls || cls->entry != entry || !(cls->flags & ACC_PUBLIC))
            continue;
        start_at(reach, cls, FACT_INITIALIZED);
        for (uint32_t k = cls->field_count; k < cls->member_count; k++) {
            if (cls->members[k].flags & (ACC_PUBLIC | ACC_PROTECTED))
                reach_add_method(reach, cls, &cls->members[k]);
        }
    }
}

void reach_note_classes(Reach *reach, ReachTest test, const void *data)
{
    reach->test = test;
    reach->test_data = data;
}

static void follow_leads(Reach *reach, const Progress *progress)
{
    for (uint32_t next = 0; next < reach->queue->len && !progress->cancel; next++) {
        const uint32_t id = g_array_index(reach->queue, uint32_t, next);
        const Fact *const fact = fact_at(reach, id);
        for (uint32_t i = 0; i < fact->leads.count; i++)
            mark_reached(reach, fact->leads.items[i].to);
        apply_rules(reach, id);
    }
    g_array_set_size(reach->queue, 0);
}

static void list_entries(Reach *reach)
{
    const GArray *const items = inputs_class_path(loader_inputs(reach->loader))->items;
    for (uint32_t i = 0; i < items->len; i++) {
        const Container *const container = g_array_index(items, ClassPathItem, i).container;
        for (size_t k = 0; k < container->count; k++) {
            if (reach_of_class(reach, &container->entries[k]) != REACHED_NOT)
                g_ptr_array_add(reach->entries, &container->entries[k]);
        }
    }
}

static bool follow_all(Reach *reach, Crew *crew, Progress *progress)
{
    for (uint32_t surveyed = 0; reach->queue->len > 0;) {
        follow_leads(reach, progress);
        const uint32_t count = reach->linked->len - surveyed;
        if (progress->cancel ||
            (count > 0 &&
             !survey_classes(reach, crew, (ClassState **)reach->linked->pdata + surveyed, count)))
            return false;
        surveyed += count;
        progress->done = surveyed;
        /* Calls wait until many have gathered, as each round has to look at all of a type's. */
        if (reach->queue->len == 0 && !dispatch_calls(reach, crew))
            return false;
        progress->done = surveyed;
        if (reach->queue->len == 0)
            apply_words(reach);
    }
    return true;
}

bool reach_follow(Reach *reach, unsigned threads, Progress *progress)
{
    Progress own = {0};
    progress = progress ? progress : &own;
    const GArray *const items = inputs_class_path(loader_inputs(reach->loader))->items;
    for (uint32_t i = 0; i < items->len; i++)
        progress->total += g_array_index(items, ClassPathItem, i).container->count;
    g_autoptr(Crew) crew = crew_new(threads, progress);
    reach->resources = resources_new(reach->loader);
    loader_keep_bytes(reach->loader, true);
    const bool is_whole = follow_all(reach, crew, progress);
    loader_keep_bytes(reach->loader, false);
    if (is_whole) {
        find_paths(reach);
        list_entries(reach);
    }
    return is_whole;
}

const GPtrArray *reach_entries(const Reach *reach)
{
    return reach->entries;
}
