#include "ui/terminal/canvas.h"

#include <curses.h>

struct Canvas {
    attr_t attributes[STYLE_COUNT];
    short pairs[STYLE_COUNT];
    int32_t cursor_x, cursor_y; /* negative while the cursor is hidden */
};

static attr_t attributes_of(uint8_t look)
{
    return (look & LOOK_BOLD ? A_BOLD : 0) | (look & LOOK_DIM ? A_DIM : 0) |
           (look & LOOK_UNDERLINE ? A_UNDERLINE : 0) | (look & LOOK_REVERSE ? A_REVERSE : 0);
}

/* A terminal with direct colour takes any number past the first eight as red, green and blue. */
static int32_t direct_color(int32_t shade)
{
    static const int32_t BRIGHT[] = {0x7F7F7F, 0xFF0000, 0x00FF00, 0xFFFF00,
                                     0x5C5CFF, 0xFF00FF, 0x00FFFF, 0xFFFFFF};
    static const int32_t LEVELS[] = {0x00, 0x5F, 0x87, 0xAF, 0xD7, 0xFF};
    enum { FIRST_BRIGHT = 8, FIRST_OF_CUBE = 16, FIRST_GREY = 232 };
    if (shade < FIRST_OF_CUBE)
        return shade < FIRST_BRIGHT ? shade : BRIGHT[shade - FIRST_BRIGHT];
    if (shade >= FIRST_GREY)
        return 0x010101 * (8 + 10 * (shade - FIRST_GREY));
    const int32_t cube = shade - FIRST_OF_CUBE;
    /* The trace of red keeps pure blues apart from the numbered colours. */
    return MAX(LEVELS[cube / 36], 1) << 16 | LEVELS[cube / 6 % 6] << 8 | LEVELS[cube % 6];
}

Canvas *canvas_new(const Look *looks, bool color)
{
    Canvas *const canvas = g_new0(Canvas, 1);
    color = color && has_colors() && start_color() == OK && use_default_colors() == OK;
    for (Style style = 0; style < STYLE_COUNT; style++) {
        const Look *const look = &looks[style];
        const bool has_shade = color && COLORS >= 256 && look->shade >= 0;
        const int32_t numbered = has_shade ? look->shade : look->hue;
        const int32_t foreground = COLORS >= 1 << 24 ? direct_color(numbered) : numbered;
        /* A grey shade is dim enough already. */
        canvas->attributes[style] = attributes_of(look->attributes & (has_shade ? ~LOOK_DIM : ~0));
        if (color && foreground >= 0 && init_extended_pair((int)style + 1, foreground, -1) == OK)
            canvas->pairs[style] = (short)(style + 1);
    }
    return canvas;
}

Rect canvas_begin(Canvas *canvas)
{
    canvas->cursor_x = -1;
    attr_set(A_NORMAL, 0, NULL);
    erase();
    return (Rect){0, 0, COLS, LINES};
}

void canvas_end(const Canvas *canvas)
{
    const bool has_cursor = canvas->cursor_x >= 0;
    curs_set(has_cursor);
    leaveok(stdscr, !has_cursor);
    if (has_cursor)
        move(canvas->cursor_y, canvas->cursor_x);
    refresh();
}

void canvas_invalidate(void)
{
    clearok(curscr, TRUE);
}

void canvas_place_cursor(Canvas *canvas, int32_t x, int32_t y)
{
    canvas->cursor_x = x;
    canvas->cursor_y = y;
}

static void use_look(const Canvas *canvas, const Marked *line, Style cover)
{
    const Style style = cover == STYLE_PLAIN || line->style == STYLE_MATCH ? line->style : cover;
    attr_set(canvas->attributes[style] | attributes_of(line->emphasis), canvas->pairs[style], NULL);
}

/* Draws from the present position, as far as fits. */
static int32_t draw_cells(const Canvas *canvas, Marked line, int32_t width, Style cover)
{
    int32_t used = 0;
    for (Glyph glyph; marked_next(&line, &glyph) && used + glyph.width <= width;) {
        /* A combining mark with nothing before it would land on the frame. */
        if (used + glyph.width == 0)
            continue;
        use_look(canvas, &line, cover);
        if (glyph.count == 1 && glyph.characters[0] < 0x80)
            addch((chtype)MAX(glyph.characters[0], ' '));
        else
            addnwstr(glyph.characters, glyph.count);
        used += glyph.width;
    }
    return used;
}

int32_t canvas_line(const Canvas *canvas, Rect area, Marked line, int32_t skip, Style cover)
{
    if (area.width <= 0 || move(area.y, area.x) == ERR)
        return 0;
    for (Glyph glyph; skip > 0 && marked_next(&line, &glyph);)
        skip -= glyph.width;
    const Marked ellipsis = marked_in(STYLE_DIM, "…");
    const bool is_cut = marked_width(line, area.width) > area.width;
    const int32_t room = area.width - (is_cut ? marked_width(ellipsis, area.width) : 0);
    int32_t used = draw_cells(canvas, line, room, cover);
    if (is_cut)
        used += draw_cells(canvas, ellipsis, area.width - used, cover);
    for (int32_t x = used; cover != STYLE_PLAIN && x < area.width; x++)
        draw_cells(canvas, marked_in(STYLE_PLAIN, " "), 1, cover);
    return used;
}

enum { NORTH = 1, SOUTH = 2, WEST = 4, EAST = 8 };

/* The directions in which the frame of `area` leaves the cell. */
static uint32_t frame_arms(Rect area, int32_t x, int32_t y)
{
    const int32_t left = area.x - 1;
    const int32_t right = area.x + area.width;
    const int32_t top = area.y - 1;
    const int32_t bottom = area.y + area.height;
    uint32_t arms = 0;
    if ((y == top || y == bottom) && x >= left && x <= right)
        arms |= (x > left ? WEST : 0) | (x < right ? EAST : 0);
    if ((x == left || x == right) && y >= top && y <= bottom)
        arms |= (y > top ? NORTH : 0) | (y < bottom ? SOUTH : 0);
    return arms;
}

static void draw_frame_cell(const Canvas *canvas, const Rect *areas, size_t count, int32_t x,
                            int32_t y)
{
    static const char *const PIECES[16] = {" ", "│", "│", "│", "─", "┘", "┐", "┤",
                                           "─", "└", "┌", "├", "─", "┴", "┬", "┼"};
    uint32_t arms = 0;
    for (size_t i = 0; i < count; i++)
        arms |= areas[i].width > 0 ? frame_arms(areas[i], x, y) : 0;
    if (move(y, x) == OK)
        draw_cells(canvas, marked_in(STYLE_BORDER, PIECES[arms]), 1, STYLE_PLAIN);
}

void canvas_frames(const Canvas *canvas, const Rect *areas, size_t count)
{
    for (const Rect *area = areas; area < areas + count; area++) {
        if (area->width <= 0)
            continue;
        for (int32_t x = area->x - 1; x <= area->x + area->width; x++) {
            draw_frame_cell(canvas, areas, count, x, area->y - 1);
            draw_frame_cell(canvas, areas, count, x, area->y + area->height);
        }
        for (int32_t y = area->y; y < area->y + area->height; y++) {
            draw_frame_cell(canvas, areas, count, area->x - 1, y);
            draw_frame_cell(canvas, areas, count, area->x + area->width, y);
        }
    }
}
