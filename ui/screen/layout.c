/* Where the panels go. Neighbours share the frame line between them. */
#include "ui/screen/screen.h"
#include "ui/views/hex.h"
#include "ui/views/replay/replay.h"
#include "ui/views/trail_pane.h"

enum {
    /* Bytes: an offset, and 16, 8 or 6 bytes with their characters. */
    BYTES_WIDE = 73,
    BYTES_MEDIUM = 40,
    BYTES_NARROW = 30,
    ROOM_FOR_WIDE = 180,
    ROOM_FOR_WIDE_ALONE = 144,
    ROOM_FOR_MEDIUM = 90,
    ROOM_FOR_CLASSES = 120,
    /* Java needs wider lines than the other views. */
    ROOM_FOR_CODE = 110,
    ROOM_FOR_CODE_AND_BYTES = 160,
    ROOM_FOR_CLASSES_BY_JAVA = 200,
    CODE_WIDTH = 44,
    FEWEST_BYTE_ROWS = 3,
    VALUE_ROWS = 13,     /* of a replay, if Code would like the rest */
    USUAL_PROBLEM = 160, /* the cells of its text */
    SMALLEST_WIDTH = 60,
    SMALLEST_HEIGHT = 14,
};

/* Cuts a panel and a frame line off one side of `rest`. */
static Rect take_left(Rect *rest, int32_t width)
{
    const Rect taken = {rest->x, rest->y, width, rest->height};
    rest->x += width + 1;
    rest->width -= width + 1;
    return taken;
}

static Rect take_right(Rect *rest, int32_t width)
{
    rest->width -= width + 1;
    return (Rect){rest->x + rest->width + 1, rest->y, width, rest->height};
}

static Rect take_bottom(Rect *rest, int32_t height)
{
    rest->height -= height + 1;
    return (Rect){rest->x, rest->y + rest->height + 1, rest->width, height};
}

static int32_t bytes_width(int32_t screen_width, bool beside_classes)
{
    if (screen_width >= (beside_classes ? ROOM_FOR_WIDE : ROOM_FOR_WIDE_ALONE))
        return BYTES_WIDE;
    return screen_width >= ROOM_FOR_MEDIUM ? BYTES_MEDIUM : BYTES_NARROW;
}

/* Code stands beside Java, and Bytes beside that or else beside Explain. */
static void lay_out_java(Explorer *explorer, Rect rest, int32_t screen_width)
{
    const Scene *const scene = &explorer->scene;
    Rect *const panels = explorer->panels;
    const int32_t extra = hex_extra_digits(scene);
    const bool has_three = rest.width + 2 >= ROOM_FOR_CODE_AND_BYTES;
    int32_t bytes =
        (screen_width >= ROOM_FOR_CODE && !has_three ? BYTES_MEDIUM : BYTES_NARROW) + extra;
    if (has_three)
        panels[PANEL_BYTES] = take_right(&rest, bytes);
    if (rest.width + 2 >= ROOM_FOR_CODE || scene->focus == PANEL_SIDE)
        panels[PANEL_SIDE] =
            take_right(&rest, MIN(rest.width / 2, MAX(CODE_WIDTH, rest.width / 3)));
    else if (scene->shown == SLOT_SOURCE)
        panels[PANEL_SIDE] = take_right(&rest, rest.width * 2 / 5);
    /* Under Code, it shares its left edge. */
    bytes = MAX(bytes, panels[PANEL_SIDE].width);
    if (!has_three && (!scene->views[SLOT_LIST] || scene->focus == PANEL_BYTES))
        panels[PANEL_BYTES] = take_right(&panels[PANEL_LOWER], bytes);
    panels[PANEL_MAIN] = rest;
}

/* The values of a replay stand under Code, or under Bytes where Code is the main view. Beside
 * text, Bytes is in sight only where there is room, or while it has the focus. */
