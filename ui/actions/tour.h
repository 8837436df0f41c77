/* The guided walk through the built-in class. The scene holds the stop that it is at. */
#pragma once

#include "ui/core/state.h"

/* Whole lines for the top of Explain: the present stop, the offer of a tour, or nothing. */
void tour_explain(Text *text, const Explorer *explorer);

/* Whether the tour runs, and the user has not moved away from its stop. */
bool tour_is_at_stop(const Scene *scene);

/* While it runs. */
extern const Hint TOUR_HINTS[];
