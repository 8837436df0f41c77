#include "link/judge.h"
#include "program/strides.h"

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

/* Most methods are fine, and decoding them into nodes would be much of the work. */
static bool find_nodes(MethodCheck *method)
{
    const ClassFile *const cls = method->check->cls;
    if (!method->member.node)
        method->member.node = node_ancestor(node_at_offset(cls, method->offset), F_METHOD_INFO);
    return method->code.attribute || code_read(cls, method->member.node, &method->code);
}

static void report(MethodCheck *method, LinkFinding *finding)
{
    find_nodes(method);
    if (!method->debug)
        method->debug = debug_info_new(method->check->cls, &method->code);
    finding->site.name = method->member.name;
    finding->site.descriptor = method->member.descriptor;
    finding->line = debug_info_line(method->debug, finding->pc);
    check_add(method->check, finding);
}

void method_check_report(MethodCheck *method, Role role, uint32_t pc, const Fault *fault)
{
    /* javac writes such bridges in abstract classes, and overrides them in the concrete ones. */
    if (fault->cause == CAUSE_ABSTRACT_CALL && (method->member.flags & ACC_BRIDGE) &&
        (method->check->self->flags & ACC_ABSTRACT))
        return;
    LinkFinding finding = {.fault = *fault,
                           .role = role,
                           .pc = pc,
                           .offset = skim_offset(method->check->cls, method->code.bytes.data + pc)};
    /* A lambda is made without complaint, and fails wherever it is called. */
    if (role == ROLE_CODE && fault->cause != CAUSE_NOT_IN_LAMBDA)
        finding.caught = find_catch(method, pc, finding_error(&finding));
    finding.fault.is_warning = fault->is_warning || finding.caught.data;
    report(method, &finding);
}

static void check_instructions(MethodCheck *method)
{
    const Slice bytes = method->code.bytes;
    Instruction at;
    Fault fault;
    for (uint32_t next = 0; next_pool_instruction(bytes, &next, &at);) {
        if (check_operand(method->check, at.opcode, (uint16_t)at.operand, method->member.name,
                          &fault))
            method_check_report(method, ROLE_CODE, at.pc, &fault);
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
        if (!linked->fault)
            continue;
        LinkFinding finding = {
            .fault = *linked->fault, .role = ROLE_CATCH, .pc = handler.handler_pc};
        finding.offset = skim_offset(check->cls, code->handlers) + i * (uint32_t)sizeof handler;
        report(method, &finding);
    }
}

bool method_check_start(MethodCheck *method, ClassCheck *check, const SkimMember *member)
{
    const ClassFile *const cls = check->cls;
    *method = (MethodCheck){check,
                            member->offset,
                            {NULL, member->flags, pool_utf8(cls, member->name_index),
                             pool_utf8(cls, member->descriptor_index)}};
    return skim_code_as_run(skim_attribute(cls, member->attributes, F_CODE), &method->code,
                            &(SkimList){0});
}

void judge_references(ClassCheck *check, const SkimMember *member)
{
    MethodCheck method;
    if (!method_check_start(&method, check, member))
        return;
    check_instructions(&method);
    check_handlers(&method);
    g_clear_pointer(&method.debug, debug_info_free);
}
