/* The part of verification that depends on other classes (JVMS 4.10.1.2, 4.10.1.8): wherever a
 * value of one class stands for another, the verifier loads them and compares. */
#include "classfile/names.h"
#include "code/frames.h"
#include "link/check_private.h"

typedef struct {
    MethodCheck *method;
    ClassCheck *check;
    const Graph *graph;
    Frames *frames;
    uint32_t pc;
} Verifier;

/* False, having reported it, if the class does not load. */
static bool load(Verifier *verifier, Slice name, const Summary **summary)
{
    const Fault fault = check_loading(verifier->check, name, summary);
    check_add_verifier_fault(verifier->method, verifier->pc, &fault);
    return *summary && !fault.cause;
}

static void compare_classes(Verifier *verifier, Slice given, Slice wanted)
{
    const Summary *super = NULL, *summary = NULL;
    /* Any object passes for an interface, without even being loaded. */
    if (!load(verifier, wanted, &super) || summary_is_interface(super) ||
        !load(verifier, given, &summary) ||
        check_may_extend(verifier->check->loader, summary, super))
        return;
    Fault fault = fault_in_class(CAUSE_NOT_ASSIGNABLE, summary);
    fault.other.owner = wanted;
    check_add_verifier_fault(verifier->method, verifier->pc, &fault);
}

/* Code that is wrong whatever the other classes are is left to the frame analysis. */
static void assign(Verifier *verifier, const Value *given, const Value *wanted)
{
    static const char object[] = "java/lang/Object";
    if (given->kind == VALUE_OBJECT && wanted->kind == VALUE_OBJECT && given->name.data &&
        wanted->name.data && given->dimensions == wanted->dimensions &&
        !slice_equal(given->name, wanted->name) && !slice_is(wanted->name, object) &&
        !slice_is(given->name, object))
        compare_classes(verifier, given->name, wanted->name);
}

static void assign_to_type(Verifier *verifier, const Value *given, Slice descriptor)
{
    if (given->kind == VALUE_OBJECT && name_in_descriptor(descriptor).data) {
        const Value wanted = value_of_descriptor(descriptor);
        assign(verifier, given, &wanted);
    }
}

/* A protected member of a superclass in another package may be used only on the class's own kind.
 */
static void check_protected(Verifier *verifier, const Value *receiver, uint16_t index)
{
    ClassCheck *const check = verifier->check;
    const Linked *const linked = check_resolve(check, index);
    const SummaryMember *const member = linked->member;
    if (!member || !(member->flags & ACC_PROTECTED) || linked->fault || receiver->dimensions > 0 ||
        (receiver->kind != VALUE_OBJECT && receiver->kind != VALUE_UNINITIALIZED) ||
        linked->summary == check->self || summary_same_package(check->self, member->owner) ||
        !check_may_extend(check->loader, check->self, linked->summary))
        return;
    const Summary *summary = NULL;
    if (!load(verifier, receiver->name, &summary) ||
        check_may_extend(check->loader, summary, check->self))
        return;
    Fault fault = fault_in_member(CAUSE_PROTECTED_RECEIVER, member);
    fault.other = fault.target;
    fault.index = index;
    check_add_verifier_fault(verifier->method, verifier->pc, &fault);
}

