/* The bottom line, while it has nothing else to say. */
#include "ui/actions/tour.h"
#include "ui/screen/screen.h"
#include "ui/views/replay/replay.h"
#include "ui/views/views.h"

enum { HINT_GAP = 2 };

/* For a view that lists none. */
static const Hint MAIN_HINTS[] = {
    {REQUEST_FOLLOW, "follow"},
    {REQUEST_BACK, "back"},
    {REQUEST_STEP, "step", FOR_STUDY},
    {REQUEST_REFERENCE, "look up", FOR_STUDY},
    {REQUEST_USAGES, "usages"},
    {REQUEST_DEFINITION, "definition", FOR_PROGRAM},
    {REQUEST_OPEN, "open", FOR_PROGRAM},
    {REQUEST_SEARCH, "search"},
    {REQUEST_PROBLEMS, "problems", FOR_PROGRAM},
    {REQUEST_EDIT, "edit"},
    {REQUEST_NEXT_PANEL, "panel"},
    {REQUEST_GO_TO, "go to, or do"},
    {REQUEST_NONE, NULL},
};

const Hint LIST_HINTS[] = {
    {REQUEST_FOLLOW, "go there"}, {REQUEST_BACK, "close"},       {REQUEST_SEARCH, "search"},
    {REQUEST_ZOOM, "zoom"},       {REQUEST_NEXT_PANEL, "panel"}, {REQUEST_NONE, NULL},
};

/* Adds a hint, if it has a key and leaves `reserved` cells of the line free. False if it does not
 * fit. */
static bool add_hint(Text *text, Explorer *explorer, Rect line, Hint hint, int32_t reserved)
{
    if (keymap_key(explorer->config.keymap, hint.request, 0) == K_NONE)
        return true;
    const size_t before = text->out->len;
    const int32_t start = marked_cells(text->out);
    text_spaces(text, start > 0 ? HINT_GAP : 0);
    text_key(text, explorer, hint.request);
    text_printf(text, " %s", hint.label);
    const int32_t end = marked_cells(text->out);
    if (end + reserved > line.width) {
        g_string_truncate(text->out, before);
        return false;
    }
    spots_add(&explorer->spots, (Spot){{line.x + start, line.y, end - start, 1}, hint.request});
    return true;
}

static Audience audience_of(const Explorer *explorer)
{
    return explorer->scene.views[SLOT_CLASSES] && !explorer->recompiler ? FOR_PROGRAM : FOR_STUDY;
}

/* A list has enough to tell of its own. */
static bool offers_overview(const Explorer *explorer)
{
    const Scene *const scene = &explorer->scene;
    return audience_of(explorer) == FOR_PROGRAM && !explorer->old_inputs &&
           scene->shown != SLOT_OVERVIEW && scene->focus != PANEL_LOWER;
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
    return HINT_GAP + marked_cells(text.out);
}

static const Hint *present_hints(Explorer *explorer)
{
    if (replay_hints(explorer))
        return replay_hints(explorer);
    if (explorer->scene.tour_stop > 0 && !explorer->scene.views[SLOT_LIST])
        return TOUR_HINTS;
    const Hint *const own = scene_focused(explorer)->type->hints;
    return own ? own : MAIN_HINTS;
}

/* Adds those that are for the present audience, or those that are not. False once one has not fit.
 */
static bool add_hints(Text *text, Explorer *explorer, Rect line, int32_t reserved, bool are_wanted)
{
    for (const Hint *hint = present_hints(explorer); hint->request != REQUEST_NONE; hint++) {
        const bool is_wanted = hint->audience == FOR_ALL || hint->audience == audience_of(explorer);
        const bool is_said = hint->request == REQUEST_ZOOM && explorer->scene.zoomed;
        if (is_wanted == are_wanted && !is_said && !add_hint(text, explorer, line, *hint, reserved))
            return false;
    }
    return true;
}

void screen_draw_hints(Explorer *explorer, Rect line)
{
    const int32_t reserved = last_hints_width(explorer, line);
    g_auto(Text) text = text_new(TEXT_MARKED);
    if (explorer->scene.zoomed && !scene_focused(explorer)->type->fills_screen)
        add_hint(&text, explorer, line, (Hint){REQUEST_ZOOM, "unzoom"}, reserved);
    if (add_hints(&text, explorer, line, reserved, true))
        add_hints(&text, explorer, line, reserved, false);
    add_last_hints(&text, explorer, line);
    canvas_line(explorer->canvas, line, marked_of(text.out), 0, STYLE_PLAIN);
}
