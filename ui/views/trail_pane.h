/* What Explain shows while the user steps along a reference: the trail as a tree. */
#pragma once

#include "present/explain/trail.h"
#include "ui/core/scene.h"

/* The lines that Explain would like for the scene's whole trail; 0 if there is none. */
int32_t trail_pane_height(const Scene *scene);

/* Adds whole lines. Of a tree too tall for the view, it shows those around the present hop. */
void trail_pane_add(Text *text, const View *explain);

/* Goes to the hop that is drawn at cell `x` of one of Explain's rows, if there is one. */
void trail_pane_click(View *explain, uint32_t row, int32_t x);

/* step.c: goes to a hop of the scene's trail. Hop 0 ends the stepping. */
void step_to(Explorer *explorer, const Trail *trail, uint32_t hop);
