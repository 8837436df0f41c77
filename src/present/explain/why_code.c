#include "classfile/debug.h"
#include "code/idioms/cleanup.h"
#include "code/idioms/for_each.h"
#include "code/idioms/made_up.h"
#include "present/explain/why.h"
#include "present/text/escape.h"

/* The variable that it loads or stores, by name if it has one. */
static void add_local(Text *text, const Sequence *code, const Instruction *instruction)
{
    g_autoptr(DebugInfo) debug = debug_info_new(code->cls, &code->code);
    const LocalName *const local = debug_info_operand(debug, instruction);
    if (local)
        text_name(text, STYLE_MEMBER, local->name);
    else
        text_printf(text, "local %d", instruction->operand);
}

static void add_source(Text *text, const Sequence *code, const ForEach *loop)
{
    Reference member;
    const uint32_t position = (uint32_t)(loop->source - code->items);
    /* In `a ? b : c`, the last instruction is only one of the ways. */
    bool is_choice = false;
    for (uint32_t i = 0; i < position && !is_choice; i++)
        is_choice = OPCODES[code->items[i].opcode].flow == FLOW_GOTO &&
                    code->items[i].operand == (int32_t)loop->source[1].pc;
    if (!is_choice && OPCODES[loop->source->opcode].local == LOCAL_LOAD) {
        add_local(text, code, loop->source);
    } else if (!is_choice && sequence_member(code, position, &member) &&
               !slice_is(member.name, "<init>")) {
        text_name(text, STYLE_MEMBER, member.name);
        text_add(text, member.tag == TAG_FIELDREF ? "" : "()");
    } else {
        text_add(text, loop->is_over_array ? "an array" : "an Iterable");
    }
}

static void add_for_each(Text *text, const Sequence *code, const ForEach *loop)
{
    const bool is_array = loop->is_over_array;
    text_add(text, "A for-each loop over ");
    add_source(text, code, loop);
    text_add(text, ": ");
    if (loop->part == EACH_START && is_array) {
        text_printf(
            text,
            "the compiler keeps the array, its length and an index in the hidden locals %d, "
            "%d and %d",
            loop->array, loop->length, loop->cursor);
    } else if (loop->part == EACH_START) {
        text_printf(text, "the compiler calls iterator(), and keeps that in the hidden local %d",
                    loop->cursor);
    } else if (loop->part == EACH_TEST) {
        text_add(text, is_array ? "it goes on while the hidden index is below the length"
                                : "it goes on while the hidden iterator's hasNext() is true");
    } else if (loop->part == EACH_STEP) {
        text_add(text, is_array ? "the hidden index moves on by one" : "back to hasNext()");
    } else {
        text_add(text, is_array ? "the element at the hidden index" : "what next() gives");
        text_add(text, loop->element ? " goes into " : " is dropped, as nothing uses it");
        if (loop->element)
            add_local(text, code, loop->element);
    }
    text_line(text, ".");
}

static void add_copies(Text *text, const Cleanup *cleanup)
{
    const uint32_t listed = MIN(cleanup->copy_count, CLEANUP_LISTED);
    for (uint32_t i = 0; i < listed; i++) {
        const char *const joint = i + 1 == cleanup->copy_count ? " and " : ", ";
        text_add(text, i == 0 ? "at pc " : joint);
        text_styled_number(text, STYLE_LINK, cleanup->copy_pcs[i]);
    }
    if (cleanup->copy_count > listed)
        text_printf(text, " and %u more", cleanup->copy_count - listed);
}

static void add_finally(Text *text, const Cleanup *cleanup)
{
    if (cleanup->part == CLEANUP_COPY) {
        text_add(text, "A copy of a finally block. The compiler writes one on each way out of the "
                       "try: ");
        add_copies(text, cleanup);
        text_add(text, ", and for exceptions at ");
        text_styled_number(text, STYLE_LINK, cleanup->handler_pc);
    } else {
        text_add(text, "A finally block, as it runs for an exception, which it then throws again");
        text_add(text, cleanup->copy_count > 0 ? ". Each other way out has a copy: " : "");
        add_copies(text, cleanup);
    }
    text_line(text, ".");
}

static void add_resource(Text *text, const Sequence *code, const Cleanup *cleanup)
{
    text_add(text, "A try-with-resources: ");
    if (cleanup->part == CLEANUP_SUPPRESS) {
        text_line(text, "if close() throws after something else has, the first exception wins, and "
                        "addSuppressed() attaches the second to it.");
    } else if (cleanup->part == CLEANUP_NOTE) {
        text_line(text, "it notes what the body threw, so that close() cannot hide that.");
    } else if (!cleanup->resource) {
        text_line(text, "the first exception is thrown again.");
    } else {
        const bool is_copy = cleanup->part == CLEANUP_COPY;
        text_add(text, is_copy ? "the compiler closes the resource ("
                               : "after an exception, it closes the resource (");
        add_local(text, code, cleanup->resource);
        text_add(text,
                 is_copy ? ") on each way out, and for exceptions at pc " : ") and throws again");
        if (is_copy)
            text_styled_number(text, STYLE_LINK, cleanup->handler_pc);
        text_line(text, ".");
    }
}

bool why_code(Text *text, const ClassFile *cls, const Node *instruction)
{
    if (!class_is_from_java(cls))
        return false;
    g_auto(Sequence) code = sequence_of(cls, instruction);
    const uint32_t position = sequence_position(&code, instruction->value);
    ForEach loop;
    Cleanup cleanup;
    if (position == code.count)
        return false;
    if (for_each_at(&code, position, &loop))
        add_for_each(text, &code, &loop);
    if (!cleanup_at(&code, position, &cleanup))
        return false;
    if (cleanup.is_resource)
        add_resource(text, &code, &cleanup);
    else
        add_finally(text, &cleanup);
    return true;
}
