/* Comments, words, quoted texts, numbers and lists. */
#include "classfile/mutf8.h"
#include "edit/assemble/parser.h"

#include <inttypes.h>

enum { LONGEST_QUOTED = 40 };

/* UTF-8 has no such byte. */
#define SURPLUS '\xFF'

/* Past the closing quote; at the end of the line if there is none. */
static const char *after_quoted(const char *at)
{
    const char quote = *at++;
    for (; *at && *at != quote && *at != '\n' && *at != '\r'; at++)
        at += *at == '\\' && at[1] && at[1] != '\n' && at[1] != '\r';
    return at + (*at == quote);
}

/* So that columns stay right, a character of several bytes is to leave one blank. */
static char *blank_out(char *at, const char *end)
{
    for (; at < end; at++) {
        const bool ends_line = *at == '\n' || (*at == '\r' && at[1] != '\n');
        *at = (char)(ends_line ? '\n' : at + 1 < end && (at[1] & 0xC0) == 0x80 ? SURPLUS : ' ');
    }
    return at;
}

static void drop_surplus(char *text)
{
    char *out = strchr(text, SURPLUS);
    for (const char *at = out; at && (*out = *at) != '\0'; at++)
        out += *at != SURPLUS;
}

/* The length of a blank that word processors, web pages and joined files leave; else 0. */
static size_t odd_blank(const char *at)
{
    static const char *const BLANKS[] = {"\t",           "\r",           "\f",
                                         "\x1A",         "\xC2\xA0",     "\xE2\x80\x8B",
                                         "\xE2\x80\xAF", "\xE3\x80\x80", "\xEF\xBB\xBF"};
    for (size_t i = 0; i < G_N_ELEMENTS(BLANKS); i++) {
        if (strncmp(at, BLANKS[i], strlen(BLANKS[i])) == 0)
            return strlen(BLANKS[i]);
    }
    return 0;
}

/* Whether a byte may start a comment, a quote or an odd blank. Names are full of slashes and
 * semicolons, so those are judged with their neighbours. It has no branch, so that compilers can
 * test many bytes at once. */
static inline uint8_t is_notable(uint8_t before, uint8_t byte, uint8_t after)
{
    enum { FIRST_LEAD_BYTE = 0xC2 };
    const uint8_t is_odd = (byte >= FIRST_LEAD_BYTE) | ((byte < ' ') & (byte != '\n'));
    return is_odd | (byte == '"') | (byte == '\'') |
           ((byte == '/') & ((after == '/') | (after == '*'))) |
           (((byte == '#') | (byte == ';')) & ((before == ' ') | (before == '\n')));
}

/* The next such byte, or the end. */
static char *skip_plain(const char *start, char *at, const char *end)
{
    enum { BLOCK = 32 };
    if (at == end || is_notable(at == start ? '\n' : at[-1], at[0], at[1]))
        return at;
    for (at++; end - at > BLOCK; at += BLOCK) {
        uint8_t any = 0;
        for (int32_t i = 0; i < BLOCK; i++)
            any |= is_notable(at[i - 1], at[i], at[i + 1]);
        if (any)
            break;
    }
    while (at < end && !is_notable(at[-1], at[0], at[1]))
        at++;
    return at;
}

bool scanner_clean(const CodeText *source, GError **error)
{
    char *const text = (char *)source->text.data;
    for (char *at = text;;) {
        at = skip_plain(text, at, text + source->text.length);
        if (*at == ';' || *at == '#') {
            const bool is_comment = *at == ';' || !g_ascii_isdigit(at[1]);
            at = is_comment ? blank_out(at, at + strcspn(at, "\r\n")) : at + 1;
        } else if (*at == '/') {
            const char *const end = at[1] == '/' ? at + strcspn(at, "\r\n") : strstr(at + 2, "*/");
            if (!end)
                return code_text_fail(source, (uint32_t)(at - text), error,
                                      "this comment has no closing */");
            at = blank_out(at, at[1] == '/' ? end : end + 2);
        } else if (*at == '"' || *at == '\'') {
            at += after_quoted(at) - at;
        } else if (*at) {
            at = odd_blank(at) ? blank_out(at, at + odd_blank(at)) : at + 1;
        } else {
            drop_surplus(text);
            return true;
        }
    }
}

bool mistake(Parser *parser, const char *at, const char *format, ...)
{
    FORMAT_ARGUMENTS(message, format);
    return code_text_fail(parser->source, parser_offset(parser, at), parser->error, "%s", message);
}

bool expected(Parser *parser, const char *what)
{
    if (at_line_end(parser))
        return mistake(parser, parser->at, "expected %s", what);
    const char *const at = parser->at;
    g_autofree char *found = g_utf8_make_valid(at, (gssize)MIN(strcspn(at, " \n"), LONGEST_QUOTED));
    const char *const advice =
        *at == '#' && g_ascii_isdigit(at[1])
            ? "; write the name or value in place of its pool index, as javap's comment has it"
        : g_str_has_prefix(found, "“") || g_str_has_prefix(found, "‘")
            ? "; quotes must be plain ones"
        : *at == '\x1B' ? "; save the text without colours"
                        : "";
    return mistake(parser, at, "expected %s, found %s%s", what, found, advice);
}

