/* One frame: the title line, the panels in their frames, and the bottom line. */
#include "ui/screen/screen.h"

static void draw_panel_title(Explorer *explorer, Panel panel, View *view)
{
    const Rect area = explorer->panels[panel];
    const bool focused = panel == explorer->scene.focus;
    const Style style = focused ? STYLE_FOCUS : STYLE_PLAIN;
    if (panel == PANEL_MAIN && SLOTS[explorer->scene.shown].request != REQUEST_NONE) {
        screen_draw_tabs(explorer, area, focused ? STYLE_FOCUS : STYLE_HEADING);
        return;
    }
    g_auto(Text) text = text_new(TEXT_MARKED);
    text_styled(&text, style, focused ? "[" : " ");
    text_style(&text, style);
    if (view->type->title)
        view->type->title(view, &text);
    else if (!view->subject)
        text_add(&text, view->type->name);
    if (view->subject)
        text_marked(&text, view->subject);
    text_styled(&text, style, focused ? "]" : " ");
    canvas_line(explorer->canvas, (Rect){area.x + 1, area.y - 1, area.width - 2, 1},
                marked_of(text.out), 0, STYLE_PLAIN);
}

/* Shows on the frame where the rows in sight lie among all of them. */
static void draw_scroll_bar(const Explorer *explorer, const View *view)
{

    const int64_t count = view_count(view);
    const int64_t height = view->body.height;
    const int64_t seen = view->in_sight;
    if (count <= seen)
        return;
    const int64_t size = MAX(1, height * seen / count);
    const int64_t start = view->top * (height - size) / (count - seen);
    for (int32_t y = (int32_t)start; y < start + size; y++) {
        /* The frames of the panels to the right may join this one. */
        const int32_t below = view->body.y + y + 1;
        if (below == explorer->panels[PANEL_SIDE].y || below == explorer->panels[PANEL_VALUES].y ||
            below == explorer->panels[PANEL_BYTES].y)
            continue;
        canvas_line(explorer->canvas,
                    (Rect){view->area.x + view->area.width, view->body.y + y, 1, 1},
                    marked_in(STYLE_BORDER, "┃"), 0, STYLE_PLAIN);
    }
}

void explorer_compose(Explorer *explorer)
{

    const Rect screen = canvas_begin(explorer->canvas);
    const View *const focused = scene_focused(explorer);
    screen_lay_out(explorer, screen);
    explorer->spots.count = 0;
    screen_draw_title(explorer, screen);
    canvas_frames(explorer->canvas, explorer->panels, PANEL_COUNT);
    for (Panel panel = 0; panel < PANEL_COUNT; panel++) {
        if (explorer->panels[panel].width <= 0 || explorer->panels[panel].height <= 0)
            continue;
        View *const view = scene_panel(explorer, panel);
        const bool highlights = view == focused && !view->type->find;
        view_draw(view, explorer->canvas, explorer->panels[panel], view == focused,
                  highlights ? search_pattern(explorer) : NULL);
        draw_panel_title(explorer, panel, view);
        draw_scroll_bar(explorer, view);
    }
    const Rect line = {1, screen.height - 1, screen.width - 2, 1};
    if (explorer->prompt)
        prompt_draw(explorer->prompt, explorer->canvas, line, explorer->message);
    else if (explorer->errand.is_slow)
        canvas_line(explorer->canvas, line, marked_in(STYLE_NOTE, "Working… Esc stops"), 0,
                    STYLE_PLAIN);
    else if (explorer->message->len > 0)
        canvas_line(explorer->canvas, line, marked_of(explorer->message), 0, STYLE_PLAIN);
    else
        screen_draw_hints(explorer, line);
}
