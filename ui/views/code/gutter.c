#include "ui/views/code/gutter.h"

#include "base/bisect.h"

#define NO_ARROW UINT32_MAX

typedef struct {
    uint32_t top, bottom, to;
    uint32_t lane; /* GUTTER_LANES if it has none */
    JumpKind kind;
} Arrow;

/* The arrows that start and end at a row. */
typedef struct {
    uint32_t out;
    uint32_t in[3]; /* from above, from below, and quiet */
} Ends;

typedef struct {
    GPtrArray *arrows[GUTTER_LANES]; /* from the top down */
    uint32_t count;
} Lanes;

/* Loops have lanes of their own, outside the others, so that a big switch cannot crowd them out. */
struct Gutter {
    GArray *arrows;
    Ends *ends;
    Lanes plain, loops;
};

static Arrow *arrow_at(const Gutter *gutter, uint32_t index)
{
    return index == NO_ARROW ? NULL : &g_array_index(gutter->arrows, Arrow, index);
}

static void add_jump(Gutter *gutter, const Jump *jump)
{
    uint32_t *const index =
        &gutter->ends[jump->to].in[jump->kind == JUMP_QUIET ? 2 : jump->from >= jump->to];
    if (*index == NO_ARROW) {
        const Arrow fresh = {jump->to, jump->to, jump->to, GUTTER_LANES, jump->kind};
        *index = gutter->arrows->len;
        g_array_append_val(gutter->arrows, fresh);
    }
    Arrow *const arrow = &g_array_index(gutter->arrows, Arrow, *index);
    arrow->top = MIN(arrow->top, jump->from);
    arrow->bottom = MAX(arrow->bottom, jump->from);
    arrow->kind = MAX(arrow->kind, jump->kind);
    gutter->ends[jump->from].out = *index;
}

/* Arrows come in the order in which they end, so an inner one chooses before those around it. */
static void give_lane(Gutter *gutter, Arrow *arrow, uint32_t row)
{
    if (!arrow || arrow->bottom != row || arrow->kind == JUMP_QUIET || arrow->lane < GUTTER_LANES)
        return;
    Lanes *const lanes = arrow->kind == JUMP_LOOP ? &gutter->loops : &gutter->plain;
    for (arrow->lane = 0; arrow->lane < GUTTER_LANES; arrow->lane++) {
        GPtrArray *const lane = lanes->arrows[arrow->lane];
        if (lane->len == 0 || ((const Arrow *)lane->pdata[lane->len - 1])->bottom < arrow->top) {
            g_ptr_array_add(lane, arrow);
            lanes->count = MAX(lanes->count, arrow->lane + 1);
            return;
        }
    }
}

Gutter *gutter_new(const Jump *jumps, uint32_t count, uint32_t rows)
{
    Gutter *const gutter = g_new(Gutter, 1);
    *gutter = (Gutter){g_array_new(FALSE, FALSE, sizeof(Arrow)), g_new(Ends, rows)};
    memset(gutter->ends, 0xFF, rows * sizeof *gutter->ends);
    for (uint32_t lane = 0; lane < GUTTER_LANES; lane++) {
        gutter->plain.arrows[lane] = g_ptr_array_new();
        gutter->loops.arrows[lane] = g_ptr_array_new();
    }
    for (uint32_t i = 0; i < count; i++)
        add_jump(gutter, &jumps[i]);
    for (uint32_t row = 0; row < rows; row++) {
        give_lane(gutter, arrow_at(gutter, gutter->ends[row].in[0]), row);
        give_lane(gutter, arrow_at(gutter, gutter->ends[row].out), row);
    }
    return gutter;
}

void gutter_free(Gutter *gutter)
{
    for (uint32_t lane = 0; lane < GUTTER_LANES; lane++) {
        g_ptr_array_unref(gutter->plain.arrows[lane]);
        g_ptr_array_unref(gutter->loops.arrows[lane]);
    }
    g_array_unref(gutter->arrows);
    g_free(gutter->ends);
    g_free(gutter);
}

static const Arrow *arrow_crossing(const GPtrArray *lane, uint32_t row)
{
    uint32_t at = 0;
    BISECT(at, lane->len, ((const Arrow *)lane->pdata[at])->bottom < row);
    const Arrow *const arrow = at < lane->len ? lane->pdata[at] : NULL;
    return arrow && arrow->top <= row ? arrow : NULL;
}

typedef enum { PEN_THIN, PEN_DOUBLE, PEN_HEAVY } Pen;
typedef enum {
    CELL_EMPTY,
    CELL_ACROSS,
    CELL_DOWN,
    CELL_TOP,
    CELL_BOTTOM,
    CELL_TEE,
    CELL_CROSS
} Stroke;

