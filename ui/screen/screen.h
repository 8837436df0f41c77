/* The parts of a frame that lie around the views. Those that take clicks note their spots. */
#pragma once

#include "ui/core/state.h"

/* layout.c: fills `panels` for a screen of that size. */
void screen_lay_out(Explorer *explorer, Rect screen);

/* title_line.c */
void screen_draw_title(Explorer *explorer, Rect screen);

/* tabs.c: in the frame above `area`. */
void screen_draw_tabs(Explorer *explorer, Rect area, Style current_style);

/* hints.c */
void screen_draw_hints(Explorer *explorer, Rect line);
