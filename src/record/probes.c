#include "record/probes.h"

#include "classfile/signature.h"

static char type_of_kind(ValueKind kind)
{
    static const char TYPES[] = {
        [VALUE_TOP] = RUN_UNKNOWN,
        [VALUE_INT] = 'I',
        [VALUE_FLOAT] = 'F',
        [VALUE_LONG] = 'J',
        [VALUE_DOUBLE] = 'D',
        [VALUE_RETURN_ADDRESS] = RUN_ADDRESS,
        [VALUE_NULL] = RUN_REFERENCE,
        [VALUE_OBJECT] = RUN_REFERENCE,
        [VALUE_UNINITIALIZED] = RUN_UNINITIALIZED,
        [VALUE_UNINITIALIZED_THIS] = RUN_UNINITIALIZED,
    };
    return TYPES[kind];
}

/* A load makes no new value. It is still logged if it may bring up an array or a list, since the
 * recorder watches only those that it saw last. */
static bool is_worth_logging(const Body *body, const Instruction *instruction, const Value *value)
{
    if (OPCODES[instruction->opcode].local != LOCAL_LOAD)
        return !value_is_uninitialized(value) && value->kind != VALUE_RETURN_ADDRESS;
    return value->kind == VALUE_OBJECT &&
           (value->dimensions > 0 || (!slice_is(value->name, "java/lang/String") &&
                                      !slice_equal(value->name, class_name(body->cls))));
}

/* Where a copy of a constructor's receiver, which lies at `depth`, will be after the call. */
static int32_t find_receiver(const Frame *before, uint32_t depth)
{
    const Value *const receiver = &before->stack[depth];
    if (depth > 0 && value_same_kind(receiver - 1, receiver))
        return PROBE_TOP;
    for (uint32_t slot = 0; slot < before->local_count; slot++) {
        if (value_same_kind(&before->locals[slot], receiver) &&
            !(before->locals[slot].flags & VALUE_DROPPED))
            return (int32_t)slot;
    }
    return PROBE_NOTHING;
}

static void plan_call(const Reference *callee, Opcode opcode, const Frame *before, Probe *probe)
{
    Signature signature = {0};
    signature_split(callee->descriptor, SYNTAX_METHOD_DESCRIPTOR, &signature);
    probe->popped = (uint16_t)(signature_count_types(signature.types) +
                               (opcode != OP_INVOKESTATIC && opcode != OP_INVOKEDYNAMIC));
    probe->pushed = run_type_of(signature.result);
    probe->initialises = slice_is(callee->name, "<init>") && probe->popped <= before->depth;
    probe->logged = probe->initialises ? find_receiver(before, before->depth - probe->popped)
                    : probe->pushed    ? PROBE_TOP
                                       : PROBE_NOTHING;
}

static Probe plan(const Body *body, uint32_t index)
{
    const Instruction *const instruction = &body->graph->instructions[index];
    const Opcode opcode = instruction->opcode;
    const Frame *const before = frames_before(body->frames, index);
    Probe probe = {before != NULL, before && before->before_super, .logged = PROBE_NOTHING};
    if (!before || (opcode >= OP_POP && opcode <= OP_SWAP))
        return probe;
    Reference member;
    const bool has_member = opcode >= OP_GETSTATIC && opcode <= OP_INVOKEDYNAMIC &&
                            pool_reference(body->cls, (uint32_t)instruction->operand, &member);
    if (has_member && opcode >= OP_INVOKEVIRTUAL) {
        plan_call(&member, opcode, before, &probe);
        return probe;
    }
    Effect effect = {0};
    const Frame *const after = frames_after(body->frames, index, &effect);
    probe.popped = (uint16_t)effect.popped;
    if (!after || effect.pushed == 0)
        return probe;
    const Value *const top = &after->stack[after->depth - 1];
    probe.pushed = (char)(has_member                                ? run_type_of(member.descriptor)
                          : opcode == OP_CALOAD || opcode == OP_I2C ? 'C'
                                                                    : type_of_kind(top->kind));
    probe.logged = is_worth_logging(body, instruction, top) ? PROBE_TOP : PROBE_NOTHING;
    return probe;
}

Probe *probes_plan(const Body *body)
{
    Probe *const probes = g_new(Probe, body->graph->count);
    for (uint32_t i = 0; i < body->graph->count; i++)
        probes[i] = plan(body, i);
    return probes;
}
