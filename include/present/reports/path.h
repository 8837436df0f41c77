/* A path from an entry point, as text and as JSON. */
#pragma once

#include "present/java/type.h"
#include "program/reach.h"

/* "calls     a.B.run(int)@12". */
void hop_text(Text *text, const ReachHop *hop, Names names);

/* A sentence on why a hop of that kind is taken. */
const char *hop_explanation(HopKind kind);

/* A line a hop, with its archive. */
void path_text(Text *text, const GArray *hops, size_t indent);

/* The key `path`. */
void path_json(Text *text, const GArray *hops);
