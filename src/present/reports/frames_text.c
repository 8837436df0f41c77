#include "present/reports/frames.h"

#include "present/text/escape.h"

enum { PC_WIDTH = 7, INDENT = PC_WIDTH + 2, MNEMONIC_WIDTH = 14, STACK_COLUMN = 64 };

typedef struct {
    Text *text;
    const FramesListing *listing;
    GString *shown, *spare; /* the last line of locals, and room for the next */
    uint32_t version;       /* of the locals in it */
    uint32_t until;         /* the pc where one of the names in it ends */
    uint16_t line;
} Printer;

static void add_remark(Text *text, Style style, const char *label, const char *remark)
{
    text_spaces(text, INDENT);
    text_style(text, style);
    text_add(text, label);
    const uint32_t longest = text->longest;
    text->longest = UINT32_MAX;
    text_untrusted(text, remark);
    text->longest = longest;
    text_newline(text);
}

static void add_header(Text *text, const Body *body)
{
    const Code *const code = &body->graph->code;
    text_member(text, class_name(body->cls), body->method.name, body->method.descriptor,
                NAMES_QUALIFIED);
    text_style(text, STYLE_DIM);
    text_add(text, body->method.flags & ACC_STATIC ? "  static, max_stack " : "  max_stack ");
    text_number(text, code->max_stack);
    text_add(text, ", max_locals ");
    text_number(text, code->max_locals);
    text_newline(text);
    if (frames_refusal(body->frames))
        add_remark(text, STYLE_PROBLEM, "! no frames: ", frames_refusal(body->frames));
}

static void add_handlers(Text *text, const Body *body)
{
    const Code *const code = &body->graph->code;
    for (uint32_t i = 0; i < code->handler_count; i++) {
        const Handler handler = code_handler(code, i);
        text_spaces(text, INDENT);
        text_styled(text, STYLE_KEYWORD, "try ");
        text_number(text, handler.start_pc);
        text_add(text, " to ");
        text_number(text, handler.end_pc);
        text_styled(text, STYLE_KEYWORD, " catch ");
        text_catch_type(text, body->cls, handler.catch_type);
        text_add(text, " at ");
        text_styled_number(text, STYLE_LINK, handler.handler_pc);
        text_newline(text);
    }
}

static void add_block_start(Printer *printer, uint32_t block)
{
    const Body *const body = printer->listing->body;
    Text *const text = printer->text;
    if (block > 0)
        text_newline(text);
    if (body->loops[block].last == GRAPH_NONE)
        return;
    const Block *const last = &body->graph->blocks[body->loops[block].last];
    text_spaces(text, INDENT);
    text_styled(text, STYLE_KEYWORD, "loop to ");
    text_styled_number(text, STYLE_LINK, body->graph->instructions[last->end - 1].pc);
    text_newline(text);
}

static void add_source_line(Printer *printer, uint32_t pc)
{
    const uint16_t number = debug_info_line(printer->listing->body->debug, pc);
    const char *const line = source_line(printer->listing->source, number);
    if (line && number != printer->line) {
        Text whole = *printer->text;
        whole.longest = UINT32_MAX;
        text_style(&whole, STYLE_DIM);
        text_add(&whole, "  // ");
        text_number(&whole, number);
        text_add(&whole, ": ");
        text_untrusted(&whole, line);
        text_newline(&whole);
        printer->text->line_start = whole.line_start;
    }
    printer->line = number;
}

static void add_value(Text *text, const FramesListing *listing, const Value *value)
{
    if (value->flags & VALUE_KNOWN)
        text_value(text, listing->body->cls, value);
    else
        memo_value_type(listing->memo, text, value, ESCAPE_NAME);
}

static void add_slot(Text *text, Memo *memo, uint32_t slot, const LocalName *name)
{
    if (memo_recall(memo, text, name ? name->name.data : NULL, UINT64_MAX - slot))
        return;
    text_styled_number(text, STYLE_DIM, slot);
    if (name) {
        text_char(text, ' ');
        text_name(text, STYLE_PLAIN, name->name);
    }
    text_add(text, ": ");
    memo_keep(memo, text);
}

