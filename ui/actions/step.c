/* Stepping along a reference, one hop a key. */
#include "present/explain/trail.h"
#include "ui/core/state.h"
#include "ui/views/trail_pane.h"

static void show_hop(Explorer *explorer, const Trail *trail, const Node *origin, uint32_t steps)
{
    Scene *const scene = &explorer->scene;
    const Node *const target = trail_hop(trail, steps)->target;
    /* For a bootstrap method the Structure view only stands in, so the next hop leaves it again. */
    if (scene->chosen == SLOT_STRUCTURE || target->field == F_BOOTSTRAP_METHOD)
        scene_select(explorer, target, NULL);
    else
        scene_show(explorer, scene->document, target);
    scene->step_origin = origin;
    scene->steps = steps;
}

void step_to(Explorer *explorer, const Trail *trail, uint32_t hop)
{
    if (hop > 0)
        show_hop(explorer, trail, explorer->scene.step_origin, hop);
    else
        history_cancel(explorer);
}

void request_step(Explorer *explorer, Request request)
{
    const ClassFile *const cls = explorer_need_class(explorer);
    if (!cls)
        return;
    Scene *const scene = &explorer->scene;
    const Node *const origin = scene->step_origin ? scene->step_origin : scene->selection;
    const uint32_t steps = scene->step_origin ? scene->steps : 0;
    g_autoptr(Trail) trail = trail_new(cls, origin);
    if (request == REQUEST_STEP_BACK) {
        if (steps > 0)
            step_to(explorer, trail, steps - 1);
        else
            explorer_say(explorer, STYLE_PLAIN, "No step to take back");
    } else if (steps == trail_length(trail)) {
        explorer_say(explorer, STYLE_PLAIN,
                     steps > 0 ? "That was the last hop: the reference is whole"
                               : "Nothing to step along here: select an index or an instruction");
    } else {
        if (steps == 0) {
            history_remember(explorer);
            if (scene->focus != PANEL_BYTES)
                scene_close_list(explorer);
        }
        show_hop(explorer, trail, origin, steps + 1);
    }
}
