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
    return reach_follow(reach, invocation->threads, console_progress(invocation->console))
               ? g_steal_pointer(&reach)
               : NULL;
}
