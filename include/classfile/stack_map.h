/* The first bytes of a frame in a StackMapTable (JVMS 4.7.4). */
#pragma once

#include "base/slice.h"

/* The first frame_type of each kind. A chop frame counts down from FRAME_SAME_EXTENDED, and an
 * append frame up. */
enum {
    FRAME_SAME = 0,
    FRAME_ONE_ITEM = 64,
    FRAME_RESERVED = 128,
    FRAME_ONE_ITEM_EXTENDED = 247,
    FRAME_SAME_EXTENDED = 251,
    FRAME_FULL = 255,
};

/* Appends a frame's type and distance, in the shortest form of the kind that `type` is of. */
static inline void put_frame_head(GString *out, uint32_t type, uint32_t delta)
{
    const bool is_same = type < FRAME_ONE_ITEM || type == FRAME_SAME_EXTENDED;
    const bool has_one_item = !is_same && type <= FRAME_ONE_ITEM_EXTENDED;
    if ((is_same || has_one_item) && delta < FRAME_ONE_ITEM) {
        put_number(out, (is_same ? FRAME_SAME : FRAME_ONE_ITEM) + delta, 1);
        return;
    }
    put_number(out, is_same ? FRAME_SAME_EXTENDED : MAX(type, FRAME_ONE_ITEM_EXTENDED), 1);
    put_number(out, delta, 2);
}
