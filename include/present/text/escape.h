/* The one place where text from a file, or a path, becomes text to show. It takes modified or
 * standard UTF-8, well-formed or not, and always gives valid UTF-8. Control characters,
 * bidirectional and other invisible ones, and lone surrogates are written as Java escapes; a byte
 * that is part of no character as \xNN. */
#pragma once

#include "base/slice.h"
#include "present/text/text.h"

typedef enum {
    ESCAPE_NAME,
    ESCAPE_DOTTED,      /* also turns / into . */
    ESCAPE_STRING,      /* also escapes \ and " */
    ESCAPE_JAVAP,       /* also escapes \ " and ' */
    ESCAPE_ASCII,       /* escapes \ " and all that is not ASCII */
    ESCAPE_JSON,        /* the inside of a JSON string; what UTF-8 cannot hold becomes U+FFFD */
    ESCAPE_JSON_DOTTED, /* also turns / into . */
} Escape;

/* Keeps the current style. */
void text_escaped(Text *text, Slice raw, Escape escape);

static inline void text_name(Text *text, Style style, Slice raw)
{
    text_style(text, style);
    text_escaped(text, raw, ESCAPE_NAME);
    text_style(text, STYLE_PLAIN);
}

/* A path, a message that quotes one, or anything else that came as a C string. */
static inline void text_untrusted(Text *text, const char *raw)
{
    text_escaped(text, slice_of(raw), ESCAPE_NAME);
}

/* A Java string literal. */
void text_quoted(Text *text, Slice raw);

/* Text that has been escaped already, as a string of Graphviz whose lines are aligned left. */
void text_dot_string(Text *text, const char *escaped);

/* A UTF-16 unit between single quotes; a Java literal unless `escape` is ESCAPE_NAME. */
void text_character(Text *text, uint16_t character, Escape escape);
