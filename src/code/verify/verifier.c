/* What both ways of verifying share: the tables of a method, and the run of one instruction. */
#include "code/verify/verifier.h"

#include "base/error.h"

#define WORK_LIMIT (UINT64_C(1) << 28)

enum { SPARE_STACK = 4 };

bool reject(Verifier *verifier, uint32_t pc, const char *fix, const char *format, ...)
{
    if (verifier->rejection)
        return false;
    FORMAT_ARGUMENTS(message, format);
    verifier->rejection = ARENA_NEW(&verifier->arena, Rejection, 1);
    *verifier->rejection =
        (Rejection){REJECTED_CODE, pc, arena_keep(&verifier->arena, message), fix};
    return false;
}

bool spend(Verifier *verifier, uint64_t work)
{
    verifier->work += work;
    if (G_LIKELY(verifier->work <= WORK_LIMIT))
        return true;
    if (!verifier->rejection) {
        reject(verifier, 0, NULL, "past the limit of 268,435,456 steps to verify one method");
        verifier->rejection->kind = REJECTED_LIMIT;
    }
    return false;
}

void state_enter(Verifier *verifier)
{
    const ClassFile *const cls = verifier->cls;
    const Slice name = checked_text(cls, verifier->method->name_index);
    State *const state = &verifier->state;
    *state = (State){
        ARENA_NEW(&verifier->scratch, Type, verifier->code.max_locals),
        ARENA_NEW(&verifier->scratch, Type, verifier->code.max_stack + (size_t)SPARE_STACK)};
    if (!(verifier->method->flags & ACC_STATIC) && !slice_is(name, "<clinit>")) {
        state->before_super =
            slice_has_prefix(name, "<") && verifier->self != object_type(N_OBJECT, 0);
        state->locals[state->local_count++] = state->before_super ? T_THIS : verifier->self;
    }
    for (uint32_t i = 0; i < verifier->prototype->count; i++) {
        state->locals[state->local_count++] = verifier->prototype->parameters[i];
        if (is_wide(verifier->prototype->parameters[i]))
            state->locals[state->local_count++] = T_HALF;
    }
    verifier->locals_changed = true;
}

static void copy_types(Type *to, const Type *from, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        to[i] = from[i];
}

void state_load(Verifier *verifier, const State *from)
{
    State *const state = &verifier->state;
    const uint32_t words = from->call_count * verifier->call_size;
    *state =
        (State){state->locals,      state->stack,
                from->local_count,  from->depth,
                from->before_super, words ? ARENA_NEW(&verifier->scratch, uint32_t, words) : NULL,
                from->call_count};
    copy_types(state->locals, from->locals, from->local_count);
    copy_types(state->stack, from->stack, from->depth);
    copy_types(state->calls, from->calls, words);
    spend(verifier, from->local_count + from->depth + 4 * (uint64_t)words);
    verifier->locals_changed = true;
}

static Type caught_type(Verifier *verifier, Handler handler)
{
    return handler.catch_type ? type_of_class(verifier, handler.catch_type)
                              : object_type(N_THROWABLE, 0);
}

static bool flow_to_handlers(Verifier *verifier, FlowTo flow, bool before_super)
{
    Type caught = T_TOP;
    State state = verifier->state;
    state.stack = &caught;
    state.depth = 1;
    state.before_super = before_super;
    for (uint32_t i = 0; i < verifier->code.handler_count; i++) {
        const Handler handler = code_handler(&verifier->code, i);
        if (verifier->at->pc < handler.start_pc || verifier->at->pc >= handler.end_pc)
            continue;
        caught = caught_type(verifier, handler);
        if (!flow(verifier, &state, handler.handler_pc))
            return false;
    }
    verifier->locals_changed = false;
    return spend(verifier, verifier->code.handler_count);
}

