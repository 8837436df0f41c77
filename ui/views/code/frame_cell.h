/* What the stack panel says about one value, and how that shrinks to the room there is. Where the
 * cells stand is frame_view.c's business. */
#pragma once

#include "present/text/text.h"
#include "ui/views/code/snapshot.h"

typedef struct {
    bool is_local; /* else it is on the stack */
    bool is_after; /* the instruction has run */
    uint32_t at;   /* a slot, or a position from the bottom */
} CellPlace;

/* The parts of a cell, as marked text. Any but `value` may be empty. */
typedef struct {
    Text lead;   /* its sign and slot, which always show */
    Text name;   /* of its variable */
    Text value;  /* "int = 3" */
    Text brief;  /* "3": stands in where `value` does not fit */
    Text origin; /* "@12" */
    bool keeps_name;
} Cell;

/* NULL if that place holds nothing. */
const Value *cell_value(const Snapshot *snapshot, CellPlace place);

/* All empty if that place holds nothing. */
Cell cell_describe(const Snapshot *snapshot, const Body *body, CellPlace place);
void cell_clear(Cell *cell);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cell, cell_clear)

/* The cells that it takes to say all of it, or all but the origin. */
int32_t cell_wanted_width(const Cell *cell, bool with_origin);

/* Whether its value cannot be told in that width, even with all else left out. */
bool cell_is_cut(const Cell *cell, int32_t width);

/* One line of two, for such a cell. It fills exactly `width` cells. */
void cell_draw_half(Text *text, const Cell *cell, int32_t width, bool is_second);

/* Fills exactly `width` cells. The origin is the first to go, then the type, then the name. */
void cell_draw(Text *text, const Cell *cell, int32_t width);
