#include "code/graph.h"

static void decode(Graph *graph)
{
    graph->index_of = ARENA_NEW(&graph->arena, uint32_t, graph->length);
    memset(graph->index_of, 0xFF, graph->length * sizeof *graph->index_of);
    graph->instructions = ARENA_NEW(&graph->arena, Instruction, graph->length);
    graph->damaged = ARENA_NEW(&graph->arena, bool, graph->length);
    for (uint32_t pc = 0; pc < graph->length; graph->count++) {
        Instruction *const instruction = &graph->instructions[graph->count];
        graph->damaged[graph->count] =
            instruction_decode(graph->code.bytes, pc, instruction) != INSTRUCTION_OK;
        graph->index_of[pc] = graph->count;
        pc += instruction->length;
    }
}

bool graph_handler(const Graph *graph, uint32_t index, HandlerRange *range)
{
    const Handler handler = code_handler(&graph->code, index);
    *range = (HandlerRange){graph_index(graph, handler.start_pc),
                            handler.end_pc == graph->length ? graph->count
                                                            : graph_index(graph, handler.end_pc),
                            graph_index(graph, handler.handler_pc)};
    return range->first < range->end && range->end != GRAPH_NONE && range->target != GRAPH_NONE;
}

static uint32_t target_count(const Graph *graph, uint32_t index)
{
    return graph->damaged[index] ? 0 : instruction_target_count(&graph->instructions[index]);
}

static uint32_t target_index(const Graph *graph, uint32_t index, uint32_t which)
{
    return graph_index(graph, instruction_target(&graph->instructions[index], which));
}

/* Sets `starts` to 1 for the first instruction of each block. It has a spare entry at the end. */
static void mark_starts(const Graph *graph, uint32_t *starts)
{
    starts[0] = 1;
    for (uint32_t i = 0; i < graph->count; i++) {
        if (graph_flow(graph, i) == FLOW_NEXT && !graph->damaged[i])
            continue;
        starts[i + 1] = 1;
        for (uint32_t which = target_count(graph, i); which-- > 0;)
            starts[MIN(target_index(graph, i, which), graph->count)] = 1;
    }
    for (uint32_t i = 0; i < graph->code.handler_count; i++) {
        HandlerRange range;
        if (graph_handler(graph, i, &range))
            starts[range.first] = starts[range.end] = starts[range.target] = 1;
    }
}

static void split(Graph *graph)
{
    uint32_t *const marks = ARENA_NEW0(&graph->arena, uint32_t, graph->count + 1);
    mark_starts(graph, marks);
    for (uint32_t i = 0; i < graph->count; i++)
        graph->block_count += marks[i];
    graph->blocks = ARENA_NEW0(&graph->arena, Block, graph->block_count);
    uint32_t started = 0;
    for (uint32_t i = 0; i < graph->count; i++) {
        if (marks[i])
            graph->blocks[started++].first = i;
        graph->blocks[started - 1].end = i + 1;
        marks[i] = started - 1;
    }
    marks[graph->count] = graph->block_count;
    graph->block_of = marks;
}

static bool has_too_many_handler_edges(const Graph *graph)
{
    uint64_t total = 0;
    for (uint32_t i = 0; i < graph->code.handler_count; i++) {
        HandlerRange range;
        if (graph_handler(graph, i, &range))
            total += graph->block_of[range.end] - graph->block_of[range.first];
    }
    return total > GRAPH_HANDLER_EDGE_LIMIT;
}

static void add_edge(const Graph *graph, Block *block, EdgeKind kind, uint32_t which, uint32_t to)
{
    if (to < graph->count)
        block->edges[block->edge_count++] = (Edge){graph->block_of[to], kind, (uint16_t)which};
}

/* Counts the handler edges of each block or, once it has room for them, adds them. */
static void cover(const Graph *graph)
{
    for (uint32_t i = 0; i < graph->code.handler_count && !graph->lacks_handlers; i++) {
        HandlerRange range;
        if (!graph_handler(graph, i, &range))
            continue;
        for (uint32_t b = graph->block_of[range.first]; b < graph->block_of[range.end]; b++) {
            Block *const block = &graph->blocks[b];
            if (block->edges)
                add_edge(graph, block, EDGE_HANDLER, i, range.target);
            else
                block->handler_count++;
        }
    }
}

static void connect(Graph *graph)
{
    Block *const end = graph->blocks + graph->block_count;
    graph->lacks_handlers = has_too_many_handler_edges(graph);
    cover(graph);
    for (Block *block = graph->blocks; block < end; block++)
        block->edges = ARENA_NEW(&graph->arena, Edge,
                                 block->handler_count + target_count(graph, block->end - 1) + 1);
    cover(graph);
    for (Block *block = graph->blocks; block < end; block++) {
        const uint32_t last = block->end - 1;
        const uint32_t targets = target_count(graph, last);
        if (graph_falls_through(graph, last))
            add_edge(graph, block, EDGE_NEXT, 0, block->end);
        for (uint32_t which = 0; which < targets; which++)
            add_edge(graph, block, EDGE_JUMP, which, target_index(graph, last, which));
    }
}

static void reach(Graph *graph, uint32_t *queue, uint32_t *count, uint32_t block)
{
    if (!graph->blocks[block].reachable) {
        graph->blocks[block].reachable = true;
        queue[(*count)++] = block;
    }
}

static void mark_reachable(Graph *graph)
{
    uint32_t *const queue = ARENA_NEW(&graph->arena, uint32_t, graph->block_count);
    uint32_t count = 0;
    /* Without the handler edges, no block is known to be unreachable. */
    const uint32_t roots = graph->lacks_handlers ? graph->block_count : MIN(graph->block_count, 1);
    for (uint32_t b = 0; b < roots; b++)
        reach(graph, queue, &count, b);
    for (uint32_t done = 0; done < count; done++) {
        const Block *const block = &graph->blocks[queue[done]];
        for (uint32_t i = 0; i < block->edge_count; i++)
            reach(graph, queue, &count, block->edges[i].to);
    }
}

Graph *graph_new(const ClassFile *cls, const Node *inside)
{
    Code code;
    if (!code_read(cls, inside, &code))
        return NULL;
    Graph *const graph = g_new(Graph, 1);
    *graph = (Graph){.code = code, .length = MIN(code.bytes.length, GRAPH_CODE_LIMIT)};
    decode(graph);
    split(graph);
    connect(graph);
    mark_reachable(graph);
    return graph;
}

void graph_free(Graph *graph)
{
    arena_clear(&graph->arena);
    g_free(graph);
}
