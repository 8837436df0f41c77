/* What each instruction does to a frame. Faults are the verifier's matter: here, what does not fit
 * gives way to a value that does. */
#include "code/machine.h"

Value machine_pop(Frames *frames)
{
    Frame *const frame = &frames->frame;
    if (frame->depth == 0)
        return (Value){0};
    const Value *const value = &frame->stack[--frame->depth];
    frame->slots -= 1 + value_is_wide(value);
    frames->untouched = MIN(frames->untouched, frame->depth);
    return *value;
}

static bool fits(const Value *value, ValueKind kind, bool may_be_uninitialized)
{
    return value->kind == kind ||
           (kind == VALUE_OBJECT &&
            (value->kind == VALUE_NULL || (may_be_uninitialized && value_is_uninitialized(value))));
}

/* What does not fit gives way to an unknown value that does; for a reference, a null. */
static Value stand_in(ValueKind kind)
{
    return (Value){.kind = kind == VALUE_OBJECT ? VALUE_NULL : kind};
}

static inline Value pop_fitting(Frames *frames, ValueKind kind, bool may_be_uninitialized)
{
    const Value value = machine_pop(frames);
    return G_LIKELY(fits(&value, kind, may_be_uninitialized)) ? value : stand_in(kind);
}

Value machine_pop_kind(Frames *frames, ValueKind kind)
{
    return pop_fitting(frames, kind, false);
}

static void push_copy(Frame *frame, const Value *value)
{
    frame->stack[frame->depth++] = *value;
    frame->slots += 1 + value_is_wide(value);
}

void machine_push(Frames *frames, Value value)
{
    value.origin = frames->graph->instructions[frames->at].pc;
    push_copy(&frames->frame, &value);
}

/* Pops values that take exactly `slots` slots, top first, and returns how many. */
static uint32_t pop_slots(Frames *frames, uint32_t slots, Value *values)
{
    uint32_t count = 0;
    for (uint32_t taken = 0; taken < slots; count++) {
        values[count] = machine_pop(frames);
        taken += 1 + value_is_wide(&values[count]);
    }
    return count;
}

static void push_back(Frame *frame, const Value *values, uint32_t count)
{
    while (count > 0)
        push_copy(frame, &values[--count]);
}

/* A copy keeps its origin. */
static void shuffle(Frames *frames, Opcode opcode)
{
    Value top[2];
    Value under[2];
    const uint32_t top_count = pop_slots(frames, opcode_shuffle(opcode).taken, top);
    const uint32_t under_count = pop_slots(frames, opcode_shuffle(opcode).under, under);
    if (opcode < OP_DUP)
        return;
    push_back(&frames->frame, top, top_count);
    push_back(&frames->frame, under, under_count);
    if (opcode != OP_SWAP)
        push_back(&frames->frame, top, top_count);
}

/* NULL if a value of that kind at `slot` would not lie within max_locals. */
static Value *local_at(Frames *frames, uint32_t slot, ValueKind kind)
{
    const uint32_t last = slot + value_is_wide(&(Value){.kind = kind});
    if (G_LIKELY(last < frames->frame.local_count))
        return &frames->frame.locals[slot];
    return NULL;
}

static Value read_local(Frames *frames, uint32_t slot, ValueKind kind)
{
    const Value *const local = local_at(frames, slot, kind);
    if (!local)
        return stand_in(kind);
    const bool fitting = fits(local, kind, true);
    Value value = fitting ? *local : stand_in(kind);
    value.flags &= ~VALUE_DROPPED;
    return value;
}

static void write_local(Frames *frames, const Instruction *instruction, Value value)
{
    Value *const local = local_at(frames, (uint32_t)instruction->operand, value.kind);
    if (!local)
        return;
    if (instruction->operand > 0 && value_is_wide(local - 1))
        local[-1] = (Value){0};
    if (value_is_wide(&value))
        local[1] = (Value){0};
    value.origin = instruction->pc;
    *local = value;
    frames->frame.locals_version++;
}

