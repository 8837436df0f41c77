/* Writes edges to standard output, in one of the forms of `deps`. */
#pragma once

#include "cli/command.h"
#include "present/reports/deps.h"

typedef struct {
    Invocation *invocation;
    const DepsGraph *graph;
    uint32_t most_places; /* to show of each edge */
    size_t printed;       /* edges */

    /* The rest is its own. */
    Text text;
    bool *declared; /* NULL unless it writes Graphviz */
    const DepsQuery *query;
    uint32_t places_left;
    bool is_open; /* the output can be written */
} DepsPrinter;

DepsPrinter deps_printer_start(Invocation *invocation, const DepsGraph *graph, bool dot);
void deps_printer_finish(DepsPrinter *printer);

void deps_print_query(DepsPrinter *printer, const DepsQuery *query);
void deps_print_chain(DepsPrinter *printer, const GArray *chain);
void deps_print_cycles(DepsPrinter *printer, DepsLevel level);
void deps_print_unused(DepsPrinter *printer);
