/* What the parts of a Draft share. */
#pragma once

#include "edit/draft/assembly.h"

typedef struct {
    bool has_value;
    bool holds_changes; /* further down */
    bool must_move;     /* of a method: one of its instructions changes its size */
    int64_t value;
    GString *instead; /* the bytes that take the node's place */
    GString *added;   /* after a table's items */
    GArray *cases;    /* of a switch */
} Patch;

/* draft.c. What draft_set_cases was given, or NULL. */
const GArray *draft_cases(const Draft *draft, const Node *instruction);
/* Takes the place of the bytes of all that has been appended to a table. */
void draft_set_appended(Draft *draft, const Node *table, Slice items);

/* pool.c. Turns what was asked of the pool into changes. */
void draft_pool_settle(Draft *draft);
void draft_pool_free(struct DraftPool *pool);

/* methods.c */
void draft_write_class(Draft *draft, GString *out);
