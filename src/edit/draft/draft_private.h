/* What the three parts of a Draft share: draft.c, draft_pool.c and draft_write.c. */
#pragma once

#include "edit/draft/draft.h"

typedef struct {
    bool has_value;
    int64_t value;
    GString *instead; /* the bytes that take the node's place */
    GString *added;   /* after a table's items, or before a Code attribute's instructions */
    GArray *cases;    /* of a switch */
} Patch;

/* Turns what was asked of the pool into changes. */
void draft_pool_settle(Draft *draft);
void draft_pool_free(struct DraftPool *pool);
