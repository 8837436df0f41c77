#include "present/run/words.h"

#include "present/java/type.h"
#include "present/text/escape.h"

static void add_method(Text *text, Slice owner, Slice name)
{
    text_class(text, owner, NAMES_SIMPLE);
    text_char(text, '.');
    text_name(text, STYLE_MEMBER, name);
}

void text_run_call(Text *text, const Recording *run, uint32_t step, bool names_class)
{
    const RunCall *const call = run_step_call(run, step);
    const Member *const method = &call->method->member;
    g_autoptr(GArray) locals = run_values_new();
    run_step_locals(run, call->first, locals);
    if (names_class)
        add_method(text, class_name(call->method->owner->cls), method->name);
    else
        text_name(text, STYLE_MEMBER, method->name);
    text_char(text, '(');
    const uint32_t first = !(method->flags & ACC_STATIC);
    for (uint32_t slot = first; slot < locals->len; slot++) {
        const RunValue value = g_array_index(locals, RunValue, slot);
        if (value.type != RUN_UNSET && text_next_item(text, slot == first))
            text_run_value(text, run, value, call->first, DETAIL_BRIEF);
    }
    text_char(text, ')');
}

uint32_t run_stack_kept(const GArray *before, const GArray *after)
{
    uint32_t kept = 0;
    for (; kept < MIN(before->len, after->len); kept++) {
        if (!run_value_is_same(g_array_index(before, RunValue, kept),
                               g_array_index(after, RunValue, kept)))
            break;
    }
    return kept;
}

static void add_values(Text *text, const Recording *run, const GArray *stack, uint32_t first,
                       uint32_t step)
{
    for (uint32_t i = first; i < stack->len; i++) {
        text_add(text, i == first ? "" : i + 1 < stack->len ? ", " : " and ");
        text_run_value(text, run, g_array_index(stack, RunValue, i), step, DETAIL_NAME);
    }
}

void text_run_effect(Text *text, const Recording *run, uint32_t step)
{
    const uint32_t next = run_next_in_call(run, step);
    if (next == RUN_NONE)
        return;
    g_autoptr(GArray) before = run_values_new();
    g_autoptr(GArray) after = run_values_new();
    run_step_stack(run, step, before);
    run_step_stack(run, next, after);
    const uint32_t kept = run_stack_kept(before, after);
    text_add(text, kept < before->len ? "pops " : "");
    add_values(text, run, before, kept, step);
    text_add(text, kept == after->len ? "" : kept < before->len ? ", pushes " : "pushes ");
    add_values(text, run, after, kept, next);
}

/* The first of its callees that the instruction itself called; or NULL. */
static const RunCall *direct_callee(const Recording *run, uint32_t step)
{
    enum { MOST_TRIED = 64 }; /* static initialisers may come first */
    uint32_t at = step + 1;
    for (uint32_t i = 0; i < MOST_TRIED && at < run_length(run); i++) {
        const RunCall *const call = run_step_call(run, at);
        if (call->caller != step)
            break;
        if (call->is_direct)
            return call;
        at = call->end;
    }
    return NULL;
}

static void add_callee(Text *text, const Recording *run, Loader *loader, uint32_t step)
{
    const RunCall *const callee = direct_callee(run, step);
    const SummaryMember *const reached = callee ? NULL : run_step_reached(run, loader, step);
    const Opcode opcode = run_step_instruction(run, step)->opcode;
    if (!callee && !reached)
        return;
    text_add(text,
             opcode == OP_INVOKEVIRTUAL || opcode == OP_INVOKEINTERFACE ? "reaches " : "calls ");
    if (callee)
        add_method(text, class_name(callee->method->owner->cls), callee->method->member.name);
    else
        add_method(text, member_owner(reached)->name, member_name(reached));
}

static RunValue top_of(const Recording *run, uint32_t step, GArray *values)
{
    run_step_stack(run, step, values);
    return values->len > 0 ? g_array_index(values, RunValue, values->len - 1) : (RunValue){0};
}

static void add_return(Text *text, const Recording *run, uint32_t step, GArray *values)
{
    text_add(text, "returns");
    if (run_step_instruction(run, step)->opcode == OP_RETURN)
        return;
    RunValue value = top_of(run, step, values);
    const Slice descriptor = run_step_body(run, step)->method.descriptor;
    if (slice_has_suffix(descriptor, ")Z") || slice_has_suffix(descriptor, ")C"))
        value.type = (char)descriptor.data[descriptor.length - 1];
    text_char(text, ' ');
    text_run_value(text, run, value, step, DETAIL_BRIEF);
}

static void add_store(Text *text, const Recording *run, uint32_t next, uint32_t slot,
                      GArray *values)
{
    run_step_locals(run, next, values);
    if (slot >= values->len)
        return;
    text_run_local_name(text, run, run_local_name(run, next, slot) ? next : next - 1, slot);
    text_add(text, " = ");
    const RunValue value = g_array_index(values, RunValue, slot);
    const RunObject *const object = run_object(run, value);
    /* A handler's note has given the message already. */
    text_run_value(text, run, value, next,
                   object && object->kind == OBJECT_THROWABLE ? DETAIL_NAME : DETAIL_BRIEF);
}

