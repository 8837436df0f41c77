/* 64-bit digests of what the parts of a class mean, whatever their place in the pool. */
#pragma once

#include "classfile/member.h"

static inline uint64_t fingerprint_mix(uint64_t state, uint64_t word)
{
    state = (state ^ word) * UINT64_C(0xBF58476D1CE4E5B9);
    state = (state ^ state >> 29) * UINT64_C(0x94D049BB133111EB);
    return (state ^ state >> 32) + 1;
}

uint64_t fingerprint_bytes(uint64_t state, Slice bytes);

/* The digests of one class, each worked out once. Those of two classes can be compared if they have
 * one seed. A random seed keeps a file from being made to collide. */
typedef struct {
    const ClassFile *cls;
    uint64_t seed;
    uint64_t *entries, *bootstraps; /* 0 until known */
    uint64_t whole;
    GHashTable *aliases;
    uint32_t depth;
} Fingerprints;

static inline uint64_t fingerprint_random_seed(void)
{
    return (uint64_t)g_random_int() << 32 | g_random_int();
}

void fingerprints_init(Fingerprints *prints, const ClassFile *cls, uint64_t seed);
void fingerprints_clear(Fingerprints *prints);

/* Makes the class's own method `name` count as `alias`, there and wherever it is referred to.
 * Follow a run of calls with fingerprints_forget. */
void fingerprints_alias(Fingerprints *prints, const Member *method, uint64_t alias);
void fingerprints_forget(Fingerprints *prints);

/* Any index is safe. */
uint64_t fingerprint_entry(Fingerprints *prints, uint32_t index);

/* Of an Integer entry with that value. */
uint64_t fingerprint_int(const Fingerprints *prints, int32_t value);

/* Of a member's name and descriptor. */
uint64_t fingerprint_member(const Fingerprints *prints, Slice name, Slice descriptor);

/* Leaves out counts, lengths, pcs, and the order of lists where it means nothing. */
uint64_t fingerprint_node(Fingerprints *prints, const Node *node);
