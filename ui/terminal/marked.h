/* Reading TEXT_MARKED text as it will lie on the screen. Where the locale is not UTF-8, our own
 * symbols turn into ASCII look-alikes and any other character into a Java escape. */
#pragma once

#include "present/text/text.h"

#include <wchar.h>

/* Lays LOOK_ attributes over whatever style follows, until the next call. */
static inline void text_emphasis(Text *text, uint8_t attributes)
{
    if (text->mode != TEXT_MARKED)
        return;
    text_char(text, TEXT_MARK);
    text_char(text, (char)('0' + attributes));
    text->line_start += 2;
}

/* A stretch of marked text, with the look that it starts in. */
typedef struct {
    const char *next, *end;
    Style style;
    uint8_t emphasis;
} Marked;

static inline Marked marked_of(const GString *string)
{
    return (Marked){string->str, string->str + string->len, STYLE_PLAIN, 0};
}

static inline Marked marked_in(Style style, const char *string)
{
    return (Marked){string, string + strlen(string), style, 0};
}

/* What one character is drawn as. */
typedef struct {
    wchar_t characters[12];
    uint8_t count;
    uint8_t width;
} Glyph;

/* Takes the next character, leaving its look in `marked`. False at the end. */
bool marked_next(Marked *marked, Glyph *glyph);

/* In cells; it stops counting once past `limit`. */
int32_t marked_width(Marked marked, int32_t limit);

/* The cells of a whole line. */
static inline int32_t marked_cells(const GString *line)
{
    return marked_width(marked_of(line), G_MAXINT16);
}

/* The cells of a number in decimal. */
static inline int32_t number_cells(uint32_t number)
{
    return g_snprintf(NULL, 0, "%u", number);
}

/* Takes off the front the next line that fits `width`, breaking at a newline or a space. */
Marked marked_take_line(Marked *marked, int32_t width);

/* Appends it to a text of any mode. */
void marked_copy(Marked marked, Text *text);

/* Appends as much as fits `width` cells, ending in "…" if that is not all. Gives the cells taken.
 */
int32_t marked_fit(Marked marked, Text *text, int32_t width);

static inline void text_marked(Text *text, const char *marked)
{
    marked_copy(marked_in(STYLE_PLAIN, marked), text);
}

/* Case counts only in a pattern that has capitals. */
bool pattern_ignores_case(const char *pattern);

/* Where `pattern` first is in plain text, or NULL. */
const char *pattern_find(const char *text, const char *pattern);

/* Puts every match of `pattern` in STYLE_MATCH. */
void marked_highlight(GString *marked, const char *pattern);