void text_run_outcome(Text *text, const Recording *run, Loader *loader, uint32_t step)
{
    const Instruction *const instruction = run_step_instruction(run, step);
    const OpcodeInfo *const info = &OPCODES[instruction->opcode];
    const RunValue thrown = run_step_thrown(run, step);
    const uint32_t next = run_next_in_call(run, step);
    const size_t start = text->out->len;
    g_autoptr(GArray) values = run_values_new();
    add_callee(text, run, loader, step);
    if (thrown.type) {
        text_add(text, text->out->len > start ? ", which " : "");
        text_styled(text, STYLE_PROBLEM, "throws ");
        text_run_value(text, run, thrown, step, DETAIL_BRIEF);
    } else if (info->flow == FLOW_RETURN) {
        add_return(text, run, step, values);
    } else if (next == RUN_NONE) {
        return;
    } else if (info->local == LOCAL_STORE || info->local == LOCAL_INCREMENT) {
        add_store(text, run, next, (uint32_t)instruction->operand, values);
    } else if (info->flow != FLOW_NEXT) {
        const uint32_t to = run_step_instruction(run, next)->pc;
        const bool stays = info->flow == FLOW_BRANCH && to != (uint32_t)instruction->operand;
        text_add(text, stays ? "does not jump" : "jumps to ");
        if (!stays)
            text_styled_number(text, STYLE_LINK, to);
    } else if (instruction->opcode >= OP_INVOKEVIRTUAL && instruction->opcode <= OP_INVOKEDYNAMIC) {
        Reference callee;
        if (!pool_reference(run_step_body(run, step)->cls, (uint32_t)instruction->operand,
                            &callee) ||
            slice_has_suffix(callee.descriptor, ")V"))
            return;
        text_add(text, text->out->len > start ? ", which gives " : "gives ");
        text_run_value(text, run, top_of(run, next, values), next, DETAIL_BRIEF);
    }
}

void text_run_note(Text *text, const Recording *run, const RunNote *note)
{
    if (note->kind == NOTE_LOADS || note->kind == NOTE_INITIALISES) {
        text_add(text, note->kind == NOTE_LOADS ? "the JVM loads " : "the JVM initialises ");
        text_class(text, note->name, NAMES_SIMPLE);
        if (note->kind == NOTE_INITIALISES)
            text_add(text, note->number ? ", by its <clinit>" : ", which has no <clinit>");
    } else if (note->kind == NOTE_SKIPS) {
        const RunMethod *const method = run->methods->pdata[note->number];
        add_method(text, class_name(method->owner->cls), method->member.name);
        text_printf(text, " runs as one step, as %s", method->why_skipped);
    } else if (note->kind == NOTE_CAUGHT) {
        text_add(text, "this handler catches ");
        text_run_value(text, run, (RunValue){note->number, .type = RUN_REFERENCE}, note->step,
                       DETAIL_BRIEF);
    }
}

void text_run_end(Text *text, const Recording *run)
{
    static const char *const WORDS[] = {
        [END_RETURNED] = "returned",
        [END_THREW] = "threw",
        [END_EXITED] = "ended the JVM, with status",
        [END_CRASHED] = "lost its JVM to signal",
        [END_STEP_LIMIT] = "was stopped at the limit on steps",
        [END_TIME_LIMIT] = "was stopped at the limit on time",
        [END_OUTPUT_LIMIT] = "was stopped at the limit on output",
        [END_CANCELLED] = "was stopped",
    };
    text_styled(text, run_went_well(run) ? STYLE_PLAIN : STYLE_PROBLEM, WORDS[run->end]);
    if (run->end == END_EXITED || run->end == END_CRASHED)
        text_printf(text, " %d", run->status);
    if (run->result.type != RUN_UNSET) {
        text_char(text, ' ');
        text_run_value(text, run, run->result, run_length(run), DETAIL_FULL);
    }
    text_add(text, run->left_threads ? ", and left threads that had to be stopped" : "");
}

void text_run_output(Text *text, const Recording *run, size_t start, size_t end, const char *prefix)
{
    while (start < end) {
        const char *const line = run->output->str + start;
        const char *const ending = memchr(line, '\n', end - start);
        Slice rest = slice_of_chars(line, ending ? (size_t)(ending - line) : end - start);
        start += rest.length + 1;
        rest.length -= slice_has_suffix(rest, "\r");
        text_styled(text, STYLE_DIM, prefix);
        for (const uint8_t *tab; (tab = memchr(rest.data, '\t', rest.length));) {
            text_escaped(text, (Slice){rest.data, (uint32_t)(tab - rest.data)}, ESCAPE_NAME);
            text_spaces(text, 4);
            rest = slice_after(rest, (uint32_t)(tab - rest.data) + 1);
        }
        text_escaped(text, rest, ESCAPE_NAME);
        text_newline(text);
    }
}
