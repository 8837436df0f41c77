/* Follows inputs that a build rewrites. */
#include "ui/core/revision.h"
#include "ui/core/state.h"

bool explorer_replace_inputs(Explorer *explorer, Inputs **place, Inputs *inputs)
{
    prompt_cancel(explorer);
    Scene before;
    scene_copy(&before, &explorer->scene);
    explorer_close_inputs(explorer);
    for (uint32_t i = 0; i < explorer->documents->len; i++)
        ((Document *)explorer->documents->pdata[i])->entry = NULL;
    inputs_free(*place);
    *place = inputs;

    explorer->scene.generation = before.generation + 1;
    explorer_open_inputs(explorer);
    const bool is_kept = history_restore(explorer, &before) || !before.document;
    scene_clear(&before);
    return is_kept;
}

static void replace_inputs(Explorer *explorer, Inputs **place, Inputs *inputs)
{
    g_autoptr(Document) shown = document_ref(explorer->scene.document);
    if (explorer_replace_inputs(explorer, place, inputs))
        explorer_say(explorer, STYLE_NOTE, "Reloaded: the input changed on disk%s",
                     revision_count_unsaved(explorer) > 0 ? "; edited classes stay as you left them"
                                                          : "");
    else
        explorer_say(explorer, STYLE_NOTE, "Reloaded: %s is no longer there", shown->source);
}

static void reload_if_changed(Explorer *explorer)
{
    const Document *const document = explorer->scene.document;
    const bool is_old = explorer->old_inputs && inputs_changed(explorer->old_inputs, NULL);
    if (!is_old && !inputs_changed(explorer->inputs, document ? document->entry : NULL))
        return;
    Inputs **const place = is_old ? &explorer->old_inputs : &explorer->inputs;
    g_autoptr(GError) error = NULL;
    Inputs *const inputs = inputs_reopen(*place, &error);
    if (inputs && revision_allow_reload(explorer, inputs))
        replace_inputs(explorer, place, inputs);
    else if (inputs)
        inputs_free(inputs);
    else if (explorer->message->len == 0)
        explorer_say(explorer, STYLE_NOTE, "Still showing the old content. %s", error->message);
}

static bool sweep_some(Explorer *explorer)
{
    return inputs_sweep_some(explorer->inputs) ||
           (explorer->old_inputs && inputs_sweep_some(explorer->old_inputs));
}

static gboolean on_idle(void *data)
{
    Explorer *const explorer = data;
    if (sweep_some(explorer))
        return G_SOURCE_CONTINUE;
    explorer->sweep_source = 0;
    reload_if_changed(explorer);
    return G_SOURCE_REMOVE;
}

void explorer_reload_if_changed(Explorer *explorer)
{
    reload_if_changed(explorer);
    if (!explorer->sweep_source && sweep_some(explorer))
        explorer->sweep_source = g_idle_add_full(G_PRIORITY_LOW, on_idle, explorer, NULL);
}
