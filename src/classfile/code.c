#include "classfile/code.h"

#include "classfile/skim.h"

const Node *code_attribute(const ClassFile *cls, const Node *inside)
{
    const Node *const around = node_ancestor(inside, F_CODE);
    return around ? around : node_attribute(cls, node_ancestor(inside, F_METHOD_INFO), F_CODE);
}

bool code_read(const ClassFile *cls, const Node *inside, Code *code)
{
    const Node *const attribute = code_attribute(cls, inside);
    const Node *const array = node_child(cls, attribute, F_CODE_ARRAY);
    if (!array)
        return false;
    const Node *const handlers = node_child(cls, attribute, F_HANDLERS);
    *code = (Code){.attribute = attribute,
                   .array = array,
                   .bytes = node_bytes(cls, array),
                   .max_stack = node_u2(cls, attribute, F_MAX_STACK),
                   .max_locals = node_u2(cls, attribute, F_MAX_LOCALS),
                   .handlers = handlers ? cls->data + handlers->offset : NULL,
                   .handler_count = handlers ? handlers->length / HANDLER_SIZE : 0};
    return true;
}

Handler code_handler(const Code *code, uint32_t index)
{
    const uint8_t *const row = code->handlers + (size_t)index * HANDLER_SIZE;
    return (Handler){read_u2(row), read_u2(row + 2), read_u2(row + 4), read_u2(row + 6)};
}

/* Wraps instead of overflowing; a wrapped pc is far outside any method. */
static int32_t pc_after(uint32_t pc, uint32_t distance)
{
    return (int32_t)(pc + distance);
}

/* Where a switch's default is, from its opcode. */
static uint32_t switch_start(uint32_t pc)
{
    return 4 - pc % 4;
}

static InstructionStatus decode_switch(Instruction *instruction, uint32_t available)
{
    const bool is_table = instruction->opcode == OP_TABLESWITCH;
    const uint32_t start = switch_start(instruction->pc);
    const uint32_t header = start + (is_table ? 12 : 8);
    instruction->length = available;
    if (available < header)
        return INSTRUCTION_MALFORMED;
    const uint8_t *const words = instruction->bytes + start;
    int64_t count = (int32_t)read_u4(words + 4);
    if (is_table)
        count = (int32_t)read_u4(words + 8) - count + 1;
    const int64_t length = header + count * (is_table ? 4 : 8);
    if (count < (is_table ? 1 : 0) || length > available)
        return INSTRUCTION_MALFORMED;
    instruction->length = (uint32_t)length;
    instruction->operand = pc_after(instruction->pc, read_u4(words));
    instruction->extra = (int32_t)count;
    return INSTRUCTION_OK;
}

static InstructionStatus decode_wide(Instruction *instruction, uint32_t available)
{
    instruction->wide = true;
    if (available < 2)
        return INSTRUCTION_MALFORMED;
    const uint8_t opcode = instruction->bytes[1];
    if (opcode != OP_IINC &&
        (opcode >= OPCODE_COUNT || OPCODES[opcode].layout != F_INSTRUCTION_LOCAL))
        return INSTRUCTION_UNKNOWN;
    const uint32_t length = opcode == OP_IINC ? 6 : 4;
    instruction->opcode = opcode;
    instruction->length = MIN(length, available);
    if (available < length)
        return INSTRUCTION_MALFORMED;
    instruction->operand = read_u2(instruction->bytes + 2);
    if (opcode == OP_IINC)
        instruction->extra = (int16_t)read_u2(instruction->bytes + 4);
    return INSTRUCTION_OK;
}

