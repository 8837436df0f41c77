/* Places that the user has named with a character. */
#include "ui/core/state.h"

static void set_mark(Explorer *explorer, const char *name, void *data G_GNUC_UNUSED)
{
    g_hash_table_insert(explorer->marks, g_strdup(name), scene_dup(&explorer->scene));
    explorer_say(explorer, STYLE_PLAIN, "Mark %s set", name);
}

static void visit_mark(Explorer *explorer, const char *name, void *data G_GNUC_UNUSED)
{
    const Scene *const scene = g_hash_table_lookup(explorer->marks, name);
    if (!scene) {
        explorer_say(explorer, STYLE_PLAIN, "Mark %s is not set", name);
        return;
    }
    history_remember(explorer);
    if (history_restore(explorer, scene))
        return;
    history_cancel(explorer);
    explorer_say(explorer, STYLE_PLAIN, "The class of mark %s is no longer there", name);
}

void request_mark(Explorer *explorer, Request request)
{
    if (request == REQUEST_SET_MARK) {
        prompt_open(explorer, &(Question){.label = "set mark: ",
                                          .placeholder = "any letter",
                                          .single_key = true,
                                          .accept = set_mark});
        return;
    }
    g_autofree void **names = g_hash_table_get_keys_as_array(explorer->marks, NULL);
    g_autofree char *list = g_strjoinv(" ", (char **)names);
    g_autofree char *label = g_strdup_printf("go to mark (%s): ", *list ? list : "none is set");
    prompt_open(explorer, &(Question){.label = label, .single_key = true, .accept = visit_mark});
}
