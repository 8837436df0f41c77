/* The loops of a chart, and an order of its vertices in which only the links that close one go
 * back.
 */
#pragma once

#include "decompile/flow/chart.h"

typedef struct Loop {
    Vertex *header;
    struct Loop *outer;
    Cover *cover; /* what all its vertices have */
    uint32_t last_pc;
    Vertex *latch; /* the one vertex that leads back; NULL if there are several */
    struct Scope *scope;
} Loop;

/* A vertex's `data`. */
typedef struct {
    Vertices sources; /* by a link or by an exception */
    uint32_t waiting;
    uint32_t rank; /* in the order */
    Loop *loop;    /* the innermost */

    /* For structure.c and emit.c. */
    struct Scope *arrival;  /* the innermost that holds all jumps to it, but for one switch's */
    struct Scope *switched; /* that switch */
    struct Scope *home;     /* where its statement starts */
    bool is_update;
    Tree *label; /* the BLOCK that ends there */
    uint32_t label_start;
    Tree *as_case;
} Place;

static inline Place *place_of(const Vertex *vertex)
{
    return vertex->data;
}

static inline bool loop_has(const Loop *loop, const Vertex *vertex)
{
    const Loop *inner = place_of(vertex)->loop;
    while (inner && inner != loop)
        inner = inner->outer;
    return inner != NULL;
}

/* Keeps to the order of the code where it can. A loop with several entrances is first given one: a
 * switch at the method's start, by which all ways into it go. */
Vertices chart_order(Chart *chart);
