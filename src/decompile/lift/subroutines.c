/* Before Java 6, a finally was a subroutine. Each jsr gets its own copy of that, as today's
 * compilers would write it. */
#include "decompile/lift/lift.h"

/* The method itself, or one call of a subroutine. */
typedef struct Call {
    struct Call *caller;
    uint32_t entry, after; /* blocks: where it starts, and where its caller goes on */
    const bool *reaches;   /* by block */
    uint32_t *copies;      /* by block: its copy plus one, or 0 */
} Call;

typedef struct {
    Call *call;
    uint32_t block;
} Copy;

typedef struct {
    Unit *unit;
    const Graph *graph;
    ARENA_LIST(Copy) copies;
    ARENA_LIST(Block) blocks;
    ARENA_LIST(Instruction) instructions;
    ARENA_LIST(uint32_t) sources, block_of;
} Expansion;

static bool ends_in_jsr(const Graph *graph, const Block *block)
{
    return graph_flow(graph, block->end - 1) == FLOW_JSR;
}

static Call *call_new(Expansion *expansion, Call *caller, uint32_t entry, uint32_t after)
{
    Unit *const unit = expansion->unit;
    const Graph *const graph = expansion->graph;
    bool *const reaches = SCRATCH_NEW(unit, bool, graph->block_count);
    uint32_t *const waiting = SCRATCH_NEW(unit, uint32_t, graph->block_count);
    count_steps(unit, 16 * (uint64_t)graph->block_count);
    reaches[waiting[0] = entry] = true;
    for (uint32_t count = 1; count > 0;) {
        const Block *const block = &graph->blocks[waiting[--count]];
        count_steps(unit, block->edge_count);
        for (const Edge *edge = block->edges; edge < block->edges + block->edge_count; edge++) {
            if (!reaches[edge->to] && !(edge->kind == EDGE_JUMP && ends_in_jsr(graph, block)))
                reaches[waiting[count++] = edge->to] = true;
        }
    }
    Call *const call = SCRATCH_NEW(unit, Call, 1);
    *call = (Call){caller, entry, after, reaches, SCRATCH_NEW(unit, uint32_t, graph->block_count)};
    return call;
}

/* Code that a caller reaches too is the caller's: a jump there leaves the subroutine. */
static uint32_t copy_of(Expansion *expansion, Call *call, uint32_t block)
{
    for (Call *outer = call->caller; outer; outer = outer->caller) {
        count_steps(expansion->unit, 1);
        call = outer->reaches[block] ? outer : call;
    }
    if (!call->copies[block]) {
        SCRATCH_ADD(expansion->unit, expansion->copies, ((Copy){call, block}));
        call->copies[block] = expansion->copies.count;
    }
    return call->copies[block] - 1;
}

static const Instruction *first_of(const Graph *graph, uint32_t block)
{
    return &graph->instructions[graph->blocks[block].first];
}

static uint32_t copy_subroutine(Expansion *expansion, Call *caller, const Block *block)
{
    uint32_t entry = GRAPH_NONE, after = GRAPH_NONE;
    for (uint32_t i = block->handler_count; i < block->edge_count; i++)
        *(block->edges[i].kind == EDGE_JUMP ? &entry : &after) = block->edges[i].to;
    const Instruction *const first = entry == GRAPH_NONE ? NULL : first_of(expansion->graph, entry);
    if (!first || (OPCODES[first->opcode].local != LOCAL_STORE && first->opcode != OP_POP))
        give_up(expansion->unit, "a subroutine does not start by storing where it returns to");
    Call *const call = call_new(expansion, caller, entry, after);
    const uint32_t copy = copy_of(expansion, call, entry);
    if (expansion->copies.items[copy].call != call)
        give_up(expansion->unit, "a subroutine is also entered by a jump");
    return copy;
}