/* Only when they differ from those shown last. */
static void add_locals(Printer *printer, const Frame *frame, uint32_t pc)
{
    const Body *const body = printer->listing->body;
    if (printer->version == frame->locals_version && pc < printer->until)
        return;
    printer->version = frame->locals_version;
    printer->until = UINT32_MAX;
    Text line = text_on(g_string_truncate(printer->spare, 0), printer->text->mode);
    line.longest = BODY_LONGEST_TEXT;
    for (uint32_t slot = 0; slot < frame->local_count; slot++) {
        if (!local_is_live(&frame->locals[slot]))
            continue;
        if (line.out->len > 0)
            text_add(&line, ", ");
        const LocalName *const name = debug_info_local(body->debug, slot, pc);
        if (name)
            printer->until = MIN(printer->until, name->end_pc);
        add_slot(&line, printer->listing->memo, slot, name);
        add_value(&line, printer->listing, &frame->locals[slot]);
    }
    if (line.out->len == printer->shown->len &&
        memcmp(line.out->str, printer->shown->str, line.out->len) == 0)
        return;
    printer->spare = printer->shown;
    printer->shown = line.out;
    text_spaces(printer->text, INDENT);
    text_styled(printer->text, STYLE_DIM, line.out->len > 0 ? "locals " : "no locals");
    text_bytes(printer->text, line.out->str, line.out->len);
    text_newline(printer->text);
}

static void add_stack(Text *text, const FramesListing *listing, const Frame *frame)
{
    text_char(text, '[');
    for (uint32_t i = 0; i < frame->depth; i++) {
        if (i > 0)
            text_add(text, ", ");
        add_value(text, listing, &frame->stack[i]);
        text_char(text, ' ');
        text_origins(text, listing->body, &frame->stack[i]);
    }
    text_char(text, ']');
}

static void add_cases(Text *text, const Instruction *instruction)
{
    for (uint32_t which = 0; which < instruction_target_count(instruction); which++) {
        text_spaces(text, INDENT + 2);
        text_case_key(text, instruction, which);
        text_add(text, ": ");
        text_styled_number(text, STYLE_LINK, instruction_target(instruction, which));
        text_newline(text);
    }
}

/* Most instructions read the same wherever they stand, given their operands and variable. */
static void add_operation(Text *text, const FramesListing *listing, uint32_t index)
{
    const Body *const body = listing->body;
    const Instruction *const instruction = &body->graph->instructions[index];
    const LocalName *const local = debug_info_operand(body->debug, instruction);
    const bool repeats = graph_flow(body->graph, index) == FLOW_NEXT &&
                         !body->graph->damaged[index] && !instruction->wide;
    const uint64_t detail = (uint64_t)(instruction->opcode + 1) << 48 |
                            (uint64_t)(uint16_t)instruction->extra << 32 |
                            (uint32_t)instruction->operand;
    if (repeats && memo_recall(listing->memo, text, local ? local->name.data : NULL, detail))
        return;
    text_body_instruction(text, body, index, MNEMONIC_WIDTH);
    if (repeats)
        memo_keep(listing->memo, text);
}

static void add_instruction(Printer *printer, uint32_t index)
{
    const Body *const body = printer->listing->body;
    const Graph *const graph = body->graph;
    const Instruction *const instruction = &graph->instructions[index];
    const Frame *const frame = frames_before(body->frames, index);
    Text *const text = printer->text;
    if (graph_starts_block(graph, index))
        add_block_start(printer, graph->block_of[index]);
    if (printer->listing->source)
        add_source_line(printer, instruction->pc);
    if (frame)
        add_locals(printer, frame, instruction->pc);
    text_number_right(text, instruction->pc, PC_WIDTH);
    text_add(text, ": ");
    add_operation(text, printer->listing, index);
    if (!frames_refusal(body->frames)) {
        text_char(text, ' ');
        text_pad(text, STACK_COLUMN);
        if (frame)
            add_stack(text, printer->listing, frame);
        else
            text_styled(text, STYLE_DIM, body_why_no_frame(body, index));
    }
    text_newline(text);
    if (graph_flow(graph, index) == FLOW_SWITCH && !graph->damaged[index])
        add_cases(text, instruction);
    const Rejection *const problem = body_rejection_at(body, index);
    if (problem)
        add_remark(text, STYLE_PROBLEM, "! ", problem->message);
    if (problem && problem->fix)
        add_remark(text, STYLE_DIM, "  ", problem->fix);
}

bool frames_text(Text *text, const FramesListing *listing)
{
    g_autoptr(GString) first = g_string_sized_new(256);
    g_autoptr(GString) second = g_string_sized_new(256);
    Printer printer = {text, listing, first, second};
    add_header(text, listing->body);
    const uint32_t longest = text->longest;
    text->longest = BODY_LONGEST_TEXT;
    add_handlers(text, listing->body);
    for (uint32_t i = 0; i < listing->body->graph->count && text->out->len <= listing->limit; i++)
        add_instruction(&printer, i);
    text->longest = longest;
    text_newline(text);
    return text->out->len <= listing->limit;
}
