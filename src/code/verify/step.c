/* What each instruction needs of the stack and the locals, and leaves there (JVMS 4.10.1.9). */
#include "code/verify/verifier.h"

#define ANY_OBJECT object_type(N_OBJECT, 0)

bool reject_top(Verifier *verifier, const char *expected, const char *fix)
{
    const State *const state = &verifier->state;
    verifier->bad_slot = (int32_t)state->depth - 1;
    if (state->depth == 0)
        return reject(verifier, verifier->at->pc,
                      "an instruction before this pushes less than it was meant to",
                      "expected %s on the stack, found it empty", expected);
    if (!fix && is_unfinished(peek(verifier)))
        fix = "call its constructor first";
    return reject(verifier, verifier->at->pc, fix, "expected %s on the stack, found %s", expected,
                  stack_words(verifier, state, state->depth - 1));
}

bool pop_slowly(Verifier *verifier, Type wanted)
{
    State *const state = &verifier->state;
    const uint32_t slots = 1 + is_wide(wanted);
    const Type top = peek(verifier);
    if (slots == 2 ? top == T_HALF && state->stack[state->depth - 2] == wanted
                   : type_fits(verifier, top, wanted)) {
        state->depth -= slots;
        return true;
    }
    reject_top(verifier, wanted == ANY_OBJECT ? "a reference" : type_words(verifier, wanted), NULL);
    return blame_types(verifier, top, wanted);
}

bool overflow(Verifier *verifier, uint32_t slots)
{
    return reject(verifier, verifier->at->pc, "raise max_stack; a long or double takes two slots",
                  "expected a stack within max_stack %u, found it %u slots deep",
                  verifier->code.max_stack, slots);
}

/* Notes, for each subroutine that is running, that it uses a local. */
static void touch(Verifier *verifier, uint32_t slot, uint32_t count)
{
    const State *const state = &verifier->state;
    for (uint32_t call = 0; call < state->call_count; call++) {
        uint32_t *const used = state->calls + (size_t)call * verifier->call_size + 1;
        for (uint32_t i = slot; i < slot + count; i++)
            used[i / 32] |= 1U << i % 32;
        verifier->locals_changed = true;
    }
}

static bool is_reference(Type type)
{
    return type == T_NULL || kind_of(type) == T_OBJECT || is_unfinished(type);
}

static bool load(Verifier *verifier, uint8_t letter, Type *type)
{
    const State *const state = &verifier->state;
    const uint32_t slot = (uint32_t)verifier->at->operand;
    *type = slot < state->local_count ? state->locals[slot] : T_TOP;
    touch(verifier, slot, 1 + is_wide(*type));
    if (is_wide(*type) && (slot + 1 == state->local_count || state->locals[slot + 1] != T_HALF))
        *type = T_TOP;
    if (letter == 'A'   ? is_reference(*type)
        : letter == 'R' ? kind_of(*type) == T_ADDRESS
                        : *type == primitive_type(letter))
        return true;
    verifier->bad_local = (int32_t)slot;
    return reject(verifier, verifier->at->pc,
                  *type == T_TOP ? "store into it first, on every path that leads here" : NULL,
                  "expected %s in local %u, found %s",
                  letter == 'A'
                      ? "a reference"
                      : type_words(verifier, letter == 'R' ? T_ADDRESS : primitive_type(letter)),
                  slot, type_words(verifier, *type));
}

static bool store(Verifier *verifier, uint8_t letter)
{
    State *const state = &verifier->state;
    const Type type = letter == 'A' ? peek(verifier) : primitive_type(letter);
    if (letter == 'A' && !is_reference(type) && kind_of(type) != T_ADDRESS)
        return reject_top(verifier, "a reference", NULL);
    if (!pop(verifier, type))
        return false;
    const uint32_t slot = (uint32_t)verifier->at->operand;
    const uint32_t end = slot + 1 + is_wide(type);
    while (state->local_count < end)
        state->locals[state->local_count++] = T_TOP;
    verifier->locals_changed |= state->locals[slot] != type || is_wide(type);
    if (slot > 0 && state->locals[slot] == T_HALF && is_wide(state->locals[slot - 1]))
        state->locals[slot - 1] = T_TOP;
    state->locals[end - 1] = T_HALF;
    state->locals[slot] = type;
    if (end < state->local_count && state->locals[end] == T_HALF)
        state->locals[end] = T_TOP;
    touch(verifier, slot, end - slot);
    return true;
}

