/* Searches of all inputs that run in the background, and the hits that they have found so far. */
#pragma once

#include "query/search.h"
#include "ui/core/program.h"

typedef struct {
    const Entry *entry;
    const char *holder, *subject; /* marked text, which lives as long as the query */
    uint32_t offset;              /* in the class */
    int32_t pc;
    uint16_t line;
    uint8_t search; /* a SearchKind */
    uint8_t kind;   /* a UseKind */
    bool in_method;
} Hit;

typedef struct Query Query;

/* Takes over an array of Search, which frees its items, and asks them all of each class. It waits a
 * few milliseconds for a screenful of hits. */
Query *query_start(Explorer *explorer, GPtrArray *searches);

/* Stops it first. That is safe after a reload too. */
void query_free(Query *query);

Job *query_job(const Query *query);
uint32_t query_count(Query *query);
Hit query_hit(Query *query, uint32_t index);
