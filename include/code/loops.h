/* The loops of a method, as its listing shows them. Every cycle of jumps holds one that goes
 * backwards, but not every such jump lies on a cycle; those that do close a loop. */
#pragma once

#include "code/graph.h"

/* One a block. */
typedef struct {
    uint32_t cycle; /* the same for blocks that can reach each other */
    uint32_t last;  /* if a loop starts here, the last block that jumps back; else GRAPH_NONE */
    uint32_t depth; /* how many loops span it */
} LoopInfo;

/* Free with g_free. */
LoopInfo *loops_find(const Graph *graph);

/* Whether an edge out of block `from` closes a loop. */
static inline bool loops_closed_by(const LoopInfo *loops, uint32_t from, const Edge *edge)
{
    return edge->kind == EDGE_JUMP && edge->to <= from &&
           loops[edge->to].cycle == loops[from].cycle;
}
