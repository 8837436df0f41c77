/* The frames of a run as they begin, step and end. */
#include "record/replayer.h"

#include "classfile/signature.h"

/* NULL if there is none. */
static OpenFrame *frame_at(const Replayer *replayer, uint32_t depth)
{
    return depth > 0 && depth <= replayer->frames->len
               ? &g_array_index(replayer->frames, OpenFrame, depth - 1)
               : NULL;
}

static void add_note(Recording *run, RunNote note)
{
    g_array_append_val(run->notes, note);
}

void replayer_note(Replayer *replayer, NoteKind kind, uint32_t number, Slice name)
{
    const OpenFrame *frame = NULL;
    for (uint32_t depth = replayer->frames->len; depth > 0 && !(frame && frame->is_pending);
         depth--)
        frame = frame_at(replayer, depth);
    const bool is_within = frame && frame->is_pending;
    add_note(replayer->run, (RunNote){is_within ? frame->step : run_length(replayer->run), kind,
                                      !is_within, number, name});
}

void replayer_leave(Replayer *replayer, uint32_t depth, uint32_t exception)
{
    Recording *const run = replayer->run;
    for (; replayer->frames->len > depth;
         g_array_set_size(replayer->frames, replayer->frames->len - 1)) {
        const OpenFrame *const frame = frame_at(replayer, replayer->frames->len);
        if (frame->call == RUN_NONE)
            continue;
        g_array_index(run->calls, RunCall, frame->call).end = run_length(run);
        if (exception)
            add_note(run, (RunNote){frame->step, NOTE_THROWS, .number = exception});
    }
}

static bool is_called_by(const Replayer *replayer, const OpenFrame *caller, const RunMethod *method)
{
    if (!caller || !caller->is_pending)
        return false;
    const Instruction *const instruction = run_step_instruction(replayer->run, caller->step);
    Reference named;
    return instruction->opcode >= OP_INVOKEVIRTUAL && instruction->opcode <= OP_INVOKEINTERFACE &&
           pool_reference(caller->method->owner->cls, (uint32_t)instruction->operand, &named) &&
           slice_equal(named.name, method->member.name) &&
           slice_equal(named.descriptor, method->member.descriptor);
}

/* What the caller passed for the frame's next parameter. */
static RunValue next_argument(const Replayer *replayer, const OpenFrame *frame)
{
    if (!frame->is_direct)
        return (RunValue){.origin = RUN_NONE};
    const OpenFrame *const caller = frame - 1;
    const uint32_t count =
        caller->method->probes[run_step(replayer->run, caller->step)->index].popped;
    return replayer_peek(replayer, caller, count - MIN(count, frame->nth + 1));
}

static void add_parameter(Replayer *replayer, OpenFrame *frame, RunValue value)
{
    replayer_store(replayer, frame, frame->slot, value);
    frame->slot += run_value_is_wide(value) ? 2 : 1;
    frame->nth++;
}

void replayer_enter(Replayer *replayer, uint32_t depth, uint32_t method)
{
    Recording *const run = replayer->run;
    RunMethod *const callee = method < run->methods->len ? run->methods->pdata[method] : NULL;
    if (!callee || callee->why_skipped || depth == 0 || depth > replayer->frames->len + 1)
        return;
    if (!callee->body)
        callee->body = body_new(callee->owner->cls, callee->member.node, FRAMES_WITH_STACK_MAPS);
    if (!callee->body)
        return;
    if (!callee->probes)
        callee->probes = probes_plan(callee->body);
    replayer_leave(replayer, depth - 1, 0);
    replayer_initialise_for_method(replayer, callee);
    Signature signature = {0};
    signature_split(callee->member.descriptor, SYNTAX_METHOD_DESCRIPTOR, &signature);
    const OpenFrame new = {callee, RUN_NONE, .step = RUN_NONE,
                           .is_direct =
                               is_called_by(replayer, frame_at(replayer, depth - 1), callee),
                           .parameters = signature.types};
    g_array_append_val(replayer->frames, new);
    OpenFrame *const frame = frame_at(replayer, depth);
    if (slice_is(callee->member.name, "<init>"))
        add_parameter(
            replayer, frame,
            (RunValue){RUN_NONE, next_argument(replayer, frame).origin, RUN_UNINITIALIZED});
}

