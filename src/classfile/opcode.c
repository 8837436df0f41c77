#include "classfile/opcode.h"

#define FORMS(...)                                                                                 \
    .forms = (const StackForm[])                                                                   \
    {                                                                                              \
        __VA_ARGS__,                                                                               \
        {                                                                                          \
            NULL, NULL                                                                             \
        }                                                                                          \
    }

const OpcodeInfo OPCODES[OPCODE_COUNT] = {
#define OPCODE(id, name, operands, popped, pushed, ...)                                            \
    [OP_##id] = {.mnemonic = {name},                                                               \
                 .mnemonic_length = sizeof(name) - 1,                                              \
                 .layout = F_INSTRUCTION_##operands,                                               \
                 .pops = (popped),                                                                 \
                 .pushes = (pushed),                                                               \
                 .help = __VA_ARGS__},
#include "classfile/opcodes.def"
#undef OPCODE
};
