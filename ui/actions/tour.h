/* The guided walk through the built-in class. The scene holds the stop that it is at. */
#pragma once

#include "ui/core/view.h"

/* Whole lines for the top of Explain: the present stop, the offer of a tour, or nothing. */
void tour_explain(Text *text, const Explorer *explorer);

/* While it runs. */
extern const Hint TOUR_HINTS[];
