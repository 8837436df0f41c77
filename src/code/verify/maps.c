/* Verification by type checking (JVMS 4.10.1): one pass, held to the StackMapTable. */
#include "classfile/stack_map.h"
#include "code/verify/verifier.h"

static const char RECOMPUTE[] =
    "the code changed and its stack maps did not; have the tool compute them anew";

static const char DISAGREES[] =
    "make every path arrive with the same stack and locals; if they do, "
    "have the tool that changed the code compute its stack maps anew";

typedef struct {
    Verifier *verifier;
    Slice rest;
    uint32_t pc; /* of the frame being read, or else of the one before */
} MapReader;

static bool malformed(MapReader *reader, const char *expected, uint32_t found)
{
    Verifier *const verifier = reader->verifier;
    if (verifier->rejection)
        return false;
    reject(verifier, starts_instruction(verifier, reader->pc) ? reader->pc : 0, RECOMPUTE,
           "expected %s in the StackMapTable, found %u", expected, found);
    verifier->rejection->kind = REJECTED_FORMAT;
    return false;
}

static bool unreadable(MapReader *reader, const char *expected, uint32_t found)
{
    reader->verifier->maps_are_unreadable = true;
    return malformed(reader, expected, found);
}

static uint32_t read_number(MapReader *reader, uint32_t size)
{
    if (reader->rest.length < size)
        return unreadable(reader, "more bytes", reader->rest.length);
    const uint32_t number = size == 1 ? reader->rest.data[0] : read_u2(reader->rest.data);
    reader->rest = slice_after(reader->rest, size);
    return number;
}

static Type read_type(MapReader *reader)
{
    Verifier *const verifier = reader->verifier;
    const uint32_t tag = read_number(reader, 1);
    if (tag < T_OBJECT)
        return tag;
    if (tag > T_NEW)
        return unreadable(reader, "a type's tag from 0 to 8", tag);
    const uint32_t operand = read_number(reader, 2);
    if (tag == T_OBJECT)
        return pool_tag(verifier->cls, operand) == TAG_CLASS
                   ? type_of_class(verifier, operand)
                   : unreadable(reader, "the index of a Class", operand);
    if (starts_instruction(verifier, operand) && verifier->code.bytes.data[operand] == OP_NEW)
        return operand << 4 | T_NEW;
    return malformed(reader, "the pc of a new", operand);
}

/* Gives a copy of the first `*length` types with `count` more, and sets the new length. */
static Type *read_types(MapReader *reader, State *state, const Type *first, uint32_t *length,
                        uint32_t count)
{
    Verifier *const verifier = reader->verifier;
    count = MIN(count, reader->rest.length + 1);
    if (!spend(verifier, 4 * (uint64_t)(*length + count)))
        count = *length = 0;
    Type *const types = ARENA_NEW(&verifier->scratch, Type, *length + 2 * count);
    if (*length > 0)
        memcpy(types, first, *length * sizeof *types);
    for (; count > 0; count--) {
        const Type type = types[(*length)++] = read_type(reader);
        state->before_super |= type == T_THIS;
        if (is_wide(type))
            types[(*length)++] = T_HALF;
    }
    return types;
}

static void chop(MapReader *reader, State *state, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (state->local_count == 0) {
            malformed(reader, "locals for the frame to drop", i);
            return;
        }
        state->local_count -= 1 + (state->locals[state->local_count - 1] == T_HALF);
    }
    state->before_super = false;
    for (uint32_t i = 0; i < state->local_count; i++)
        state->before_super |= state->locals[i] == T_THIS;
    spend(reader->verifier, state->local_count);
}

/* Turns the frame before into the next one. */
static bool read_frame(MapReader *reader, State *state, bool is_first)
{
    Verifier *const verifier = reader->verifier;
    const uint32_t type = read_number(reader, 1);
    if (type >= FRAME_RESERVED && type < FRAME_ONE_ITEM_EXTENDED)
        return unreadable(reader, "a frame type that is not reserved", type);
    reader->pc +=
        !is_first + (type < FRAME_RESERVED ? type % FRAME_ONE_ITEM : read_number(reader, 2));
    state->depth = 0;
    if (type == FRAME_FULL) {
        *state = (State){0};
        state->locals =
            read_types(reader, state, NULL, &state->local_count, read_number(reader, 2));
    } else if (type > FRAME_SAME_EXTENDED) {
        state->locals = read_types(reader, state, state->locals, &state->local_count,
                                   type - FRAME_SAME_EXTENDED);
    } else if (type > FRAME_ONE_ITEM_EXTENDED && type < FRAME_SAME_EXTENDED) {
        chop(reader, state, FRAME_SAME_EXTENDED - type);
    }
    if (verifier->rejection || state->local_count > verifier->code.max_locals)
        return malformed(reader, "no more locals than max_locals", state->local_count);
    if (type == FRAME_FULL || (type >= FRAME_ONE_ITEM && type <= FRAME_ONE_ITEM_EXTENDED))
        state->stack = read_types(reader, state, NULL, &state->depth,
                                  type == FRAME_FULL ? read_number(reader, 2) : 1);
    if (state->depth > verifier->code.max_stack)
        return malformed(reader, "a stack within max_stack", state->depth);
    return !verifier->rejection &&
           (starts_instruction(verifier, reader->pc) ||
            reject(verifier, 0, RECOMPUTE, "expected an instruction for the stack-map frame at %u",
                   reader->pc));
}

