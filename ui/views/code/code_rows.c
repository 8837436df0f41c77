/* What each row of the Code view looks like. From the left: the line number, unless the source
 * itself is shown; the arrows; the pc; a bar for each try range; and the text. */
#include "classfile/pool.h"
#include "present/explain/dynamic.h"
#include "present/explain/idiom.h"
#include "present/java/declaration.h"
#include "present/text/constant.h"
#include "ui/core/state.h"
#include "ui/views/code/code_page.h"
#include "ui/views/replay/replay.h"

enum {
    MNEMONIC_WIDTH = 14,
    NARROW = 60,
    WIDE = 100,
    STACK_SHARE = 36 /* percent */,
    STACK_SHOWN = 6
};

static void add_facts(Text *text, const CodePage *page)
{
    const Code *const code = &page->body->graph->code;
    text_style(text, STYLE_DIM);
    text_printf(text, "stack %u · locals %u · ", code->max_stack, code->max_locals);
    text_count(text, code->bytes.length, "byte", "bytes");
    if (code->bytes.length > GRAPH_CODE_LIMIT)
        text_add(text, ", the first 65,535 shown");
    if (page->source) {
        text_add(text, " · ");
        text_escaped(text, slice_tail(slice_of(page->source->place), '/'), ESCAPE_NAME);
    }
    text_add(text, page->java ? " · ~ is decompiled" : "");
    text_style(text, STYLE_PLAIN);
}

static void add_line_number(Text *text, const CodePage *page, const Row *row, uint32_t index)
{
    const Body *const body = page->body;
    const Instruction *const instruction = &body->graph->instructions[index];
    const uint16_t number = debug_info_line(body->debug, instruction->pc);
    const size_t width = (size_t)number_cells(page->last_line);
    text_style(text, STYLE_DIM);
    if (row->kind == LINE_INSTRUCTION && number != 0 &&
        (index == 0 || number != debug_info_line(body->debug, instruction[-1].pc))) {
        text_char(text, 'L');
        text_number(text, number);
    }
    text_pad(text, width + 2);
    text_style(text, STYLE_PLAIN);
}

/* Whether a row lies in the range of the handler at the cursor. */
static bool is_in_selected_range(const View *view, uint32_t row)
{
    const CodePage *const page = view->data;
    HandlerRange range;
    return view_current(view).kind == LINE_HANDLER && row >= view->cursor &&
           graph_handler(page->body->graph, code_page_line(page, view->cursor).which, &range) &&
           row <= page->row_of[range.end - 1];
}

static void add_try_bars(Text *text, const View *view, uint32_t row)
{
    const CodePage *const page = view->data;
    const uint32_t columns = MIN(page->deepest_try, view->area.width < NARROW ? 2 : 4);
    const uint32_t tries = code_page_line(page, row).tries;
    for (uint32_t i = 0; i < columns; i++) {
        if (i == 0 && is_in_selected_range(view, row))
            text_styled(text, STYLE_LINK, "┃");
        else
            text_styled(text, STYLE_NOTE, i < tries ? "┊" : " ");
    }
    text_spaces(text, columns > 0);
}

static void add_dashes(Text *text, int64_t count)
{
    text_style(text, STYLE_BORDER);
    for (; count > 0; count--)
        text_add(text, "╌");
    text_style(text, STYLE_PLAIN);
}

/* The cells between the end of the row and the panel's edge; negative if it runs over. */
static int32_t room_left(const Text *text, const View *view)
{
    const int32_t edge = view->left + view->area.width - 1;
    return edge - marked_width(marked_of(text->out), edge);
}

/* Goes on to the right edge, with a gap after any words. */
static void finish_rule(Text *text, const View *view, bool after_words)
{
    const int32_t room = room_left(text, view) - after_words;
    text_spaces(text, after_words && room > 0);
    add_dashes(text, room);
}

/* Says what is special about the block; false if nothing is. */
static bool add_block_label(Text *text, const Body *body, Line line)
{
    const Graph *const graph = body->graph;
    const uint32_t block = graph->block_of[line.instruction];
    const bool loops = body->loops[block].last != GRAPH_NONE;
    if (!graph->blocks[block].reachable)
        text_styled(text, STYLE_NOTE, " unreachable");
    if (line.which > 0) {
        text_styled(text, STYLE_KEYWORD, " catch ");
        text_catch_type(text, body->cls, code_handler(&graph->code, line.which - 1U).catch_type);
    }
    if (loops)
        text_styled(text, STYLE_KEYWORD, " loop");
    if (loops && body->loops[block].depth > 1) {
        text_styled(text, STYLE_DIM, ", depth ");
        text_styled_number(text, STYLE_DIM, body->loops[block].depth);
    }
    return loops || line.which > 0 || !graph->blocks[block].reachable;
}

