/* Puts calls of agent/Recorder.java between a method's instructions. They only copy values, and
 * jump nowhere, so the code keeps its types, its lines and the messages of its exceptions. */
#include "record/probes.h"

#include "classfile/signature.h"
#include "classfile/version.h"

/* A probe pushes a copy of a long, and the frame. None of its instructions is longer than 4. */
enum { PROBE_SLOTS = 3, LONGEST_ADDED = 4, SWITCH_PADDING = 3 };

/* Each stack-map frame will spell out every local. */
#define MOST_MAP_ITEMS (UINT64_C(1) << 22)

typedef struct {
    Assembly *code;
    const Body *body;
    int32_t frame; /* the new local */
    uint32_t size; /* in bytes, at most */
    Label covered; /* where the range of the last handler began; LABEL_NONE outside one */
    Label handler; /* which tells that an exception leaves the method */
} Instrumenter;

static void add(Instrumenter *work, Opcode opcode, int32_t operand)
{
    assembly_op(work->code, opcode, operand);
    work->size += OPCODES[opcode].layout == F_INSTRUCTION_PLAIN ? 1
                  : opcode == OP_SIPUSH                         ? 3
                  : operand > UINT8_MAX                         ? LONGEST_ADDED
                                                                : 2;
}

static void call(Instrumenter *work, const char *name, const char *descriptor)
{
    assembly_member(work->code, OP_INVOKESTATIC,
                    &(Reference){TAG_METHODREF, .owner = slice_of("classview/Recorder"),
                                 slice_of(name), slice_of(descriptor)});
    work->size += 3;
}

/* `from` is a local, or PROBE_TOP. */
static void log_value(Instrumenter *work, const char *name, char type, int32_t from)
{
    static const char *const DESCRIPTORS[] = {"(II)V", "(JI)V", "(FI)V", "(DI)V",
                                              "(Ljava/lang/Object;I)V"};
    static const char TYPES[] = "IJFDL";
    const char *const found = strchr(TYPES, type);
    const uint32_t kind = found ? (uint32_t)(found - TYPES) : 0;
    if (from == PROBE_TOP)
        add(work, type == 'J' || type == 'D' ? OP_DUP2 : OP_DUP, 0);
    else
        add(work, OP_ILOAD + kind, from);
    add(work, OP_ILOAD, work->frame);
    call(work, name, DESCRIPTORS[kind]);
}

static void log_entry(Instrumenter *work, uint32_t number)
{
    const Member *const method = &work->body->method;
    assembly_number(work->code, TAG_INTEGER, number);
    work->size += 3;
    call(work, "enter", "(I)I");
    add(work, OP_ISTORE, work->frame);
    int32_t slot = !(method->flags & ACC_STATIC);
    if (slot && !slice_is(method->name, "<init>"))
        log_value(work, "value", RUN_REFERENCE, 0);
    Signature signature = {0};
    signature_split(method->descriptor, SYNTAX_METHOD_DESCRIPTOR, &signature);
    for (Slice type; signature_next_type(&signature.types, &type);) {
        log_value(work, "value", run_type_of(type), slot);
        slot += (int32_t)signature_slots(type);
    }
}

/* A verifier lets no one handler cover both sides of a constructor's call of super(). */
static void cover(Instrumenter *work, bool is_covered)
{
    if (is_covered == (work->covered != LABEL_NONE))
        return;
    const Label here = assembly_new_label(work->code);
    assembly_place(work->code, here);
    if (!is_covered)
        ARENA_ADD(&work->code->draft->arena, work->code->catches,
                  ((Catch){work->covered, here, work->handler}));
    work->covered = is_covered ? here : LABEL_NONE;
}

static const char *step_probe(const Graph *graph, uint32_t index)
{
    const Opcode before = index > 0 ? graph->instructions[index - 1].opcode : OP_NOP;
    return graph_flow(graph, index) == FLOW_RETURN ? "leave"
           : (before >= OP_IASTORE && before <= OP_SASTORE) ||
                   (before >= OP_INVOKEVIRTUAL && before <= OP_INVOKEDYNAMIC)
               ? "resume"
               : "step";
}

