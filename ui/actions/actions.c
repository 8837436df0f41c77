/* The requests that are a few lines each. */
#include "classfile/pool.h"
#include "present/explain/label.h"
#include "present/text/constant.h"
#include "present/text/escape.h"
#include "ui/core/state.h"
#include "ui/views/diff/comparison.h"

void request_move(Explorer *explorer, Request request)
{
    view_move(scene_focused(explorer), request);
}

/* A panel's place in the order of Tab, and the reverse. Beside Java, Code comes before Bytes. */
static uint32_t turn_of(const Scene *scene, uint32_t panel)
{
    const bool swaps = scene_shows_text(scene) && (panel == PANEL_BYTES || panel == PANEL_SIDE);
    return swaps ? PANEL_BYTES + PANEL_SIDE - panel : panel;
}

void request_panel(Explorer *explorer, Request request)
{
    Scene *const scene = &explorer->scene;
    const uint32_t direction = request == REQUEST_NEXT_PANEL ? 1 : PANEL_COUNT - 1;
    do
        scene->focus = turn_of(scene, (turn_of(scene, scene->focus) + direction) % PANEL_COUNT);
    while (!scene_panel(explorer, scene->focus));
}

void request_view(Explorer *explorer, Request request)
{
    if (request == REQUEST_JAVA && explorer->scene.shown == SLOT_VERSIONS) {
        versions_view_switch_java(explorer);
        return;
    }
    Slot slot = 0;
    while (SLOTS[slot].request != request)
        slot++;
    Scene *const scene = &explorer->scene;
    if (scene_shows_program(scene) && scene->selection)
        history_remember(explorer);
    else if (!explorer_need_class(explorer))
        return;
    scene_choose(explorer, slot);
    if (scene->shown != slot)
        explorer_say(explorer, STYLE_PLAIN, "This class has nothing for the %s view",
                     SLOTS[slot].type->name);
    scene->zoomed &= scene->focus == PANEL_MAIN;
    scene->focus = PANEL_MAIN;
}

void request_zoom(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    explorer->scene.zoomed = !explorer->scene.zoomed;
}

/* What the selection stands for, without the decoration of a row. */
static void add_selection(Text *text, const ClassFile *cls, const Node *node)
{
    const bool is_entry = node_field(node)->meaning == MEANS_ENTRY;
    const uint32_t index = is_entry ? (uint32_t)node->value : node_pool_index(node);
    if (node_field(node)->meaning == MEANS_TEXT)
        text_escaped(text, node_bytes(cls, node), ESCAPE_NAME);
    else if (pool_text(cls, index).data)
        text_escaped(text, pool_text(cls, index), ESCAPE_NAME);
    else if (pool_tag(cls, index) != TAG_NONE)
        text_constant(text, cls, index, NOTATION_JAVAP);
    else
        label_meaning(text, cls, node);
}

void request_copy(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    const Scene *const scene = &explorer->scene;
    View *const view = scene_focused(explorer);
    const Row row = view_current(view);
    g_auto(Text) text = text_new(TEXT_PLAIN);
    if (scene->focus == PANEL_BYTES && scene->selection) {
        const Slice bytes = node_bytes(scene->document->cls, scene->selection);
        text_hex_bytes(&text, bytes.data, bytes.length, SIZE_MAX);
    } else if (scene->focus == PANEL_CLASSES && scene->document) {
        if (scene->document->cls)
            text_escaped(&text, class_name(scene->document->cls), ESCAPE_DOTTED);
        else
            text_untrusted(&text, scene->document->source);
    } else if (row.node && scene->focus == PANEL_MAIN) {
        add_selection(&text, view->document->cls, row.node);
    }
    if (text.out->len == 0 && view_count(view) > 0)
        view->type->draw(view, &row, &text);
    g_strdelimit(text.out->str, "\t", ' ');
    terminal_copy(text.out->str, text.out->len);
    explorer_say(explorer, STYLE_PLAIN, "Copied: %s", text.out->str);
}

void request_redraw(Explorer *explorer G_GNUC_UNUSED, Request request G_GNUC_UNUSED)
{
    canvas_invalidate();
}

void request_suspend(Explorer *explorer G_GNUC_UNUSED, Request request G_GNUC_UNUSED)
{
    terminal_suspend();
}
