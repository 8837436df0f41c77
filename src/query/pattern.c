#include "query/pattern.h"

#include "base/error.h"
#include "classfile/mutf8.h"

#include <errno.h>
#include <math.h>

struct Pattern {
    GRegex *regex;   /* machine code, which has only a small stack to backtrack on */
    GRegex *patient; /* interpreted, with the heap for that */
    Slice *required; /* text that every match holds */
    bool is_plain;   /* that text is the whole expression */
};

static bool is_plain_character(char character)
{
    return g_ascii_isprint(character) && !strchr("\\^$.|?*+()[]{}", character);
}

/* The longest run of plain characters before the first group, class or count. With an alternative
 * or a verb anywhere, nothing is certain. */
static Slice *required_text(const char *expression)
{
    g_autoptr(GString) best = g_string_new(NULL);
    g_autoptr(GString) run = g_string_new(NULL);
    const bool is_certain = !strchr(expression, '|') && !strstr(expression, "\\Q") &&
                            !strstr(expression, "\\E") && !strstr(expression, "(?#");
    for (const char *at = expression; is_certain && *at && !strchr("([{", *at); at++) {
        const bool is_escaped = *at == '\\' && g_ascii_ispunct(at[1]);
        if (*at == '\\' && !is_escaped && (!at[1] || !strchr("dDwWsSbBAZz", at[1])))
            break;
        const bool is_plain = is_escaped || is_plain_character(*at);
        at += *at == '\\';
        if (is_plain && (!at[1] || !strchr("?*{", at[1])))
            g_string_append_c(run, *at);
        else
            g_string_truncate(run, 0);
        if (run->len > best->len)
            g_string_assign(best, run->str);
    }
    return slice_copy(slice_of(best->str));
}

Pattern *pattern_new(const char *expression, bool ignore_case, GError **error)
{
    if (!g_utf8_validate(expression, -1, NULL)) {
        fail(error, FAIL_FORMAT, "%s: the expression is not UTF-8", expression);
        return NULL;
    }
    const GRegexCompileFlags flags = ignore_case ? G_REGEX_CASELESS : 0;
    GRegex *const regex = g_regex_new(expression, flags | G_REGEX_OPTIMIZE, 0, error);
    if (!regex)
        return NULL;
    Pattern *const pattern = g_new(Pattern, 1);
    pattern->regex = regex;
    pattern->patient = g_regex_new(expression, flags, 0, NULL);
    pattern->required = required_text(ignore_case ? "" : expression);
    pattern->is_plain = slice_is(*pattern->required, expression);
    return pattern;
}

void pattern_free(Pattern *pattern)
{
    if (!pattern)
        return;
    g_regex_unref(pattern->regex);
    g_regex_unref(pattern->patient);
    g_free(pattern->required);
    g_free(pattern);
}

bool pattern_may_be_in(const Pattern *pattern, Slice bytes)
{
    return slice_contains(bytes, *pattern->required);
}

bool pattern_matches(const Pattern *pattern, Slice text, GError **error)
{
    if (!text.data || !pattern_may_be_in(pattern, text))
        return false;
    if (pattern->is_plain)
        return true;
    g_autoptr(GString) decoded = mutf8_is_ascii(text) ? NULL : g_string_sized_new(text.length);
    if (decoded) {
        mutf8_decode(decoded, text);
        text = slice_of_string(decoded);
    }
    const char *const chars = (const char *)text.data;
    g_autoptr(GError) failure = NULL;
    if (g_regex_match_full(pattern->regex, chars, text.length, 0, 0, NULL, &failure))
        return true;
    if (!failure)
        return false;
    g_clear_error(&failure);
    if (g_regex_match_full(pattern->patient, chars, text.length, 0, 0, NULL, &failure))
        return true;
    return failure &&
           fail(error, FAIL_LIMIT,
                "the expression backtracks too much to be tried on a text of %u bytes; avoid a "
                "repeat within a repeat",
                text.length);
}

static bool parse_whole(const char *text, Number *number)
{
    const bool negative = *text == '-';
    text += negative || *text == '+';
    const int prefix = text[0] == '0' ? g_ascii_tolower(text[1]) : 0;
    const unsigned base = prefix == 'x' ? 16 : prefix == 'b' ? 2 : 10;
    text += base == 10 ? 0 : 2;
    char *end = NULL;
    errno = 0;
    const uint64_t size = g_ascii_strtoull(text, &end, base);
    if (!g_ascii_isxdigit(*text) || end == text || errno != 0 ||
        end[g_ascii_tolower(*end) == 'l'] != '\0' ||
        (base == 10 && size > (uint64_t)INT64_MAX + negative))
        return false;
    const int64_t whole = (int64_t)(negative ? 0 - size : size);
    *number = (Number){true, base != 10 && !negative, whole,
                       negative && size == 0 ? -0.0 : (double)whole};
    return true;
}

bool number_parse(const char *text, Number *number, GError **error)
{
    g_autoptr(GString) digits = g_string_new(text);
    g_string_replace(digits, "_", "", 0);
    if (parse_whole(digits->str, number))
        return true;
    char *end = NULL;
    *number = (Number){.real = g_ascii_strtod(digits->str, &end)};
    if (end == digits->str || (*end && (!strchr("fFdD", *end) || end[1])))
        return fail(error, FAIL_FORMAT, "%s: expected a number, such as 42, 0xFF, 1_000L or 2.5",
                    text);
    return true;
}

bool number_is_integer(const Number *number, int64_t value)
{
    return number->is_whole ? number->whole == value : number->real == (double)value;
}

bool number_is_entry(const Number *number, const ClassFile *cls, uint16_t index)
{
    const Tag tag = pool_tag(cls, index);
    if (tag == TAG_INTEGER && number->is_bits && (uint64_t)number->whole == pool_bits(cls, index))
        return true;
    if (tag == TAG_INTEGER || tag == TAG_LONG)
        return number_is_integer(number, pool_integer(cls, index));
    const double value = pool_real(cls, index);
    if (isnan(number->real))
        return isnan(value);
    /* 0.1 means the float nearest to it too, unless that is only so by overflow or underflow. */
    const float single = (float)number->real;
    const bool rounds = tag == TAG_FLOAT && !number->is_whole && isfinite(single) && single != 0;
    return value == (rounds ? (double)single : number->real);
}