static void add_instruction(Instrumenter *work, const CodeItem *item, const Probe *probes,
                            const bool *is_handler)
{
    const uint32_t index = graph_index(work->body->graph, item->origin);
    const Probe *const probe = &probes[index];
    cover(work, probe->is_reached && !probe->is_before_super);
    if (probe->is_reached) {
        if (is_handler[index])
            log_value(work, "caught", RUN_REFERENCE, PROBE_TOP);
        add(work, OP_ILOAD, work->frame);
        add(work, OP_SIPUSH, (int32_t)item->origin);
        call(work, step_probe(work->body->graph, index), "(II)V");
    }
    assembly_add(work->code, *item);
    work->size += OPCODES[item->opcode].flow == FLOW_SWITCH ? SWITCH_PADDING : 0;
    if (probe->logged != PROBE_NOTHING)
        log_value(work, "value", probe->initialises ? RUN_REFERENCE : probe->pushed, probe->logged);
}

bool instrument_method(Draft *draft, const Body *body, uint32_t number, uint32_t limit)
{
    const Graph *const graph = body->graph;
    const uint32_t frame = graph->code.max_locals;
    if (MAX(frame, graph->code.max_stack) > UINT16_MAX - PROBE_SLOTS ||
        (uint64_t)frame * graph->block_count > MOST_MAP_ITEMS)
        return false;
    Assembly *const code = assembly_read(draft, body->method.node);
    if (!code)
        return false;
    g_autofree Probe *probes = probes_plan(body);
    g_autofree bool *is_handler = g_new0(bool, graph->count);
    HandlerRange range;
    for (uint32_t i = 0; i < graph->code.handler_count; i++) {
        if (graph_handler(graph, i, &range))
            is_handler[range.target] = true;
    }

    Instrumenter work = {code, body, (int32_t)frame, graph->length,
                         .handler = assembly_new_label(code)};
    const CodeItems items = assembly_take_items(code);
    const uint32_t catch_count = code->catches.count;
    log_entry(&work, number);
    for (const CodeItem *item = items.items; item < items.items + items.count; item++) {
        if (item->opcode == OP_LABEL)
            assembly_add(code, *item);
        else
            add_instruction(&work, item, probes, is_handler);
    }
    cover(&work, false);
    const bool has_maps = draft->cls->major >= JAVA_6;
    if (has_maps)
        maps_add_local(code, &body->method, frame);
    if (code->catches.count > catch_count) {
        assembly_place(code, work.handler);
        log_value(&work, "unwound", RUN_REFERENCE, PROBE_TOP);
        add(&work, OP_ATHROW, 0);
        if (has_maps)
            maps_add_handler(code, work.handler, frame);
    }
    code->keeps_types = true;
    code->max_stack += PROBE_SLOTS;
    code->max_locals++;
    if (work.size <= limit)
        draft_set_code(draft, body->method.node, code);
    return work.size <= limit;
}

void instrument_skipped(Draft *draft, const Member *method, uint32_t number)
{
    enum { ADDED = 8 };
    Code old;
    Assembly *const code =
        code_read(draft->cls, method->node, &old) && old.bytes.length <= UINT16_MAX - ADDED
            ? assembly_read(draft, method->node)
            : NULL;
    if (!code)
        return;
    const CodeItems items = assembly_take_items(code);
    assembly_number(code, TAG_INTEGER, number);
    call(&(Instrumenter){code}, "skipped", "(I)V");
    for (uint32_t i = 0; i < items.count; i++)
        assembly_add(code, items.items[i]);
    code->keeps_types = true;
    code->max_stack = MAX(code->max_stack, 1);
    draft_set_code(draft, method->node, code);
}
