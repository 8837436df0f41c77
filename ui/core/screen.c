/* One frame: the title line, the panels in their frames, and the bottom line. */
#include "present/text/escape.h"
#include "ui/core/state.h"
#include "ui/views/replay/replay.h"
#include "ui/views/views.h"

enum { HINT_GAP = 2 };

/* For a view that lists none. */
static const Hint MAIN_HINTS[] = {
    {REQUEST_FOLLOW, "follow"},
    {REQUEST_BACK, "back"},
    {REQUEST_STEP, "step"},
    {REQUEST_USAGES, "usages"},
    {REQUEST_DEFINITION, "definition"},
    {REQUEST_NEXT_PANEL, "panel"},
    {REQUEST_SEARCH, "search"},
    {REQUEST_OPEN, "open"},
    {REQUEST_GO_TO, "go to"},
    {REQUEST_FIND, "find"},
    {REQUEST_HIERARCHY, "hierarchy"},
    {REQUEST_ZOOM, "zoom"},
    {REQUEST_EDIT, "edit"},
    {REQUEST_COPY, "copy"},
    {REQUEST_NONE, NULL},
};

const Hint LIST_HINTS[] = {
    {REQUEST_FOLLOW, "go there"}, {REQUEST_BACK, "close"},       {REQUEST_SEARCH, "search"},
    {REQUEST_ZOOM, "zoom"},       {REQUEST_NEXT_PANEL, "panel"}, {REQUEST_NONE, NULL},
};

static int32_t width_of(const GString *marked)
{
    return marked_width(marked_of(marked), G_MAXINT16);
}

void text_key(Text *text, const Explorer *explorer, Request request)
{
    const Key key = keymap_key(explorer->config.keymap, request, 0);
    g_autofree char *name = key == K_NONE ? g_strdup("(no key)") : key_label(key);
    text_name(text, STYLE_KEY, slice_of(name));
}

/* Where room is short, the gaps shrink, and then the other views' names go. */
typedef enum { TABS_WIDE, TABS_CLOSE, TABS_UNNAMED } TabSpacing;

static void add_spaced_tabs(Text *text, Explorer *explorer, Rect area, Style current_style,
                            TabSpacing spacing)
{
    for (Slot slot = 0; slot < SLOT_COUNT; slot++) {
        /* Most classes have no source, and it is not looked for until it is wanted. */
        const bool is_idle =
            slot == SLOT_SOURCE && !explorer->recompiler && explorer->scene.shown != slot;
        if (SLOTS[slot].request == REQUEST_NONE || is_idle)
            continue;
        const bool is_current = slot == explorer->scene.shown;
        const Key key = keymap_key(explorer->config.keymap, SLOTS[slot].request, 0);
        g_autofree char *name = key_label(key == K_NONE ? '-' : key);
        text_add(text, spacing == TABS_CLOSE && is_current && slot > 0 ? " " : "");
        text_style(text, is_current ? current_style : STYLE_DIM);
        text_add(text, is_current ? "[" : " ");
        text_untrusted(text, name);
        if (is_current || spacing != TABS_UNNAMED)
            text_printf(text, " %s", SLOTS[slot].type->name);
        text_add(text, is_current ? "]" : spacing == TABS_CLOSE ? "" : " ");
        spots_add(&explorer->spots,
                  (Spot){{area.x, area.y - 1, 1 + width_of(text->out), 1}, SLOTS[slot].request});
    }
}

static void add_tabs(Text *text, Explorer *explorer, Rect area, Style current_style)
{
    const uint32_t spots = explorer->spots.count;
    for (TabSpacing spacing = TABS_WIDE; spacing <= TABS_UNNAMED; spacing++) {
        explorer->spots.count = spots;
        *text = text_on(g_string_truncate(text->out, 0), TEXT_MARKED);
        add_spaced_tabs(text, explorer, area, current_style, spacing);
        if (width_of(text->out) <= area.width - 2)
            break;
    }
}

static void draw_panel_title(Explorer *explorer, Panel panel, View *view)
{
    const Rect area = explorer->panels[panel];
    const bool focused = panel == explorer->scene.focus;
    const Style style = focused ? STYLE_FOCUS : STYLE_PLAIN;
    g_auto(Text) text = text_new(TEXT_MARKED);
    if (panel == PANEL_MAIN && SLOTS[explorer->scene.shown].request != REQUEST_NONE) {
        add_tabs(&text, explorer, area, focused ? STYLE_FOCUS : STYLE_HEADING);
    } else {
        text_styled(&text, style, focused ? "[" : " ");
        text_style(&text, style);
        if (view->type->title)
            view->type->title(view, &text);
        else if (!view->subject)
            text_add(&text, view->type->name);
        if (view->subject)
            text_marked(&text, view->subject);
        text_styled(&text, style, focused ? "]" : " ");
    }
    canvas_line(explorer->canvas, (Rect){area.x + 1, area.y - 1, area.width - 2, 1},
                marked_of(text.out), 0, STYLE_PLAIN);
}

