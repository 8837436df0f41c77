/* The frames that a class declares, spelled out. */
#include "classfile/stack_map.h"

#include "code/machine.h"

enum { ITEM_OBJECT = 7, ITEM_UNINITIALIZED = 8 };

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

static void chop_locals(Frame *frame, int64_t count)
{
    for (; count > 0 && frame->local_count > 0; count--) {
        const bool wide =
            frame->local_count > 1 && value_is_wide(&frame->locals[frame->local_count - 2]);
        frame->local_count -= 1 + wide;
    }
}

/* Turns the frame before into the one that `node` describes. */
static void apply(Frames *frames, Frame *frame, const Node *node)
{
    const ClassFile *const cls = frames->cls;

    frame->depth = 0;
    NODE_FOR_EACH (part, cls, node) {
        if (part->field == F_FRAME_LOCALS)
            frame->local_count = 0;
        if (part->field == F_FRAME_LOCALS || part->field == F_APPENDED_LOCALS)
            append_locals(frames, frame, node_children(cls, part));
        else if (part->field == F_FRAME_STACK)
            set_stack(frames, frame, node_children(cls, part));
        else if (part->field == F_FRAME_TYPE && node->field == F_CHOP_FRAME)
            chop_locals(frame, FRAME_SAME_EXTENDED - part->value);
        else if (part->field == F_SIMPLE_TYPE || part->field == F_OBJECT_TYPE ||
                 part->field == F_UNINITIALIZED_TYPE)
            set_stack(frames, frame, (Nodes){part, 1});
        else if (node_field(part)->meaning == MEANS_FRAME) /* an early_larval frame wraps it */
            apply(frames, frame, part);
    }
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
        apply(frames, &frame, node);
        const uint32_t index = graph_index(graph, node->value);
        if (index != GRAPH_NONE) {
            Frame *const copy = ARENA_NEW(&frames->arena, Frame, 1);
            *copy = frame;
            declared[index] = copy;
        }
    }
    return declared;
}
