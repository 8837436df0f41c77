/* A method's instructions in a row, and patterns over them. It makes no blocks and no frames, so
 * that it can be made for every key. */
#pragma once

#include "classfile/code.h"

typedef struct {
    const ClassFile *cls;
    Code code;
    Instruction *items; /* as far as any damage */
    uint32_t count;
    uint16_t *positions; /* for sequence_position */
} Sequence;

/* Of the method that `inside` is, or is in. Empty if that is NULL or has no code. */
Sequence sequence_of(const ClassFile *cls, const Node *inside);
void sequence_clear(Sequence *sequence);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sequence, sequence_clear)

/* The position of the instruction at `pc`; `count` if none starts there. */
uint32_t sequence_position(const Sequence *sequence, int64_t pc);

/* The field or method that the instruction at a position names, if there is one there. */
bool sequence_member(const Sequence *sequence, uint32_t position, Reference *member);

/* The operands that a pattern has given its letters, A to Z. Start it zeroed. */
typedef struct {
    uint32_t are_bound;
    int32_t operands['Z' - 'A' + 1];
} Bindings;

static inline int32_t bound(const Bindings *bindings, char letter)
{
    return bindings->operands[letter - 'A'];
}

/* Matches words against the instructions from `*position` on, and on success moves that past them.
 * A word is a mnemonic, where aload also stands for aload_1; or .name for a call. With :X after it,
 * the operand must be the same as wherever else X stands. A failure changes nothing. */
bool sequence_match(const Sequence *sequence, uint32_t *position, const char *pattern,
                    Bindings *bindings);

/* The opcode, but iload for iload_1, and ldc for ldc_w. */
Opcode opcode_family(Opcode opcode);