/* Shows on the frame where the rows in sight lie among all of them. */
static void draw_scroll_bar(const Explorer *explorer, const View *view)
{
    static const char THUMB[] = "┃";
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
                    (Marked){THUMB, THUMB + sizeof THUMB - 1, STYLE_BORDER, 0}, 0, STYLE_PLAIN);
    }
}

/* Adds a hint, if it has a key and leaves `reserved` cells of the line free. False if it does not
 * fit. */
static bool add_hint(Text *text, Explorer *explorer, Rect line, Hint hint, int32_t reserved)
{
    if (keymap_key(explorer->config.keymap, hint.request, 0) == K_NONE)
        return true;
    const size_t before = text->out->len;
    const int32_t start = width_of(text->out);
    text_spaces(text, start > 0 ? HINT_GAP : 0);
    text_key(text, explorer, hint.request);
    text_printf(text, " %s", hint.label);
    const int32_t end = width_of(text->out);
    if (end + reserved > line.width) {
        g_string_truncate(text->out, before);
        return false;
    }
    spots_add(&explorer->spots, (Spot){{line.x + start, line.y, end - start, 1}, hint.request});
    return true;
}

/* From the classes of an archive; a list has enough to tell of its own. */
static bool offers_overview(const Explorer *explorer)
{
    const Scene *const scene = &explorer->scene;
    return scene->views[SLOT_CLASSES] && !explorer->old_inputs && scene->shown != SLOT_OVERVIEW &&
           scene->focus != PANEL_LOWER;
}

/* The hints that end the line, whatever comes before them. */
static void add_last_hints(Text *text, Explorer *explorer, Rect line)
{
    if (offers_overview(explorer))
        add_hint(text, explorer, line, (Hint){REQUEST_OVERVIEW, "overview"}, 0);
    add_hint(text, explorer, line, (Hint){REQUEST_HELP, "help"}, 0);
    add_hint(text, explorer, line, (Hint){REQUEST_QUIT, "quit"}, 0);
}

static int32_t last_hints_width(Explorer *explorer, Rect line)
{
    g_auto(Text) text = text_new(TEXT_MARKED);
    const uint32_t spots = explorer->spots.count;
    add_last_hints(&text, explorer, line);
    explorer->spots.count = spots;
    return HINT_GAP + width_of(text.out);
}

static void draw_hints(Explorer *explorer, Rect line)
{
    const int32_t reserved = last_hints_width(explorer, line);
    g_auto(Text) text = text_new(TEXT_MARKED);
    if (explorer->scene.zoomed)
        add_hint(&text, explorer, line, (Hint){REQUEST_ZOOM, "unzoom"}, reserved);
    const Hint *const own = replay_hints(explorer) ? replay_hints(explorer)
                            : explorer->scene.tour_stop > 0 && !explorer->scene.views[SLOT_LIST]
                                ? TOUR_HINTS
                                : scene_focused(explorer)->type->hints;
    for (const Hint *hint = own ? own : MAIN_HINTS; hint->request != REQUEST_NONE; hint++) {
        const bool is_said = hint->request == REQUEST_ZOOM && explorer->scene.zoomed;
        if (!is_said && !add_hint(&text, explorer, line, *hint, reserved))
            break;
    }
    add_last_hints(&text, explorer, line);
    canvas_line(explorer->canvas, line, marked_of(text.out), 0, STYLE_PLAIN);
}

void explorer_compose(Explorer *explorer)
{
    static const char BUSY[] = "Working… Esc stops";
    const Rect screen = canvas_begin(explorer->canvas);
    const View *const focused = scene_focused(explorer);
    explorer_lay_out(explorer, screen);
    explorer->spots.count = 0;
    explorer_draw_title(explorer, screen);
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
        canvas_line(explorer->canvas, line, (Marked){BUSY, BUSY + sizeof BUSY - 1, STYLE_NOTE, 0},
                    0, STYLE_PLAIN);
    else if (explorer->message->len > 0)
        canvas_line(explorer->canvas, line, marked_of(explorer->message), 0, STYLE_PLAIN);
    else
        draw_hints(explorer, line);
}
