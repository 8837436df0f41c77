/* What a step does to its frame, and to the fields of objects. */
#include "record/replayer.h"

#include "program/resolve.h"

enum { SHORTEST_LIST = 16 };

static uint32_t add_cell(Recording *run, RunValue value, uint32_t rest, uint32_t slot)
{
    const Cell cell = {value.bits, value.origin, rest, (uint16_t)slot, value.type};
    g_array_append_val(run->cells, cell);
    return run->cells->len - 1;
}

RunValue replayer_logged_value(const Replayer *replayer, char type, uint64_t bits, uint32_t origin)
{
    if (type == RUN_REFERENCE && bits >= replayer->run->objects->len)
        return (RunValue){0, origin, RUN_UNKNOWN};
    return (RunValue){bits, origin, type};
}

void replayer_push(Replayer *replayer, OpenFrame *frame, RunValue value)
{
    frame->stack = add_cell(replayer->run, value, frame->stack, 0);
}

static RunValue pop(const Replayer *replayer, OpenFrame *frame)
{
    const Cell *const top = cell_at(replayer->run, frame->stack);
    frame->stack = top->rest;
    return cell_value(top);
}

RunValue replayer_peek(const Replayer *replayer, const OpenFrame *frame, uint32_t below)
{
    const Cell *cell = cell_at(replayer->run, frame->stack);
    for (; below > 0; below--)
        cell = cell_at(replayer->run, cell->rest);
    return cell_value(cell);
}

static GArray *read_locals(const Replayer *replayer, const OpenFrame *frame)
{
    cells_read_locals(replayer->run, frame->locals, frame->method->body->graph->code.max_locals,
                      replayer->values);
    return replayer->values;
}

static void write_locals(const Replayer *replayer, OpenFrame *frame, const GArray *values)
{
    frame->locals = frame->stores = 0;
    for (uint32_t slot = 0; slot < values->len; slot++) {
        const RunValue value = g_array_index(values, RunValue, slot);
        if (value.type != RUN_UNSET)
            frame->locals = add_cell(replayer->run, value, frame->locals, slot);
    }
}

void replayer_store(Replayer *replayer, OpenFrame *frame, uint32_t slot, RunValue value)
{
    if (++frame->stores > MAX(SHORTEST_LIST, frame->method->body->graph->code.max_locals))
        write_locals(replayer, frame, read_locals(replayer, frame));
    frame->locals = add_cell(replayer->run, value, frame->locals, slot);
}

static RunValue load(const Replayer *replayer, const OpenFrame *frame, uint32_t slot)
{
    const Cell *cell = cell_at(replayer->run, frame->locals);
    while (cell->type != RUN_UNSET && cell->slot != slot)
        cell = cell_at(replayer->run, cell->rest);
    return (RunValue){cell->bits, frame->step, cell->type ? cell->type : RUN_UNKNOWN};
}

static void use_local(Replayer *replayer, OpenFrame *frame, const Instruction *instruction)
{
    const uint32_t slot = (uint32_t)instruction->operand;
    const LocalUse use = OPCODES[instruction->opcode].local;
    RunValue value = use == LOCAL_STORE ? pop(replayer, frame) : load(replayer, frame, slot);
    value.origin = frame->step;
    if (use == LOCAL_INCREMENT)
        value.bits = (uint64_t)(int32_t)((uint32_t)value.bits + (uint32_t)instruction->extra);
    if (use == LOCAL_STORE && opcode_general(instruction->opcode) == OP_ISTORE) {
        const LocalName *const name = debug_info_operand(frame->method->body->debug, instruction);
        if (name && name->descriptor.length == 1 && strchr("ZCBSI", name->descriptor.data[0]))
            value.type = (char)name->descriptor.data[0];
    }
    if (use == LOCAL_LOAD)
        replayer_push(replayer, frame, value);
    else if (use != LOCAL_RETURN)
        replayer_store(replayer, frame, slot, value);
}

static uint32_t pop_slots(const Replayer *replayer, OpenFrame *frame, uint32_t slots,
                          RunValue *values)
{
    uint32_t count = 0;
    for (uint32_t taken = 0; taken < slots; count++) {
        values[count] = pop(replayer, frame);
        taken += run_value_is_wide(values[count]) ? 2 : 1;
    }
    return count;
}

static void push_back(Replayer *replayer, OpenFrame *frame, const RunValue *values, uint32_t count)
{
    while (count > 0)
        replayer_push(replayer, frame, values[--count]);
}

static void shuffle(Replayer *replayer, OpenFrame *frame, Opcode opcode)
{
    const Shuffle slots = opcode_shuffle(opcode);
    RunValue top[2], under[2];
    const uint32_t top_count = pop_slots(replayer, frame, slots.taken, top);
    const uint32_t under_count = pop_slots(replayer, frame, slots.under, under);
    if (opcode < OP_DUP)
        return;
    push_back(replayer, frame, top, top_count);
    push_back(replayer, frame, under, under_count);
    push_back(replayer, frame, top, opcode == OP_SWAP ? 0 : top_count);
}

