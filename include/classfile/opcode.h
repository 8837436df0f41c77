/* The instruction set. The rows are in opcodes.def. */
#pragma once

#include "classfile/field.h"

typedef enum {
#define OPCODE(id, ...) OP_##id,
#include "classfile/opcodes.def"
#undef OPCODE
    OPCODE_COUNT
} Opcode;

/* Where control goes afterwards. */
typedef enum {
    FLOW_NEXT,
    FLOW_BRANCH, /* to the target or the next instruction */
    FLOW_GOTO,
    FLOW_SWITCH,
    FLOW_JSR,
    FLOW_RET,
    FLOW_RETURN,
    FLOW_THROW,
} Flow;

/* What it does with a local variable. */
typedef enum { LOCAL_NONE, LOCAL_LOAD, LOCAL_STORE, LOCAL_INCREMENT, LOCAL_RETURN } LocalUse;

typedef struct {
    char mnemonic[16];
    uint8_t mnemonic_length;
    FieldId layout; /* an F_INSTRUCTION_* */
    Flow flow;
    LocalUse local;
    int16_t implied; /* the local of iload_2, the number of iconst_m1 */
    uint8_t since;   /* a release (version.h) */
    /* Values popped, deepest first, and pushed: I, J, F, D, A for a reference, R for a return
     * address. NULL where the operand or the stack decides. */
    const char *pops, *pushes;
    const char *help;
} OpcodeInfo;

extern const OpcodeInfo OPCODES[OPCODE_COUNT];

/* Locals 0 to 3 have opcodes of their own. */
enum { IMPLIED_LOCALS = 4 };

/* One opcode for its short and wide forms: iload for iload_1, ldc for ldc_w, goto for goto_w. */
static inline Opcode opcode_general(Opcode opcode)
{
    if (opcode >= OP_ILOAD_0 && opcode <= OP_ALOAD_3)
        return OP_ILOAD + (opcode - OP_ILOAD_0) / IMPLIED_LOCALS;
    if (opcode >= OP_ISTORE_0 && opcode <= OP_ASTORE_3)
        return OP_ISTORE + (opcode - OP_ISTORE_0) / IMPLIED_LOCALS;
    if (opcode == OP_GOTO_W || opcode == OP_JSR_W)
        return opcode == OP_GOTO_W ? OP_GOTO : OP_JSR;
    return opcode == OP_LDC_W ? OP_LDC : opcode;
}

/* The pop, dup and swap forms differ only in the slots that they take and the slots that they
 * reach under. */
typedef struct {
    uint8_t taken, under;
} Shuffle;

static inline Shuffle opcode_shuffle(Opcode opcode)
{
    static const Shuffle SLOTS[] = {{1, 0}, {2, 0}, {1, 0}, {1, 1}, {1, 2},
                                    {2, 0}, {2, 1}, {2, 2}, {1, 1}};
    return SLOTS[opcode - OP_POP];
}

/* The branch that jumps just when this one, of FLOW_BRANCH, does not. They come in pairs. */
static inline Opcode opcode_opposite(Opcode branch)
{
    return branch >= OP_IFNULL ? branch ^ 1 : OP_IFEQ + ((branch - OP_IFEQ) ^ 1);
}