typedef struct {
    Stroke stroke;
    Pen pen;
} Cell;

/* One row: the cell next to the text, then a cell for each lane, outwards. */
typedef struct {
    const Gutter *gutter;
    uint32_t row;
    uint32_t plain, lanes; /* how many lanes are shown: for plain jumps, and in all */
    Cell cells[GUTTER_LANES + 1];
} Strip;

/* Draws the row's part of `arrow`, or of its stretch `part`. Only a heavy pen draws over others. */
static void stroke(Strip *strip, const Arrow *arrow, const Arrow *part, Pen pen)
{
    const uint32_t row = strip->row;
    if (row < part->top || row > part->bottom)
        return;
    const uint32_t place = arrow->kind == JUMP_LOOP
                               ? MIN(strip->plain + arrow->lane + 1, strip->lanes)
                               : MIN(arrow->lane + 1, MAX(strip->plain, 1));
    const bool is_source = arrow_at(strip->gutter, strip->gutter->ends[row].out) == arrow;
    const bool is_inside = row != part->top && row != part->bottom;
    const bool joins = !is_inside || (is_source && part == arrow);
    strip->cells[place] = (Cell){is_inside          ? (joins ? CELL_TEE : CELL_DOWN)
                                 : row == part->top ? CELL_TOP
                                                    : CELL_BOTTOM,
                                 pen};
    for (uint32_t i = 0; joins && i < place; i++) {
        if (strip->cells[i].stroke == CELL_EMPTY || pen == PEN_HEAVY)
            strip->cells[i] = (Cell){CELL_ACROSS, pen};
        else if (strip->cells[i].stroke == CELL_DOWN)
            strip->cells[i] = (Cell){CELL_CROSS, pen};
    }
}

static void stroke_selected(Strip *strip, uint32_t cursor)
{
    const Ends *const ends = &strip->gutter->ends[cursor];
    const Arrow *const out = arrow_at(strip->gutter, ends->out);
    if (out) {
        stroke(strip, out, &(Arrow){MIN(cursor, out->to), MAX(cursor, out->to)}, PEN_HEAVY);
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(ends->in); i++) {
        const Arrow *const in = arrow_at(strip->gutter, ends->in[i]);
        if (in)
            stroke(strip, in, in, PEN_HEAVY);
    }
}

static void stroke_lanes(Strip *strip, const Lanes *lanes, uint32_t count, Pen pen)
{
    for (uint32_t lane = 0; lane < MIN(count, lanes->count); lane++) {
        const Arrow *const arrow = arrow_crossing(lanes->arrows[lane], strip->row);
        if (arrow)
            stroke(strip, arrow, arrow, pen);
    }
}

void gutter_draw(const Gutter *gutter, Text *text, uint32_t row, uint32_t cursor, uint32_t lanes)
{
    static const Style STYLES[] = {STYLE_DIM, STYLE_KEYWORD, STYLE_LINK};
    static const char *const GLYPHS[][7] = {{" ", "─", "│", "┌", "└", "├", "┼"},
                                            {" ", "═", "║", "╔", "╚", "╠", "╪"},
                                            {" ", "━", "┃", "┏", "┗", "┣"}};
    if (gutter->arrows->len == 0)
        return;
    const uint32_t plain = MIN(gutter->plain.count, lanes - MIN(gutter->loops.count, lanes / 2));
    const uint32_t loops = MIN(gutter->loops.count, lanes - plain);
    Strip strip = {gutter, row, plain, MAX(plain + loops, 1)};
    stroke_lanes(&strip, &gutter->plain, plain, PEN_THIN);
    stroke_lanes(&strip, &gutter->loops, loops, PEN_DOUBLE);
    stroke_selected(&strip, cursor);

    const Ends *const ends = &gutter->ends[row];
    const Arrow *const out = arrow_at(gutter, ends->out);
    const char *tip = GLYPHS[strip.cells[0].pen][strip.cells[0].stroke];
    if (ends->in[0] != NO_ARROW || ends->in[1] != NO_ARROW ||
        (ends->in[2] != NO_ARROW && strip.cells[0].pen == PEN_HEAVY))
        tip = "►";
    else if (out && out->kind != JUMP_QUIET && strip.cells[0].stroke == CELL_EMPTY)
        tip = out->to > row ? "↓" : "↑";
    for (uint32_t i = strip.lanes + 1; i-- > 0;) {
        const Cell cell = strip.cells[i];
        text_style(text, STYLES[cell.pen]);
        text_add(text, i > 0 ? GLYPHS[cell.pen][cell.stroke] : tip);
    }
    text_style(text, STYLE_PLAIN);
}
