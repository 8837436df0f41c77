/* Searches of all inputs that run in the background, and the hits that they have found so far. */
#pragma once

#include "query/search.h"
#include "ui/core/program.h"

typedef struct {
    const Entry *entry;
    const char *holder, *subject; /* marked text, which lives as long as the query */
    /* Where it is, in a way that outlives edits: the member, and the pc in that or else the
     * distance from its start. Outside members, the distance is from the end of the pool. */
    int32_t member; /* its position, or -1 */
    int32_t pc;
    uint32_t distance;
    uint32_t line;
    uint8_t search; /* a SearchKind */
    uint8_t kind;   /* a UseKind */
    bool in_method;
    bool in_resource; /* then only `line` tells where, and is 0 for its name */
} Hit;

/* The field or method that a hit is in, or NULL; and the instruction, member or index it is at. */
const Node *hit_member(const ClassFile *cls, const Hit *hit);
const Node *hit_node(const ClassFile *cls, const Hit *hit);

typedef struct Query Query;

/* Takes over an array of Search, which frees its items, and asks them all of each class. It waits a
 * few milliseconds for a screenful of hits. */
Query *query_start(Explorer *explorer, GPtrArray *searches);

/* Cancels it, without waiting. That is safe after a reload too. */
void query_free(Query *query);

Job *query_job(const Query *query);
uint32_t query_count(Query *query);
Hit query_hit(Query *query, uint32_t index);
