#include "classfile/version.h"
#include "code/machine.h"

#define PAST_LIMIT "past the limit of "

enum {
    JOIN_INTERVAL = 512,      /* so that seeking replays no more instructions than this */
    SPARE_LOCAL_LIMIT = 1024, /* unused locals past this slot are left out */
};

bool machine_spend(Frames *frames, uint64_t kept, uint64_t handled)
{
    if (frames->settled)
        return true;
    frames->values += kept;
    frames->work += handled;
    if (frames->values > FRAMES_VALUE_LIMIT)
        frames->refusal = PAST_LIMIT "4,194,304 values kept for one method";
    else if (frames->work > FRAMES_WORK_LIMIT)
        frames->refusal = PAST_LIMIT "67,108,864 steps for one method";
    return !frames->refusal;
}

static uint32_t count_locals(const Graph *graph)
{
    uint32_t needed = SPARE_LOCAL_LIMIT;
    for (uint32_t i = 0; i < graph->count && needed < graph->code.max_locals; i++) {
        const Instruction *const instruction = &graph->instructions[i];
        if (OPCODES[instruction->opcode].local != LOCAL_NONE)
            needed = MAX(needed, (uint32_t)instruction->operand + 2);
    }
    return MIN(needed, graph->code.max_locals);
}

static bool add_parameter(Frame *entry, uint32_t *slots, Value value)
{
    const uint32_t slot = *slots;
    *slots += 1 + value_is_wide(&value);
    if (*slots > entry->local_count)
        return false;
    value.origin = ORIGIN_CALLER;
    entry->locals[slot] = value;
    return true;
}

/* Fills in `this` and the parameters, and counts their slots. False if they do not fit. */
static bool enter(const Frames *frames, Frame *entry, uint32_t *slots)
{
    if (!(frames->method.flags & ACC_STATIC)) {
        Value self = value_object(class_name(frames->cls));
        entry->before_super =
            slice_is(frames->method.name, "<init>") && !slice_is(self.name, "java/lang/Object");
        if (entry->before_super)
            self.kind = VALUE_UNINITIALIZED_THIS;
        if (!add_parameter(entry, slots, self))
            return false;
    }
    Slice type;
    for (Slice rest = frames->signature.types; signature_next_type(&rest, &type);) {
        if (!add_parameter(entry, slots, value_of_descriptor(type)))
            return false;
    }
    return true;
}

static bool needs_join(const Graph *graph, const Frame **declared, uint32_t index)
{
    const Flow flow = graph_flow(graph, index);
    return graph_starts_block(graph, index) || (declared && declared[index]) || flow == FLOW_JSR ||
           flow == FLOW_RET || index % JOIN_INTERVAL == 0;
}

static void place_joins(Frames *frames, const Frame **declared)
{
    const Graph *const graph = frames->graph;
    frames->join_at = ARENA_NEW0(&frames->arena, Join *, graph->count);
    g_autofree uint32_t *places = g_new0(uint32_t, graph->count);
    for (uint32_t i = 0; i < graph->count; i++) {
        if (needs_join(graph, declared, i))
            places[frames->join_count++] = i;
    }
    frames->pending = ARENA_NEW0(&frames->arena, uint64_t, frames->join_count / 64 + 1);
    frames->joins = ARENA_NEW(&frames->arena, Join, frames->join_count);
    for (uint32_t j = 0; j < frames->join_count; j++) {
        const uint32_t index = places[j];
        frames->joins[j] = (Join){.index = index, .declared = declared ? declared[index] : NULL};
        frames->join_at[index] = &frames->joins[j];
    }
    /* Refuse now what is sure to be refused later. */
    const uint64_t values = (uint64_t)frames->join_count * frames->frame.local_count;
    if (values > FRAMES_VALUE_LIMIT)
        machine_spend(frames, values, 0);
}

static Join *join_of(const Frames *frames, const Edge *edge)
{
    return frames->join_at[frames->graph->blocks[edge->to].first];
}

static void flow_to_handlers(Frames *frames, const Block *block)
{
    for (const Edge *edge = block->edges; edge < block->edges + block->handler_count; edge++) {
        const Handler entry = code_handler(&frames->graph->code, edge->index);
        Value thrown = value_of_class(frames->cls, entry.catch_type);
        if (thrown.kind == VALUE_TOP)
            thrown = value_object(slice_of("java/lang/Throwable"));
        thrown.origin = ORIGIN_THROWN + entry.handler_pc;
        Frame frame = frames->frame;
        frame.stack = &thrown;
        frame.depth = frame.slots = 1;
        frames->max_stack = MAX(frames->max_stack, 1);
        join_merge(frames, join_of(frames, edge), &frame);
    }
}

