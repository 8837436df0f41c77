/* A reference taken apart: every hop from an index down to text and numbers, depth first. */
#pragma once

#include "classfile/node.h"
#include "present/text/text.h"

typedef struct {
    const Node *via;    /* the index that was followed; NULL for hop 0 */
    const Node *target; /* a pool entry or a bootstrap method; for hop 0, the origin */
    uint32_t from;      /* the hop that `via` belongs to */
} Hop;

typedef struct {
    const ClassFile *cls;
    GArray *hops;
} Trail;

/* From the indexes in `origin`. Cycles are cut, and it ends after some hundred hops. */
Trail *trail_new(const ClassFile *cls, const Node *origin);
void trail_free(Trail *trail);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trail, trail_free)

/* The number of the last hop; 0 if the origin points at nothing. */
uint32_t trail_length(const Trail *trail);
const Hop *trail_hop(const Trail *trail, uint32_t number);

/* The colour that a hop has in the text and in the bytes. */
Style trail_style(uint32_t number);

/* A line of the trail as a tree: a run of hops, each the only one from the hop before. */
typedef struct {
    uint32_t first, last;
} TrailLine;

/* Of TrailLine: the tree as far as hop `reached`, with a blank for each hop that is next on its
 * branch. The caller frees it. */
GArray *trail_tree(const Trail *trail, uint32_t reached);

/* One of those, with its branches, and a mark if it has hop `reached`. No line break. */
void trail_line(Text *text, const Trail *trail, TrailLine line, uint32_t reached);

/* The first lines of the whole tree, with no mark. Branches that end at once share a line. */
void trail_outline(Text *text, const Trail *trail, uint32_t most_lines);

/* "Step 3 of 6 · java/io/PrintStream.‹name_and_type›": the reference as far as it is known. */
void trail_heading(Text *text, const Trail *trail, uint32_t reached);

/* Whole lines on a hop: the bytes that were followed, and what they led to. */
void trail_explain(Text *text, const Trail *trail, uint32_t number);
