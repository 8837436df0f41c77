#include "ui/core/scene.h"

#include "classfile/code.h"
#include "ui/core/state.h"
#include "ui/views/code/code_page.h"
#include "ui/views/replay/replay.h"
#include "ui/views/views.h"

const SlotInfo SLOTS[SLOT_COUNT] = {
#define SLOT(id, ...) {__VA_ARGS__},
#include "ui/core/views.def"
#undef SLOT
};

void scene_copy(Scene *to, const Scene *from)
{
    *to = *from;
    document_ref(to->document);
    if (to->lights)
        g_bytes_ref(to->lights);
    for (Slot slot = 0; slot < SLOT_COUNT; slot++)
        to->views[slot] = from->views[slot] ? view_copy(from->views[slot]) : NULL;
}

void scene_clear(Scene *scene)
{
    for (Slot slot = 0; slot < SLOT_COUNT; slot++)
        view_free(scene->views[slot]);
    document_unref(scene->document);
    g_bytes_unref(scene->lights);
    *scene = (Scene){0};
}

Scene *scene_dup(const Scene *scene)
{
    Scene *const copy = g_new(Scene, 1);
    scene_copy(copy, scene);
    return copy;
}

void scene_free(void *scene)
{
    scene_clear(scene);
    g_free(scene);
}

View *scene_view(Explorer *explorer, Slot slot)
{
    Scene *const scene = &explorer->scene;
    const ViewType *type = SLOTS[slot].type;
    if (slot == SLOT_SIDE) {
        type = scene_view(explorer, scene->shown)->type->side;
        if (!type)
            return NULL;
        if (scene->views[slot] && scene->views[slot]->type != type)
            g_clear_pointer(&scene->views[slot], view_free);
    }
    if (!scene->views[slot] && type && (scene->document || slot != SLOT_BYTES))
        scene->views[slot] = view_new(type, explorer, scene->document, NULL);
    return scene->views[slot];
}

View *scene_panel(Explorer *explorer, Panel panel)
{
    const Scene *const scene = &explorer->scene;
    const Slot slots[PANEL_COUNT] = {
        [PANEL_CLASSES] = SLOT_CLASSES,
        [PANEL_MAIN] = scene->shown,
        [PANEL_BYTES] = SLOT_BYTES,
        [PANEL_SIDE] = SLOT_SIDE,
        [PANEL_VALUES] = SLOT_VALUES,
        [PANEL_LOWER] = scene->views[SLOT_LIST] ? SLOT_LIST : SLOT_EXPLAIN,
    };
    if (scene_shows_program(scene) && panel != PANEL_MAIN && panel != PANEL_LOWER)
        return NULL;
    /* The real values take the place of those that were worked out. */
    if (replay_of(explorer) ? panel == PANEL_SIDE && !scene_shows_text(scene)
                            : panel == PANEL_VALUES)
        return NULL;
    return scene_view(explorer, slots[panel]);
}

View *scene_focused(Explorer *explorer)
{
    if (!scene_panel(explorer, explorer->scene.focus))
        explorer->scene.focus = PANEL_MAIN;
    return scene_panel(explorer, explorer->scene.focus);
}

static bool reveal(View *view, const Node *node, const View *origin)
{
    return view == origin || (view && view->type->reveal && view->type->reveal(view, node));
}

void scene_select(Explorer *explorer, const Node *node, const View *origin)
{
    Scene *const scene = &explorer->scene;
    if (node != scene->selection)
        g_clear_pointer(&scene->lights, g_bytes_unref);
    scene->selection = node;
    scene->step_origin = NULL;
    const bool by_bytes = origin && origin == scene->views[SLOT_BYTES];
    if (node && !by_bytes)
        scene->byte = MIN(node->offset, MAX(scene->document->cls->size, 1) - 1);
    /* Moving in the stand-in makes it the user's choice. */
    if (origin && origin == scene->views[scene->shown])
        scene->chosen = scene->shown;
    scene->shown = scene->chosen;
    if (!reveal(scene_view(explorer, scene->chosen), node, origin)) {
        scene->shown = SLOT_STRUCTURE;
        reveal(scene_view(explorer, SLOT_STRUCTURE), node, origin);
    }
    reveal(scene_view(explorer, SLOT_BYTES), node, origin);
    reveal(scene_view(explorer, SLOT_SIDE), node, origin);
}

