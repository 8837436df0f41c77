#include "analysis/check_private.h"

/* Whether a handler always throws again what it caught, as that of try-with-resources does. It
 * follows the code forward, so it ends. */
static bool handler_rethrows(const Code *code, uint32_t pc)
{
    Instruction at;
    int32_t slot = -1, loaded = -1;
    uint32_t furthest = 0;
    while (pc < code->bytes.length && instruction_decode(code->bytes, pc, &at) == INSTRUCTION_OK) {
        const OpcodeInfo *const info = &OPCODES[at.opcode];
        if (slot < 0 && info->local != LOCAL_STORE)
            return false;
        if (info->flow == FLOW_THROW)
            return loaded == slot && furthest <= pc;
        const bool jumps = info->flow == FLOW_GOTO || info->flow == FLOW_BRANCH;
        if (jumps ? at.operand <= (int32_t)pc : info->flow != FLOW_NEXT)
            return false;
        slot = slot < 0 ? at.operand : slot;
        loaded = info->local == LOCAL_LOAD ? at.operand : -1;
        furthest = jumps ? MAX(furthest, (uint32_t)at.operand) : furthest;
        pc = info->flow == FLOW_GOTO ? (uint32_t)at.operand : pc + at.length;
    }
    return false;
}

/* The type of the handler that deals with an error at `pc`; no data if none does. */
static Slice find_catch(const MethodCheck *method, uint32_t pc, LinkError error)
{
    for (uint32_t i = 0; i < method->code.handler_count; i++) {
        const Handler handler = code_handler(&method->code, i);
        if (pc < handler.start_pc || pc >= handler.end_pc)
            continue;
        const Slice type = pool_class_name(method->check->cls, handler.catch_type);
        if (link_error_is_a(error, type) && !(slice_is(type, "java/lang/Throwable") &&
                                              handler_rethrows(&method->code, handler.handler_pc)))
            return type;
    }
    return (Slice){NULL, 0};
}

static void report(MethodCheck *method, LinkFinding *finding)
{
    if (!method->debug)
        method->debug = debug_info_new(method->check->cls, &method->code);
    finding->site.name = method->member.name;
    finding->site.descriptor = method->member.descriptor;
    finding->line = debug_info_line(method->debug, finding->pc);
    check_add(method->check, finding);
}

void check_add_verifier_fault(MethodCheck *method, uint32_t pc, const Fault *fault)
{
    if (fault->cause)
        report(method, &(LinkFinding){.fault = *fault,
                                      .role = ROLE_VERIFY,
                                      .pc = pc,
                                      .offset = method->code.array->offset + pc});
}

static void report_instruction(MethodCheck *method, uint32_t pc, const Fault *fault)
{
    /* javac writes such bridges in abstract classes, and overrides them in the concrete ones. */
    if (fault->cause == CAUSE_ABSTRACT_CALL && (method->member.flags & ACC_BRIDGE) &&
        (method->check->self->flags & ACC_ABSTRACT))
        return;
    LinkFinding finding = {
        .fault = *fault, .role = ROLE_CODE, .pc = pc, .offset = method->code.array->offset + pc};
    /* A lambda is made without complaint, and fails wherever it is called. */
    if (fault->cause != CAUSE_NOT_IN_LAMBDA)
        finding.caught = find_catch(method, pc, finding_error(&finding));
    finding.fault.is_warning = fault->is_warning || finding.caught.data;
    report(method, &finding);
}

static void check_instructions(MethodCheck *method)
{
    ClassCheck *const check = method->check;
    const Slice bytes = method->code.bytes;
    Instruction at;
    Fault fault;
    for (uint32_t pc = 0; pc < bytes.length; pc += at.length) {
        if (instruction_decode(bytes, pc, &at) != INSTRUCTION_OK) {
            check->is_damaged = true;
            return;
        }
        const uint16_t index = at.length > 1 ? instruction_pool_index(&at) : 0;
        if (index && check_operand(check, at.opcode, index, method->member.name, &fault))
            report_instruction(method, pc, &fault);
    }
}

/* The verifier loads each catch type before any code runs, so no handler can help. */
static void check_handlers(MethodCheck *method)
{
    ClassCheck *const check = method->check;
    const Code *const code = &method->code;
    for (uint32_t i = 0; i < code->handler_count; i++) {
        const Handler handler = code_handler(code, i);
        if (handler.catch_type == 0)
            continue;
        const Linked *const linked = check_resolve(check, handler.catch_type);
        const Summary *const throwable = check_find(check, slice_of("java/lang/Throwable"));
        LinkFinding finding = {.role = ROLE_CATCH, .pc = handler.handler_pc};
        if (linked->fault) {
            finding.fault = *linked->fault;
        } else if (linked->summary && throwable &&
                   !check_may_extend(check->loader, linked->summary, throwable)) {
            finding.fault = fault_in_class(CAUSE_NOT_ASSIGNABLE, linked->summary);
            finding.fault.other.owner = throwable->name;
        } else {
            continue;
        }
        const Node *const row =
            node_nth(check->cls, node_child(check->cls, code->attribute, F_HANDLERS), i);
        finding.offset = (row ? row : code->attribute)->offset;
        report(method, &finding);
    }
}

void check_code(ClassCheck *check, const Node *node)
{
    MethodCheck method = {.check = check};
    if (!member_read(check->cls, node, &method.member) ||
        !code_read(check->cls, node, &method.code))
        return;
    check_instructions(&method);
    check_handlers(&method);
    if (check->needs_verifying)
        check_verify(&method);
    g_clear_pointer(&method.debug, debug_info_free);
}
