/* One method, laid out as the rows of the Code view. It is the view's `data`, and never changes. */
#pragma once

#include "present/text/body.h"
#include "ui/core/view.h"
#include "ui/views/code/gutter.h"
#include "ui/views/java/java_page.h"

/* A Row's `kind`. Its `number` is its own index, and its `item` the node that it selects. */
typedef enum {
    LINE_METHOD,
    LINE_FACTS,  /* the sizes, and where the source is from */
    LINE_RULE,   /* starts a block */
    LINE_SOURCE, /* a line of source; it may be a block's rule too */
    LINE_HANDLER,
    LINE_INSTRUCTION,
    LINE_CASE,
} LineKind;

/* What a row is about. */
typedef struct {
    uint32_t instruction; /* that it shows, or stands before */
    /* A case, for instruction_target; a handler, for code_handler; for a source line, whether it is
     * a rule too; for a rule, 1 more than the first handler that leads there, or 0. */
    uint16_t which;
    uint32_t java_line; /* of a source line that is decompiled */
    uint16_t tries;     /* how many ranges of handlers it lies in */
} Line;

typedef struct {
    Body *body;
    const Source *source; /* NULL if there is none, or it is switched off */
    JavaPage *java;       /* what stands in for that; may be NULL */
    GArray *rows;         /* Row */
    GArray *lines;        /* Line, one a row */
    uint32_t *row_of;     /* by instruction */
    uint32_t *handler_rows;
    Gutter *gutter;
    uint32_t deepest_try;
    uint16_t last_line; /* the highest line number */
} CodePage;

/* A g_rc_box, or NULL if the method has no code. `source` must outlive it. */
CodePage *code_page_new(const Document *document, const Node *method, const Source *source,
                        JavaPage *java);
void code_page_clear(void *data);

static inline Line code_page_line(const CodePage *page, uint32_t row)
{
    return g_array_index(page->lines, Line, row);
}

/* The node of an instruction. */
const Node *code_page_node(const CodePage *page, uint32_t instruction);

/* code_rows.c: the Code view's `draw`. */
void code_row_draw(View *view, const Row *row, Text *text);

/* code_source.c: the source of the view's class, owned by its document; NULL if it is not found or
 * the user has switched it off. */
const Source *code_source(const View *view);
/* The same whether it is switched off or not. */
const Source *code_source_of(Explorer *explorer, Document *document);

/* The decompiled text, if it is to stand in for that; `starts` is as for java_page_of. */
JavaPage *code_java(const View *view, bool starts);

/* Adds the one cell that says how an instruction is new in this version; false if it is not. */
bool code_add_change_sign(Text *text, const View *view, const Node *instruction);
bool code_add_novelty_sign(Text *text, Novelty novelty);

/* The stack and the locals at the Code view's cursor. */
extern const ViewType frame_view;