static void execute_local(Frames *frames, const Instruction *instruction, const OpcodeInfo *info)
{
    const Frame *const frame = &frames->frame;
    const uint32_t slot = (uint32_t)instruction->operand;
    if (info->local == LOCAL_LOAD) {
        machine_push(frames, read_local(frames, slot, value_kind_of(info->pushes[0])));
    } else if (info->local == LOCAL_STORE) {
        const bool is_address = info->pops[0] == 'A' && frame->depth > 0 &&
                                frame->stack[frame->depth - 1].kind == VALUE_RETURN_ADDRESS;
        const ValueKind kind = is_address ? VALUE_RETURN_ADDRESS : value_kind_of(info->pops[0]);
        write_local(frames, instruction, pop_fitting(frames, kind, true));
    } else if (info->local == LOCAL_INCREMENT) {
        Value value = read_local(frames, slot, VALUE_INT);
        value_fold(OP_IADD, value.constant, instruction->extra, &value.constant);
        write_local(frames, instruction, value);
    } else {
        read_local(frames, slot, VALUE_RETURN_ADDRESS);
    }
}

static Value small_constant(const Instruction *instruction, ValueKind kind)
{
    /* 0.0, 1.0 and 2.0 */
    static const int64_t FLOATS[] = {0, 0x3F800000, 0x40000000};
    static const int64_t DOUBLES[] = {0, INT64_C(0x3FF0000000000000)};
    if (kind == VALUE_FLOAT)
        return value_known(kind, FLOATS[instruction->opcode - OP_FCONST_0]);
    if (kind == VALUE_DOUBLE)
        return value_known(kind, DOUBLES[instruction->opcode - OP_DCONST_0]);
    if (kind == VALUE_OBJECT)
        return value_known(VALUE_NULL, 0);
    return value_known(kind, instruction->operand);
}

static bool load_constant(Frames *frames, const Instruction *instruction)
{
    const Value value = value_of_constant(frames->cls, (uint32_t)instruction->operand);
    if (value.kind == VALUE_TOP)
        return false;
    machine_push(frames, value);
    return true;
}

/* `element` is a descriptor's letter, A for any reference, or 0 for anything. */
static Value pop_array(Frames *frames, uint8_t element)
{
    const Value array = machine_pop_kind(frames, VALUE_OBJECT);
    const uint8_t letter = array.dimensions == 1 && array.primitive ? array.primitive : 'A';
    const bool matches = !element || letter == element || (letter == 'Z' && element == 'B');
    return array.kind == VALUE_NULL || (array.dimensions > 0 && matches) ? array
                                                                         : stand_in(VALUE_OBJECT);
}

static void execute_element(Frames *frames, Opcode opcode)
{
    const bool stores = opcode >= OP_IASTORE;
    const uint8_t element = "IJFDABCS"[opcode - (stores ? OP_IASTORE : OP_IALOAD)];
    if (stores)
        machine_pop_kind(frames, value_kind_of(element));
    machine_pop_kind(frames, VALUE_INT);
    Value array = pop_array(frames, element);
    if (stores)
        return;
    array.dimensions -= array.kind == VALUE_OBJECT;
    array.flags = 0;
    machine_push(frames, element == 'A' ? array : (Value){.kind = value_kind_of(element)});
}

static bool new_primitive_array(Frames *frames, const Instruction *instruction)
{

    const uint32_t type = (uint32_t)instruction->operand - FIRST_ARRAY_TYPE;
    if (type >= strlen(ARRAY_TYPE_LETTERS))
        return false;
    machine_pop_kind(frames, VALUE_INT);
    machine_push(
        frames,
        (Value){.kind = VALUE_OBJECT, .dimensions = 1, .primitive = ARRAY_TYPE_LETTERS[type]});
    return true;
}

