/* The frames that a class declares, spelled out, and the check of the code against them. */
#include "code/machine.h"

enum { ITEM_OBJECT = 7, ITEM_UNINITIALIZED = 8, CHOP_BASE = 251 };

static Value read_type(const Frames *frames, const Node *node)
{
    static const ValueKind KINDS[] = {VALUE_TOP,
                                      VALUE_INT,
                                      VALUE_FLOAT,
                                      VALUE_DOUBLE,
                                      VALUE_LONG,
                                      VALUE_NULL,
                                      VALUE_UNINITIALIZED_THIS};
    const Slice bytes = node_bytes(frames->cls, node);
    if (bytes.length == 1 && bytes.data[0] < G_N_ELEMENTS(KINDS))
        return (Value){.kind = KINDS[bytes.data[0]]};
    if (bytes.length == 3 && bytes.data[0] == ITEM_OBJECT)
        return value_of_class(frames->cls, read_u2(bytes.data + 1));
    if (bytes.length == 3 && bytes.data[0] == ITEM_UNINITIALIZED)
        return (Value){.kind = VALUE_UNINITIALIZED, .constant = read_u2(bytes.data + 1)};
    return (Value){0};
}

/* Frames share their locals until one adds to them. */
static void append_locals(Frames *frames, Frame *frame, Nodes types)
{
    const uint32_t room = frame->local_count + 2 * types.count;
    if (!machine_spend(frames, room, room))
        return;
    Value *const locals = ARENA_NEW0(&frames->arena, Value, room);
    memcpy(locals, frame->locals, frame->local_count * sizeof *locals);
    for (uint32_t i = 0; i < types.count; i++) {
        locals[frame->local_count] = read_type(frames, &types.items[i]);
        frame->local_count += 1 + value_is_wide(&locals[frame->local_count]);
    }
    frame->locals = locals;
}

static void set_stack(Frames *frames, Frame *frame, Nodes types)
{
    if (!machine_spend(frames, types.count, types.count))
        return;
    frame->stack = ARENA_NEW(&frames->arena, Value, types.count);
    for (; frame->depth < types.count; frame->depth++)
        frame->stack[frame->depth] = read_type(frames, &types.items[frame->depth]);
}

/* False if there are not that many. */
static bool chop_locals(Frame *frame, int64_t count)
{
    for (; count > 0 && frame->local_count > 0; count--) {
        const bool wide =
            frame->local_count > 1 && value_is_wide(&frame->locals[frame->local_count - 2]);
        frame->local_count -= 1 + wide;
    }
    return count == 0;
}

/* Turns the frame before into the one that `node` describes. False if it chops too much. */
static bool apply(Frames *frames, Frame *frame, const Node *node)
{
    const ClassFile *const cls = frames->cls;
    bool sound = true;
    frame->depth = 0;
    NODE_FOR_EACH (part, cls, node) {
        if (part->field == F_FRAME_LOCALS)
            frame->local_count = 0;
        if (part->field == F_FRAME_LOCALS || part->field == F_APPENDED_LOCALS)
            append_locals(frames, frame, node_children(cls, part));
        else if (part->field == F_FRAME_STACK)
            set_stack(frames, frame, node_children(cls, part));
        else if (part->field == F_FRAME_TYPE && node->field == F_CHOP_FRAME)
            sound = chop_locals(frame, CHOP_BASE - part->value);
        else if (part->field == F_SIMPLE_TYPE || part->field == F_OBJECT_TYPE ||
                 part->field == F_UNINITIALIZED_TYPE)
            set_stack(frames, frame, (Nodes){part, 1});
        else if (node_field(part)->meaning == MEANS_FRAME) /* an early_larval frame wraps it */
            sound = apply(frames, frame, part);
    }
    return sound;
}

