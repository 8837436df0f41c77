#include "program/strides.h"

#include <pthread.h>

static Stride strides[UINT8_MAX + 1];

static void make_strides(void)
{
    for (uint32_t opcode = 0; opcode < OPCODE_COUNT; opcode++) {
        const uint8_t sample[8] = {(uint8_t)opcode, 1, 1};
        Instruction instruction;
        if (opcode == OP_WIDE || OPCODES[opcode].flow == FLOW_SWITCH ||
            instruction_decode((Slice){sample, sizeof sample}, 0, &instruction) != INSTRUCTION_OK)
            continue;
        const uint16_t index = instruction_pool_index(&instruction);
        strides[opcode] =
            (Stride){(uint8_t)instruction.length, index == 1 ? 8 : 0, index ? UINT16_MAX : 0};
    }
}

const Stride *strides_table(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_strides);
    return strides;
}

bool next_pool_instruction(Slice code, uint32_t *pc, Instruction *instruction)
{
    const Stride *const table = strides_table();
    for (uint32_t at = *pc; at < code.length;) {
        const Stride stride = table[code.data[at]];
        if (stride.length > 0 && !stride.mask) {
            at += stride.length;
            continue;
        }
        if (instruction_decode(code, at, instruction) != INSTRUCTION_OK)
            break;
        *pc = at += instruction->length;
        if (stride.mask && instruction->operand != 0)
            return true;
    }
    return false;
}
