/* Verification by type inference (JVMS 4.10.2), with subroutines. It keeps a state where paths
 * meet, and sweeps the code until none of them changes. Code that nothing reaches is not run. */
#include "code/verify/verifier.h"

static uint32_t *call_at(const Verifier *verifier, const State *state, uint32_t position)
{
    return state->calls + (size_t)position * verifier->call_size;
}

/* The position of a subroutine among those that are running; their count if it is not. */
static uint32_t find_call(const Verifier *verifier, const State *state, uint32_t pc)
{
    uint32_t position = 0;
    while (position < state->call_count && *call_at(verifier, state, position) != pc)
        position++;
    return position;
}

static uint32_t *copy_of(Verifier *verifier, const uint32_t *words, size_t count, size_t room)
{
    uint32_t *const copy = ARENA_NEW0(&verifier->scratch, uint32_t, room);
    return count > 0 ? memcpy(copy, words, count * sizeof *copy) : copy;
}

/* Only the subroutines that run on both paths stay. */
static bool merge_calls(const Verifier *verifier, State *kept, const State *state)
{
    uint32_t count = 0;
    bool changed = false;
    for (uint32_t i = 0; i < kept->call_count; i++) {
        const uint32_t *const own = call_at(verifier, kept, i);
        const uint32_t position = find_call(verifier, state, *own);
        if (position == state->call_count)
            continue;
        uint32_t *const merged = call_at(verifier, kept, count++);
        for (uint32_t word = 0; word < verifier->call_size; word++) {
            const uint32_t both = own[word] | call_at(verifier, state, position)[word];
            changed |= both != own[word];
            merged[word] = both;
        }
    }
    changed |= count < kept->call_count;
    kept->call_count = count;
    return changed;
}

bool merge(Verifier *verifier, const State *state, uint32_t pc)
{
    State *kept = verifier->states[pc];
    const size_t call_words = (size_t)state->call_count * verifier->call_size;
    if (!spend(verifier, (kept ? 1 : 4) * (state->local_count + state->depth +
                                           call_words * (state->call_count + 1) + 1)))
        return false;
    if (!kept) {
        kept = verifier->states[pc] = ARENA_NEW(&verifier->scratch, State, 1);
        *kept = *state;
        kept->locals = copy_of(verifier, state->locals, state->local_count, state->local_count);
        kept->stack = copy_of(verifier, state->stack, state->depth, state->depth);
        kept->calls = copy_of(verifier, state->calls, call_words, call_words);
        verifier->marks[pc] |= PENDING;
        return true;
    }
    if (kept->depth != state->depth)
        return reject(verifier, pc, "each path must leave the same values",
                      "expected one stack depth on every path here, found %u and %u", kept->depth,
                      state->depth);
    bool changed =
        merge_calls(verifier, kept, state) || (state->before_super && !kept->before_super);
    kept->before_super |= state->before_super;
    for (uint32_t i = 0; i < kept->depth; i++) {
        const Type type = type_merge(verifier, kept->stack[i], state->stack[i]);
        if (type == T_TOP && kept->stack[i] != T_TOP)
            return reject(verifier, pc, "each path must leave the same values",
                          "expected one kind of stack value on every path here, found %s and %s",
                          stack_words(verifier, kept, i), stack_words(verifier, state, i));
        changed |= type != kept->stack[i];
        kept->stack[i] = type;
    }
    for (uint32_t i = 0; i < kept->local_count; i++) {
        const Type type = i < state->local_count
                              ? type_merge(verifier, kept->locals[i], state->locals[i])
                              : T_TOP;
        changed |= type != kept->locals[i];
        kept->locals[i] = type;
    }
    verifier->marks[pc] |= changed ? PENDING : 0;
    return true;
}

static bool go_on(Verifier *verifier, const State *state, const Instruction *from)
{
    const uint32_t next = from->pc + from->length;
    return next < verifier->code.bytes.length
               ? merge(verifier, state, next)
               : reject(verifier, from->pc, NULL,
                        "expected a return, a throw or a jump where the code ends");
}

/* An object in the making can neither enter nor leave a subroutine. */
static void forget_new_objects(State *state)
{
    for (uint32_t i = 0; i < state->local_count; i++)
        state->locals[i] = kind_of(state->locals[i]) == T_NEW ? T_TOP : state->locals[i];
    for (uint32_t i = 0; i < state->depth; i++)
        state->stack[i] = kind_of(state->stack[i]) == T_NEW ? T_TOP : state->stack[i];
}

