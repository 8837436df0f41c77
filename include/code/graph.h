/* A method's control flow: its instructions, its basic blocks and the edges between them. Any code
 * at all has a graph: a jump that leads to no instruction simply has no edge. */
#pragma once

#include "base/arena.h"
#include "classfile/code.h"

#define GRAPH_NONE UINT32_MAX

/* What the format allows. Code past it is left out of the graph. */
#define GRAPH_CODE_LIMIT 65535U
/* Pairs of a block and a handler that covers it. Past this, the graph has no handler edges. */
#define GRAPH_HANDLER_EDGE_LIMIT (1U << 20)

typedef enum {
    EDGE_NEXT,    /* to the next instruction; after a jsr, by way of its subroutine */
    EDGE_JUMP,    /* `index` is for instruction_target */
    EDGE_HANDLER, /* `index` is for code_handler */
} EdgeKind;

typedef struct {
    uint32_t to; /* a block */
    uint16_t kind, index;
} Edge;

/* Blocks also end where a handler's range starts or ends, so each is covered wholly or not at all.
 */
typedef struct {
    uint32_t first, end; /* instructions; `end` is the one after its last */
    Edge *edges;         /* the handlers come first, in the order of their table */
    uint32_t edge_count, handler_count;
    bool reachable;
} Block;

/* Read-only. */
typedef struct {
    Code code;
    Instruction *instructions;
    bool *damaged;      /* by instruction: it does not decode, and leads nowhere */
    uint32_t *block_of; /* by instruction */
    uint32_t count;
    uint32_t *index_of; /* by pc; use graph_index */
    uint32_t length;    /* of the code that the graph covers */
    Block *blocks;
    uint32_t block_count;
    bool lacks_handlers; /* past GRAPH_HANDLER_EDGE_LIMIT */
    Arena arena;
} Graph;

/* Of the method that `inside` is, or is in; NULL if it has no code. The class must outlive it. */
Graph *graph_new(const ClassFile *cls, const Node *inside);
void graph_free(Graph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Graph, graph_free)

/* The instruction that starts at `pc`, or GRAPH_NONE. */
static inline uint32_t graph_index(const Graph *graph, int64_t pc)
{
    return pc >= 0 && pc < graph->length ? graph->index_of[pc] : GRAPH_NONE;
}

static inline bool graph_starts_block(const Graph *graph, uint32_t index)
{
    return graph->blocks[graph->block_of[index]].first == index;
}

static inline Flow graph_flow(const Graph *graph, uint32_t index)
{
    return OPCODES[graph->instructions[index].opcode].flow;
}

/* Whether control can go on to the instruction after this one. */
static inline bool graph_falls_through(const Graph *graph, uint32_t index)
{
    const Flow flow = graph_flow(graph, index);
    return !graph->damaged[index] && (flow == FLOW_NEXT || flow == FLOW_BRANCH || flow == FLOW_JSR);
}

/* An entry of the exception table, as instructions. */
typedef struct {
    uint32_t first, end, target;
} HandlerRange;

/* False if the entry's range is empty, or one of its pcs is no instruction's. */
bool graph_handler(const Graph *graph, uint32_t index, HandlerRange *range);
