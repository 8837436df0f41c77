/* From keys and clicks to requests. */
#include "ui/core/program.h"
#include "ui/views/program/trace_list.h"
#include "ui/views/replay/replay.h"

enum { WHEEL_ROWS = 3, DOUBLE_CLICK_US = 400 * 1000 };

void explorer_request(Explorer *explorer, Request request)
{
    View *const view = scene_focused(explorer);
    if (REQUESTS[request].handler != request_move)
        search_forget_highlight(explorer);
    if (request == REQUEST_BACK)
        program_stop_indexing(explorer);
    if (request == REQUEST_BACK && replay_go_back(explorer))
        return;
    if (!view->type->request || !view->type->request(view, request))
        REQUESTS[request].handler(explorer, request);
}

static bool is_double_click(Explorer *explorer, const KeyEvent *event)
{
    const int64_t now = g_get_monotonic_time();
    const bool again = now - explorer->last_click_time < DOUBLE_CLICK_US &&
                       event->y == explorer->last_click.y && event->x == explorer->last_click.x;
    explorer->last_click = *event;
    explorer->last_click_time = again ? 0 : now;
    return again;
}

static void click_in(Explorer *explorer, Panel panel, const KeyEvent *event)
{
    View *const view = scene_panel(explorer, panel);
    const int64_t index = view_index_at(view, event->y - view->body.y);
    explorer->scene.focus = panel;
    if (view->type->click)
        view->type->click(view, event->x - view->area.x, event->y - view->area.y);
    else if (rect_contains(view->body, event->x, event->y) && index < view_count(view))
        view_move_cursor(view, index);
}

/* A part of the breadcrumb leads to that structure, and the last to the selection's place in the
 * file. */
static void go_up(Explorer *explorer, uint32_t levels)
{
    Scene *const scene = &explorer->scene;
    const Node *node = scene->selection;
    for (uint32_t i = 0; i < levels && node && node->parent; i++)
        node = node->parent;
    if (!node)
        return;
    history_remember(explorer);
    scene_close_list(explorer);
    if (levels == 0)
        scene_choose(explorer, SLOT_STRUCTURE);
    else
        scene_select(explorer, node, NULL);
}

static void click_on_spot(Explorer *explorer, const KeyEvent *event)
{
    for (uint32_t i = 0; i < explorer->spots.count; i++) {
        const Spot spot = explorer->spots.items[i];
        if (!rect_contains(spot.area, event->x, event->y))
            continue;
        if (spot.request == REQUEST_NONE)
            go_up(explorer, spot.levels);
        else
            explorer_request(explorer, spot.request);
        return;
    }
}

static void handle_mouse(Explorer *explorer, const KeyEvent *event)
{
    Panel panel = 0;
    while (panel < PANEL_COUNT && !(rect_contains(explorer->panels[panel], event->x, event->y) &&
                                    scene_panel(explorer, panel)))
        panel++;
    if (panel == PANEL_COUNT) {
        if (event->key == K_CLICK)
            click_on_spot(explorer, event);
    } else if (event->key != K_CLICK) {
        view_scroll(scene_panel(explorer, panel),
                    event->key == K_WHEEL_UP ? -WHEEL_ROWS : WHEEL_ROWS);
    } else if (is_double_click(explorer, event)) {
        /* The first click chose the row, and may have scrolled another under the pointer. */
        explorer_request(explorer, REQUEST_FOLLOW);
    } else {
        click_in(explorer, panel, event);
    }
}

static bool is_always_on(const Explorer *explorer, Key key)
{
    const Request request = keymap_request(explorer->config.keymap, key);
    return key < ' ' && (request == REQUEST_SUSPEND || request == REQUEST_REDRAW);
}

static void handle(Explorer *explorer, const KeyEvent *event)
{
    g_string_truncate(explorer->message, 0);
    const bool is_mouse = event->key >= K_CLICK && event->key <= K_WHEEL_DOWN;
    const Request request = keymap_request(explorer->config.keymap, event->key);
    if (event->key == K_PASTE) {
        if (explorer->prompt || !trace_list_take(explorer, event->pasted))
            prompt_paste(explorer, event->pasted);
        return;
    }
    if (explorer->prompt && !is_always_on(explorer, event->key)) {
        if (!is_mouse)
            prompt_key(explorer, event->key);
        return;
    }
    if (is_mouse) {
        handle_mouse(explorer, event);
    } else if (request != REQUEST_NONE) {
        explorer_request(explorer, request);
    } else {
        g_autofree char *name = key_label(event->key);
        g_autofree char *help = key_label(keymap_key(explorer->config.keymap, REQUEST_HELP, 0));
        explorer_say(explorer, STYLE_PLAIN, "%s does nothing; %s lists the keys", name, help);
    }
}

void explorer_keep_key(Explorer *explorer, const KeyEvent *event)
{
    const Key key = event->key;
    if (explorer->errand.is_slow && is_always_on(explorer, key)) {
        handle(explorer, event);
    } else if (explorer->errand.is_slow && (key == K_ESCAPE || key == CONTROL('C'))) {
        errand_cancel(explorer);
        prompt_cancel(explorer);
        g_array_set_size(explorer->keys, 0);
        explorer_say(explorer, STYLE_PLAIN, "Stopped");
    } else if (key != K_NONE) {
        g_array_append_vals(explorer->keys, event, 1);
    }
}

/* Keys that came together share a frame, but each acts on the layout that it would have seen. */
void explorer_take_keys(Explorer *explorer, bool is_current)
{
    GArray *const keys = explorer->keys;
    guint taken = 0;
    for (; taken < keys->len && g_main_loop_is_running(explorer->loop); taken++) {
        const KeyEvent event = g_array_index(keys, KeyEvent, taken);
        if (explorer->errand.turn && (!explorer->prompt || event.key == K_ENTER))
            break;
        if ((taken > 0 || !is_current) && !explorer->prompt)
            explorer_compose(explorer);
        handle(explorer, &event);
        explorer_redraw(explorer);
    }
    /* A reload drops them all. */
    if (taken > 0 && taken <= keys->len)
        g_array_remove_range(keys, 0, taken);
}