static void verify_member(Verifier *verifier, const Instruction *at, const Frame *frame)
{
    const Opcode opcode = at->opcode;
    Reference member;
    if (!pool_reference(verifier->check->cls, (uint32_t)at->operand, &member))
        return;
    /* The operands are all that the instruction pops, so the last parameter is on top. */
    Slice types[UINT8_MAX];
    uint32_t count = 0;
    if (opcode == OP_PUTFIELD || opcode == OP_PUTSTATIC) {
        types[count++] = member.descriptor;
    } else if (slice_has_prefix(member.descriptor, "(")) {
        Slice list = slice_after(member.descriptor, 1);
        while (count < UINT8_MAX && !slice_has_prefix(list, ")") &&
               signature_next_type(&list, &types[count]))
            count++;
    }
    const bool has_receiver =
        opcode != OP_PUTSTATIC && opcode != OP_INVOKESTATIC && opcode != OP_INVOKEDYNAMIC;
    if (frame->depth < count + has_receiver)
        return;
    const Value *const arguments = frame->stack + frame->depth - count;
    for (uint32_t i = 0; i < count; i++)
        assign_to_type(verifier, &arguments[i], types[i]);
    if (!has_receiver || name_is_array(member.owner))
        return;
    const Value owner = value_object(member.owner);
    assign(verifier, &arguments[-1], &owner);
    if (opcode != OP_INVOKEINTERFACE &&
        (opcode != OP_INVOKESPECIAL || arguments[-1].kind == VALUE_UNINITIALIZED))
        check_protected(verifier, &arguments[-1], (uint16_t)at->operand);
}

static void verify_instruction(Verifier *verifier, uint32_t index)
{
    const Instruction *const at = &verifier->graph->instructions[index];
    const bool uses_member = at->opcode >= OP_PUTSTATIC && at->opcode <= OP_INVOKEDYNAMIC;
    if (!uses_member && at->opcode != OP_ARETURN && at->opcode != OP_ATHROW)
        return;
    const Frame *const frame = frames_before(verifier->frames, index);
    if (!frame || frame->depth == 0)
        return;
    verifier->pc = at->pc;
    const Value *const top = &frame->stack[frame->depth - 1];
    if (uses_member)
        verify_member(verifier, at, frame);
    else if (at->opcode == OP_ATHROW)
        assign_to_type(verifier, top, slice_of("Ljava/lang/Throwable;"));
    else
        assign_to_type(verifier, top, slice_tail(verifier->method->member.descriptor, ')'));
}

/* Compares a frame with the one that the stack map declares for instruction `to`. */
static void verify_flow(Verifier *verifier, const Frame *frame, uint32_t to, bool with_stack)
{
    const Frame *const declared = frames_declared(verifier->frames, to);
    if (!frame || !declared)
        return;
    for (uint32_t i = 0; i < MIN(frame->local_count, declared->local_count); i++)
        assign(verifier, &frame->locals[i], &declared->locals[i]);
    for (uint32_t i = 0; with_stack && i < MIN(frame->depth, declared->depth); i++)
        assign(verifier, &frame->stack[i], &declared->stack[i]);
}

static void verify_block(Verifier *verifier, const Block *block)
{
    const Graph *const graph = verifier->graph;
    const Frame *frame = frames_before(verifier->frames, block->first);
    verifier->pc = graph->instructions[block->first].pc;
    for (uint32_t i = 0; i < block->handler_count; i++)
        verify_flow(verifier, frame, graph->blocks[block->edges[i].to].first, false);
    for (uint32_t i = block->first; i < block->end; i++)
        verify_instruction(verifier, i);
    if (block->edge_count == block->handler_count)
        return;
    frame = frames_after(verifier->frames, block->end - 1, &(Effect){0});
    verifier->pc = graph->instructions[block->end - 1].pc;
    for (uint32_t i = block->handler_count; i < block->edge_count; i++)
        verify_flow(verifier, frame, graph->blocks[block->edges[i].to].first, true);
}

void check_verify(MethodCheck *method)
{
    const ClassFile *const cls = method->check->cls;
    g_autoptr(Graph) graph = graph_new(cls, method->member.node);
    g_autoptr(Frames) frames = frames_new(cls, graph, FRAMES_WITH_STACK_MAPS);
    Verifier verifier = {method, method->check, graph, frames};
    /* Where the frames do not add up, the classes in them are not to be trusted. */
    for (uint32_t i = 0; frames_problem_count(frames) == 0 && i < graph->block_count; i++)
        verify_block(&verifier, &graph->blocks[i]);
}
