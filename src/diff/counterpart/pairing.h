/* Pairs the children of two nodes that stand for each other. */
#pragma once

#include "diff/fingerprint.h"
#include "diff/matching.h"

typedef struct {
    Fingerprints prints[SIDES];
} Pairing;

void pairing_init(Pairing *pairing, const ClassFile *old, const ClassFile *new);
void pairing_clear(Pairing *pairing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pairing, pairing_clear)

/* Starts `matching`, by the children's positions. Pair the methods before what is in them, so that
 * renumbered lambdas are known. */
void pairing_children(Pairing *pairing, const Node *const parents[SIDES], Matching *matching);

/* For two arrays of code, that is two steps: the instructions that mean the same, and then within
 * each run of changes, the first removed with the first added. */
void pairing_same_instructions(Pairing *pairing, const Node *const arrays[SIDES],
                               Matching *matching);
void pairing_fill_gaps(Matching *matching);
