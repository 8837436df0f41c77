/* Styled text, appended to a GString. Everything that classview shows is made through this, for
 * the commands and the explorer alike. What is added here is trusted: text from a file goes
 * through escape.h. */
#pragma once

#include "classfile/class.h"
#include "present/text/style.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

typedef enum {
    TEXT_PLAIN,
    TEXT_ANSI,
    TEXT_MARKED, /* for the explorer: a change of style is TEXT_MARK, then 'A' plus the style */
} TextMode;

#define TEXT_MARK '\x01'

typedef struct {
    GString *out;
    TextMode mode;
    Style style;
    size_t line_start; /* moved on by the style codes since, so that columns leave them out */
    size_t enough;     /* lists end in "…" once `out` is this long */
    size_t limit;      /* lists and texts from a file are left out once `out` is this long */
    uint32_t longest;  /* a text from a file ends in "…" after about this many of its bytes */
    /* For a program that reads javap's text: invisible characters other than controls stay as
     * they are, and a lone surrogate becomes "?". */
    bool keeps_invisible;
    const ClassFile *scope; /* whose InnerClasses NAMES_SOURCE goes by */
} Text;

static inline Text text_on(GString *out, TextMode mode)
{
    return (Text){out, mode, STYLE_PLAIN, out->len, SIZE_MAX, SIZE_MAX, UINT32_MAX};
}

/* A Text with a string of its own, for g_auto(Text). */
static inline Text text_new(TextMode mode)
{
    return text_on(g_string_new(NULL), mode);
}

static inline void text_clear(Text *text)
{
    g_string_free(text->out, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Text, text_clear)

static inline void text_empty(Text *text)
{
    g_string_truncate(text->out, 0);
    text->line_start = 0;
}

/* A plain Text for making a part of `text` in `out`, which may be the same string. */
static inline Text text_part_of(const Text *text, GString *out)
{
    Text part = text_on(out, TEXT_PLAIN);
    part.limit = text->limit;
    return part;
}

/* A small class can refer to 64 KB of text tens of thousands of times, so what is written about
 * one class needs a limit. Set it, write lines, and end with text_cut_to_limit. */
enum { TEXT_LIMIT_MB = 128 };

static inline void text_set_limit(Text *text)
{
    text->limit = text->out->len + ((size_t)TEXT_LIMIT_MB << 20);
}

static inline bool text_is_full(const Text *text)
{
    return text->out->len >= text->limit;
}

/* If the text is full, keeps only the lines that were finished before then, and gives true. */
bool text_cut_to_limit(Text *text);

/* The end of the text, with room for `count` more bytes. Writing a fixed amount there and keeping
 * part of it, with text_keep, is faster than a loop or a call for a few bytes. */
static inline char *text_room(Text *text, size_t count)
{
    GString *const out = text->out;
    const size_t length = out->len;
    if (G_UNLIKELY(length + count >= out->allocated_len))
        g_string_set_size(out, length + count)->len = length;
    return out->str + length;
}

/* Adds the first `count` bytes at `room` to the text. */
static inline void text_keep(Text *text, char *room, size_t count)
{
    text->out->len += count;
    room[count] = '\0';
}

/* Lengthens the text by `count` bytes, for the caller to fill in. */
static inline char *text_extend(Text *text, size_t count)
{
    char *const place = text_room(text, count);
    text_keep(text, place, count);
    return place;
}

static inline void text_bytes(Text *text, const void *bytes, size_t count)
{
    if (count > 0)
        memcpy(text_extend(text, count), bytes, count);
}

static inline void text_add(Text *text, const char *string)
{
    text_bytes(text, string, strlen(string));
}

static inline void text_char(Text *text, char character)
{
    *text_extend(text, 1) = character;
}

static inline void text_spaces(Text *text, size_t count)
{
    enum { FEW = 32 };
    char *const room = text_room(text, count + FEW);
    if (G_LIKELY(count <= FEW))
        memset(room, ' ', FEW);
    else
        memset(room, ' ', count);
    text_keep(text, room, count);
}

/* For text_style. */
void text_write_style(Text *text, Style style);

/* Styles what follows. A function that sets a style puts STYLE_PLAIN back before it returns. */
static inline void text_style(Text *text, Style style)
{
    if (text->mode != TEXT_PLAIN && text->style != style)
        text_write_style(text, style);
}

static inline void text_styled(Text *text, Style style, const char *string)
{
    text_style(text, style);
    text_add(text, string);
    text_style(text, STYLE_PLAIN);
}

static inline void text_newline(Text *text)
{
    text_style(text, STYLE_PLAIN);
    text_char(text, '\n');
    text->line_start = text->out->len;
}

static inline void text_line(Text *text, const char *ending)
{
    text_add(text, ending);
    text_newline(text);
}

/* In bytes, which serves for lining up ASCII. */
static inline size_t text_column(const Text *text)
{
    return text->out->len - text->line_start;
}

/* Adds spaces up to `column`, and at least one. */
static inline void text_pad(Text *text, size_t column)
{
    const size_t now = text_column(text);
    text_spaces(text, now < column ? column - now : 1);
}

/* Decimal; right-aligned if `width` is more than it needs. */
void text_number_right(Text *text, int64_t number, size_t width);

static inline void text_number(Text *text, int64_t number)
{
    text_number_right(text, number, 0);
}

static inline void text_styled_number(Text *text, Style style, int64_t number)
{
    text_style(text, style);
    text_number(text, number);
    text_style(text, STYLE_PLAIN);
}

/* Upper case, with no prefix, and at least `digits` digits. */
void text_hex(Text *text, uint64_t number, size_t digits);

/* "CA FE BA BE". Past `limit` bytes it ends in "…". */
void text_hex_bytes(Text *text, const uint8_t *bytes, size_t count, size_t limit);

/* "1 entry", "1,204 entries". */
void text_count(Text *text, uint64_t count, const char *one, const char *many);

/* Before each item of a list: adds ", " unless it is the first. Once the text is `enough`, adds
 * "…" too and gives false. */
bool text_next_item(Text *text, bool first);

/* Far slower than the others. Not for line breaks. */
void text_printf(Text *text, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Makes a call that adds to the text in a style. */
#define TEXT_IN(text, style, call) (text_style(text, style), call, text_style(text, STYLE_PLAIN))

/* Floating-point numbers as Java 19 and later print them: 1.0, 1.0E10, NaN, -Infinity.
 * With `is_float`, `number` is a float, and gets only the digits that a float needs. */
void text_real(Text *text, double number, bool is_float);
