#include "ui/views/code/snapshot.h"

static Frame copy_of(const Frame *frame)
{
    Frame copy = *frame;
    copy.stack = g_memdup2(frame->stack, frame->depth * sizeof(Value));
    copy.locals = g_memdup2(frame->locals, frame->local_count * sizeof(Value));
    return copy;
}

void snapshot_take(Snapshot *snapshot, const Body *body, uint32_t index, bool runs)
{
    *snapshot = (Snapshot){.index = index, .local = GRAPH_NONE};
    const Frame *const before = frames_before(body->frames, index);
    if (!before)
        return;
    const Instruction *const instruction = &body->graph->instructions[index];
    snapshot->exists = true;
    snapshot->pc = snapshot->next_pc = instruction->pc;
    snapshot->before = copy_of(before);
    const Frame *const after = runs ? frames_after(body->frames, index, &snapshot->effect) : NULL;
    snapshot->after = copy_of(after ? after : &snapshot->before);
    if (!after)
        return;
    snapshot->next_pc += instruction->length;
    if (OPCODES[instruction->opcode].local != LOCAL_NONE)
        snapshot->local = (uint32_t)instruction->operand;
}

void snapshot_clear(Snapshot *snapshot)
{
    g_free(snapshot->before.stack);
    g_free(snapshot->before.locals);
    g_free(snapshot->after.stack);
    g_free(snapshot->after.locals);
}

bool snapshot_changes_floor(const Snapshot *snapshot)
{
    const uint32_t floor =
        MIN(snapshot->before.depth - snapshot->effect.popped, snapshot->after.depth);
    for (uint32_t i = 0; i < floor; i++) {
        if (snapshot->before.stack[i].kind != snapshot->after.stack[i].kind)
            return true;
    }
    return false;
}

bool snapshot_changes_local(const Snapshot *snapshot, const Body *body, uint32_t slot)
{
    const LocalUse use = OPCODES[body->graph->instructions[snapshot->index].opcode].local;
    return snapshot->before.locals[slot].kind != snapshot->after.locals[slot].kind ||
           (slot == snapshot->local && (use == LOCAL_STORE || use == LOCAL_INCREMENT));
}
