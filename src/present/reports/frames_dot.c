/* A method's basic blocks as a Graphviz graph. */
#include "present/reports/frames.h"

#include "present/text/escape.h"

enum { MNEMONIC_WIDTH = 14 };

typedef struct {
    Text *text;
    Text label; /* what goes between quotes, before it is escaped for them */
    const FramesListing *listing;
    uint16_t line;
} Printer;

/* Moves the label into the output. */
static void add_label(Printer *printer)
{
    text_dot_string(printer->text, printer->label.out->str);
    text_empty(&printer->label);
}

static void add_name(Text *text, const Graph *graph, const Block *block)
{
    text_add(text, "pc");
    text_number(text, graph->instructions[block->first].pc);
}

/* Returns whether the instruction has a problem. */
static bool label_instruction(Printer *printer, uint32_t index)
{
    const Body *const body = printer->listing->body;
    const uint32_t pc = body->graph->instructions[index].pc;
    Text *const label = &printer->label;
    const uint16_t number = debug_info_line(body->debug, pc);
    const char *const line = source_line(printer->listing->source, number);
    if (line && number != printer->line) {
        text_add(label, "// ");
        text_untrusted(label, line);
        text_newline(label);
    }
    printer->line = number;
    text_number(label, pc);
    text_add(label, ": ");
    text_body_instruction(label, body, index, MNEMONIC_WIDTH);
    text_newline(label);
    const Rejection *const problem = body_rejection_at(body, index);
    if (problem) {
        text_add(label, "! ");
        text_untrusted(label, problem->message);
        text_newline(label);
    }
    return problem != NULL;
}

static void add_block(Printer *printer, const Block *block)
{
    Text *const text = printer->text;
    bool has_problem = false;
    printer->line = 0;
    for (uint32_t i = block->first; i < block->end; i++)
        has_problem |= label_instruction(printer, i);
    text_add(text, "  ");
    add_name(text, printer->listing->body->graph, block);
    text_add(text, " [label=");
    add_label(printer);
    text_add(text, has_problem ? ", color=red" : "");
    text_add(text, block->reachable ? "];" : ", style=dotted, fontcolor=gray50];");
    text_newline(text);
}

static void add_edge(Printer *printer, uint32_t from, const Edge *edge)
{
    const Body *const body = printer->listing->body;
    const Graph *const graph = body->graph;
    const uint32_t last = graph->blocks[from].end - 1;
    const Flow flow = graph_flow(graph, last);
    Text *const text = printer->text;
    if (edge->kind == EDGE_HANDLER)
        text_catch_type(&printer->label, body->cls,
                        code_handler(&graph->code, edge->index).catch_type);
    else if (flow == FLOW_SWITCH)
        text_case_key(&printer->label, &graph->instructions[last], edge->index);
    else if (flow == FLOW_BRANCH)
        text_add(&printer->label, edge->kind == EDGE_JUMP ? "true" : "false");
    else if (flow == FLOW_JSR)
        text_add(&printer->label, edge->kind == EDGE_JUMP ? "jsr" : "ret");
    text_add(text, "  ");
    add_name(text, graph, &graph->blocks[from]);
    text_add(text, " -> ");
    add_name(text, graph, &graph->blocks[edge->to]);
    text_add(text, " [label=");
    add_label(printer);
    text_add(text, edge->kind == EDGE_HANDLER ? ", style=dashed" : "");
    text_add(text, loops_closed_by(body->loops, from, edge) ? ", style=bold, color=blue];" : "];");
    text_newline(text);
}

bool frames_dot(Text *text, const FramesListing *listing)
{
    const Body *const body = listing->body;
    const Graph *const graph = body->graph;
    g_autoptr(GString) label = g_string_new(NULL);
    Printer printer = {text, text_on(label, TEXT_PLAIN), listing};
    printer.label.longest = BODY_LONGEST_TEXT;
    text_member(&printer.label, class_name(body->cls), body->method.name, body->method.descriptor,
                NAMES_QUALIFIED);
    text_add(text, "digraph {\n  labelloc=t;\n  label=");
    add_label(&printer);
    text_add(text, ";\n  node [shape=box, fontname=monospace];\n");
    for (uint32_t b = 0; b < graph->block_count && text->out->len <= listing->limit; b++) {
        add_block(&printer, &graph->blocks[b]);
        for (uint32_t i = 0; i < graph->blocks[b].edge_count; i++)
            add_edge(&printer, b, &graph->blocks[b].edges[i]);
    }
    text_line(text, "}");
    return text->out->len <= listing->limit;
}
