#include "code/idioms/instruction.h"

#include "classfile/member.h"
#include "code/idioms/made_up.h"
#include "code/idioms/sequence.h"

Slice idiom_string(const ClassFile *cls, const Node *leaf)
{
    const uint16_t index = leaf ? node_pool_index(leaf) : 0;
    return pool_text(cls, pool_tag(cls, index) == TAG_STRING ? index : 0);
}

bool idiom_member(const ClassFile *cls, const Node *instruction, Opcode opcode, Reference *member)
{
    Instruction decoded;
    return instruction && instruction_of_node(cls, instruction, &decoded) &&
           decoded.opcode == opcode &&
           pool_reference(cls, instruction_pool_index(&decoded), member);
}

GPtrArray *idiom_super_calls(const ClassFile *cls, const Node *method)
{
    GPtrArray *const calls = g_ptr_array_new();
    const Slice super = class_super_name(cls);
    Member member;
    Code code;
    if (!member_read(cls, method, &member) || !code_read(cls, method, &code))
        return calls;
    /* Compilers nest each `new` with its constructor call, as brackets are nested. */
    uint32_t unfinished = 0;
    NODE_FOR_EACH (instruction, cls, code.array) {
        const Node *const operand = node_nth(cls, instruction, 1);
        Reference called;
        if (operand && node_value(cls, instruction, F_OPCODE) == OP_NEW)
            unfinished += slice_equal(pool_class_name(cls, node_pool_index(operand)), super);
        if (!idiom_member(cls, instruction, OP_INVOKESPECIAL, &called) ||
            called.tag != TAG_METHODREF || slice_equal(called.owner, class_name(cls)))
            continue;
        const bool constructs = slice_is(called.name, "<init>");
        const bool of_super = slice_equal(called.owner, super);
        if (constructs && of_super && unfinished > 0)
            unfinished--;
        else if (!constructs || (of_super && slice_is(member.name, "<init>")))
            g_ptr_array_add(calls, (void *)operand);
    }
    return calls;
}

bool idiom_bridge_call(const ClassFile *cls, Slice name, Slice descriptor, Reference *called)
{
    Code code = {0};
    code_read(cls, member_find(cls, F_METHODS, name, descriptor), &code);
    Instruction next;
    for (uint32_t pc = 0;
         pc < code.bytes.length && instruction_decode(code.bytes, pc, &next) == INSTRUCTION_OK;
         pc += next.length) {
        const uint16_t index = instruction_pool_index(&next);
        if (pool_is(cls, index, TAGS_METHOD) && pool_reference(cls, index, called) &&
            slice_equal(called->name, name))
            return true;
    }
    return false;
}

bool call_boxes(const Reference *method)
{
    const uint8_t letter = signature_unboxed(method->owner);
    return letter && slice_is(method->name, "valueOf") &&
           slice_has_prefix(method->descriptor, (char[]){'(', (char)letter, ')', '\0'});
}

bool call_unboxes(const Reference *method)
{
    const uint8_t letter = signature_unboxed(method->owner);
    const char *const primitive = signature_primitive(letter);
    return letter && slice_has_prefix(method->name, primitive) &&
           slice_is(slice_after(method->name, (uint32_t)strlen(primitive)), "Value") &&
           slice_is(method->descriptor, (char[]){'(', ')', (char)letter, '\0'});
}

/* Nothing keeps a method from putting something else there. */
static bool keeps_this(const ClassFile *cls, const Node *code_array)
{
    Member method;
    if (!member_read(cls, node_ancestor(code_array, F_METHOD_INFO), &method) ||
        (method.flags & ACC_STATIC) || slice_is(method.name, "<clinit>"))
        return false;
    const Slice code = node_bytes(cls, code_array);
    Instruction at;
    for (uint32_t pc = 0; pc < code.length; pc += at.length) {
        if (instruction_decode(code, pc, &at) == INSTRUCTION_OK &&
            OPCODES[at.opcode].local == LOCAL_STORE && at.operand == 0)
            return false;
    }
    return true;
}

Slice switched_enum(const ClassFile *cls, const Node *map)
{
    g_auto(Sequence) code = sequence_of(cls, map);
    for (uint32_t at = sequence_position(&code, map->value) + 1; at + 1 < code.count; at++) {
        Reference used;
        if (!sequence_member(&code, at, &used) || !slice_is(used.name, "ordinal"))
            continue;
        /* The code that fills a map stores into it. */
        if (code.items[at + 1].opcode == OP_IALOAD)
            return used.owner;
        if (at + 2 < code.count && code.items[at + 2].opcode == OP_IASTORE)
            break;
    }
    return (Slice){NULL, 0};
}

Idiom idiom_of(const ClassFile *cls, const Node *node)
{
    Instruction decoded;
    const Instruction *const instruction = &decoded;
    if (!instruction_of_node(cls, node, &decoded))
        return IDIOM_NONE;
    if (instruction->opcode == OP_ALOAD_0)
        return keeps_this(cls, node->parent) ? IDIOM_THIS : IDIOM_NONE;
    if (instruction->opcode == OP_DUP && node_position(node) > 0 &&
        cls->data[node[-1].offset] == OP_NEW)
        return IDIOM_CONSTRUCTION;
    Reference member;
    if (!pool_reference(cls, instruction_pool_index(instruction), &member))
        return IDIOM_NONE;
    const MadeUp named = made_up_name(member.name);
    if (named == MADE_SWITCH_MAP && switched_enum(cls, node).data)
        return IDIOM_ENUM_SWITCH;
    if (instruction->opcode == OP_GETSTATIC && named == MADE_ASSERT_FLAG)
        return IDIOM_ASSERT;
    if (call_unboxes(&member))
        return IDIOM_UNBOXING;
    return call_boxes(&member) ? IDIOM_BOXING : IDIOM_NONE;
}
