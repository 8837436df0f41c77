/* The frames on both sides of one instruction, copied so that they can be shown together. */
#pragma once

#include "code/body.h"

typedef struct {
    uint32_t index;      /* the instruction */
    bool exists;         /* a path gets there */
    Frame before, after; /* the same if the instruction is not run */
    Effect effect;
    uint32_t local; /* the slot that it reads or writes, or GRAPH_NONE */
    uint32_t pc, next_pc;
} Snapshot;

/* Unless `runs`, it is only the frame before. */
void snapshot_take(Snapshot *snapshot, const Body *body, uint32_t index, bool runs);
void snapshot_clear(Snapshot *snapshot);

/* Whether it finishes an object that lies under the values that it pops. */
bool snapshot_changes_floor(const Snapshot *snapshot);

/* Whether the instruction stores into a local, finishes the object in it, or makes it unusable. */
bool snapshot_changes_local(const Snapshot *snapshot, const Body *body, uint32_t slot);
