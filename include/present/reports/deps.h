/* What needs what, as text, JSON and Graphviz. Only those that say so end their line. */
#pragma once

#include "present/java/type.h"
#include "program/deps/findings.h"

/* "archive"; and "12 archives". */
const char *deps_level_name(DepsLevel level);
void deps_level_count(Text *text, DepsLevel level, uint64_t count);

/* "lib.jar", "a.b" or "a.b.C". */
void deps_node_text(Text *text, const DepsNode *node, Names names);

/* "12 uses", or "named in 1 string". */
void deps_uses_text(Text *text, const DepsEdge *edge);

/* Where a package or class is: "lib.jar", "not found", "java.base, internal". */
void deps_origin_text(Text *text, const DepsNode *node);

/* "call    Main.run():12  Base.size()", with its subject from that column on. */
void deps_place_text(Text *text, const DepsPlace *place, Names names, size_t column);

/* "3 archives: a.jar -> b.jar -> a.jar". */
void deps_cycle_text(Text *text, const DepsCycle *cycle, const char *arrow);

/* "provides java.sql.Driver"; nothing if there is no more to say. */
void deps_excuse_text(Text *text, const DepsUnused *unused);

/* "3 missing packages". */
void deps_group_count(Text *text, DepsGroup group, uint32_t count);

/* Whole lines, for the command. With `names_source`, an edge says which archive it starts in. */
void deps_edge_line(Text *text, const DepsEdge *edge, bool names_source);
void deps_cycle_lines(Text *text, const DepsCycle *cycle);
void deps_unused_lines(Text *text, const GArray *unused);
/* What stands out, and the options that tell more. */
void deps_summary_lines(Text *text, const DepsGraph *graph, DepsLevel level);

/* An edge's object is left open, for its places; the others are whole. */
void deps_edge_json(Text *text, const DepsEdge *edge);
void deps_place_json(Text *text, const DepsPlace *place);
void deps_cycle_json(Text *text, const DepsCycle *cycle);
void deps_unused_json(Text *text, const DepsUnused *unused);

/* Whole lines of a digraph. `declared` has, by id, the nodes that have had their line. */
void deps_dot_start(Text *text);
void deps_dot_edge(Text *text, const DepsEdge *edge, bool *declared);
void deps_dot_end(Text *text);
