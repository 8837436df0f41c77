/* For passes that want only the instructions which name a pool entry. Stepping over the rest by a
 * table is several times faster than decoding them. */
#pragma once

#include "classfile/code.h"

typedef struct {
    uint8_t length; /* 0 if it varies, or there is no such opcode */
    uint8_t shift;  /* this and the next turn the two bytes after the opcode into a pool index */
    uint16_t mask;  /* 0 if it has none */
} Stride;

/* By opcode, for all 256. Thread-safe. */
const Stride *strides_table(void);

/* Decodes the first such instruction from `*pc` on, and moves `*pc` past it. False at the end of
 * the code, and at damage. */
bool next_pool_instruction(Slice code, uint32_t *pc, Instruction *instruction);
