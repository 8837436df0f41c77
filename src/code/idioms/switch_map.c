#include "code/idioms/switch_map.h"

#include "classfile/member.h"

enum { RUN_LENGTH = 5 };

SwitchMap switch_map_open(const ClassFile *cls, Slice name, const Node *filler)
{
    const Slice none = {NULL, 0};
    Code code;
    if (!code_read(cls, filler ? filler : member_find(cls, F_METHODS, slice_of("<clinit>"), none),
                   &code))
        return (SwitchMap){cls};
    return (SwitchMap){cls, filler ? none : name, code.bytes};
}

static bool reads_field(const ClassFile *cls, const Instruction *instruction, Reference *field)
{
    return instruction->opcode == OP_GETSTATIC &&
           pool_reference(cls, (uint32_t)instruction->operand, field) && field->tag == TAG_FIELDREF;
}

bool switch_map_next(SwitchMap *map, MappedConstant *mapped)
{
    Instruction run[RUN_LENGTH] = {0};
    Instruction *const last = &run[RUN_LENGTH - 1];
    while (map->pc < map->code.length) {
        memmove(run, run + 1, (RUN_LENGTH - 1) * sizeof *run);
        if (instruction_decode(map->code, map->pc, last) != INSTRUCTION_OK)
            break;
        map->pc += last->length;
        mapped->number = run[3].operand;
        Reference array;
        if (last->opcode == OP_IASTORE && run[3].opcode >= OP_ICONST_1 &&
            run[3].opcode <= OP_SIPUSH && mapped->number > 0 && run[2].opcode == OP_INVOKEVIRTUAL &&
            reads_field(map->cls, &run[1], &mapped->constant) &&
            (!map->field.data ||
             (reads_field(map->cls, &run[0], &array) && slice_equal(array.name, map->field))))
            return true;
    }
    return false;
}
