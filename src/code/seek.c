/* The frame at any instruction, replayed from the join before it. */
#include "code/machine.h"

void join_load(Frames *frames, const Join *join)
{
    Frame *const frame = &frames->frame;
    memcpy(frame->locals, join->frame.locals,
           (frame->local_count + join->frame.depth) * sizeof(Value));
    frame->depth = join->frame.depth;
    frame->slots = join->frame.slots;
    frame->before_super = join->frame.before_super;
    frame->locals_version++;
    frames->at = join->index;
}

const Frame *frames_before(Frames *frames, uint32_t index)
{
    if (frames->refusal)
        return NULL;
    uint32_t start = index;
    while (!frames->join_at[start] && start != frames->at)
        start--;
    if (frames->join_at[start]) {
        frames->current = frames->join_at[start];
        frames->at = GRAPH_NONE;
        if (frames->current->reached)
            join_load(frames, frames->current);
    }
    if (index >= frames->current->end)
        return NULL;
    for (; frames->at < index; frames->at++)
        machine_execute(frames);
    return &frames->frame;
}

const Frame *frames_after(Frames *frames, uint32_t index, Effect *effect)
{
    if (!frames_before(frames, index) ||
        (frames->current->stuck && index + 1 == frames->current->end))
        return NULL;
    const uint32_t depth = frames->frame.depth;
    machine_execute(frames);
    frames->at++;
    *effect = (Effect){depth - frames->untouched, frames->frame.depth - frames->untouched};
    return &frames->frame;
}