static void add_decompiled(Text *text, const JavaPage *java, uint32_t number)
{
    text_styled(text, STYLE_NOTE, "~ ");
    text_style(text, STYLE_SOURCE);
    Text plain = text_part_of(text, text->out);
    marked_copy(java_line_text(java, number), &plain);
    text_style(text, STYLE_PLAIN);
}

static void add_source(Text *text, const CodePage *page, Line line)
{
    if (page->java) {
        add_decompiled(text, page->java, line.java_line);
        return;
    }
    const uint16_t number =
        debug_info_line(page->body->debug, page->body->graph->instructions[line.instruction].pc);
    text_styled(text, STYLE_NOTE, "L");
    text_styled_number(text, STYLE_NOTE, number);
    text_char(text, ' ');
    text_name(text, STYLE_SOURCE, slice_of(source_line(page->source, number)));
}

static void add_target(Text *text, int32_t pc)
{
    text_styled(text, STYLE_DIM, " → ");
    text_styled_number(text, STYLE_LINK, pc);
}

static void add_handler(Text *text, const Body *body, uint32_t index)
{
    const Handler handler = code_handler(&body->graph->code, index);
    text_styled(text, STYLE_KEYWORD, "try ");
    text_number(text, handler.start_pc);
    text_add(text, "–");
    text_number(text, handler.end_pc);
    text_char(text, ' ');
    text_catch_type(text, body->cls, handler.catch_type);
    add_target(text, handler.handler_pc);
}

/* A call site is put in plain words. A member that does not fit loses its class before its name. */
static void add_instruction(Text *text, const View *view, const Body *body, uint32_t index)
{
    const Instruction *const instruction = &body->graph->instructions[index];
    const uint16_t constant = body->graph->damaged[index] ? 0 : instruction_pool_index(instruction);
    const size_t width = view->area.width < NARROW ? 0 : MNEMONIC_WIDTH;
    const Text before = *text;
    const size_t length = text->out->len;
    text_body_instruction(text, body, index, width);

    g_auto(Text) better = text_new(text->mode);
    Reference member;
    if (pool_is(body->cls, constant, TAGS_DYNAMIC)) {
        dynamic_idiom(&better, body->cls, constant, true);
    } else if (text->mode == TEXT_MARKED && room_left(text, view) < 0 &&
               pool_is(body->cls, constant, TAGS_MEMBER) &&
               pool_reference(body->cls, constant, &member)) {
        text_styled(&better, STYLE_DIM, "…");
        text_member(&better, (Slice){NULL, 0}, member.name, member.descriptor, NAMES_SIMPLE);
    }
    if (better.out->len == 0)
        return;
    g_string_truncate(text->out, length);
    *text = before;
    text_instruction(text, instruction, width);
    text_char(text, ' ');
    marked_copy(marked_of(better.out), text);
}

/* Where the panel is wide, the top of the stack that an instruction leaves. */
static void add_stack_after(Text *text, const View *view, const Body *body, uint32_t index)
{
    Effect effect;
    const Frame *const frame = frames_after(body->frames, index, &effect);
    const int32_t column = view->area.width * STACK_SHARE / 100;
    const int32_t room = room_left(text, view);
    if (!frame || frame->depth == 0 ||
        document_finding(view->document, code_page_node(view->data, index)) || room < column / 2)
        return;
    g_autoptr(GString) words = g_string_new(NULL);
    const int32_t width = MIN(column, room - 2);
    for (uint32_t shown = MIN(frame->depth, STACK_SHOWN); shown > 0; shown--) {
        Text stack = text_on(g_string_truncate(words, 0), TEXT_PLAIN);
        stack.longest = BODY_LONGEST_TEXT;
        text_add(&stack, shown < frame->depth ? "→ …, " : "→ ");
        for (uint32_t i = frame->depth - shown; i < frame->depth; i++) {
            text_value_type(&stack, &frame->stack[i], ESCAPE_NAME);
            text_add(&stack, i + 1 < frame->depth ? ", " : "");
        }
        if (marked_width(marked_of(words), width) <= width) {
            text_spaces(text, (size_t)(room - width));
            text_styled(text, STYLE_DIM, words->str);
            return;
        }
    }
}