bool advance(Verifier *verifier, FlowTo flow)
{
    const Instruction *const at = verifier->at;
    const bool has_handlers = verifier->code.handler_count > 0;
    const bool before_super = verifier->state.before_super;
    if (has_handlers && (verifier->locals_changed || verifier->marks[at->pc] & STARTS_HANDLED) &&
        !flow_to_handlers(verifier, flow, before_super))
        return false;
    verifier->deepest = MAX(verifier->deepest, verifier->state.depth);
    if (!step(verifier))
        return false;
    verifier->deepest = MAX(verifier->deepest, verifier->state.depth);
    /* A constructor may throw when its object is as good as finished. */
    if (has_handlers && at->opcode == OP_INVOKESPECIAL && verifier->locals_changed) {
        if (!flow_to_handlers(verifier, flow, before_super))
            return false;
        verifier->locals_changed = true;
    }
    const Flow goes = OPCODES[at->opcode].flow;
    for (uint32_t i = goes == FLOW_NEXT || goes == FLOW_JSR ? 0 : instruction_target_count(at);
         i-- > 0;) {
        if (!flow(verifier, &verifier->state, (uint32_t)instruction_target(at, i)))
            return false;
    }
    return true;
}

static bool decode(Verifier *verifier)
{
    const Slice bytes = verifier->code.bytes;
    if (bytes.length > verifier->instruction_room) {
        verifier->instruction_room = MAX(bytes.length, 2 * verifier->instruction_room);
        g_free(verifier->instructions);
        verifier->instructions = g_new(Instruction, verifier->instruction_room);
    }
    verifier->at = verifier->instructions;
    verifier->marks = ARENA_NEW0(&verifier->scratch, uint8_t, bytes.length + 1);
    for (uint32_t pc = 0; pc < bytes.length;
         pc += verifier->instructions[verifier->count++].length) {
        if (instruction_decode(bytes, pc, &verifier->instructions[verifier->count]) !=
            INSTRUCTION_OK)
            return reject(
                verifier, pc, NULL,
                "expected a whole instruction that the JVM defines, found the opcode 0x%02X",
                bytes.data[pc]);
        verifier->marks[pc] = STARTS_INSTRUCTION;
    }
    return true;
}

static bool is_range(const Verifier *verifier, uint32_t start, uint32_t end)
{
    return starts_instruction(verifier, start) &&
           (end == verifier->code.bytes.length || starts_instruction(verifier, end));
}

static bool refuse_table(Verifier *verifier, uint32_t pc, const char *row, uint32_t number)
{
    while (!starts_instruction(verifier, pc))
        pc--;
    reject(verifier, pc, "a tool changed the code and not this table",
           "expected %s %u to start and end at instructions", row, number);
    verifier->rejection->kind = REJECTED_FORMAT;
    return false;
}

static bool check_handlers(Verifier *verifier)
{
    for (uint32_t i = 0; i < verifier->code.handler_count; i++) {
        const Handler handler = code_handler(&verifier->code, i);
        if (!is_range(verifier, handler.start_pc, handler.end_pc) ||
            !starts_instruction(verifier, handler.handler_pc))
            return refuse_table(verifier, handler.start_pc, "the range and the code of handler", i);
        verifier->marks[handler.start_pc] |= STARTS_HANDLED;
        verifier->marks[handler.handler_pc] |= STARTS_BLOCK;
        verifier->at = &(Instruction){.pc = handler.handler_pc};
        const Type caught = caught_type(verifier, handler);
        const bool is_throwable = type_fits(verifier, caught, object_type(N_THROWABLE, 0));
        verifier->at = verifier->instructions;
        if (!is_throwable)
            return reject(verifier, handler.handler_pc, NULL,
                          "expected a Throwable to catch, found %s",
                          type_words(verifier, caught)) ||
                   blame_types(verifier, caught, object_type(N_THROWABLE, 0));
        if (verifier->code.max_stack == 0)
            return overflow(verifier, 1);
    }
    return true;
}