void replayer_value(Replayer *replayer, uint32_t depth, uint64_t bits)
{
    OpenFrame *const frame = frame_at(replayer, depth);
    if (!frame)
        return;
    if (frame->step != RUN_NONE) {
        frame->made = bits;
        frame->has_made = true;
        return;
    }
    Slice type = slice_of("L");
    const bool is_receiver = frame->nth == 0 && !(frame->method->member.flags & ACC_STATIC);
    if (!is_receiver && !signature_next_type(&frame->parameters, &type))
        return;
    /* A wrapper in the JDK may have passed the call on to a method of the same name. */
    frame->is_direct &= !is_receiver || next_argument(replayer, frame).bits == bits;
    add_parameter(replayer, frame,
                  replayer_logged_value(replayer, run_type_of(type), bits,
                                        next_argument(replayer, frame).origin));
}

static void note_turn(Recording *run, OpenFrame *frame, uint32_t index)
{
    const Graph *const graph = frame->method->body->graph;
    const uint32_t block = graph->block_of[index];
    const LoopInfo *const loop = &frame->method->body->loops[block];
    frame->turning = MIN(frame->turning, loop->depth);
    if (loop->last == GRAPH_NONE || !graph_starts_block(graph, index))
        return;
    const uint32_t from =
        frame->step == RUN_NONE ? GRAPH_NONE : graph->block_of[run_step(run, frame->step)->index];
    const bool is_first = frame->turning < loop->depth || from < block || from > loop->last;
    const RunTurn turn = {frame->call, block, run_length(run), is_first};
    g_array_append_val(run->turns, turn);
    frame->turning = loop->depth;
}

void replayer_step(Replayer *replayer, uint32_t depth, uint32_t pc)
{
    Recording *const run = replayer->run;
    OpenFrame *const frame = frame_at(replayer, depth);
    OpenFrame *const caller = frame_at(replayer, depth - 1);
    const uint32_t index = frame ? graph_index(frame->method->body->graph, pc) : GRAPH_NONE;
    if (index == GRAPH_NONE)
        return;
    replayer_leave(replayer, depth, 0);
    const uint32_t now = run_length(run);
    if (frame->is_pending)
        replayer_complete(replayer, frame);
    if (frame->call == RUN_NONE) {
        const RunCall call = {frame->method, caller ? caller->step : RUN_NONE, now,
                              .depth = depth - 1, .is_direct = frame->is_direct};
        frame->call = run->calls->len;
        g_array_append_val(run->calls, call);
    }
    note_turn(run, frame, index);
    const RunStep step = {frame->call, index, frame->stack, frame->locals};
    g_array_append_val(run->steps, step);
    g_array_index(run->calls, RunCall, frame->call).last = frame->step = frame->made_at = now;
    frame->is_pending = true;
    frame->has_made = false;
    if (graph_flow(frame->method->body->graph, index) != FLOW_RETURN)
        return;
    if (frame->is_direct)
        frame[-1].made_at = now;
    replayer_leave(replayer, depth - 1, 0);
}

/* Some compilers also reach a handler by a jump. */
static bool cannot_throw(const Instruction *instruction)
{
    const OpcodeInfo *const info = &OPCODES[instruction->opcode];
    return info->flow == FLOW_GOTO || (info->local == LOCAL_LOAD && *info->pushes == 'A');
}

void replayer_throw(Replayer *replayer, uint32_t depth, uint32_t exception, bool is_caught)
{
    Recording *const run = replayer->run;
    OpenFrame *const frame = frame_at(replayer, depth);
    if (!frame)
        return;
    replayer_leave(replayer, is_caught ? depth : depth - 1, exception);
    if (!is_caught || !frame->is_pending || cannot_throw(run_step_instruction(run, frame->step)))
        return;
    add_note(run, (RunNote){frame->step, NOTE_THROWS, .number = exception});
    add_note(run, (RunNote){run_length(run), NOTE_CAUGHT, true, exception});
    frame->is_pending = false;
    frame->stack = 0;
    replayer_push(replayer, frame,
                  replayer_logged_value(replayer, RUN_REFERENCE, exception, run_length(run) - 1));
}
