#include "edit/names/sources.h"

#include "classfile/pool.h"

/* Each step may replay hundreds of instructions. Past these, a value counts as computed. */
enum { MOST_STEPS = 64 };

typedef struct {
    const Tracer *tracer;
    GArray *sources;
    GArray *waiting;  /* uint32_t: instructions that have had a hand in the value */
    GHashTable *seen; /* the same, plus one */
} Trace;

Value tracer_operand(const Tracer *tracer, uint32_t index, uint32_t depth)
{
    const Frame *const frame = frames_before(tracer->frames, index);
    return frame && depth < frame->depth ? frame->stack[frame->depth - 1 - depth] : (Value){0};
}

Slice tracer_constant(const Tracer *tracer, uint32_t index, uint32_t depth, Tag tag)
{
    const Value value = tracer_operand(tracer, index, depth);
    const bool is_entry = value.kind == VALUE_OBJECT && (value.flags & VALUE_KNOWN) &&
                          pool_tag(tracer->cls, (uint32_t)value.constant) == tag;
    return pool_text(tracer->cls, is_entry ? (uint32_t)value.constant : 0);
}

/* `slot` is the local that holds the value, if one does. */
static void follow(Trace *trace, const Value *value, uint32_t slot)
{
    if (value->kind == VALUE_TOP)
        return;
    const Origins origins = frames_origins(trace->tracer->frames, value);
    for (uint32_t i = 0; i < origins.count; i++) {
        const uint32_t origin = origins.items[i];
        const uint32_t index = graph_index(trace->tracer->graph, origin);
        if (origin == ORIGIN_CALLER)
            g_array_append_val(trace->sources, ((Source){GRAPH_NONE, slot, false}));
        else if (index != GRAPH_NONE && g_hash_table_add(trace->seen, GUINT_TO_POINTER(index + 1)))
            g_array_append_val(trace->waiting, index);
    }
}

/* Whether a dup between the two instructions may copy what the first has pushed. */
static bool is_copied(const Tracer *tracer, uint32_t maker, uint32_t user)
{
    for (uint32_t i = maker + 1; i < user; i++) {
        const Opcode opcode = tracer->graph->instructions[i].opcode;
        if (opcode < OP_DUP || opcode > OP_DUP2_X2)
            continue;
        for (uint32_t depth = 0; depth < (opcode < OP_DUP2 ? 1U : 2U); depth++) {
            const uint32_t origin = tracer_operand(tracer, i, depth).origin;
            if (origin == tracer->graph->instructions[maker].pc || origin >= ORIGIN_SEVERAL)
                return true;
        }
    }
    return maker > user;
}

GArray *tracer_sources(const Tracer *tracer, uint32_t index, uint32_t depth)
{
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Trace trace = {tracer, g_array_new(FALSE, FALSE, sizeof(Source)), waiting, seen};
    Value value = tracer_operand(tracer, index, depth);
    follow(&trace, &value, 0);
    const guint direct = MIN(waiting->len, MOST_STEPS);
    for (guint i = 0; i < waiting->len; i++) {
        const uint32_t at = g_array_index(waiting, uint32_t, i);
        const Instruction *const instruction = &tracer->graph->instructions[at];
        const LocalUse use = OPCODES[instruction->opcode].local;
        const uint32_t slot = (uint32_t)instruction->operand;
        if (i < MOST_STEPS && use == LOCAL_LOAD) {
            const Frame *const frame = frames_before(tracer->frames, at);
            value = frame && slot < frame->local_count ? frame->locals[slot] : (Value){0};
            follow(&trace, &value, slot);
        } else if (i < MOST_STEPS && (use == LOCAL_STORE || instruction->opcode == OP_CHECKCAST)) {
            value = tracer_operand(tracer, at, 0);
            follow(&trace, &value, 0);
        } else {
            const Source source = {at, 0, i < direct && !is_copied(tracer, at, index)};
            g_array_append_val(trace.sources, source);
        }
    }
    return trace.sources;
}

uint32_t tracer_maker(const Tracer *tracer, uint32_t index, uint32_t depth)
{
    g_autoptr(GArray) sources = tracer_sources(tracer, index, depth);
    return sources->len == 1 ? g_array_index(sources, Source, 0).index : GRAPH_NONE;
}