static bool execute_class(Frames *frames, const Instruction *instruction)
{
    Value value = value_of_class(frames->cls, (uint32_t)instruction->operand);
    if (value.kind == VALUE_TOP)
        return false;
    if (instruction->opcode == OP_NEW) {
        value.kind = VALUE_UNINITIALIZED;
        value.constant = instruction->pc;
    } else if (instruction->opcode == OP_ANEWARRAY) {
        machine_pop_kind(frames, VALUE_INT);
        value.dimensions += value.dimensions < UINT8_MAX;
    } else if (instruction->opcode == OP_MULTIANEWARRAY) {
        for (int32_t i = 0; i < instruction->extra; i++)
            machine_pop_kind(frames, VALUE_INT);
    } else {
        const Value object = machine_pop_kind(frames, VALUE_OBJECT);
        value.flags = object.flags;
        value.constant = object.constant;
    }
    machine_push(frames, instruction->opcode == OP_INSTANCEOF ? (Value){.kind = VALUE_INT} : value);
    return true;
}

/* For the instructions whose row in the table says it all. None of them pops more than two. */
static void execute_plain(Frames *frames, const Instruction *instruction, const OpcodeInfo *info)
{
    int64_t operands[2] = {0, 0};
    uint8_t known = VALUE_KNOWN;

    /* Comparing and locking need no finished object. */
    const bool lenient = info->flow != FLOW_RETURN && info->flow != FLOW_THROW;
    for (uint32_t i = !info->pops[0] ? 0 : info->pops[1] ? 2 : 1; i-- > 0;) {
        const Value value = pop_fitting(frames, value_kind_of(info->pops[i]), lenient);
        known &= value.kind == VALUE_INT || value.kind == VALUE_LONG ? value.flags : 0;
        operands[i] = value.constant;
    }
    if (!info->pushes[0])
        return;
    Value result = {.kind = value_kind_of(info->pushes[0])};
    if (result.kind == VALUE_RETURN_ADDRESS)
        result.constant = instruction->operand;
    else if (known && value_fold(instruction->opcode, operands[0], operands[1], &result.constant))
        result.flags = VALUE_KNOWN;
    machine_push(frames, result);
}

static bool is_between(Opcode opcode, Opcode first, Opcode last)
{
    return opcode >= first && opcode <= last;
}

bool machine_execute(Frames *frames)
{
    const Instruction *const instruction = &frames->graph->instructions[frames->at];
    const Opcode opcode = instruction->opcode;
    const OpcodeInfo *const info = &OPCODES[opcode];
    frames->untouched = frames->frame.depth;
    if (frames->graph->damaged[frames->at])
        return false;

    if (info->local != LOCAL_NONE)
        execute_local(frames, instruction, info);
    else if (is_between(opcode, OP_GETSTATIC, OP_INVOKEDYNAMIC))
        return machine_execute_member(frames, instruction);
    else if (is_between(opcode, OP_ACONST_NULL, OP_SIPUSH))
        machine_push(frames, small_constant(instruction, value_kind_of(info->pushes[0])));
    else if (is_between(opcode, OP_LDC, OP_LDC2_W))
        return load_constant(frames, instruction);
    else if (is_between(opcode, OP_POP, OP_SWAP))
        shuffle(frames, opcode);
    else if (is_between(opcode, OP_IALOAD, OP_SASTORE))
        execute_element(frames, opcode);
    else if (info->layout == F_INSTRUCTION_CLASS || opcode == OP_MULTIANEWARRAY)
        return execute_class(frames, instruction);
    else if (opcode == OP_NEWARRAY)
        return new_primitive_array(frames, instruction);
    else if (opcode == OP_ARRAYLENGTH) {
        pop_array(frames, 0);
        machine_push(frames, (Value){.kind = VALUE_INT});
    } else
        execute_plain(frames, instruction, info);
    return true;
}
