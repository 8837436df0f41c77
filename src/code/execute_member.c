/* What field accesses and calls do to a frame. */
#include "code/machine.h"

#include "classfile/pool.h"

enum { PARAMETER_LIMIT = 255 };

static bool top_is(const Frame *frame, ValueKind kind)
{
    return frame->depth > 0 && frame->stack[frame->depth - 1].kind == kind;
}

static void execute_field(Frames *frames, Opcode opcode, const Reference *field)
{
    const bool stores = opcode == OP_PUTFIELD || opcode == OP_PUTSTATIC;
    if (stores)
        machine_pop_kind(frames, value_kind_of(field->descriptor.data[0]));
    /* A constructor may set its own class's fields before it calls super(). */
    if (opcode == OP_PUTFIELD && top_is(&frames->frame, VALUE_UNINITIALIZED_THIS) &&
        slice_equal(field->owner, class_name(frames->cls)))
        machine_pop(frames);
    else if (opcode == OP_PUTFIELD || opcode == OP_GETFIELD)
        machine_pop_kind(frames, VALUE_OBJECT);
    if (!stores)
        machine_push(frames, value_of_descriptor(field->descriptor));
}

static bool initialize(Value *values, uint32_t count, const Value *object)
{
    bool found = false;
    for (Value *value = values; value < values + count; value++) {
        if (value->kind == object->kind && value_same_kind(value, object)) {
            value->kind = VALUE_OBJECT;
            found = true;
        }
    }
    return found;
}

/* A constructor's call finishes every copy of its object. */
static void call_constructor(Frames *frames)
{
    Frame *const frame = &frames->frame;
    const Value object = machine_pop(frames);
    if (!value_is_uninitialized(&object))
        return;
    const bool is_this = object.kind == VALUE_UNINITIALIZED_THIS;
    frame->before_super &= !is_this;
    machine_spend(frames, 0, frame->depth + frame->local_count);
    initialize(frame->stack, frame->depth, &object);
    frame->locals_version += initialize(frame->locals, frame->local_count, &object);
}

/* In a descriptor that is known to be well-formed. */
static Slice skip_type(Slice types)
{
    const uint8_t *last = types.data;
    while (*last == '[')
        last++;
    if (*last == 'L')
        last = memchr(last, ';', types.length - (size_t)(last - types.data));
    return slice_after(types, (uint32_t)(last + 1 - types.data));
}

static bool execute_call(Frames *frames, const Instruction *instruction, const Reference *method)
{
    uint8_t letters[PARAMETER_LIMIT];
    uint32_t count = 0;

    Slice rest = slice_after(method->descriptor, 1);
    for (; rest.data[0] != ')'; rest = skip_type(rest)) {
        if (count == PARAMETER_LIMIT)
            return false;
        letters[count++] = rest.data[0];
    }
    while (count > 0)
        machine_pop_kind(frames, value_kind_of(letters[--count]));

    const Opcode opcode = instruction->opcode;
    const bool constructs = slice_is(method->name, "<init>");
    if (constructs && opcode == OP_INVOKESPECIAL)
        call_constructor(frames);
    else if (opcode != OP_INVOKESTATIC && opcode != OP_INVOKEDYNAMIC)
        machine_pop_kind(frames, VALUE_OBJECT);
    if (rest.data[1] != 'V')
        machine_push(frames, value_of_descriptor(slice_after(rest, 1)));
    return true;
}

bool machine_execute_member(Frames *frames, const Instruction *instruction)
{
    const Opcode opcode = instruction->opcode;
    const bool is_field = opcode <= OP_PUTFIELD;
    const ClassFile *const cls = frames->cls;
    const uint32_t index = (uint32_t)instruction->operand;
    Reference member;
    if (!pool_is(cls, index, opcode_operand_tags(opcode)) || !pool_reference(cls, index, &member) ||
        !machine_spend(frames, 0, member.descriptor.length / 8))
        return false;
    const uint8_t *const pair = pool_payload(cls, read_u2(pool_payload(cls, index) + 2));
    if (!pool_fits_syntax(cls, read_u2(pair + 2),
                          is_field ? SYNTAX_FIELD_DESCRIPTOR : SYNTAX_METHOD_DESCRIPTOR, NULL))
        return false;
    if (is_field)
        execute_field(frames, opcode, &member);
    return is_field || execute_call(frames, instruction, &member);
}