static void leave_block(Frames *frames, const Block *block)
{
    const Graph *const graph = frames->graph;
    const uint32_t last = block->end - 1;
    const Flow flow = graph_flow(graph, last);
    for (uint32_t i = block->handler_count; i < block->edge_count; i++) {
        if (flow != FLOW_JSR || block->edges[i].kind == EDGE_JUMP)
            join_merge(frames, join_of(frames, &block->edges[i]), &frames->frame);
    }
    if (flow == FLOW_JSR || flow == FLOW_RET)
        subroutine_follow(frames, last);
}

/* Runs the code from one join up to the next, and lets the frame flow on from there. */
static void run(Frames *frames, Join *join)
{
    const Block *const block = &frames->graph->blocks[frames->graph->block_of[join->index]];
    uint32_t version = frames->frame.locals_version;
    join_load(frames, join);
    for (;; frames->at++) {
        if (block->handler_count > 0 && version != frames->frame.locals_version)
            flow_to_handlers(frames, block);
        version = frames->frame.locals_version;
        if (frames->refusal || !machine_execute(frames)) {
            join->end = frames->at + 1;
            join->stuck = true;
            return;
        }
        frames->max_stack = MAX(frames->max_stack, frames->frame.slots);
        if (frames->at + 1 == block->end || frames->join_at[frames->at + 1])
            break;
    }
    join->end = frames->at + 1;
    machine_spend(frames, 0, join->frame.local_count + join->frame.depth + join->end - join->index);
    if (join->end == block->end)
        leave_block(frames, block);
    else
        join_merge(frames, frames->join_at[join->end], &frames->frame);
}

/* Sweeps in the order of the code, which suits what compilers write, until nothing changes. */
static void settle(Frames *frames)
{
    const uint32_t words = frames->join_count / 64 + 1;
    for (bool ran = true; ran && machine_spend(frames, 0, words);) {
        ran = false;
        for (uint32_t word = 0; word < words; word++) {
            for (uint32_t bit = 0; bit < 64 && frames->pending[word] >> bit; bit++) {
                if (!(frames->pending[word] >> bit & 1) || frames->refusal)
                    continue;
                frames->pending[word] ^= UINT64_C(1) << bit;
                run(frames, &frames->joins[word * 64 + bit]);
                ran = true;
            }
        }
    }
}

static const char *find_obstacle(Frames *frames)
{
    const Graph *const graph = frames->graph;
    if (graph->count == 0 || graph->code.bytes.length > GRAPH_CODE_LIMIT)
        return "expected 1 to 65,535 bytes of code";
    if (graph->lacks_handlers)
        return PAST_LIMIT "1,048,576 pairs of a block and its handler";
    if (!member_read(frames->cls, node_ancestor(graph->code.attribute, F_METHOD_INFO),
                     &frames->method) ||
        !signature_split(frames->method.descriptor, SYNTAX_METHOD_DESCRIPTOR, &frames->signature))
        return "expected a well-formed method descriptor";
    return NULL;
}

static void analyse(Frames *frames, FramesMode mode)
{
    const Graph *const graph = frames->graph;
    const uint32_t local_count = count_locals(graph);
    Frame entry = {.locals = ARENA_NEW0(&frames->arena, Value, local_count),
                   .local_count = local_count};
    uint32_t parameter_slots = 0;
    if (!enter(frames, &entry, &parameter_slots)) {
        frames->refusal = "expected the parameters to fit in max_locals";
        return;
    }
    /* A join takes its depth from the first path that gets there, which runs no instruction twice.
     * Each adds two values at most, or leaves six on a stack that lacks its operands. */
    frames->frame.local_count = local_count;
    frames->frame.locals = ARENA_NEW(&frames->arena, Value, local_count + 2 * graph->count + 6);
    frames->frame.stack = frames->frame.locals + local_count;

    const bool use_maps = mode == FRAMES_WITH_STACK_MAPS && frames->cls->major >= JAVA_6;
    place_joins(frames, use_maps ? stack_map_read(frames, &entry, parameter_slots) : NULL);
    join_merge(frames, frames->joins, &entry);
    settle(frames);
}

static void release(Frames *frames)
{
    arena_clear(&frames->arena);
    g_clear_pointer(&frames->links, g_array_unref);
    g_clear_pointer(&frames->gathered, g_hash_table_unref);
}

Frames *frames_new(const ClassFile *cls, const Graph *graph, FramesMode mode)
{
    Frames *const frames = g_new(Frames, 1);
    *frames = (Frames){.cls = cls, .graph = graph};
    frames->refusal = find_obstacle(frames);
    if (!frames->refusal)
        analyse(frames, mode);
    if (frames->refusal) {
        release(frames);
        *frames = (Frames){.refusal = frames->refusal};
    }
    frames->settled = true;
    frames->at = GRAPH_NONE;
    return frames;
}

void frames_free(Frames *frames)
{
    release(frames);
    g_free(frames);
}

const char *frames_refusal(const Frames *frames)
{
    return frames->refusal;
}

uint32_t frames_max_stack(const Frames *frames)
{
    return frames->max_stack;
}