const Frame **stack_map_read(Frames *frames, const Frame *entry, uint32_t parameter_slots)
{
    const ClassFile *const cls = frames->cls;
    const Graph *const graph = frames->graph;
    const Node *const table =
        node_child(cls, node_attribute(cls, graph->code.attribute, F_STACK_MAP_TABLE), F_FRAMES);
    if (!table)
        return NULL;
    const Frame **const declared = ARENA_NEW0(&frames->arena, const Frame *, graph->count);
    Frame frame = {.locals = entry->locals, .local_count = parameter_slots};
    NODE_FOR_EACH (node, cls, table) {
        if (node_field(node)->meaning != MEANS_FRAME || frames->refusal)
            break;
        const bool sound = apply(frames, &frame, node);
        const uint32_t index = graph_index(graph, node->value);
        if (index != GRAPH_NONE) {
            Frame *const copy = ARENA_NEW(&frames->arena, Frame, 1);
            *copy = frame;
            declared[index] = copy;
        }
        if (!frames->maps_binding)
            continue;
        if (index == GRAPH_NONE)
            machine_report(frames, 0,
                           "expected an instruction for the stack-map frame at %" G_GINT64_FORMAT,
                           node->value);
        else if (!sound)
            machine_report(frames, index, "expected locals for the stack-map frame to drop");
        else if (frame.local_count > graph->code.max_locals)
            machine_report(frames, index,
                           "expected a stack-map frame within max_locals %u, found %u locals",
                           graph->code.max_locals, frame.local_count);
    }
    return declared;
}

static bool satisfies(const Value *value, const Value *declared)
{
    return declared->kind == VALUE_TOP ||
           (!(value->flags & VALUE_DROPPED) &&
            (value_same_kind(value, declared) ||
             (value->kind == VALUE_NULL && declared->kind == VALUE_OBJECT)));
}

void stack_map_check(Frames *frames, const Join *join, const Frame *frame, uint32_t from)
{
    static const Value UNSET = {0};
    const Frame *const declared = join->declared;
    const uint32_t pc = frames->graph->instructions[join->index].pc;
    if (!frames->maps_binding || !machine_spend(frames, 0, declared->local_count))
        return;
    if (declared->depth != frame->depth) {
        machine_report(frames, from,
                       "expected a stack depth of %u for the stack-map frame at %u, found %u",
                       declared->depth, pc, frame->depth);
        return;
    }
    for (uint32_t i = 0; i < frame->depth; i++) {
        if (!satisfies(&frame->stack[i], &declared->stack[i]))
            machine_report(
                frames, from, "expected %s on the stack for the stack-map frame at %u, found %s",
                value_describe(&declared->stack[i]), pc, value_describe(&frame->stack[i]));
    }
    for (uint32_t i = 0; i < declared->local_count; i++) {
        const Value *const local = i < frame->local_count ? &frame->locals[i] : &UNSET;
        if (!satisfies(local, &declared->locals[i]))
            machine_report(frames, from,
                           "expected %s in local %u for the stack-map frame at %u, found %s",
                           value_describe(&declared->locals[i]), i, pc,
                           value_describe(local->flags & VALUE_DROPPED ? &UNSET : local));
    }
}

static void require(Frames *frames, uint32_t index, const char *where)
{
    if (!frames->join_at[index]->declared)
        machine_report(frames, index, "expected a stack-map frame %s, found none", where);
}

void stack_map_require(Frames *frames)
{
    const Graph *const graph = frames->graph;
    for (const Block *block = graph->blocks; block < graph->blocks + graph->block_count; block++) {
        for (const Edge *edge = block->edges; edge < block->edges + block->edge_count; edge++) {
            if (edge->kind != EDGE_NEXT)
                require(frames, graph->blocks[edge->to].first,
                        edge->kind == EDGE_JUMP ? "where a jump lands" : "at a handler");
        }
    }
    for (uint32_t b = 1; b < graph->block_count; b++) {
        const uint32_t first = graph->blocks[b].first;
        if (!graph_falls_through(graph, first - 1) && !graph->damaged[first - 1])
            require(frames, first, "after an instruction that does not go on");
    }
}