static uint32_t copy_return(Expansion *expansion, const Call *call, const Instruction *ret)
{
    while (call->caller && (first_of(expansion->graph, call->entry)->opcode == OP_POP ||
                            first_of(expansion->graph, call->entry)->operand != ret->operand))
        call = call->caller;
    if (!call->caller || call->after == GRAPH_NONE)
        give_up(expansion->unit, "it is not clear where a subroutine returns to");
    return copy_of(expansion, call->caller, call->after);
}

/* javac 1.3 leaves the return after a jsr in the finally's own range, where it cannot throw. */
static bool only_returns_after_jsr(const Graph *graph, const Block *block)
{
    const uint32_t loads = OPCODES[graph->instructions[block->first].opcode].local == LOCAL_LOAD;
    return block->first > 0 && graph_flow(graph, block->first - 1) == FLOW_JSR &&
           block->end == block->first + loads + 1 &&
           graph_flow(graph, block->end - 1) == FLOW_RETURN;
}

static void copy_block(Expansion *expansion, Copy copy)
{
    Unit *const unit = expansion->unit;
    const Graph *const graph = expansion->graph;
    const Block *const block = &graph->blocks[copy.block];
    const Flow flow = graph_flow(graph, block->end - 1);
    const uint32_t handlers = only_returns_after_jsr(graph, block) ? 0 : block->handler_count;
    const uint32_t kept = flow == FLOW_JSR || flow == FLOW_RETURN ? handlers : block->edge_count;
    Block made = {expansion->instructions.count,
                  0,
                  SCRATCH_NEW(unit, Edge, block->edge_count + 1),
                  0,
                  handlers,
                  true};
    count_steps(unit, 64 * (uint64_t)(block->end - block->first + block->edge_count));
    for (uint32_t i = block->first; i < block->end; i++) {
        Instruction at = graph->instructions[i];
        const bool takes_address = copy.call->caller && i == graph->blocks[copy.call->entry].first;
        if (takes_address || graph_flow(graph, i) == FLOW_JSR || graph_flow(graph, i) == FLOW_RET)
            at.opcode = OP_NOP;
        SCRATCH_ADD(unit, expansion->instructions, at);
        SCRATCH_ADD(unit, expansion->sources, i);
        SCRATCH_ADD(unit, expansion->block_of, expansion->blocks.count);
    }
    made.end = expansion->instructions.count;
    for (; made.edge_count < kept; made.edge_count++) {
        made.edges[made.edge_count] = block->edges[made.edge_count];
        made.edges[made.edge_count].to =
            copy_of(expansion, copy.call, block->edges[made.edge_count].to);
    }
    if (flow == FLOW_JSR || flow == FLOW_RET)
        made.edges[made.edge_count++].to =
            flow == FLOW_JSR
                ? copy_subroutine(expansion, copy.call, block)
                : copy_return(expansion, copy.call, &graph->instructions[block->end - 1]);
    SCRATCH_ADD(unit, expansion->blocks, made);
}

void lift_subroutines(Lifter *lifter)
{
    Unit *const unit = lifter->unit;
    const Graph *const graph = lifter->graph;
    bool has_any = false;
    for (uint32_t i = 0; i < graph->block_count; i++)
        has_any |= ends_in_jsr(graph, &graph->blocks[i]);
    if (!has_any)
        return;
    Expansion expansion = {unit, graph};
    copy_of(&expansion, call_new(&expansion, NULL, 0, GRAPH_NONE), 0);
    for (uint32_t i = 0; i < expansion.copies.count; i++)
        copy_block(&expansion, expansion.copies.items[i]);
    Graph *const made = SCRATCH_NEW(unit, Graph, 1);
    *made = (Graph){graph->code,
                    expansion.instructions.items,
                    .block_of = expansion.block_of.items,
                    .count = expansion.instructions.count,
                    .blocks = expansion.blocks.items,
                    .block_count = expansion.blocks.count};
    lifter->graph = made;
    lifter->sources = expansion.sources.items;
}
