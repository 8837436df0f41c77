#include "ui/core/history.h"

#include "diff/counterpart.h"
#include "ui/core/state.h"

enum { HISTORY_LIMIT = 200 };

void history_clear(History *history)
{
    g_queue_clear_full(&history->back, scene_free);
    g_queue_clear_full(&history->forward, scene_free);
}

void history_remember(Explorer *explorer)
{
    History *const history = &explorer->history;
    g_queue_clear_full(&history->forward, scene_free);
    g_queue_push_head(&history->back, scene_dup(&explorer->scene));
    if (history->back.length > HISTORY_LIMIT)
        scene_free(g_queue_pop_tail(&history->back));
}

void history_forget(Explorer *explorer)
{
    scene_free(g_queue_pop_head(&explorer->history.back));
}

static bool restore_by_name(Explorer *explorer, const Scene *saved)
{
    const Entry *const entry = inputs_find_source(explorer->inputs, saved->document->source);
    if (!entry)
        return false;
    Scene *const scene = &explorer->scene;
    g_autoptr(Document) document = explorer_document(explorer, entry);
    scene_close_list(explorer);
    scene_show(explorer, document, NULL);
    /* A list outlives an edit, unless it points into a stale document. */
    View *const list = saved->views[SLOT_LIST];
    if (list && saved->generation == scene->generation &&
        (!list->document || list->document->entry))
        scene->views[SLOT_LIST] = view_copy(list);
    scene->chosen = saved->chosen;
    scene->focus = list && !scene->views[SLOT_LIST] ? PANEL_MAIN : saved->focus;
    scene->zoomed = saved->zoomed && scene->focus == saved->focus;
    if (saved->selection && document->cls)
        scene_select(explorer,
                     node_counterpart(saved->document->cls, saved->selection, document->cls), NULL);

    const View *const before = saved->views[saved->shown];
    View *const now = scene_panel(explorer, PANEL_MAIN);
    if (before && before->type == now->type) {
        if (!saved->selection)
            view_place_cursor(now, before->cursor);
        now->top =
            now->cursor - MIN(now->cursor, before->cursor - MIN(before->cursor, before->top));
    }
    return true;
}

/* Its pages outlive an edit, and after a reload it starts afresh. */
static void restore_overview(Explorer *explorer, const Scene *saved)
{
    Scene *const scene = &explorer->scene;
    View *const view = saved->views[SLOT_OVERVIEW];
    if (view && saved->generation == scene->generation) {
        view_free(scene->views[SLOT_OVERVIEW]);
        scene->views[SLOT_OVERVIEW] = view_copy(view);
    }
    scene_close_list(explorer);
    scene_choose(explorer, SLOT_OVERVIEW);
}

bool history_restore(Explorer *explorer, const Scene *saved)
{
    /* An edit retires a document, as a reload does. */
    const bool is_stale = saved->generation != explorer->scene.generation ||
                          (saved->document && !saved->document->entry);
    if (is_stale && saved->shown == SLOT_OVERVIEW) {
        restore_overview(explorer, saved);
        return true;
    }
    if (is_stale)
        return saved->document && restore_by_name(explorer, saved);
    scene_clear(&explorer->scene);
    scene_copy(&explorer->scene, saved);
    return true;
}

/* Restores the nearest scene in `from` that can be, and puts the present one in `to`, if given. */
static bool travel(Explorer *explorer, GQueue *from, GQueue *to)
{
    Scene *const present = scene_dup(&explorer->scene);
    bool moved = false;
    while (!moved && from->length > 0) {
        Scene *const saved = g_queue_pop_head(from);
        moved = history_restore(explorer, saved);
        scene_free(saved);
    }
    if (moved && to)
        g_queue_push_head(to, present);
    else
        scene_free(present);
    return moved;
}

void history_cancel(Explorer *explorer)
{
    travel(explorer, &explorer->history.back, NULL);
}

void request_history(Explorer *explorer, Request request)
{
    History *const history = &explorer->history;
    Scene *const scene = &explorer->scene;
    if (request == REQUEST_FORWARD) {
        if (!travel(explorer, &history->forward, &history->back))
            explorer_say(explorer, STYLE_PLAIN, "Nothing to go forward to");
    } else if (!travel(explorer, &history->back, &history->forward)) {
        if (scene->zoomed)
            scene->zoomed = false;
        else if (scene->views[SLOT_CLASSES] && scene->focus != PANEL_CLASSES)
            scene->focus = PANEL_CLASSES;
        else
            explorer_say(explorer, STYLE_PLAIN, "Nothing to go back to");
    }
}
