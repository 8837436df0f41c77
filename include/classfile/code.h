/* Reading a method's bytecode without a node for each instruction. */
#pragma once

#include "classfile/node.h"
#include "classfile/opcode.h"

typedef struct {
    const Node *attribute; /* F_CODE */
    const Node *array;     /* F_CODE_ARRAY, whose children are the instructions */
    Slice bytes;           /* as much as there is, in a cut file */
    uint16_t max_stack, max_locals;
    const uint8_t *handlers;
    uint32_t handler_count;
} Code;

/* The Code attribute of the method that `inside` is, or is in; or NULL. */
const Node *code_attribute(const ClassFile *cls, const Node *inside);

/* Reads that attribute. False if there is none, or it is cut before its code. */
bool code_read(const ClassFile *cls, const Node *inside, Code *code);

typedef struct {
    uint16_t start_pc, end_pc, handler_pc, catch_type;
} Handler;

Handler code_handler(const Code *code, uint32_t index);

typedef struct {
    const uint8_t *bytes;
    uint32_t pc, length;
    Opcode opcode; /* for `wide`, the one that it widens */
    bool wide;
    /* A pool index, a local (an implied one too), a number, an array type, or the pc that a
     * branch or a switch's default goes to. */
    int32_t operand;
    /* iinc's amount, invokeinterface's count, multianewarray's dimensions, a switch's cases. */
    int32_t extra;
} Instruction;

typedef enum {
    INSTRUCTION_OK,
    INSTRUCTION_UNKNOWN,   /* no such opcode, or one that `wide` cannot widen; length is 1 */
    INSTRUCTION_MALFORMED, /* cut short, or a switch with a negative size; length is the rest */
} InstructionStatus;

/* Decodes the instruction at `pc`, which is less than code.length. Whatever the status, it sets
 * `bytes`, `pc` and a `length` of at least 1. */
InstructionStatus instruction_decode(Slice code, uint32_t pc, Instruction *instruction);

/* The same for a node; false if it is no whole instruction. */
bool instruction_of_node(const ClassFile *cls, const Node *node, Instruction *instruction);

/* The pool index among its operands, or 0. */
static inline uint16_t instruction_pool_index(const Instruction *instruction)
{
    return opcode_operand_tags(instruction->opcode) ? (uint16_t)instruction->operand : 0;
}

typedef struct {
    int32_t key, target;
} SwitchCase;

/* Case `index`, below `extra`, of a switch. */
SwitchCase instruction_case(const Instruction *instruction, uint32_t index);

/* How many pcs it can jump to, and each of them, unchecked. A switch's default comes last. */
uint32_t instruction_target_count(const Instruction *instruction);
int32_t instruction_target(const Instruction *instruction, uint32_t index);