static bool replace_copies(GArray *values, RunValue before, RunValue after)
{
    bool has_any = false;
    for (uint32_t i = 0; i < values->len; i++) {
        RunValue *const value = &g_array_index(values, RunValue, i);
        if (value->type == RUN_UNINITIALIZED && value->bits == before.bits) {
            *value = (RunValue){after.bits, value->origin, after.type};
            has_any = true;
        }
    }
    return has_any;
}

/* As in the verifier, every copy of the receiver becomes an object at once. */
static void initialise(Replayer *replayer, OpenFrame *frame, RunValue receiver, RunValue object)
{
    GArray *const values = read_locals(replayer, frame);
    if (replace_copies(values, receiver, object))
        write_locals(replayer, frame, values);
    g_array_set_size(values, 0);
    while (frame->stack) {
        const RunValue value = pop(replayer, frame);
        g_array_append_val(values, value);
    }
    replace_copies(values, receiver, object);
    push_back(replayer, frame, (const RunValue *)(void *)values->data, values->len);
}

/* A field is known by its declaration, as a subclass may name it or hide it. */
static uint32_t key_of_field(Replayer *replayer, const RunClass *owner, const Reference *field)
{
    Recording *const run = replayer->run;
    const Summary *const from = loader_summarize(replayer->loader, owner->entry, owner->cls);
    const SummaryMember *const found = resolve_reference(replayer->loader, from, field).member;
    uint32_t key = found ? GPOINTER_TO_UINT(g_hash_table_lookup(replayer->fields, found)) : 0;
    if (key)
        return key;
    g_array_append_val(run->field_names, field->name);
    key = run->field_names->len;
    g_hash_table_insert(replayer->fields, (void *)found, GUINT_TO_POINTER(key));
    return key;
}

static void note_field(Replayer *replayer, const OpenFrame *frame, Probe *probe, RunValue object,
                       RunValue value)
{
    Recording *const run = replayer->run;
    const RunObject *const holder = run_object(run, object);
    Reference field;
    if (!holder || holder->kind == OBJECT_SEQUENCE ||
        !pool_reference(frame->method->owner->cls,
                        (uint32_t)run_step_instruction(run, frame->step)->operand, &field))
        return;
    if (!probe->field)
        probe->field = key_of_field(replayer, frame->method->owner, &field);
    const Change change = {(uint32_t)object.bits, probe->field, run_length(run),
                           value.type == RUN_UNKNOWN ? RUN_UNKNOWN : run_type_of(field.descriptor),
                           value.bits};
    g_array_append_val(run->changes, change);
}

static RunValue value_made(const Replayer *replayer, const OpenFrame *frame, const Probe *probe)
{
    const Instruction *const instruction = run_step_instruction(replayer->run, frame->step);
    if (probe->pushed == RUN_UNINITIALIZED)
        return (RunValue){frame->step, frame->step, RUN_UNINITIALIZED};
    if (probe->pushed == RUN_ADDRESS)
        return (RunValue){instruction->pc + instruction->length, frame->step, RUN_ADDRESS};
    if (!frame->has_made)
        return (RunValue){0, frame->step, RUN_UNKNOWN};
    const RunObject *const array =
        instruction->opcode == OP_BALOAD
            ? run_object(replayer->run, replayer_peek(replayer, frame, 1))
            : NULL;
    const char type = (char)(probe->initialises ? RUN_REFERENCE
                             : array            ? array->content
                                                : probe->pushed);
    return replayer_logged_value(replayer, type, frame->made, frame->made_at);
}

void replayer_complete(Replayer *replayer, OpenFrame *frame)
{
    const Instruction *const instruction = run_step_instruction(replayer->run, frame->step);
    const Opcode opcode = instruction->opcode;
    Probe *const probe = &frame->method->probes[run_step(replayer->run, frame->step)->index];
    if (!probe->has_run)
        replayer_initialise_for_step(replayer, frame);
    probe->has_run = true;
    frame->is_pending = false;
    if (OPCODES[opcode].local != LOCAL_NONE) {
        use_local(replayer, frame, instruction);
        return;
    }
    if (opcode >= OP_POP && opcode <= OP_SWAP) {
        shuffle(replayer, frame, opcode);
        return;
    }
    const RunValue made = value_made(replayer, frame, probe);
    const RunValue top = replayer_peek(replayer, frame, 0);
    RunValue deepest = top;
    for (uint32_t i = 0; i < probe->popped; i++)
        deepest = pop(replayer, frame);
    if (opcode == OP_GETFIELD || opcode == OP_PUTFIELD)
        note_field(replayer, frame, probe, deepest, opcode == OP_GETFIELD ? made : top);
    if (probe->initialises)
        initialise(replayer, frame, deepest, made);
    else if (probe->pushed)
        replayer_push(replayer, frame, made);
}
