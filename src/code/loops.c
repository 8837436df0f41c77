#include "code/loops.h"

/* Tarjan's strongly connected components. The path is kept in `parent`, not on the C stack, as it
 * can be tens of thousands of blocks long. */
typedef struct {
    uint32_t order, lowest; /* order 0: not visited */
    uint32_t next_edge, parent;
    uint32_t below; /* on the stack of blocks that await their component */
} Visit;

typedef struct {
    Visit *visits;
    LoopInfo *loops;
    uint32_t visited, waiting;
} Search;

static uint32_t enter(Search *search, uint32_t block, uint32_t parent)
{
    search->visited++;
    search->visits[block] = (Visit){search->visited, search->visited, 0, parent, search->waiting};
    search->loops[block] = (LoopInfo){GRAPH_NONE, GRAPH_NONE, 0};
    search->waiting = block;
    return block;
}

static uint32_t leave(Search *search, uint32_t block)
{
    const Visit *const visit = &search->visits[block];
    if (visit->lowest != visit->order) {
        Visit *const parent = &search->visits[visit->parent];
        parent->lowest = MIN(parent->lowest, visit->lowest);
        return visit->parent;
    }
    for (; search->waiting != visit->below; search->waiting = search->visits[search->waiting].below)
        search->loops[search->waiting].cycle = block;
    return visit->parent;
}

static void search_from(Search *search, const Graph *graph, uint32_t root)
{
    for (uint32_t at = enter(search, root, GRAPH_NONE); at != GRAPH_NONE;) {
        Visit *const visit = &search->visits[at];
        if (visit->next_edge == graph->blocks[at].edge_count) {
            at = leave(search, at);
            continue;
        }
        const uint32_t to = graph->blocks[at].edges[visit->next_edge++].to;
        if (search->visits[to].order == 0)
            at = enter(search, to, at);
        else if (search->loops[to].cycle == GRAPH_NONE)
            visit->lowest = MIN(visit->lowest, search->visits[to].order);
    }
}

LoopInfo *loops_find(const Graph *graph)
{
    g_autofree Visit *visits = g_new0(Visit, graph->block_count);
    LoopInfo *const loops = g_new0(LoopInfo, graph->block_count);
    Search search = {visits, loops, 0, GRAPH_NONE};
    for (uint32_t b = 0; b < graph->block_count; b++) {
        if (visits[b].order == 0)
            search_from(&search, graph, b);
    }
    for (uint32_t b = 0; b < graph->block_count; b++) {
        const Block *const block = &graph->blocks[b];
        for (uint32_t i = block->handler_count; i < block->edge_count; i++) {
            if (loops_closed_by(loops, b, &block->edges[i]))
                loops[block->edges[i].to].last = b;
        }
    }
    /* Until the sweep gets there, `depth` counts the loops that end with a block. */
    uint32_t open = 0;
    for (uint32_t b = 0; b < graph->block_count; b++) {
        if (loops[b].last != GRAPH_NONE) {
            open++;
            loops[loops[b].last].depth++;
        }
        const uint32_t ending = loops[b].depth;
        loops[b].depth = open;
        open -= ending;
    }
    return loops;
}
