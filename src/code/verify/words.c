/* Saying why a method is rejected. None of this runs for code that passes. */
#include "code/frames.h"
#include "code/verify/verifier.h"

enum { ORIGINS_NAMED = 4, LONGEST_NAME = 200, MOST_SLOTS_SHOWN = 40 };

static void add_type(GString *out, const Verifier *verifier, Type type)
{
    static const char *const WORDS[] = {"top",
                                        "int",
                                        "float",
                                        "double",
                                        "long",
                                        "null",
                                        "uninitializedThis",
                                        "",
                                        "uninitialized ",
                                        "",
                                        "returnAddress"};
    g_string_append(out, WORDS[kind_of(type)]);
    if (kind_of(type) == T_NEW)
        g_string_append_printf(out, "%u", type >> 4);
    if (kind_of(type) != T_OBJECT)
        return;
    const Union *const several = verifier->names[name_of(type)].several;
    for (uint32_t i = 0; several && i < MIN(several->count, ORIGINS_NAMED); i++) {
        g_string_append(out, i > 0 ? " or " : "");
        add_type(out, verifier, object_type(several->members[i], dimensions_of(type)));
    }
    if (several) {
        g_string_append(out, several->count > ORIGINS_NAMED ? " …" : "");
        return;
    }
    const Slice name = name_of(type) == N_UNKNOWN ? slice_of("class that does not load")
                                                  : verifier->names[name_of(type)].text;
    for (uint32_t i = 0; i < MIN(name.length, LONGEST_NAME); i++)
        g_string_append_c(out, name.data[i] == '/' ? '.' : (char)name.data[i]);
    for (uint32_t i = dimensions_of(type); i > 0; i--)
        g_string_append(out, "[]");
}

const char *type_words(Verifier *verifier, Type type)
{
    static const char *const WORDS[] = {"nothing usable",
                                        "an int",
                                        "a float",
                                        "a double",
                                        "a long",
                                        "null",
                                        "uninitialized this",
                                        NULL,
                                        "an uninitialized object",
                                        "half of a long or double",
                                        "a return address"};
    if (WORDS[kind_of(type)])
        return WORDS[kind_of(type)];
    g_autoptr(GString) words = g_string_new(NULL);
    add_type(words, verifier, type);
    return arena_keep(&verifier->arena, words->str);
}

const char *stack_words(Verifier *verifier, const State *state, uint32_t slot)
{
    return type_words(verifier, state->stack[slot - (state->stack[slot] == T_HALF && slot > 0)]);
}

bool blame_types(Verifier *verifier, Type given, Type wanted)
{
    Rejection *const rejection = verifier->rejection;
    if (kind_of(given) != T_OBJECT || kind_of(wanted) != T_OBJECT ||
        rejection->kind != REJECTED_CODE)
        return false;
    if (!rejection->fix)
        rejection->fix = "compile this code again, against the classes that it runs with";
    if (dimensions_of(given) == dimensions_of(wanted) && name_of(given) >= N_OBJECT &&
        name_of(wanted) >= N_OBJECT && !verifier->names[name_of(given)].several) {
        rejection->given = verifier->names[name_of(given)].text;
        rejection->wanted = verifier->names[name_of(wanted)].text;
    }
    return false;
}

static void add_types(GString *out, const Verifier *verifier, const Type *types, uint32_t count)
{
    g_string_append_c(out, '[');
    for (uint32_t i = 0; i < MIN(count, MOST_SLOTS_SHOWN); i += 1 + is_wide(types[i])) {
        g_string_append(out, i > 0 ? ", " : "");
        add_type(out, verifier, types[i] == T_HALF ? T_TOP : types[i]);
    }
    g_string_append(out, count > MOST_SLOTS_SHOWN ? ", …]" : "]");
}

static void add_needed_frame(GString *out, Verifier *verifier, Rejection *rejection)
{
    if (verify_method(verifier, verifier->method, true))
        return;
    const State *const state = verifier->states[rejection->pc];
    if (!state) {
        g_string_append(out, "; nothing reaches this code");
        rejection->fix = "remove the dead code, or make it nops and an athrow with a frame";
        return;
    }
    uint32_t count = state->local_count;
    while (count > 0 && state->locals[count - 1] == T_TOP)
        count--;
    g_string_append(out, "; it needs the locals ");
    add_types(out, verifier, state->locals, count);
    g_string_append(out, " and the stack ");
    add_types(out, verifier, state->stack, state->depth);
}

static const Value *find_value(const Verifier *verifier, const Frame *frame)
{
    if (verifier->bad_local >= 0)
        return (uint32_t)verifier->bad_local < frame->local_count
                   ? &frame->locals[verifier->bad_local]
                   : NULL;
    int32_t slots = 0;
    for (const Value *value = frame->stack; value < frame->stack + frame->depth; value++) {
        slots += 1 + value_is_wide(value);
        if (slots > verifier->bad_slot)
            return value;
    }
    return NULL;
}

static void add_origin(GString *out, const Graph *graph, uint32_t origin)
{
    const uint32_t index = graph_index(graph, origin);
    if (origin == ORIGIN_CALLER)
        g_string_append(out, "the caller");
    else if (index == GRAPH_NONE)
        g_string_append_printf(out, "the catch at pc %d", origin_pc(origin));
    else
        g_string_append_printf(out, "the %s at pc %u",
                               OPCODES[graph->instructions[index].opcode].mnemonic, origin);
}

static void add_origins(GString *out, const Verifier *verifier)
{
    const ClassFile *const cls = verifier->cls;
    g_autoptr(Graph) graph = graph_new(cls, node_at_offset(cls, verifier->method->offset));
    const uint32_t index = graph ? graph_index(graph, verifier->rejection->pc) : GRAPH_NONE;
    if (index == GRAPH_NONE)
        return;
    g_autoptr(Frames) frames =
        frames_new(cls, graph,
                   verifier->infers || verifier->makes_maps ? FRAMES_IGNORE_STACK_MAPS
                                                            : FRAMES_WITH_STACK_MAPS);
    const Frame *const frame = frames_before(frames, index);
    const Value *const value = frame ? find_value(verifier, frame) : NULL;
    if (!value || value->kind == VALUE_TOP)
        return;
    const bool is_dropped = value->flags & VALUE_DROPPED;
    g_string_append(out,
                    is_dropped ? "; a stack-map frame has dropped the value from " : ", from ");
    if (is_dropped)
        verifier->rejection->fix = "have the tool compute the stack maps anew";
    const Origins origins = frames_origins(frames, value);
    for (uint32_t i = 0; i < MIN(origins.count, ORIGINS_NAMED); i++) {
        g_string_append(out, i > 0 ? " or " : "");
        add_origin(out, graph, origins.items[i]);
    }
    g_string_append(out, origins.count == 0 || origins.count > ORIGINS_NAMED ? " …" : "");
}

void rejection_explain(Verifier *verifier)
{
    Rejection *const rejection = verifier->rejection;
    g_autoptr(GString) message = g_string_new(rejection->message);
    if (verifier->lacks_frame)
        add_needed_frame(message, verifier, rejection);
    else if (rejection->kind == REJECTED_CODE &&
             (verifier->bad_slot >= 0 || verifier->bad_local >= 0))
        add_origins(message, verifier);
    rejection->message = arena_keep(&verifier->arena, message->str);
}
