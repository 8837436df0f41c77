#include "present/text/escape.h"
#include "ui/views/source/source_page.h"

static bool is_keyword(Slice word)
{
    static const char WORDS[] =
        " abstract assert boolean break byte case catch char class continue default do double else"
        " enum extends false final finally float for if implements import instanceof int interface"
        " long native new null package private protected public record return short static super"
        " switch synchronized this throw throws transient true try var void volatile while yield ";
    char spaced[sizeof " synchronized "];
    return (size_t)g_snprintf(spaced, sizeof spaced, " %.*s ", SLICE_ARGS(word)) < sizeof spaced &&
           strstr(WORDS, spaced);
}

static bool is_word_byte(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || (uint8_t)byte > INT8_MAX;
}

static const char *end_of_literal(const char *start)
{
    const char *at = start + 1;
    while (*at && *at != *start)
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return at + (*at != '\0');
}

bool source_colour_line(Text *text, const char *line, bool is_in_comment)
{
    while (*line) {
        const char *end = line + 1;
        Style style = STYLE_DIM;
        if (is_in_comment || (line[0] == '/' && line[1] == '*')) {
            const char *const close = strstr(line + (is_in_comment ? 0 : 2), "*/");
            is_in_comment = !close;
            end = close ? close + 2 : line + strlen(line);
        } else if (line[0] == '/' && line[1] == '/') {
            end = line + strlen(line);
        } else if (*line == '"' || *line == '\'') {
            end = end_of_literal(line);
            style = STYLE_STRING;
        } else {
            while (is_word_byte(*line) && is_word_byte(*end))
                end++;
            const bool is_plain = !text || !g_ascii_islower(*line) ||
                                  !is_keyword(slice_of_chars(line, (size_t)(end - line)));
            style = g_ascii_isdigit(*line) ? STYLE_NUMBER : is_plain ? STYLE_PLAIN : STYLE_KEYWORD;
        }
        if (text)
            text_name(text, style, slice_of_chars(line, (size_t)(end - line)));
        line = end;
    }
    return is_in_comment;
}