void scene_choose(Explorer *explorer, Slot slot)
{
    Scene *const scene = &explorer->scene;
    if (SLOTS[slot].scope == OF_PROGRAM || !scene->selection) {
        scene->shown = slot;
        return;
    }
    View *const view = scene_view(explorer, slot);
    const Node *node = scene->selection;
    scene->chosen = slot;
    if (!reveal(view, node, NULL))
        node = view->type->start ? view->type->start(view, node) : view_current(view).node;
    const uint32_t byte = scene->byte;
    const bool stays = !node || node == scene->selection;
    scene_select(explorer, stays ? scene->selection : node, NULL);
    if (stays)
        scene->byte = byte;
}

static void replace_document(Scene *scene, Document *document, const View *kept)
{
    document_ref(document);
    for (Slot slot = 0; slot < SLOT_COUNT; slot++) {
        if (SLOTS[slot].scope == OF_DOCUMENT && scene->views[slot] != kept)
            g_clear_pointer(&scene->views[slot], view_free);
    }
    document_unref(scene->document);
    g_clear_pointer(&scene->lights, g_bytes_unref);
    scene->document = document;
    scene->selection = scene->step_origin = NULL;
    scene->span = UINT32_MAX;
    scene->byte = 0;
}

static void reveal_in_classes(const Scene *scene)
{
    if (scene->views[SLOT_CLASSES] && scene->document->entry)
        classes_view_reveal(scene->views[SLOT_CLASSES], scene->document->entry);
}

void scene_select_across(Explorer *explorer, Document *document, const Node *node, View *origin)
{
    Scene *const scene = &explorer->scene;
    if (document != scene->document) {
        replace_document(scene, document, origin);
        document_unref(origin->document);
        origin->document = document_ref(document);
        reveal_in_classes(scene);
    }
    scene_select(explorer, node, origin);
}

void scene_set_document(Explorer *explorer, Document *document)
{
    Scene *const scene = &explorer->scene;
    replace_document(scene, document, NULL);
    scene->shown = SLOT_CONTENT;
    if (document && document->cls) {
        scene->selection = node_children(document->cls, class_root(document->cls)).items;
        scene_choose(explorer, scene->chosen);
    }
}

static Slot best_view(const Scene *scene, const Node *node)
{
    const ClassFile *const cls = scene->document->cls;
    Code code;
    if (node_ancestor(node, F_CODE_ARRAY) || node->field == F_HANDLER ||
        (node->field == F_METHOD_INFO && code_read(cls, node, &code)))
        return SLOT_CODE;
    if (node_ancestor(node, F_POOL))
        return SLOT_POOL;
    return node_field(node)->meaning == MEANS_MEMBER ? SLOT_OUTLINE : SLOT_STRUCTURE;
}

void scene_show(Explorer *explorer, Document *document, const Node *node)
{
    Scene *const scene = &explorer->scene;
    /* One who reads Java goes on reading it. */
    const Slot text = scene->shown;
    const bool has_text =
        text == SLOT_JAVA || (text == SLOT_SOURCE && code_source_of(explorer, document));
    const bool stays =
        has_text && (!node || !node->parent || node_ancestor_meaning(node, MEANS_MEMBER));
    if (document != scene->document || !node) {
        scene->chosen = stays ? text : SLOT_STRUCTURE;
        scene_set_document(explorer, document);
        reveal_in_classes(scene);
    }
    if (node) {
        scene->span = UINT32_MAX;
        scene->chosen = stays ? text : best_view(scene, node);
        scene_select(explorer, node, NULL);
    }
}

void scene_close_list(Explorer *explorer)
{
    Scene *const scene = &explorer->scene;
    if (scene->focus == PANEL_LOWER)
        scene->zoomed = false;
    g_clear_pointer(&scene->views[SLOT_LIST], view_free);
    scene->focus = PANEL_MAIN;
}

void scene_jump(Explorer *explorer, Document *document, const Node *node)
{
    history_remember(explorer);
    scene_show(explorer, document, node);
    scene_close_list(explorer);
}

void scene_open_list(Explorer *explorer, View *list)
{
    history_remember(explorer);
    scene_close_list(explorer);
    explorer->scene.views[SLOT_LIST] = list;
    explorer->scene.focus = PANEL_LOWER;
    explorer->scene.zoomed = list->type->fills_screen;
    view_move_cursor(list, list->cursor);
}
