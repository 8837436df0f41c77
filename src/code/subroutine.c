/* jsr and ret. A subroutine's callers may hold different things in a local that it never writes,
 * so each gets its own value back (JVMS 4.10.2.5). */
#include "code/machine.h"

typedef struct {
    const Join **items;
    uint32_t count;
} Joins;

/* Each array has an entry a block. A subroutine goes by its first block, and the body by block 0.
 */
typedef struct Subroutines {
    uint32_t *owner; /* the outermost subroutine that gets there without a call */

    uint32_t *seen; /* the subroutine whose writes were last gathered through it */
    uint32_t *queue;
    bool **writes; /* of a subroutine, by local; NULL until asked for */
    Value *locals; /* room to put a frame together */
    Joins calls, rets;
} Subroutines;

static bool is_call(const Graph *graph, const Block *block, const Edge *edge)
{
    return edge->kind == EDGE_JUMP && graph_flow(graph, block->end - 1) == FLOW_JSR;
}

/* Callers claim their blocks first, so a handler or a jump out of a subroutine adds none to it. */
static void assign_owners(Frames *frames, Subroutines *subroutines)
{
    const Graph *const graph = frames->graph;
    uint32_t *const owner = subroutines->owner;
    g_autoptr(GArray) entries = g_array_new(FALSE, TRUE, sizeof(uint32_t));
    g_array_set_size(entries, 1);
    for (uint32_t next = 0; next < entries->len; next++) {
        const uint32_t entry = g_array_index(entries, uint32_t, next);
        if (owner[entry] != GRAPH_NONE)
            continue;
        owner[entry] = subroutines->queue[0] = entry;
        for (uint32_t count = 1; count > 0;) {
            const Block *const block = &graph->blocks[subroutines->queue[--count]];
            for (const Edge *edge = block->edges; edge < block->edges + block->edge_count; edge++) {
                if (is_call(graph, block, edge)) {
                    g_array_append_val(entries, edge->to);

                } else if (owner[edge->to] == GRAPH_NONE) {
                    owner[edge->to] = entry;
                    subroutines->queue[count++] = edge->to;
                }
            }
        }
    }
}

static Joins joins_with(Frames *frames, Flow flow)
{
    Joins found = {ARENA_NEW(&frames->arena, const Join *, frames->join_count), 0};
    for (const Join *join = frames->joins; join < frames->joins + frames->join_count; join++) {
        if (graph_flow(frames->graph, join->index) == flow && !frames->graph->damaged[join->index])
            found.items[found.count++] = join;
    }
    return found;
}

static Subroutines *subroutines_of(Frames *frames)
{
    if (frames->subroutines)
        return frames->subroutines;
    Arena *const arena = &frames->arena;
    const uint32_t count = frames->graph->block_count;
    Subroutines *const made = frames->subroutines = ARENA_NEW(arena, Subroutines, 1);
    *made = (Subroutines){ARENA_NEW(arena, uint32_t, count),
                          ARENA_NEW(arena, uint32_t, count),
                          ARENA_NEW(arena, uint32_t, count),
                          ARENA_NEW0(arena, bool *, count),
                          ARENA_NEW(arena, Value, frames->frame.local_count),
                          joins_with(frames, FLOW_JSR),
                          joins_with(frames, FLOW_RET)};
    for (uint32_t b = 0; b < count; b++)
        made->owner[b] = made->seen[b] = GRAPH_NONE;
    assign_owners(frames, made);
    return made;
}

static void note_writes(const Frames *frames, const Block *block, bool *writes)
{
    for (uint32_t i = block->first; i < block->end; i++) {
        const Instruction *const instruction = &frames->graph->instructions[i];
        const OpcodeInfo *const info = &OPCODES[instruction->opcode];
        const uint32_t slot = (uint32_t)instruction->operand;
        if ((info->local == LOCAL_STORE || info->local == LOCAL_INCREMENT) &&
            slot < frames->frame.local_count) {
            writes[slot] = true;
            writes[slot + 1] |= info->pops[0] == 'J' || info->pops[0] == 'D';
        }
    }
}

/* The locals that a subroutine, or one that it calls, may write. */
static const bool *writes_of(Frames *frames, uint32_t entry)
{
    const Graph *const graph = frames->graph;
    Subroutines *const subroutines = subroutines_of(frames);
    if (subroutines->writes[entry])
        return subroutines->writes[entry];
    bool *const writes = ARENA_NEW0(&frames->arena, bool, frames->frame.local_count + 1);
    subroutines->seen[entry] = subroutines->queue[0] = entry;
    for (uint32_t count = 1; count > 0;) {
        const uint32_t at = subroutines->queue[--count];
        const Block *const block = &graph->blocks[at];
        machine_spend(frames, 0, block->end - block->first + block->edge_count);
        note_writes(frames, block, writes);
        for (const Edge *edge = block->edges; edge < block->edges + block->edge_count; edge++) {
            const bool within = subroutines->owner[edge->to] == subroutines->owner[at];
            if (subroutines->seen[edge->to] != entry && (within || is_call(graph, block, edge))) {
                subroutines->seen[edge->to] = entry;
                subroutines->queue[count++] = edge->to;
            }
        }
    }
    return subroutines->writes[entry] = writes;
}

/* The pc of the subroutine that the ret at a join leaves, or -1. */
static int64_t left_by(const Frames *frames, const Join *join)
{
    const uint32_t slot = (uint32_t)frames->graph->instructions[join->index].operand;
    if (!join->reached || slot >= join->frame.local_count ||
        join->frame.locals[slot].kind != VALUE_RETURN_ADDRESS)
        return -1;
    return join->frame.locals[slot].constant;
}

/* Lets control flow from a ret to just after a jsr, if both belong to one subroutine. */
static void return_to(Frames *frames, const Join *call, const Join *ret)
{
    const Graph *const graph = frames->graph;
    const int64_t pc = left_by(frames, ret);
    const uint32_t entry = graph_index(graph, pc);
    if (entry == GRAPH_NONE || !call->reached || graph->instructions[call->index].operand != pc ||
        call->index + 1 == graph->count || frames->refusal)
        return;
    const bool *const writes = writes_of(frames, graph->block_of[entry]);
    Frame frame = ret->frame;
    frame.locals = frames->subroutines->locals;
    for (uint32_t i = 0; i < frame.local_count; i++) {
        const Value *const callers = &call->frame.locals[i];
        const Value *const inside = &ret->frame.locals[i];
        /* A constructor's call changes a local without a store. */
        const bool finished = value_is_uninitialized(callers) && inside->kind == VALUE_OBJECT;
        const bool changed = writes[i] || finished || (value_is_wide(callers) && writes[i + 1]);
        frame.locals[i] = changed ? *inside : *callers;
    }
    join_merge(frames, frames->join_at[call->index + 1], &frame);
}

void subroutine_follow(Frames *frames, uint32_t index)
{
    const Subroutines *const subroutines = subroutines_of(frames);
    const Join *const join = frames->join_at[index];
    const bool calls = graph_flow(frames->graph, index) == FLOW_JSR;
    const Joins *const others = calls ? &subroutines->rets : &subroutines->calls;

    machine_spend(frames, 0, others->count);
    for (uint32_t i = 0; i < others->count; i++)
        return_to(frames, calls ? join : others->items[i], calls ? others->items[i] : join);
}