/* By layout, for those of a fixed length. */
static uint32_t read_operands(Instruction *instruction, FieldId layout, const uint8_t *bytes)
{
    switch (layout) {
    case F_INSTRUCTION_LOCAL:
    case F_INSTRUCTION_LDC:
    case F_INSTRUCTION_NEWARRAY:
        instruction->operand = bytes[1];
        return 2;
    case F_INSTRUCTION_BYTE:
        instruction->operand = (bytes[1] ^ 0x80) - 0x80;
        return 2;
    case F_INSTRUCTION_IINC:
        instruction->operand = bytes[1];
        instruction->extra = (bytes[2] ^ 0x80) - 0x80;
        return 3;
    case F_INSTRUCTION_SHORT:
        instruction->operand = (int16_t)read_u2(bytes + 1);
        return 3;
    case F_INSTRUCTION_BRANCH:
        instruction->operand = pc_after(instruction->pc, (uint32_t)(int16_t)read_u2(bytes + 1));
        return 3;
    case F_INSTRUCTION_BRANCH_W:
        instruction->operand = pc_after(instruction->pc, read_u4(bytes + 1));
        return 5;
    case F_INSTRUCTION_DYNAMIC:
        instruction->operand = read_u2(bytes + 1);
        instruction->extra = read_u2(bytes + 3);
        return 5;
    case F_INSTRUCTION_INTERFACE:
    case F_INSTRUCTION_MULTIARRAY:
        instruction->operand = read_u2(bytes + 1);
        instruction->extra = bytes[3];
        return layout == F_INSTRUCTION_INTERFACE ? 5 : 4;
    default:
        instruction->operand = read_u2(bytes + 1);
        return 3;
    }
}

InstructionStatus instruction_decode(Slice code, uint32_t pc, Instruction *instruction)
{
    enum { LONGEST_FIXED = 5 };
    const uint8_t *bytes = code.data + pc;
    *instruction = (Instruction){.bytes = bytes, .pc = pc, .length = 1};
    if (bytes[0] >= OPCODE_COUNT)
        return INSTRUCTION_UNKNOWN;
    const OpcodeInfo *const info = &OPCODES[bytes[0]];
    instruction->opcode = bytes[0];
    if (info->layout == F_INSTRUCTION_PLAIN) {
        instruction->operand = info->implied;
        return INSTRUCTION_OK;
    }
    const uint32_t available = code.length - pc;
    if (info->flow == FLOW_SWITCH)
        return decode_switch(instruction, available);
    if (bytes[0] == OP_WIDE)
        return decode_wide(instruction, available);

    uint8_t padded[LONGEST_FIXED] = {0};
    if (G_UNLIKELY(available < LONGEST_FIXED))
        bytes = memcpy(padded, bytes, available);
    const uint32_t length = read_operands(instruction, info->layout, bytes);
    instruction->length = MIN(length, available);
    return length <= available ? INSTRUCTION_OK : INSTRUCTION_MALFORMED;
}

bool instruction_of_node(const ClassFile *cls, const Node *node, Instruction *instruction)
{
    return node && node_field(node)->meaning == MEANS_INSTRUCTION &&
           instruction_decode(node_bytes(cls, node->parent), (uint32_t)node->value, instruction) ==
               INSTRUCTION_OK;
}

SwitchCase instruction_case(const Instruction *instruction, uint32_t index)
{
    const uint32_t pc = instruction->pc;
    const uint8_t *const words = instruction->bytes + switch_start(pc);
    if (instruction->opcode == OP_TABLESWITCH)
        return (SwitchCase){(int32_t)(read_u4(words + 4) + index),
                            pc_after(pc, read_u4(words + 12 + (size_t)index * 4))};
    const uint8_t *const pair = words + 8 + (size_t)index * 8;
    return (SwitchCase){(int32_t)read_u4(pair), pc_after(pc, read_u4(pair + 4))};
}

uint32_t instruction_target_count(const Instruction *instruction)
{
    const Flow flow = OPCODES[instruction->opcode].flow;
    if (flow == FLOW_SWITCH)
        return (uint32_t)instruction->extra + 1;
    return flow == FLOW_BRANCH || flow == FLOW_GOTO || flow == FLOW_JSR;
}

int32_t instruction_target(const Instruction *instruction, uint32_t index)
{
    if (index + 1 < instruction_target_count(instruction))
        return instruction_case(instruction, index).target;
    return instruction->operand;
}