static bool read_maps(Verifier *verifier)
{
    MapReader reader = {verifier,
                        skim_attribute(verifier->cls, verifier->attributes, F_STACK_MAP_TABLE)};
    if (reader.rest.length == 0)
        return true;
    State state = verifier->state;
    state.locals = read_types(&reader, &state, state.locals, &state.local_count, 0);
    const uint32_t count = read_number(&reader, 2);
    for (uint32_t i = 0; i < count; i++) {
        if (!read_frame(&reader, &state, i == 0))
            return false;
        verifier->states[reader.pc] = ARENA_NEW(&verifier->scratch, State, 1);
        *verifier->states[reader.pc] = state;
    }
    const bool may_go_on = count == 0 && (verifier->release == 0 || verifier->release >= 25);
    return !verifier->rejection &&
           (reader.rest.length == 0 || may_go_on ||
            unreadable(&reader, "no bytes after the last frame", reader.rest.length));
}

static bool lacks_frame(Verifier *verifier, uint32_t pc, const char *where)
{
    verifier->lacks_frame = !verifier->rejection;
    return reject(verifier, pc,
                  "from version 51, code needs stack maps; with ASM, write it with COMPUTE_FRAMES",
                  "expected a stack-map frame %s, found none", where);
}

static bool fits_frame(Verifier *verifier, const State *state, uint32_t pc)
{
    const State *const frame = verifier->states[pc];
    const bool is_handler = state != &verifier->state;
    const uint32_t from = verifier->at->pc;
    if (!frame)
        return lacks_frame(verifier, pc, is_handler ? "at a handler" : "where a jump lands");
    if (frame->depth != state->depth)
        return reject(verifier, from, DISAGREES,
                      "expected a stack depth of %u for the stack-map frame at %u, found %u",
                      frame->depth, pc, state->depth);
    for (uint32_t i = 0; i < frame->local_count; i++) {
        const Type type = i < state->local_count ? state->locals[i] : T_TOP;
        if (G_LIKELY(type_fits(verifier, type, frame->locals[i])))
            continue;
        verifier->bad_local = (int32_t)i;
        return reject(verifier, from, DISAGREES,
                      "expected %s in local %u for the stack-map frame at %u, found %s",
                      type_words(verifier, frame->locals[i]), i, pc, type_words(verifier, type)) ||
               blame_types(verifier, type, frame->locals[i]);
    }
    for (uint32_t i = 0; i < frame->depth; i++) {
        if (!type_fits(verifier, state->stack[i], frame->stack[i]))
            return reject(verifier, from, DISAGREES,
                          "expected %s on the stack for the stack-map frame at %u, found %s",
                          stack_words(verifier, frame, i), pc, stack_words(verifier, state, i)) ||
                   blame_types(verifier, state->stack[i], frame->stack[i]);
    }
    return spend(verifier, frame->local_count + frame->depth + 1) &&
           (!state->before_super || frame->before_super ||
            reject(verifier, from, DISAGREES,
                   "expected uninitialized this in the stack-map frame at %u, as super() has not "
                   "returned yet",
                   pc));
}

bool verify_by_maps(Verifier *verifier)
{
    if (!read_maps(verifier))
        return false;
    bool falls_in = true;
    for (uint32_t i = 0; i < verifier->count; i++) {
        const Instruction *const at = &verifier->instructions[i];
        const State *const frame = verifier->states[at->pc];
        if (frame && falls_in && !fits_frame(verifier, &verifier->state, at->pc))
            return false;
        if (frame)
            state_load(verifier, frame);
        else if (!falls_in)
            return lacks_frame(verifier, at->pc, "after an instruction that does not go on");
        verifier->at = at;
        if (!check_operands(verifier) || !advance(verifier, fits_frame))
            return false;
        falls_in = OPCODES[at->opcode].flow <= FLOW_BRANCH;
    }
    return !falls_in || reject(verifier, verifier->at->pc, NULL,
                               "expected a return, a throw or a jump where the code ends");
}