static bool step_local(Verifier *verifier, const OpcodeInfo *info)
{
    Type type = T_TOP;
    if (info->local == LOCAL_LOAD)
        return load(verifier, (uint8_t)info->pushes[0], &type) && push(verifier, type);
    if (info->local == LOCAL_STORE)
        return store(verifier, (uint8_t)info->pops[0]);
    return load(verifier, info->local == LOCAL_INCREMENT ? 'I' : 'R', &type);
}

/* Takes whole values that fill exactly so many slots. */
static bool take_slots(Verifier *verifier, uint32_t slots)
{
    State *const state = &verifier->state;
    for (uint32_t left = slots; left > 0;) {
        const Type top = peek(verifier);
        const uint32_t size = 1 + (top == T_HALF);
        if (top == T_TOP || size > left)
            return reject_top(verifier, top == T_TOP ? "a value" : "a value of one slot",
                              top == T_TOP ? NULL
                                           : "a long or double needs the forms that end in 2");
        state->depth -= size;
        left -= size;
    }
    return true;
}

static bool shuffle(Verifier *verifier, Opcode opcode)
{
    State *const state = &verifier->state;
    const uint32_t top = opcode_shuffle(opcode).taken, under = opcode_shuffle(opcode).under;
    if (!take_slots(verifier, top) || !take_slots(verifier, under))
        return false;
    if (opcode < OP_DUP)
        return true;
    const uint32_t count = top + under + (opcode == OP_SWAP ? 0 : top);
    if (state->depth + count > verifier->code.max_stack)
        return overflow(verifier, state->depth + count);
    Type *const base = state->stack + state->depth;
    Type taken[4];
    memcpy(taken, base, sizeof taken);
    for (uint32_t i = 0; i < count; i++)
        base[i] = i < top ? taken[under + i] : taken[i - top];
    state->depth += count;
    return true;
}

/* `element` is a descriptor's letter, A for any reference, or 0 for anything. */
static bool pop_array(Verifier *verifier, uint8_t element, Type *array)
{
    *array = peek(verifier);
    const uint32_t name = name_of(*array);
    const bool is_array = kind_of(*array) == T_OBJECT && dimensions_of(*array) > 0;
    const uint8_t letter =
        dimensions_of(*array) == 1 && name < N_OBJECT ? (uint8_t)ARRAY_TYPE_LETTERS[name] : 'A';
    if (*array == T_NULL ||
        (is_array && (!element || letter == element || (letter == 'Z' && element == 'B'))))
        return pop(verifier, *array);
    g_autofree char *expected =
        g_strconcat("an array", element ? " of " : NULL,
                    element == 'A' ? "references" : signature_primitive(element), NULL);
    return reject_top(verifier, expected, NULL);
}

static bool step_element(Verifier *verifier, Opcode opcode)
{
    const bool stores = opcode >= OP_IASTORE;
    const uint8_t element = (uint8_t) "IJFDABCS"[opcode - (stores ? OP_IASTORE : OP_IALOAD)];
    const Type type = element == 'A' ? ANY_OBJECT : primitive_type(element);
    Type array = T_TOP;
    if ((stores && !pop(verifier, type)) || !pop(verifier, T_INT) ||
        !pop_array(verifier, element, &array))
        return false;
    return stores || push(verifier, element != 'A'    ? type
                                    : array == T_NULL ? T_NULL
                                                      : array - ONE_DIMENSION);
}

static Type constant_type(Verifier *verifier, uint32_t index)
{
    static const uint8_t NAMES[TAG_LIMIT] = {[TAG_STRING] = N_STRING,
                                             [TAG_CLASS] = N_CLASS,
                                             [TAG_METHOD_TYPE] = N_METHOD_TYPE,
                                             [TAG_METHOD_HANDLE] = N_METHOD_HANDLE};
    const ClassFile *const cls = verifier->cls;
    const Tag tag = pool_tag(cls, index);
    if (tag == TAG_DYNAMIC)
        return type_of_field(verifier,
                             read_u2(pool_payload(cls, read_u2(pool_payload(cls, index) + 2)) + 2));
    return NAMES[tag] ? object_type(NAMES[tag], 0)
                      : primitive_type((uint8_t) "IFJD"[tag - TAG_INTEGER]);
}

