#include "present/text/escape.h"

#include "classfile/mutf8.h"

#define EVERY_BYTE(byte) (0x0101010101010101U * (byte))

/* The printable ASCII characters that each mode treats specially; DEL fills the unused places. */
static const uint8_t SPECIAL[][3] = {
    [ESCAPE_NAME] = {0x7F, 0x7F, 0x7F},  [ESCAPE_DOTTED] = {0x7F, 0x7F, 0x7F},
    [ESCAPE_STRING] = {'\\', '"', 0x7F}, [ESCAPE_JAVAP] = {'\\', '"', '\''},
    [ESCAPE_JSON] = {'\\', '"', 0x7F},   [ESCAPE_JSON_DOTTED] = {'\\', '"', 0x7F},
    [ESCAPE_ASCII] = {'\\', '"', 0x7F},
};

static bool is_ordinary(uint8_t byte, const uint8_t *special)
{
    return byte >= ' ' && byte < 0x7F && byte != special[0] && byte != special[1] &&
           byte != special[2];
}

/* Sets some byte's top bit if any of the eight may be other than ordinary. */
static inline uint64_t suspect_bytes(uint64_t word, const uint8_t *special)
{
    uint64_t found = word | (word - EVERY_BYTE(' ')) | (word + EVERY_BYTE(1));
    if (special[0] != 0x7F)
        found |= ((word ^ EVERY_BYTE(special[0])) - EVERY_BYTE(1)) |
                 ((word ^ EVERY_BYTE(special[1])) - EVERY_BYTE(1)) |
                 ((word ^ EVERY_BYTE(special[2])) - EVERY_BYTE(1));
    return found & EVERY_BYTE(0x80);
}

/* Copies the ordinary bytes at the front of `raw` and counts them. It may write past those, but
 * no more than raw.length bytes. */
static inline uint32_t copy_ordinary(char *place, Slice raw, const uint8_t *special)
{
    uint32_t length = 0;
    uint64_t word = 0;
    while (raw.length >= sizeof word && length < raw.length) {
        /* The last word overlaps the one before it. */
        const uint32_t start = MIN(length, raw.length - (uint32_t)sizeof word);
        memcpy(&word, raw.data + start, sizeof word);
        memcpy(place + start, &word, sizeof word);
        if (suspect_bytes(word, special))
            break;
        length = start + (uint32_t)sizeof word;
    }
    for (; length < raw.length && is_ordinary(raw.data[length], special); length++)
        place[length] = (char)raw.data[length];
    return length;
}

/* Turns each / of ASCII text into a dot, which is the character before it. */
static void put_dots(char *place, uint32_t length)
{
    for (uint32_t i = 0; i < length; i++)
        place[i] = (char)(place[i] - (place[i] == '/'));
}

static bool is_invisible(uint32_t character)
{
    const GUnicodeType type = g_unichar_type(character);
    return type == G_UNICODE_FORMAT || type == G_UNICODE_LINE_SEPARATOR ||
           type == G_UNICODE_PARAGRAPH_SEPARATOR;
}

static void add_escape(Text *text, uint32_t character)
{
    static const char LETTERS[128] = {['\b'] = 'b', ['\t'] = 't', ['\n'] = 'n',  ['\f'] = 'f',
                                      ['\r'] = 'r', ['"'] = '"',  ['\''] = '\'', ['\\'] = '\\'};
    if (character & MUTF8_BAD_BYTE) {
        text_add(text, "\\x");
        text_hex(text, character & 0xFF, 2);
    } else if (character < sizeof LETTERS && LETTERS[character]) {
        text_char(text, '\\');
        text_char(text, LETTERS[character]);
    } else if (character > 0xFFFF) {
        add_escape(text, high_surrogate(character));
        add_escape(text, low_surrogate(character));
    } else {
        text_add(text, "\\u");
        char *const digits = text_extend(text, 4);
        for (uint32_t i = 0; i < 4; i++)
            digits[i] = "0123456789abcdef"[character >> (12 - 4 * i) & 15];
    }
}

static void add_special(Text *text, uint32_t character, Escape escape)
{
    const bool is_json = escape == ESCAPE_JSON || escape == ESCAPE_JSON_DOTTED;
    const bool is_bare = text->keeps_invisible && escape != ESCAPE_ASCII;
    const bool is_valid = g_unichar_validate(character);
    if (character == '\'' && is_json) {
        text_char(text, '\''); /* spelt in more bytes than it needs; JSON has no escape for it */
    } else if (!is_valid && is_json) {
        text_add(text, "\xEF\xBF\xBD");
    } else if (is_bare && !is_valid && !(character & MUTF8_BAD_BYTE)) {
        text_char(text, '?');
    } else if (is_valid && character >= 0xA0 && escape != ESCAPE_ASCII &&
               (is_bare || !is_invisible(character))) {
        enum { LONGEST_UTF8 = 6 };
        char *const room = text_room(text, LONGEST_UTF8);
        text_keep(text, room, (size_t)g_unichar_to_utf8(character, room));
    } else {
        const Style style = text->style;
        text_style(text, STYLE_ESCAPE);
        add_escape(text, character);
        text_style(text, style);
    }
}

/* Where the last character that starts at or before `position` starts. */
static uint32_t character_start(Slice raw, uint32_t position)
{
    uint32_t start = 0;
    for (Slice rest = raw; raw.length - rest.length <= position; mutf8_next(&rest))
        start = raw.length - rest.length;
    return start;
}

void text_escaped(Text *text, Slice raw, Escape escape)
{
    if (text_is_full(text))
        return;
    const bool is_cut = raw.length > text->longest;
    if (is_cut)
        raw.length = character_start(raw, text->longest);
    while (raw.length > 0) {
        char *const place = text_extend(text, raw.length);
        const uint32_t run = copy_ordinary(place, raw, SPECIAL[escape]);
        if (escape == ESCAPE_DOTTED || escape == ESCAPE_JSON_DOTTED)
            put_dots(place, run);
        raw = slice_after(raw, run);
        if (raw.length == 0)
            break;
        text->out->len -= raw.length;
        add_special(text, mutf8_next(&raw), escape);
    }
    if (is_cut)
        text_add(text, "…");
}

void text_quoted(Text *text, Slice raw)
{
    text_style(text, STYLE_STRING);
    text_char(text, '"');
    text_escaped(text, raw, ESCAPE_STRING);
    text_char(text, '"');
    text_style(text, STYLE_PLAIN);
}

void text_character(Text *text, uint16_t character, Escape escape)
{
    char bytes[6];
    const int32_t length = g_unichar_to_utf8(character, bytes);
    text_style(text, STYLE_STRING);
    text_add(text, character == '\'' && escape != ESCAPE_NAME ? "'\\" : "'");
    text_escaped(text, slice_of_chars(bytes, length), character == '"' ? ESCAPE_NAME : escape);
    text_char(text, '\'');
    text_style(text, STYLE_PLAIN);
}

void text_dot_string(Text *text, const char *escaped)
{
    text_char(text, '"');
    for (const char *at = escaped; *at; at++) {
        if (*at == '"' || *at == '\\')
            text_char(text, '\\');
        if (*at == '\n')
            text_add(text, "\\l");
        else if (*at == '&')
            text_add(text, "&amp;");
        else
            text_char(text, *at);
    }
    text_char(text, '"');
}
