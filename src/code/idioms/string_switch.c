#include "code/idioms/string_switch.h"

#include "classfile/mutf8.h"

enum { CALL_LENGTH = 3, LONGEST_TEST = 6 };

static bool calls(const ClassFile *cls, const Instruction *instruction, const char *name)
{
    Reference method;
    return instruction->opcode == OP_INVOKEVIRTUAL &&
           pool_reference(cls, instruction_pool_index(instruction), &method) &&
           slice_is(method.name, name);
}

StringCase string_case_open(const ClassFile *cls, Slice code, const Instruction *instruction,
                            uint32_t which)
{
    Instruction before;
    if (which >= (uint32_t)instruction->extra || instruction->pc < CALL_LENGTH ||
        instruction_decode(code, instruction->pc - CALL_LENGTH, &before) != INSTRUCTION_OK ||
        !calls(cls, &before, "hashCode"))
        return (StringCase){0};
    const SwitchCase chosen = instruction_case(instruction, which);
    return (StringCase){cls, code, chosen.key, (uint32_t)chosen.target};
}

/* Compilers differ on which of the two strings they load first, and on which way they branch. */
Slice string_case_next(StringCase *strings)
{
    const ClassFile *const cls = strings->cls;
    Slice literal = {NULL, 0};
    bool has_compared = false;
    for (uint32_t count = 0; count < LONGEST_TEST && strings->pc < strings->code.length; count++) {
        Instruction next;
        if (instruction_decode(strings->code, strings->pc, &next) != INSTRUCTION_OK)
            break;
        strings->pc += next.length;
        if (has_compared && literal.data && mutf8_hash_code(literal) == strings->key) {
            /* Only forwards, so that the tests come to an end. */
            if (next.opcode == OP_IFEQ)
                strings->pc = next.operand > (int32_t)next.pc ? (uint32_t)next.operand : UINT32_MAX;
            return literal;
        }
        if (has_compared || OPCODES[next.opcode].flow != FLOW_NEXT)
            break;
        if (pool_tag(cls, instruction_pool_index(&next)) == TAG_STRING) {
            strings->index = instruction_pool_index(&next);
            strings->ldc_pc = next.pc;
            literal = pool_text(cls, strings->index);
        }
        has_compared = calls(cls, &next, "equals");
    }
    strings->pc = UINT32_MAX;
    return (Slice){NULL, 0};
}
