#include "cli/deps_printer.h"

#include "present/text/json.h"

enum { BATCH_BYTES = 64 << 10 };

DepsPrinter deps_printer_start(Invocation *invocation, const DepsGraph *graph, bool dot)
{
    DepsPrinter printer = {invocation, graph, .text = text_new(dot ? TEXT_PLAIN : invocation->mode),
                           .declared = dot ? g_new0(bool, graph->nodes->len + 1) : NULL,
                           .is_open = true};
    if (dot)
        deps_dot_start(&printer.text);
    return printer;
}

/* At the start of a line. False once the output has failed. */
static bool flush(DepsPrinter *printer, size_t least)
{
    Text *const text = &printer->text;
    if (text->out->len >= least) {
        printer->is_open = printer->is_open && console_print(printer->invocation->console, text);
        g_string_truncate(text->out, 0);
        text->line_start = 0;
    }
    return printer->is_open;
}

void deps_printer_finish(DepsPrinter *printer)
{
    if (printer->declared)
        deps_dot_end(&printer->text);
    flush(printer, 1);
    text_clear(&printer->text);
    g_free(printer->declared);
}

static bool print_place(const DepsPlace *place, void *data)
{
    DepsPrinter *const printer = data;
    Text *const text = &printer->text;
    if (printer->invocation->json) {
        deps_place_json(text, place);
    } else {
        text_add(text, "    ");
        deps_place_text(text, place, NAMES_QUALIFIED, 0);
        text_newline(text);
        flush(printer, BATCH_BYTES);
    }
    return printer->is_open && --printer->places_left > 0;
}

static void print_places(DepsPrinter *printer, const DepsEdge *edge)
{
    printer->places_left = printer->most_places;
    if (printer->places_left > 0)
        deps_each_place(printer->graph, printer->query, edge, print_place, printer);
}

static void print_edge(DepsPrinter *printer, const DepsEdge *edge)
{
    Text *const text = &printer->text;
    if (printer->declared) {
        deps_dot_edge(text, edge, printer->declared);
    } else if (printer->invocation->json) {
        deps_edge_json(text, edge);
        if (printer->most_places > 0) {
            json_open(text, "places", '[');
            print_places(printer, edge);
            text_char(text, ']');
        }
        text_line(text, "}");
    } else {
        deps_edge_line(text, edge, printer->graph->archives_read > 1);
        print_places(printer, edge);
    }
    printer->printed++;
}

static bool print_edges(const DepsEdge *edges, uint32_t count, void *data)
{
    DepsPrinter *const printer = data;
    for (uint32_t i = 0; i < count && flush(printer, BATCH_BYTES); i++)
        print_edge(printer, &edges[i]);
    return printer->is_open;
}

void deps_print_query(DepsPrinter *printer, const DepsQuery *query)
{
    printer->query = query;
    deps_each_edge(printer->graph, query, print_edges, printer);
    printer->query = NULL;
}

void deps_print_chain(DepsPrinter *printer, const GArray *chain)
{
    print_edges((const void *)chain->data, chain->len, printer);
}

static void print_edges_among(DepsPrinter *printer, const GPtrArray *nodes, DepsLevel level)
{
    g_autoptr(DepsSet) set = deps_set_new(printer->graph);
    for (uint32_t i = 0; i < nodes->len; i++)
        deps_set_add(set, nodes->pdata[i]);
    deps_print_query(printer, &(DepsQuery){{level, .set = set}, {level, .set = set}});
}

void deps_print_cycles(DepsPrinter *printer, DepsLevel level)
{
    Text *const text = &printer->text;
    g_autoptr(GPtrArray) cycles = deps_cycles(printer->graph, level);
    for (uint32_t i = 0; i < cycles->len && flush(printer, BATCH_BYTES); i++) {
        const DepsCycle *const cycle = cycles->pdata[i];
        if (printer->declared || printer->most_places > 0) {
            print_edges_among(printer, cycle->nodes, level);
        } else if (printer->invocation->json) {
            deps_cycle_json(text, cycle);
            text_newline(text);
        } else {
            deps_cycle_lines(text, cycle);
        }
    }
    if (cycles->len == 0)
        console_report(printer->invocation->console, STATUS_OK, "there is no cycle by %s",
                       deps_level_name(level));
}

void deps_print_unused(DepsPrinter *printer)
{
    g_autoptr(GArray) unused = deps_unused(printer->graph);
    if (!printer->invocation->json)
        deps_unused_lines(&printer->text, unused);
    for (uint32_t i = 0; printer->invocation->json && i < unused->len; i++) {
        deps_unused_json(&printer->text, &g_array_index(unused, DepsUnused, i));
        text_newline(&printer->text);
    }
}