static void lay_out_replay(Explorer *explorer, Rect rest, int32_t screen_width)
{
    const Scene *const scene = &explorer->scene;
    Rect *const panels = explorer->panels;
    const int32_t extra = hex_extra_digits(scene);
    const bool shows_text = scene_shows_text(scene);
    const bool has_bytes = scene_panel(explorer, PANEL_BYTES);
    const bool is_wide = shows_text && screen_width >= ROOM_FOR_CODE;
    if (is_wide && has_bytes && !scene->views[SLOT_LIST])
        panels[PANEL_BYTES] = take_right(&panels[PANEL_LOWER], BYTES_NARROW + extra);
    Rect column = take_right(
        &rest, shows_text ? MAX(is_wide ? rest.width * 2 / 5 : rest.width / 2, BYTES_NARROW + extra)
                          : MIN(bytes_width(screen_width, true), rest.width / 2) + extra);
    const bool has_code =
        shows_text && (panels[PANEL_BYTES].width > 0 || scene->focus != PANEL_BYTES);
    const int32_t above = has_code ? MAX(column.height * 2 / 5, column.height - VALUE_ROWS - 1)
                                   : MAX(column.height / 4, FEWEST_BYTE_ROWS);
    panels[PANEL_VALUES] = has_bytes ? take_bottom(&column, column.height - above - 1) : column;
    if (has_bytes)
        panels[has_code ? PANEL_SIDE : PANEL_BYTES] = column;
    panels[PANEL_MAIN] = rest;
}

/* A list takes the room that it needs, and so does the tree of a trail. */
static int32_t lower_height(const Explorer *explorer, Rect screen, int32_t most)
{
    const Scene *const scene = &explorer->scene;
    const int32_t usual = CLAMP(screen.height / 6 + 1, 3, scene->shown == SLOT_OVERVIEW ? 4 : 10);
    const View *const list = scene->views[SLOT_LIST];
    if (!list && replay_of(explorer))
        return MAX(MIN(screen.height / 4, 14), MIN(trail_pane_height(scene), most));
    if (!list)
        return MAX(usual, MIN(trail_pane_height(scene), most));
    const uint64_t lines_a_row =
        list->type->wraps ? 1 + (uint32_t)(USUAL_PROBLEM / screen.width) : 1;
    const bool is_long = explorer->prompt || list->type->is_tree ||
                         view_count(list) * lines_a_row >= (uint32_t)usual;
    return is_long ? most : usual;
}

void screen_lay_out(Explorer *explorer, Rect screen)
{
    const Scene *const scene = &explorer->scene;
    Rect *const panels = memset(explorer->panels, 0, sizeof explorer->panels);
    /* Inside the outer frame, between the title line and the hint bar. */
    Rect rest = {1, 2, screen.width - 2, screen.height - 4};
    if (rest.width < 2 || rest.height < 1)
        return;
    if (scene->zoomed || screen.width < SMALLEST_WIDTH || screen.height < SMALLEST_HEIGHT) {
        panels[scene->focus] = rest;
        return;
    }
    panels[PANEL_LOWER] = take_bottom(&rest, lower_height(explorer, screen, rest.height * 2 / 5));

    const bool is_roomy = screen.width >= ROOM_FOR_CLASSES;
    const bool shows_java = scene_shows_text(scene);
    const bool browses = scene->focus == PANEL_CLASSES;
    if (scene_panel(explorer, PANEL_CLASSES) &&
        (browses || (shows_java ? screen.width >= ROOM_FOR_CLASSES_BY_JAVA : is_roomy))) {
        const int32_t usual = CLAMP(screen.width / 5, 22, 44);
        panels[PANEL_CLASSES] =
            take_left(&rest, is_roomy ? usual + browses * 8 : screen.width * 2 / 5);
    }
    if (scene_panel(explorer, PANEL_VALUES) && (is_roomy || !browses)) {
        lay_out_replay(explorer, rest, screen.width);
        return;
    }
    if (shows_java) {
        lay_out_java(explorer, rest, screen.width);
        return;
    }
    const bool has_classes = panels[PANEL_CLASSES].width > 0;
    if (scene_panel(explorer, PANEL_BYTES) && has_classes && !is_roomy) {
        panels[PANEL_BYTES] = take_bottom(&rest, rest.height / 3);
    } else if (scene_panel(explorer, PANEL_BYTES)) {
        Rect column =
            take_right(&rest, bytes_width(screen.width, has_classes) + hex_extra_digits(scene));
        if (scene_panel(explorer, PANEL_SIDE))
            panels[PANEL_SIDE] = take_bottom(&column, column.height * 3 / 5);
        panels[PANEL_BYTES] = column;
    }
    panels[PANEL_MAIN] = rest;
}
