/* Drawing on the open terminal. A frame is drawn whole; only what changed is sent. */
#pragma once

#include "ui/terminal/marked.h"

typedef struct {
    int32_t x, y, width, height;
} Rect;

static inline bool rect_contains(Rect rect, int32_t x, int32_t y)
{
    return x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
}

typedef struct Canvas Canvas;

/* `looks` has a row for each Style. Without `color`, only their attributes are used. Free it with
 * g_free. */
Canvas *canvas_new(const Look *looks, bool color);

/* Blanks the frame, and gives its size. */
Rect canvas_begin(Canvas *canvas);
void canvas_end(const Canvas *canvas);

/* Has the next frame sent in full, for a screen that something else has written on. */
void canvas_invalidate(void);

/* Draws one line in the top row of `area`, leaving out its first `skip` cells and ending it with
 * "…" if it is too long. Unless `cover` is STYLE_PLAIN, the whole row takes that style. Gives the
 * cells that the text took. */
int32_t canvas_line(const Canvas *canvas, Rect area, Marked line, int32_t skip, Style cover);

/* Draws a frame around each rectangle, just outside it, joining frames where they meet. */
void canvas_frames(const Canvas *canvas, const Rect *areas, size_t count);

/* Shows the text cursor there in this frame. */
void canvas_place_cursor(Canvas *canvas, int32_t x, int32_t y);
