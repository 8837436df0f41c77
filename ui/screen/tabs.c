/* The tabs of the main panel. */
#include "present/text/escape.h"
#include "ui/screen/screen.h"

/* From the most room to the least. The current tab always has its whole name. */
typedef enum { TABS_ALL, TABS_WIDE, TABS_CLOSE, TABS_SHORT, TABS_UNNAMED } TabForm;

/* Most classes have no source, so it has a tab only if there is room, or reason to expect one. */
static bool has_tab(const Explorer *explorer, Slot slot, TabForm form)
{
    return SLOTS[slot].request != REQUEST_NONE &&
           (slot != SLOT_SOURCE || form == TABS_ALL || explorer->recompiler ||
            explorer->scene.shown == slot);
}

static void add_name(Text *text, Slot slot, TabForm form)
{
    static const char *const SHORT[SLOT_COUNT] = {
        [SLOT_STRUCTURE] = "Str", [SLOT_OUTLINE] = "Out", [SLOT_SOURCE] = "Src"};
    if (form == TABS_UNNAMED)
        return;
    text_char(text, ' ');
    text_add(text, form == TABS_SHORT && SHORT[slot] ? SHORT[slot] : SLOTS[slot].type->name);
}

static void add_tabs(Text *text, Explorer *explorer, Rect line, Style current_style, TabForm form)
{
    const bool is_close = form == TABS_CLOSE || form == TABS_SHORT;
    for (Slot slot = 0; slot < SLOT_COUNT; slot++) {
        if (!has_tab(explorer, slot, form))
            continue;
        const bool is_current = slot == explorer->scene.shown;
        const Key key = keymap_key(explorer->config.keymap, SLOTS[slot].request, 0);
        g_autofree char *name = key_label(key == K_NONE ? '-' : key);
        text_spaces(text, is_close && is_current && slot > 0);
        text_style(text, is_current ? current_style : STYLE_DIM);
        text_add(text, is_current ? "[" : " ");
        text_untrusted(text, name);
        add_name(text, slot, is_current ? TABS_WIDE : form);
        text_add(text, is_current ? "]" : is_close ? "" : " ");
        spots_add(&explorer->spots,
                  (Spot){{line.x, line.y, marked_cells(text->out), 1}, SLOTS[slot].request});
    }
    text_spaces(text, is_close && !g_str_has_suffix(text->out->str, "]"));
}

void screen_draw_tabs(Explorer *explorer, Rect area, Style current_style)
{
    const Rect line = {area.x, area.y - 1, area.width, 1};
    const uint32_t spots = explorer->spots.count;
    g_autoptr(GString) tabs = g_string_new(NULL);
    for (TabForm form = TABS_ALL; form <= TABS_UNNAMED; form++) {
        explorer->spots.count = spots;
        Text text = text_on(g_string_truncate(tabs, 0), TEXT_MARKED);
        /* As other titles do, they start after a piece of the frame if they can. */
        text_styled(&text, STYLE_BORDER, form <= TABS_WIDE ? "─" : "");
        add_tabs(&text, explorer, line, current_style, form);
        if (marked_cells(tabs) <= line.width)
            break;
    }
    canvas_line(explorer->canvas, line, marked_of(tabs), 0, STYLE_PLAIN);
}