static bool step_class(Verifier *verifier)
{
    const Instruction *const at = verifier->at;
    const Type type = type_of_class(verifier, (uint32_t)at->operand);
    if (at->opcode == OP_NEW)
        return push(verifier, at->pc << 4 | T_NEW);
    if (at->opcode == OP_ANEWARRAY)
        return pop(verifier, T_INT) && push(verifier, type + ONE_DIMENSION);
    if (at->opcode != OP_MULTIANEWARRAY)
        return pop(verifier, ANY_OBJECT) &&
               push(verifier, at->opcode == OP_INSTANCEOF ? T_INT : type);
    for (int32_t i = 0; i < at->extra; i++) {
        if (!pop(verifier, T_INT))
            return false;
    }
    return push(verifier, type);
}

static bool step_return(Verifier *verifier, const OpcodeInfo *info)
{
    const Type result = verifier->prototype->result;
    const uint8_t letter = (uint8_t)info->pops[0];
    if (letter == 'A' ? kind_of(result) != T_OBJECT
                      : result != (letter ? primitive_type(letter) : T_TOP))
        return reject(
            verifier, verifier->at->pc,
            "a void method takes return; others take ireturn, lreturn, freturn, dreturn or areturn",
            "expected the method to return %s, found %s",
            result ? type_words(verifier, result) : "nothing", info->mnemonic);
    if (letter)
        return pop(verifier, result);
    const bool is_constructor =
        verifier->state.before_super &&
        slice_is(checked_text(verifier->cls, verifier->method->name_index), "<init>");
    return !is_constructor || reject(verifier, verifier->at->pc, NULL,
                                     "expected a call of super() or this() before returning");
}

/* For the instructions whose row in the table says it all. None of them pops more than two. */
static bool step_plain(Verifier *verifier, const OpcodeInfo *info)
{
    const Opcode opcode = verifier->at->opcode;
    for (uint32_t i = !info->pops[0] ? 0 : info->pops[1] ? 2 : 1; i-- > 0;) {
        Type wanted = info->pops[i] == 'A' ? ANY_OBJECT : primitive_type((uint8_t)info->pops[i]);
        /* Comparing and locking need no finished object. */
        if (wanted == ANY_OBJECT && is_unfinished(peek(verifier)) &&
            (!verifier->infers || opcode == OP_IFNULL || opcode == OP_IFNONNULL))
            wanted = peek(verifier);
        if (!pop(verifier, wanted))
            return false;
    }
    const uint8_t letter = (uint8_t)info->pushes[0];
    return !letter || push(verifier, letter == 'A'   ? T_NULL
                                     : letter == 'R' ? (Type)verifier->at->operand << 4 | T_ADDRESS
                                                     : primitive_type(letter));
}

bool step(Verifier *verifier)
{
    const Instruction *const at = verifier->at;
    const Opcode opcode = at->opcode;
    const OpcodeInfo *const info = &OPCODES[opcode];
    Type array = T_TOP;
    if (info->local != LOCAL_NONE)
        return step_local(verifier, info);
    if (opcode >= OP_GETSTATIC && opcode <= OP_INVOKEDYNAMIC)
        return step_member(verifier);
    if (opcode >= OP_POP && opcode <= OP_SWAP)
        return shuffle(verifier, opcode);
    if (opcode >= OP_LDC && opcode <= OP_LDC2_W)
        return push(verifier, constant_type(verifier, (uint32_t)at->operand));
    if (opcode >= OP_IALOAD && opcode <= OP_SASTORE)
        return step_element(verifier, opcode);
    if (info->layout == F_INSTRUCTION_CLASS || opcode == OP_MULTIANEWARRAY)
        return step_class(verifier);
    if (info->flow == FLOW_RETURN)
        return step_return(verifier, info);
    if (opcode == OP_ATHROW)
        return pop(verifier, object_type(N_THROWABLE, 0));
    if (opcode == OP_NEWARRAY)
        return pop(verifier, T_INT) &&
               push(verifier, object_type((uint32_t)at->operand - FIRST_ARRAY_TYPE, 1));
    if (opcode == OP_ARRAYLENGTH)
        return pop_array(verifier, 0, &array) && push(verifier, T_INT);
    return step_plain(verifier, info);
}
