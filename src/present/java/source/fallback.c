/* A method that Java cannot say is shown in comments. */
#include "classfile/pool.h"
#include "code/idioms/bootstrap.h"
#include "present/java/source/writer.h"
#include "present/java/type.h"
#include "present/text/constant.h"
#include "present/text/escape.h"

enum { LONGEST_TEXT = 200 };

static void write_comment(Writer *writer, Style style, Text *content)
{
    text_style(&writer->text, style);
    put(writer, "// ");
    write_in_comment(writer, content->out);
    text_style(&writer->text, STYLE_PLAIN);
    text_empty(content);
}

static void write_instructions(Writer *writer, const Definition *method)
{
    enum { MNEMONIC_WIDTH = 14, PC_WIDTH = 5 };
    const ClassFile *const file = method->owner->cls->file;
    g_auto(Text) line = text_new(TEXT_PLAIN);
    line.longest = LONGEST_TEXT;
    Code code;
    code_read(file, method->feature->node, &code);
    for (uint32_t i = 0; i < method->instruction_count && !text_is_full(&writer->text); i++) {
        Instruction at;
        const bool is_sound = instruction_decode(code.bytes, method->pcs[i], &at) == INSTRUCTION_OK;
        text_number_right(&line, method->pcs[i], PC_WIDTH);
        text_add(&line, ": ");
        if (is_sound)
            text_instruction_resolved(&line, file, &at, MNEMONIC_WIDTH);
        else
            text_add(&line, "no instruction");
        for (uint32_t k = 0;
             is_sound && OPCODES[at.opcode].flow == FLOW_SWITCH && k <= (uint32_t)at.extra; k++) {
            if (k == (uint32_t)at.extra)
                text_printf(&line, "; default: %d }", at.operand);
            else
                text_printf(&line, "; %d: %d", instruction_case(&at, k).key,
                            instruction_case(&at, k).target);
        }
        start_line(writer);
        span_open(writer, SPAN_STATEMENT);
        span_take(writer, &(Tree){.origin = method->first_origin + i});
        write_comment(writer, STYLE_DIM, &line);
        span_close(writer);
    }
    for (uint32_t i = 0; i < code.handler_count && !text_is_full(&writer->text); i++) {
        const Handler handler = code_handler(&code, i);
        text_printf(&line, "from %u to %u, at %u catch ", handler.start_pc, handler.end_pc,
                    handler.handler_pc);
        if (handler.catch_type)
            text_constant(&line, file, handler.catch_type, NOTATION_BRIEF);
        else
            text_add(&line, "any");
        start_line(writer);
        write_comment(writer, STYLE_DIM, &line);
    }
}

/* The statements, with the instructions that Java lacks in their places. */
static void write_sketch(Writer *writer, const Tree *body)
{
    const uint32_t margin = writer->margin;
    writer->margin = margin > 0 ? margin : writer->indent;
    write_statements(writer, body, body->count);
    writer->margin = margin;
}

void write_dynamic(Writer *writer, const Tree *tree)
{
    enum { MOST_ARGUMENTS = 8 };
    const ClassFile *const file = writer->scope.body->cls->file;
    const uint32_t index = (uint32_t)tree->number;
    g_auto(Text) line = text_new(TEXT_PLAIN);
    line.longest = LONGEST_TEXT;
    CallSite call;
    if (call_site_read(file, index, &call)) {
        text_member(&line, call.bootstrap.method.owner, call.bootstrap.method.name,
                    (Slice){NULL, 0}, NAMES_SIMPLE);
        text_char(&line, '(');
        text_quoted(&line, call.site.name);
        for (uint32_t i = 0; i < MIN(call.bootstrap.arguments.count, MOST_ARGUMENTS); i++) {
            text_add(&line, ", ");
            text_constant(&line, file, bootstrap_argument(&call.bootstrap, i), NOTATION_BRIEF);
        }
        text_add(&line, call.bootstrap.arguments.count > MOST_ARGUMENTS ? ", ...)" : ")");
    } else {
        text_constant(&line, file, index, NOTATION_BRIEF);
    }
    const bool is_call = pool_tag(file, index) == TAG_INVOKE_DYNAMIC;
    text_styled(&writer->text, STYLE_PROBLEM, is_call ? "invokedynamic " : "ldc ");
    write_in_comment(writer, line.out);
    if (is_call)
        write_arguments(writer, tree);
}

/* It compiles, so that the rest of the class does, but nobody could take it to work. */
void write_fallback(Writer *writer, const Definition *method)
{
    JavaPart *const part = &g_array_index(writer->java->parts, JavaPart, method->number);
    part->problem = arena_keep(&writer->java->arena, method->problem);
    g_auto(Text) line = text_new(TEXT_PLAIN);
    text_add(&line, "NOT DECOMPILED: ");
    text_untrusted(&line, method->problem);
    put(writer, "{");
    writer->indent += INDENT;
    start_line(writer);
    write_comment(writer, STYLE_PROBLEM, &line);
    if (method->body)
        write_sketch(writer, method->body);
    else
        write_instructions(writer, method);
    start_line(writer);
    put_keyword(writer, "throw new ");
    write_class(writer, unit_class(writer->unit, slice_of("java/lang/LinkageError")));
    put(writer, "(");
    text_quoted(&writer->text, slice_of("this method was not decompiled"));
    put(writer, ");");
    writer->indent -= INDENT;
    start_line(writer);
    put(writer, "}");
}
