/* Stack maps from the states that inference has found. */
#include "classfile/stack_map.h"
#include "code/verify/verifier.h"

enum { MOST_APPENDED = 3 };

static bool is_cut_off(const Verifier *verifier, const Instruction *at)
{
    return at > verifier->instructions && OPCODES[at[-1].opcode].flow > FLOW_BRANCH;
}

static bool needs_frame(const Verifier *verifier, const Instruction *at)
{
    return (verifier->marks[at->pc] & STARTS_BLOCK) || is_cut_off(verifier, at);
}

static void list_unreached(const Verifier *verifier, GArray *pcs)
{
    bool is_reached = true;
    for (const Instruction *at = verifier->instructions;
         at < verifier->instructions + verifier->count; at++) {
        is_reached = needs_frame(verifier, at) ? verifier->states[at->pc] != NULL : is_reached;
        if (!is_reached)
            g_array_append_val(pcs, at->pc);
    }
}

/* What is left of a handler, and what ASM makes of dead code, starts with an exception. */
static bool expects_exception(const Verifier *verifier, const Instruction *at)
{
    while (at->opcode == OP_NOP && at + 1 < verifier->instructions + verifier->count)
        at++;
    return at->opcode == OP_ATHROW || opcode_general(at->opcode) == OP_ASTORE;
}

/* Code that nothing reaches has to verify too. It gets the locals of the code before it. After a
 * fault that is only for show, and nothing more is run. */
static void guess_states(Verifier *verifier)
{
    const Instruction *block = verifier->instructions;
    for (const Instruction *at = block; at < verifier->instructions + verifier->count; at++) {
        if (!verifier->states[at->pc] && needs_frame(verifier, at) && verifier->states[block->pc]) {
            if (verifier->rejection)
                state_load(verifier, verifier->states[block->pc]);
            else
                run_block(verifier, block, NULL);
            State state = verifier->state;
            state.stack = &(Type){object_type(N_THROWABLE, 0)};
            state.depth = expects_exception(verifier, at);
            if (merge(verifier, &state, at->pc) && !verifier->rejection)
                sweep(verifier, NULL);
        }
        block = verifier->states[at->pc] ? at : block;
    }
}

/* Types as a map lists them, with one for a long or double. */
typedef struct {
    Type *items;
    uint32_t count;
} TypeList;

static void list_types(Verifier *verifier, const Type *slots, uint32_t count, uint32_t pc,
                       TypeList *list)
{
    list->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const bool is_pair = is_wide(slots[i]) && i + 1 < count && slots[i + 1] == T_HALF;
        const bool is_half = !is_pair && (is_wide(slots[i]) || slots[i] == T_HALF);
        list->items[list->count++] = is_half ? T_TOP : union_settle(verifier, slots[i], pc);
        i += is_pair;
    }
}

static uint16_t class_entry(const Verifier *verifier, const MapMaker *maker, Type type)
{
    const Slice element = verifier->names[name_of(type)].text;
    if (dimensions_of(type) == 0)
        return maker->class_entry(maker->user, element);
    g_autoptr(GString) name = g_string_new(NULL);
    for (uint32_t i = dimensions_of(type); i > 0; i--)
        g_string_append_c(name, '[');
    if (name_of(type) < N_OBJECT)
        g_string_append_c(name, ARRAY_TYPE_LETTERS[name_of(type)]);
    else
        g_string_append_printf(name, "L%.*s;", SLICE_ARGS(element));
    return maker->class_entry(maker->user, slice_of_string(name));
}

static void put_types(const Verifier *verifier, const MapMaker *maker, TypeList list,
                      uint32_t first)
{
    for (uint32_t i = first; i < list.count; i++) {
        const Type type = list.items[i];
        put_number(maker->table, kind_of(type), 1);
        if (kind_of(type) == T_OBJECT)
            put_number(maker->table, class_entry(verifier, maker, type), 2);
        else if (kind_of(type) == T_NEW)
            put_number(maker->table, type >> 4, 2);
    }
}

static void put_frame(const Verifier *verifier, const MapMaker *maker, uint32_t delta,
                      TypeList before, TypeList locals, TypeList stack)
{
    const uint32_t shared = MIN(before.count, locals.count);
    const bool agree = memcmp(before.items, locals.items, shared * sizeof(Type)) == 0;
    const uint32_t difference = MAX(before.count, locals.count) - shared;
    if (agree && difference == 0 && stack.count == 1) {
        put_frame_head(maker->table, FRAME_ONE_ITEM, delta);
        put_types(verifier, maker, stack, 0);
    } else if (agree && difference <= MOST_APPENDED && stack.count == 0) {
        put_frame_head(maker->table, FRAME_SAME_EXTENDED + locals.count - before.count, delta);
        put_types(verifier, maker, locals, shared);
    } else {
        put_frame_head(maker->table, FRAME_FULL, delta);
        put_number(maker->table, locals.count, 2);
        put_types(verifier, maker, locals, 0);
        put_number(maker->table, stack.count, 2);
        put_types(verifier, maker, stack, 0);
    }
}

static void put_frames(Verifier *verifier, const MapMaker *maker)
{
    TypeList before = {ARENA_NEW(&verifier->scratch, Type, verifier->code.max_locals)};
    TypeList locals = {ARENA_NEW(&verifier->scratch, Type, verifier->code.max_locals)};
    TypeList stack = {ARENA_NEW(&verifier->scratch, Type, verifier->deepest + 1)};
    state_enter(verifier);
    list_types(verifier, verifier->state.locals, verifier->state.local_count, 0, &before);
    uint32_t count = 0;
    uint32_t next_pc = 0;
    put_number(maker->table, 0, 2);
    for (uint32_t i = 0; i < verifier->count; i++) {
        const Instruction *const at = verifier->at = &verifier->instructions[i];
        const State *const state = verifier->states[at->pc];
        if (!state || !needs_frame(verifier, at))
            continue;
        list_types(verifier, state->locals, state->local_count, at->pc, &locals);
        list_types(verifier, state->stack, state->depth, at->pc, &stack);
        while (locals.count > 0 && locals.items[locals.count - 1] == T_TOP)
            locals.count--;
        put_frame(verifier, maker, at->pc - next_pc, before, locals, stack);
        const TypeList spare = before;
        before = locals;
        locals = spare;
        next_pc = at->pc + 1;
        count++;
    }
    set_number(maker->table, 0, count, 2);
    g_string_truncate(maker->table, count > 0 ? maker->table->len : 0);
}

const Rejection *verifier_make_maps(Verifier *verifier, const SkimMember *method, MapMaker *maker)
{
    g_string_truncate(maker->table, 0);
    g_array_set_size(maker->unreached, 0);
    verifier->makes_maps = true;
    const bool is_sound = !verify_method(verifier, method, false);
    if (is_sound)
        list_unreached(verifier, maker->unreached);
    if (!is_sound || maker->unreached->len > 0)
        guess_states(verifier);
    if (is_sound && verifier->rejection) {
        verifier->rejection = NULL;
    } else {
        g_array_set_size(maker->unreached, 0);
        put_frames(verifier, maker);
    }
    if (verifier->rejection)
        rejection_explain(verifier);
    verifier->makes_maps = false;
    return verifier->rejection;
}