Slice peek_word(Parser *parser)
{
    peek(parser);
    return slice_of_chars(parser->at, strcspn(parser->at, ENDS_WORD));
}

Slice peek_name(Parser *parser)
{
    peek(parser);
    return slice_of_chars(parser->at, strcspn(parser->at, ENDS_NAME));
}

bool take_keyword(Parser *parser, const char *keyword)
{
    const size_t length = strlen(keyword);
    if (peek(parser) != *keyword || strncmp(parser->at, keyword, length) != 0 ||
        !strchr(ENDS_WORD, parser->at[length]))
        return false;
    parser->at += length;
    return true;
}

bool at_heading(Parser *parser)
{
    return peek(parser) == '.' && parser->at[1] == 'm' && slice_is(peek_word(parser), ".method");
}

bool need_keyword(Parser *parser, const char *keyword, const char *example)
{
    if (take_keyword(parser, keyword))
        return true;
    g_autofree char *what = g_strdup_printf("'%s', as in %s", keyword, example);
    return expected(parser, what);
}

static bool take_decoded(Parser *parser, const char *end, Literal *literal)
{
    g_autoptr(GError) error = NULL;
    const Slice typed = slice_of_chars(parser->at, (size_t)(end - parser->at));
    if (literal ? !literal_read(typed, literal, parser->scratch, &error)
                : !literal_read_escapes(typed, g_string_truncate(parser->scratch, 0), &error))
        return mistake(parser, parser->at, "%s", error->message);
    if (parser->scratch->len > UINT16_MAX)
        return mistake(parser, parser->at, "this text takes %zu bytes, and a class can hold 65,535",
                       parser->scratch->len);
    parser->at = end;
    return true;
}

static bool is_plain(Slice bare)
{
    return mutf8_is_ascii(bare) && bare.length <= UINT16_MAX;
}

Slice read_text(Parser *parser, Slice bare, const char *what)
{
    const bool is_index = *parser->at == '#' && g_ascii_isdigit(parser->at[1]);
    if (bare.length > 0 && !is_index && is_plain(bare)) {
        parser->at += bare.length;
        return bare;
    }
    Literal literal;
    const bool is_read =
        bare.length > 0 && !is_index ? take_decoded(parser, parser->at + bare.length, NULL)
        : *parser->at == '"'         ? take_decoded(parser, after_quoted(parser->at), &literal)
                                     : expected(parser, what);
    return is_read ? arena_keep_slice(parser->arena, slice_of_string(parser->scratch))
                   : (Slice){NULL, 0};
}

bool read_literal(Parser *parser, Literal *literal)
{
    const Slice word = peek_word(parser);
    const char first = *parser->at;
    if (first == '"' || first == '\'')
        return take_decoded(parser, after_quoted(parser->at), literal);
    if (word.length == 0 || first == '#' || (uint8_t)first > INT8_MAX)
        return expected(parser, "a constant, such as 42, 2.5f, 'a' or \"text\"");
    return take_decoded(parser, parser->at + word.length, literal);
}

bool read_integer(Parser *parser, const char *what, int64_t least, int64_t most, int32_t *value)
{
    enum { MOST_DIGITS = 9 };
    const char first = peek(parser);
    const char *const start = parser->at;
    int64_t number = 0;
    const char *end = start;
    for (; g_ascii_isdigit(*end) && end < start + MOST_DIGITS; end++)
        number = 10 * number + (*end - '0');
    const bool is_simple =
        end > start && (first != '0' || end == start + 1) && strchr(ENDS_NAME, *end);
    Literal literal = {0};
    if (is_simple) {
        parser->at = end;
    } else if (first == '\'' || first == '-' || first == '+' || g_ascii_isdigit(first) ||
               g_ascii_isupper(first) || slice_is(peek_name(parser), "true") ||
               slice_is(peek_name(parser), "false")) {
        if (!(first == '\'' ? read_literal(parser, &literal)
                            : take_decoded(parser, start + peek_name(parser).length, &literal)))
            return false;
        number = literal.type == 'J' ? (int64_t)literal.bits : (int32_t)literal.bits;
    }
    if ((is_simple || (literal.type && strchr("IJCZ", literal.type))) && number >= least &&
        number <= most) {
        *value = (int32_t)number;
        return true;
    }
    parser->at = start;
    g_autofree char *wanted = g_strdup_printf("%s from %" PRId64 " to %" PRId64, what, least, most);
    return expected(parser, least == INT32_MIN ? what : wanted);
}

bool open_list(Parser *parser)
{
    if (!take_char(parser, '{'))
        return expected(parser, "a list in { }");
    if (++parser->depth > CLASS_NESTING_LIMIT)
        return mistake(parser, parser->at - 1, "past the limit of 255 lists within each other");
    return next_in_list(parser);
}

bool next_in_list(Parser *parser)
{
    if (*parser->error)
        return false;
    take_char(parser, ',');
    if (peek(parser) == '\0' || at_heading(parser))
        return mistake(parser, parser->at, "expected the } that closes the list above");
    const bool ends = take_char(parser, '}');
    parser->depth -= ends;
    return !ends;
}