/* `rets` has, by the pc of a subroutine, 1 more than the pc of the ret that leaves it. */
static bool call(Verifier *verifier, const uint32_t *rets)
{
    State state = verifier->state;
    const uint32_t entry = (uint32_t)verifier->at->operand;
    if (find_call(verifier, &state, entry) < state.call_count)
        return reject(verifier, verifier->at->pc, NULL,
                      "expected no recursion, found a call from within the subroutine at pc %u",
                      entry);
    const size_t words = (size_t)state.call_count * verifier->call_size;
    if (!spend(verifier, 4 * (words + verifier->call_size)))
        return false;
    state.calls = copy_of(verifier, state.calls, words, words + verifier->call_size);
    *call_at(verifier, &state, state.call_count++) = entry;
    forget_new_objects(&state);
    if (rets[entry])
        verifier->marks[rets[entry] - 1] |= PENDING;
    return merge(verifier, &state, entry);
}

/* Each caller gets back its own values in the locals that the subroutine has not used. */
static bool return_to(Verifier *verifier, const Instruction *jsr, uint32_t position, Type *locals)
{
    const State *const caller = verifier->states[jsr->pc];
    const State *const inside = &verifier->state;
    const uint32_t *const used = call_at(verifier, inside, position) + 1;
    State state = *inside;
    state.locals = locals;
    state.local_count = MAX(caller->local_count, inside->local_count);
    state.call_count = position;
    for (uint32_t i = 0; i < state.local_count; i++) {
        const State *const from = used[i / 32] >> i % 32 & 1 ? inside : caller;
        locals[i] = i < from->local_count ? from->locals[i] : T_TOP;
    }
    return go_on(verifier, &state, jsr);
}

static bool leave(Verifier *verifier, uint32_t *rets)
{
    State *const state = &verifier->state;
    const uint32_t pc = verifier->at->pc;
    const uint32_t entry = state->locals[verifier->at->operand] >> 4;
    const uint32_t position = find_call(verifier, state, entry);
    if (position == state->call_count)
        return reject(verifier, pc, NULL, "expected ret only within the subroutine at pc %u",
                      entry);
    if (rets[entry] && rets[entry] != pc + 1)
        return reject(verifier, pc, NULL,
                      "expected one ret for the subroutine at pc %u, found another at %u", entry,
                      rets[entry] - 1);
    rets[entry] = pc + 1;
    forget_new_objects(state);
    g_autofree Type *locals = g_new(Type, verifier->code.max_locals + 1U);
    for (const Instruction *jsr = verifier->instructions;
         jsr < verifier->instructions + verifier->count; jsr++) {
        if (OPCODES[jsr->opcode].flow == FLOW_JSR && (uint32_t)jsr->operand == entry &&
            verifier->states[jsr->pc] && !return_to(verifier, jsr, position, locals))
            return false;
    }
    return spend(verifier, verifier->count);
}

bool run_block(Verifier *verifier, const Instruction *first, uint32_t *rets)
{
    state_load(verifier, verifier->states[first->pc]);
    for (verifier->at = first;; verifier->at++) {
        const Flow flow = OPCODES[verifier->at->opcode].flow;
        if (!advance(verifier, merge) || !spend(verifier, 1))
            return false;
        if (flow > FLOW_BRANCH)
            return flow == FLOW_JSR ? call(verifier, rets)
                                    : flow != FLOW_RET || leave(verifier, rets);
        if (verifier->marks[verifier->at->pc + verifier->at->length] & STARTS_BLOCK)
            return go_on(verifier, &verifier->state, verifier->at);
    }
}

bool sweep(Verifier *verifier, uint32_t *rets)
{
    const Instruction *const end = verifier->instructions + verifier->count;
    for (bool goes_on = true; goes_on && spend(verifier, verifier->count);) {
        goes_on = false;
        for (const Instruction *at = verifier->instructions; at < end; at++) {
            if (!(verifier->marks[at->pc] & PENDING))
                continue;
            verifier->marks[at->pc] &= (uint8_t)~PENDING;
            if (!run_block(verifier, at, rets))
                return false;
            goes_on = true;
        }
    }
    return !verifier->rejection;
}

bool verify_by_inference(Verifier *verifier)
{
    const Instruction *const end = verifier->instructions + verifier->count;
    uint8_t *const marks = verifier->marks;
    const uint32_t length = verifier->code.bytes.length;
    marks[length] |= STARTS_BLOCK;
    bool has_subroutines = false;
    for (const Instruction *at = verifier->instructions; at < end; at++) {
        const Flow flow = OPCODES[at->opcode].flow;
        verifier->at = at;
        if (!check_operands(verifier))
            return false;
        has_subroutines |= flow == FLOW_JSR;
        marks[at->pc] |= flow == FLOW_JSR || flow == FLOW_RET ? STARTS_BLOCK : 0;
    }
    uint32_t *const rets = ARENA_NEW0(&verifier->scratch, uint32_t, has_subroutines ? length : 0);
    verifier->call_size = 2 + verifier->code.max_locals / 32U;
    return merge(verifier, &verifier->state, 0) && sweep(verifier, rets);
}
