#include "ui/terminal/marked.h"

#include "classfile/mutf8.h"

#include <stdlib.h>

static const char *look_alike(gunichar character)
{
    static const struct {
        const char *symbols;
        const char *ascii;
    } TABLE[] = {
        {"→", "->"},    {"←", "<-"}, {"…", "..."}, {"›►▶»", ">"}, {"‹◄◀«", "<"}, {"▸⊕", "+"},
        {"▾·−–⊖", "-"}, {"▲↑", "^"}, {"▼↓", "v"},  {"─┄╌", "-"},  {"━═", "="},   {"│╎", "|"},
        {"┊┆", ":"},    {"┃█", "#"}, {"║", "H"},   {"✗×", "x"},   {"•●", "*"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(TABLE); i++) {
        if (g_utf8_strchr(TABLE[i].symbols, -1, character))
            return TABLE[i].ascii;
    }
    const bool is_box_drawing = character >= 0x2500 && character < 0x2580;
    return is_box_drawing ? "+" : NULL;
}

static void spell_in_ascii(Glyph *glyph, gunichar character, Style style)
{
    /* Text from a file must not pass for something else. */
    const bool is_ours = style != STYLE_STRING && style != STYLE_TYPE && style != STYLE_MEMBER;
    const char *ascii = is_ours ? look_alike(character) : NULL;
    char escape[G_N_ELEMENTS(glyph->characters) + 1];
    if (!ascii) {
        if (character > 0xFFFF)
            g_snprintf(escape, sizeof escape, "\\u%04x\\u%04x", high_surrogate(character),
                       low_surrogate(character));
        else
            g_snprintf(escape, sizeof escape, "\\u%04x", character);
        ascii = escape;
    }
    for (glyph->count = 0; ascii[glyph->count]; glyph->count++)
        glyph->characters[glyph->count] = (uint8_t)ascii[glyph->count];
    glyph->width = glyph->count;
}

static void skip_marks(Marked *marked)
{
    for (; marked->end - marked->next >= 2 && *marked->next == TEXT_MARK; marked->next += 2) {
        if (marked->next[1] >= 'A')
            marked->style = (Style)(marked->next[1] - 'A');
        else
            marked->emphasis = (uint8_t)(marked->next[1] - '0');
    }
}

bool marked_next(Marked *marked, Glyph *glyph)
{
    skip_marks(marked);
    if (marked->next >= marked->end)
        return false;
    glyph->count = glyph->width = 1;
    if ((uint8_t)*marked->next < 0x80) {
        glyph->characters[0] = (uint8_t)*marked->next++;
        return true;
    }
    const gunichar character = g_utf8_get_char(marked->next);
    marked->next = g_utf8_next_char(marked->next);
    const int32_t width = MB_CUR_MAX >= 4 ? wcwidth((wchar_t)character) : -1;
    glyph->characters[0] = (wchar_t)character;
    if (width >= 0)
        glyph->width = (uint8_t)width;
    else
        spell_in_ascii(glyph, character, marked->style);
    return true;
}

int32_t marked_width(Marked marked, int32_t limit)
{
    int32_t width = 0;
    for (Glyph glyph; width <= limit && marked_next(&marked, &glyph);)
        width += glyph.width;
    return width;
}

Marked marked_take_line(Marked *marked, int32_t width)
{
    Marked line = *marked;
    Marked after_space = {0};
    const char *space = NULL;
    int32_t used = 0;
    for (Glyph glyph;; used += glyph.width) {
        const Marked before = *marked;
        line.end = before.next;
        if (!marked_next(marked, &glyph) || glyph.characters[0] == '\n')
            return line;
        /* A space early in the line is no place to break: the long word would not fit anyway. */
        if (glyph.characters[0] == ' ' && used > width / 3) {
            space = before.next;
            after_space = *marked;
        }
        if (used > 0 && used + glyph.width > width) {
            *marked = space ? after_space : before;
            line.end = space ? space : before.next;
            return line;
        }
    }
}

void marked_copy(Marked marked, Text *text)
{
    for (skip_marks(&marked); marked.next < marked.end; skip_marks(&marked)) {
        const char *const mark = memchr(marked.next, TEXT_MARK, (size_t)(marked.end - marked.next));
        const char *const end = mark ? mark : marked.end;
        text_style(text, marked.style);
        text_emphasis(text, marked.emphasis);
        text_bytes(text, marked.next, (size_t)(end - marked.next));
        marked.next = end;
    }
    text_emphasis(text, 0);
    text_style(text, STYLE_PLAIN);
}

int32_t marked_fit(Marked marked, Text *text, int32_t width)
{
    static const char DOTS[] = "…";
    const int32_t whole = marked_width(marked, width);
    if (whole <= width) {
        marked_copy(marked, text);
        return whole;
    }
    int32_t used = marked_width(marked_in(STYLE_DIM, DOTS), width);
    if (used > width)
        return 0;
    Marked rest = marked;
    marked.end = marked.next;
    for (Glyph glyph; marked_next(&rest, &glyph) && used + glyph.width <= width;) {
        used += glyph.width;
        marked.end = rest.next;
    }
    marked_copy(marked, text);
    text_styled(text, STYLE_DIM, DOTS);
    return used;
}

bool pattern_ignores_case(const char *pattern)
{
    while (*pattern && !g_ascii_isupper(*pattern))
        pattern++;
    return !*pattern;
}

const char *pattern_find(const char *text, const char *pattern)
{
    if (!pattern_ignores_case(pattern))
        return strstr(text, pattern);
    const size_t length = strlen(pattern);
    const char first[] = {pattern[0], g_ascii_toupper(pattern[0]), '\0'};
    for (; (text = strpbrk(text, first)); text++) {
        if (g_ascii_strncasecmp(text, pattern, length) == 0)
            return text;
    }
    return NULL;
}

void marked_highlight(GString *marked, const char *pattern)
{
    g_auto(Text) plain = text_new(TEXT_PLAIN);
    marked_copy(marked_of(marked), &plain);
    const char *match = pattern_find(plain.out->str, pattern);
    if (!match)
        return;
    const size_t length = strlen(pattern);
    g_autoptr(GString) original = g_string_new_len(marked->str, (gssize)marked->len);
    Marked rest = marked_of(original);
    Text text = text_on(g_string_truncate(marked, 0), TEXT_MARKED);
    for (const char *place = plain.out->str; *place; place++) {
        skip_marks(&rest);
        if (match && place == match + length)
            match = pattern_find(place, pattern);
        text_style(&text, match && place >= match ? STYLE_MATCH : rest.style);
        text_char(&text, *rest.next++);
    }
}
