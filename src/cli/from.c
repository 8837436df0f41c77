#include "cli/from.h"

#include "query/entry_point.h"

Reach *from_follow(Invocation *invocation, Loader *loader, const GPtrArray *typed,
                   const Search *search)
{
    g_autoptr(Reach) reach = reach_new(loader);
    for (uint32_t i = 0; i < typed->len && typed->pdata[i]; i++) {
        g_autoptr(GError) error = NULL;
        if (!entry_point_add(reach, loader, typed->pdata[i], &error)) {
            console_report(invocation->console, STATUS_FAILED, "--from: %s", error->message);
            return NULL;
        }
    }
    if (search)
        reach_note_classes(reach, reached_class_has_use, search);
    if (!reach_follow(reach, invocation->threads, console_progress(invocation->console)))
        return NULL;
    if (reach_entries(reach)->len > 0)
        return g_steal_pointer(&reach);
    console_report(invocation->console, STATUS_FAILED,
                   "--from: %s has no Main-Class and no public class to start from",
                   (const char *)typed->pdata[0]);
    return NULL;
}

GPtrArray *from_entries(Invocation *invocation, Inputs *inputs, const GPtrArray *typed)
{
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_AS_RUN);
    g_autoptr(Reach) reach = from_follow(invocation, loader, typed, NULL);
    GPtrArray *const entries = reach ? g_ptr_array_new() : NULL;
    for (uint32_t i = 0; reach && i < reach_entries(reach)->len; i++) {
        if (loader_is_input(loader, reach_entries(reach)->pdata[i]))
            g_ptr_array_add(entries, reach_entries(reach)->pdata[i]);
    }
    return entries;
}
