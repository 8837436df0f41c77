/* The places outside the panels that a click acts on: tabs, hints and the breadcrumb. Each frame
 * notes them as it draws. */
#pragma once

#include "ui/core/request.h"
#include "ui/terminal/canvas.h"

typedef struct {
    Rect area;
    Request request; /* REQUEST_NONE for a part of the selection's place */
    uint32_t levels; /* for that: how far above the selection it is */
} Spot;

enum { SPOT_LIMIT = 64 };

typedef struct {
    Spot items[SPOT_LIMIT];
    uint32_t count;
} Spots;

/* Where spots overlap, the first counts. */
static inline void spots_add(Spots *spots, Spot spot)
{
    if (spots->count < SPOT_LIMIT)
        spots->items[spots->count++] = spot;
}
