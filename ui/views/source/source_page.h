/* A source file, with what each of its lines became. It is the Source view's `data`. */
#pragma once

#include "ui/core/state.h"

typedef struct {
    const Entry *owner; /* of a class that has instructions for it; NULL if none has */
    Novelty novelty;    /* the greatest among those */
    bool is_in_comment; /* it starts inside one */
} SourceLine;

typedef struct {
    Document *document; /* which owns the text */
    const Source *source;
    SourceLine *lines; /* by number, from 1 */
    uint32_t count;
} SourcePage;

/* A g_rc_box, or NULL if the document's source is not found. */
SourcePage *source_page_new(Explorer *explorer, Document *document);
void source_page_clear(void *data);

/* Instructions, and the line that each is from. */
typedef struct {
    uint32_t offset, length; /* in the class file */
    uint16_t line;
    bool starts_method;
} LinePiece;

/* Those of a method, or with NULL of the whole class, in file order. */
GArray *source_pieces(const ClassFile *cls, const Node *method);

/* source_colours.c: writes a line with its keywords, literals and comments set off. `text` may be
 * NULL. Gives whether the next line starts inside a comment. */
bool source_colour_line(Text *text, const char *line, bool is_in_comment);
