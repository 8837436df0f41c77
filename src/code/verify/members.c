/* Field accesses and calls, with the protected check (JVMS 4.10.1.8) and constructors. */
#include "code/verify/verifier.h"

static bool is_guarded(Verifier *verifier)
{
    const Surroundings *const around = verifier->surroundings;
    uint8_t *const guard = &verifier->known[verifier->at->operand].guard;
    Reference member;
    if (!*guard)
        *guard = 1 + (around &&
                      pool_reference(verifier->cls, (uint32_t)verifier->at->operand, &member) &&
                      around->is_guarded(around->user, &member));
    return *guard > 1;
}

/* A protected member of a superclass in another package is only for the class's own kind. */
static bool check_protected(Verifier *verifier, Type receiver, Slice name)
{
    if (receiver == verifier->self || receiver == T_NULL || !is_guarded(verifier) ||
        (dimensions_of(receiver) > 0 && slice_is(name, "clone")))
        return true;
    const bool passes_for_interface = name_of(receiver) == N_OBJECT && !verifier->infers;
    if (!passes_for_interface && type_fits(verifier, receiver, verifier->self))
        return true;
    verifier->bad_slot = (int32_t)verifier->state.depth;
    reject(verifier, verifier->at->pc, "call it on this, or make it public",
           "expected %s, as the member is protected and in another package, found %s",
           type_words(verifier, verifier->self), type_words(verifier, receiver));
    verifier->rejection->index = (uint16_t)verifier->at->operand;
    return false;
}

static bool declares_field(const ClassFile *cls, const uint8_t *pair)
{
    SkimMember field;
    for (SkimList fields = skim_class(cls).fields; skim_next_member(cls, &fields, &field);) {
        if (slice_equal(checked_text(cls, field.name_index), checked_text(cls, read_u2(pair))) &&
            slice_equal(checked_text(cls, field.descriptor_index),
                        checked_text(cls, read_u2(pair + 2))))
            return true;
    }
    return false;
}

static bool step_field(Verifier *verifier, Type owner, const uint8_t *pair)
{
    const Opcode opcode = verifier->at->opcode;
    const Type type = type_of_field(verifier, read_u2(pair + 2));
    const bool stores = opcode == OP_PUTFIELD || opcode == OP_PUTSTATIC;
    /* A constructor may set its own class's fields before it calls super(). */
    const bool is_early = opcode == OP_PUTFIELD && verifier->state.before_super &&
                          owner == verifier->self && spend(verifier, verifier->cls->size / 16) &&
                          declares_field(verifier->cls, pair);
    /* HotSpot's inference grants that to the value too. */
    if (is_early && verifier->infers && peek(verifier) == T_THIS)
        verifier->state.stack[verifier->state.depth - 1] = verifier->self;
    if (stores && !pop(verifier, type))
        return false;
    if (opcode >= OP_GETFIELD) {
        const Type receiver = peek(verifier);
        if (dimensions_of(owner) > 0 && !verifier->infers)
            return reject(verifier, verifier->at->pc, NULL,
                          "expected a class as the field's owner, found an array");
        if (is_early && receiver == T_THIS)
            return pop(verifier, T_THIS);
        if (!pop(verifier, owner) || !check_protected(verifier, receiver, slice_of("")))
            return false;
    }
    return stores || push(verifier, type);
}

static void replace(Type *types, uint32_t count, Type old, Type new)
{
    for (uint32_t i = 0; i < count; i++)
        types[i] = types[i] == old ? new : types[i];
}

/* A constructor's call finishes every copy of its object. */
static bool construct(Verifier *verifier, Type owner)
{
    const ClassFile *const cls = verifier->cls;
    State *const state = &verifier->state;
    const Type object = peek(verifier);
    if (!is_unfinished(object))
        return reject_top(verifier, "an uninitialized object",
                          "a constructor runs once, on what new has made");
    const uint16_t made =
        object == T_THIS ? cls->this_class : read_u2(verifier->code.bytes.data + (object >> 4) + 1);
    const Type finished = pool_tag(cls, made) == TAG_CLASS ? type_of_class(verifier, made) : T_TOP;
    verifier->bad_slot = (int32_t)--state->depth;
    if (owner != finished && (object != T_THIS || !cls->super_class ||
                              owner != type_of_class(verifier, cls->super_class)))
        return reject(
            verifier, verifier->at->pc, NULL, "expected a constructor of %s, found one of %s",
            object == T_THIS ? "this class or its superclass" : "the class that new named",
            type_words(verifier, owner));
    if (!check_protected(verifier, finished, slice_of("")))
        return false;
    verifier->bad_slot = -1;
    replace(state->stack, state->depth, object, finished);
    /* A subroutine counts as using each local that this changes. */
    for (uint32_t call = 0; call < state->call_count; call++) {
        for (uint32_t i = 0; i < state->local_count; i++)
            state->calls[(size_t)call * verifier->call_size + 1 + i / 32] |=
                (uint32_t)(state->locals[i] == object) << i % 32;
    }
    replace(state->locals, state->local_count, object, finished);
    state->before_super &= object != T_THIS;
    verifier->locals_changed = true;
    return spend(verifier, state->depth + (uint64_t)state->local_count * (state->call_count + 1));
}

static void note_interface_call(Verifier *verifier, Type receiver, Type owner)
{
    const Surroundings *const around = verifier->surroundings;
    if (around && around->calls_interface && receiver != owner && kind_of(receiver) == T_OBJECT &&
        dimensions_of(receiver) == 0 && name_of(receiver) != N_OBJECT &&
        name_of(receiver) != N_UNKNOWN)
        around->calls_interface(around->user, (CodeSite){verifier->method, verifier->at->pc},
                                verifier->names[name_of(receiver)].text,
                                verifier->names[name_of(owner)].text);
}

static bool pop_receiver(Verifier *verifier, Type owner, Slice name)
{
    const Opcode opcode = verifier->at->opcode;
    const Type receiver = peek(verifier);
    if (opcode == OP_INVOKESPECIAL)
        return slice_has_prefix(name, "<") ? construct(verifier, owner)
                                           : pop(verifier, verifier->self);
    if (!pop(verifier, owner))
        return false;
    if (opcode == OP_INVOKEVIRTUAL)
        return check_protected(verifier, receiver, name);
    note_interface_call(verifier, receiver, owner);
    return true;
}

bool step_member(Verifier *verifier)
{
    const ClassFile *const cls = verifier->cls;
    const Opcode opcode = verifier->at->opcode;
    const uint8_t *const entry = pool_payload(cls, (uint32_t)verifier->at->operand);
    const uint8_t *const pair = pool_payload(cls, read_u2(entry + 2));
    const bool has_receiver =
        opcode >= OP_GETFIELD && opcode != OP_INVOKESTATIC && opcode != OP_INVOKEDYNAMIC;
    const Type owner = has_receiver ? type_of_class(verifier, read_u2(entry)) : T_TOP;
    if (opcode <= OP_PUTFIELD)
        return step_field(verifier, owner, pair);
    const Prototype *const prototype = prototype_of(verifier, read_u2(pair + 2));
    for (uint32_t i = prototype->count; i-- > 0;) {
        if (!pop(verifier, prototype->parameters[i]))
            return false;
    }
    return (!has_receiver || pop_receiver(verifier, owner, checked_text(cls, read_u2(pair)))) &&
           (prototype->result == T_TOP || push(verifier, prototype->result));
}
