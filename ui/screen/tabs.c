/* The tabs of the main panel. */
#include "present/text/escape.h"
#include "ui/screen/screen.h"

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
        spots_add(&explorer->spots, (Spot){{area.x, area.y - 1, 1 + marked_cells(text->out), 1},
                                           SLOTS[slot].request});
    }
}

void screen_add_tabs(Text *text, Explorer *explorer, Rect area, Style current_style)
{
    const uint32_t spots = explorer->spots.count;
    for (TabSpacing spacing = TABS_WIDE; spacing <= TABS_UNNAMED; spacing++) {
        explorer->spots.count = spots;
        *text = text_on(g_string_truncate(text->out, 0), TEXT_MARKED);
        add_spaced_tabs(text, explorer, area, current_style, spacing);
        if (marked_cells(text->out) <= area.width - 2)
            break;
    }
}