static bool check_variables(Verifier *verifier)
{
    SkimAttribute attribute;
    for (SkimList list = verifier->attributes;
         skim_next_attribute(verifier->cls, &list, &attribute);) {
        if (!slice_equal(attribute.name, FIELDS[F_LOCAL_VARIABLE_TABLE].name))
            continue;
        const Slice rows = skim_rows(attribute.body, VARIABLE_ROW_SIZE);
        for (uint32_t at = 0; at < rows.length; at += VARIABLE_ROW_SIZE) {
            const uint32_t start = read_u2(rows.data + at);
            if (!is_range(verifier, start, start + read_u2(rows.data + at + 2)))
                return refuse_table(verifier, start, "the LocalVariableTable's row",
                                    at / VARIABLE_ROW_SIZE);
        }
    }
    return true;
}

const Rejection *verify_method(Verifier *verifier, const SkimMember *method, bool infers)
{
    const ClassFile *const cls = verifier->cls;
    arena_reset(&verifier->scratch);
    if (infers != verifier->infers || verifier->makes_maps)
        memset(verifier->fitting, 0, sizeof verifier->fitting);
    verifier->infers = infers;
    verifier->method = method;
    verifier->rejection = NULL;
    verifier->bad_slot = verifier->bad_local = -1;
    verifier->lacks_frame = false;
    verifier->work = verifier->count = verifier->deepest = 0;
    if (!skim_code_as_run(skim_attribute(cls, method->attributes, F_CODE), &verifier->code,
                          &verifier->attributes))
        return NULL;
    verifier->prototype = prototype_of(verifier, method->descriptor_index);
    verifier->states = ARENA_NEW0(&verifier->scratch, State *, verifier->code.bytes.length);
    state_enter(verifier);
    if (decode(verifier) && check_handlers(verifier) && (infers || check_variables(verifier)))
        (infers || verifier->makes_maps ? verify_by_inference : verify_by_maps)(verifier);
    return verifier->rejection;
}

/* In version 50, one method that fails has all of the class verified the old way. */
static void try_maps(Verifier *verifier)
{
    verifier->has_tried_maps = true;
    SkimMember method;
    for (SkimList list = skim_class(verifier->cls).methods;
         !verifier->ignores_maps && !verifier->maps_are_unreadable &&
         skim_next_member(verifier->cls, &list, &method);)
        verifier->ignores_maps =
            verify_method(verifier, &method, false) && !verifier->maps_are_unreadable;
}

const Rejection *verifier_run(Verifier *verifier, const SkimMember *method)
{
    if (verifier->cls->major == JAVA_6 && !verifier->has_tried_maps)
        try_maps(verifier);
    if (verifier->has_tried_maps && !verifier->ignores_maps && !verifier->maps_are_unreadable)
        return NULL;
    return verifier_run_one_way(verifier, method, verifier->ignores_maps);
}

const Rejection *verifier_run_one_way(Verifier *verifier, const SkimMember *method, bool infers)
{
    const Rejection *const rejection = verify_method(verifier, method, infers);
    if (rejection)
        rejection_explain(verifier);
    return rejection;
}

uint16_t verifier_deepest_stack(const Verifier *verifier)
{
    return (uint16_t)MAX(verifier->deepest, verifier->code.handler_count > 0);
}

Verifier *verifier_new(const ClassFile *cls, const Surroundings *surroundings)
{
    Verifier *const verifier = g_new0(Verifier, 1);
    verifier->cls = cls;
    verifier->surroundings = surroundings;
    verifier->release = surroundings ? surroundings->release : 0;
    verifier->known = g_new0(Known, cls->pool_count);
    verifier->ignores_maps = cls->major < JAVA_6;
    types_start(verifier);
    return verifier;
}

void verifier_ignore_maps(Verifier *verifier)
{
    verifier->ignores_maps = true;
}

void verifier_free(Verifier *verifier)
{
    arena_clear(&verifier->arena);
    arena_clear(&verifier->scratch);
    g_free(verifier->instructions);
    g_free(verifier->names);
    g_free(verifier->known);
    g_free(verifier);
}
