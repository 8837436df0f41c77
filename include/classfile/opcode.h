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

/* The top of the stack in words, deepest first. Among the pops and dups, a capital is a long or a
 * double. A call's second form is for a void method. */
typedef struct {
    const char *before, *after;
} StackForm;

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
    /* Wherever `pops` and `pushes` are NULL, or say too little; else NULL. Ends with a NULL. */
    const StackForm *forms;
    const char *throws; /* at run time, apart from errors of linking; may be NULL */
} OpcodeInfo;

extern const OpcodeInfo OPCODES[OPCODE_COUNT];
