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

/* Whether the byte is a whole instruction, with no operands. */
static inline bool opcode_is_plain(uint8_t byte)
{
    return byte < OPCODE_COUNT && OPCODES[byte].layout == F_INSTRUCTION_PLAIN;
}

/* The kinds of pool entry that its operand may point at, as TAG_BIT; 0 if it has no index. */
static inline uint32_t opcode_operand_tags(Opcode opcode)
{
    const Field *const layout = &FIELDS[OPCODES[opcode].layout];
    return layout->member_count > 1 ? FIELDS[layout->members[1]].tags : 0;
}

/* The opcode of a mnemonic in any case, or OPCODE_COUNT. */
Opcode opcode_named(Slice mnemonic);

/* The operands of newarray are these descriptors' letters in order, from FIRST_ARRAY_TYPE on. */
#define ARRAY_TYPE_LETTERS "ZCFDBSIJ"
enum { FIRST_ARRAY_TYPE = 4, LAST_ARRAY_TYPE = 11 };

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

/* The instruction that a MethodHandle of that kind, from 1 to 9, behaves as. */
static inline Opcode opcode_of_handle(uint32_t kind)
{
    static const uint8_t OPCODE_OF[] = {OP_GETFIELD,      OP_GETSTATIC,     OP_PUTFIELD,
                                        OP_PUTSTATIC,     OP_INVOKEVIRTUAL, OP_INVOKESTATIC,
                                        OP_INVOKESPECIAL, OP_INVOKESPECIAL, OP_INVOKEINTERFACE};
    return OPCODE_OF[kind - 1];
}

/* The slots of the local that it uses. */
static inline int32_t opcode_local_slots(Opcode opcode)
{
    const OpcodeInfo *const info = &OPCODES[opcode];
    const char letter = *(info->local == LOCAL_LOAD ? info->pushes : info->pops);
    return letter == 'J' || letter == 'D' ? 2 : 1;
}

/* The branch that jumps just when this one, of FLOW_BRANCH, does not. They come in pairs. */
static inline Opcode opcode_opposite(Opcode branch)
{
    return branch >= OP_IFNULL ? branch ^ 1 : OP_IFEQ + ((branch - OP_IFEQ) ^ 1);
}