static void add_margin(View *view, const Row *row, Text *text)
{
    const CodePage *const page = view->data;
    const int32_t width = view->area.width;
    Replay *const replay = replay_of(view->explorer);
    if (replay && text->mode == TEXT_MARKED) {
        replay_add_count(text, replay, page->body->method.node,
                         row->kind == LINE_INSTRUCTION
                             ? code_page_line(page, (uint32_t)row->number).instruction
                             : GRAPH_NONE);
        text->line_start = text->out->len;
    }
    if (page->last_line > 0 && !page->source && page->body->graph->count > 0 &&
        view != view->explorer->scene.views[SLOT_SIDE])
        add_line_number(text, page, row, code_page_line(page, (uint32_t)row->number).instruction);
    gutter_draw(page->gutter, text, (uint32_t)row->number, view->cursor,
                width < NARROW ? 4
                : width < WIDE ? 7
                               : GUTTER_LANES);
}

/* The instructions of the selected Java stand out, and so do those of its statement. */
static void add_pc(Text *text, const View *view, const Row *row, size_t width)
{
    const CodePage *const page = view->data;
    const Lit light = row->node ? scene_light(&view->explorer->scene, row->node->offset) : LIT_NOT;
    text_emphasis(text, light == LIT_FULLY ? LOOK_REVERSE : 0);
    text_number_right(
        text,
        page->body->graph->instructions[code_page_line(page, (uint32_t)row->number).instruction].pc,
        width);
    text_char(text, ':');
    text_emphasis(text, 0);
    if (!code_add_change_sign(text, view, row->node))
        text_styled(text, light ? STYLE_FOCUS : STYLE_PLAIN, light ? "┃" : " ");
}

void code_row_draw(View *view, const Row *row, Text *text)
{
    const CodePage *const page = view->data;
    const Body *const body = page->body;
    const Line line = code_page_line(page, (uint32_t)row->number);
    const size_t pc_width = (size_t)number_cells(MAX(body->graph->length, 1) - 1);
    if (row->kind == LINE_METHOD) {
        text_member_declaration(text, body->cls, &body->method, NAMES_SIMPLE);
        return;
    }
    if (row->kind == LINE_FACTS) {
        add_facts(text, page);
        return;
    }
    add_margin(view, row, text);
    const bool is_rule = row->kind == LINE_RULE || (row->kind == LINE_SOURCE && line.which);
    if (row->kind == LINE_INSTRUCTION) {
        add_pc(text, view, row, pc_width);
    } else if (is_rule) {
        add_dashes(text, (int64_t)pc_width + 1);
        add_dashes(text, row->kind == LINE_RULE);
        text_spaces(text, row->kind != LINE_RULE);
    } else {
        text_spaces(text, pc_width + 2);
    }
    if (row->kind != LINE_RULE)
        add_try_bars(text, view, (uint32_t)row->number);

    bool has_words = true;
    if (row->kind == LINE_RULE) {
        has_words = add_block_label(text, body, line);
    } else if (row->kind == LINE_SOURCE) {
        add_source(text, page, line);
    } else if (row->kind == LINE_HANDLER) {
        add_handler(text, body, line.which);
    } else if (row->kind == LINE_CASE) {
        const Instruction *const instruction = &body->graph->instructions[line.instruction];
        text_styled(text, STYLE_KEYWORD, line.which < instruction->extra ? "  case " : "  ");
        text_case_key(text, instruction, line.which);
        add_target(text, instruction_target(instruction, line.which));
        idiom_case_strings(text, body->cls, body->graph->code.bytes, instruction, line.which);
    } else {
        add_instruction(text, view, body, line.instruction);
    }
    /* Search reads the rows as plain text, and has no use for the rest. */
    if (is_rule && text->mode == TEXT_MARKED)
        finish_rule(text, view, has_words);
    else if (row->kind == LINE_INSTRUCTION && text->mode == TEXT_MARKED && view->area.width >= WIDE)
        add_stack_after(text, view, body, line.instruction);
}
