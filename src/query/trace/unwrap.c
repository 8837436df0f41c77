#include "query/trace/unwrap.h"

#include "base/cut.h"
#include "query/trace/heading.h"

/* A logger's JSON may lie in Docker's, and that in a collector's. */
enum { MOST_WRAPPINGS = 3, ESCAPE = 0x1B };

typedef struct {
    LineVisitor visit;
    void *data;
    unsigned depth;
} Unwrapping;

static void unwrap(Slice line, Unwrapping outer);

/* Drops colours and NULs, and respells what a copy from a web page brings. */
static void append_plain(GString *out, Slice line)
{
    static const char *const SPELLINGS[][2] = {
        {"\xC2\xA0", " "}, {"\xEF\xBB\xBF", ""}, {"&lt;", "<"},   {"&gt;", ">"},    {"&nbsp;", " "},
        {"&#x27;", "'"},   {"&#39;", "'"},       {"&apos;", "'"}, {"&quot;", "\""}, {"&amp;", "&"},
        {"<br>", " "},     {"<br/>", " "},       {"<br />", " "}};
    while (line.length > 0) {
        uint32_t taken = 0;
        if (slice_has_prefix(line, "\033[")) {
            const Slice rest = without_leading(slice_after(line, 2), "0123456789;:?");
            taken = line.length - rest.length + (rest.length > 0);
        }
        for (size_t i = 0; i < G_N_ELEMENTS(SPELLINGS) && !taken; i++) {
            if (slice_has_prefix(line, SPELLINGS[i][0])) {
                g_string_append(out, SPELLINGS[i][1]);
                taken = (uint32_t)strlen(SPELLINGS[i][0]);
            }
        }
        if (!taken && *line.data)
            g_string_append_c(out, (char)*line.data);
        line = slice_after(line, MAX(taken, 1));
    }
}

static bool is_plain(Slice line)
{
    for (uint32_t i = 0; i < line.length; i++) {
        const uint8_t byte = line.data[i];
        if (byte == 0 || byte == ESCAPE || byte == '&' || byte == 0xC2 || byte == 0xEF)
            return false;
    }
    return !has_part(line, "<br");
}

static bool read_digits(Slice text, uint32_t start, uint32_t count, uint32_t base, gunichar *number)
{
    *number = 0;
    for (uint32_t i = start; i < start + count; i++) {
        const int digit = i < text.length ? g_ascii_xdigit_value((char)text.data[i]) : -1;
        if (digit < 0 || (uint32_t)digit >= base)
            return false;
        *number = *number * base + (uint32_t)digit;
    }
    return true;
}

/* Reads JSON's escapes and syslog's #012. Gives the length, or 0. The halves of a surrogate pair
 * stay apart, as in a class file. */
static uint32_t read_escape(Slice text, gunichar *character)
{
    static const char LETTERS[] = "nrt\"\\/'", MEANINGS[] = "\n\r\t\"\\/'";
    if (slice_has_prefix(text, "#0"))
        return read_digits(text, 1, 3, 8, character) && is_among((uint8_t)*character, "\n\r\t\033")
                   ? 4
                   : 0;
    if (slice_has_prefix(text, "\\u"))
        return read_digits(text, 2, 4, 16, character) ? 6 : 0;
    if (text.length < 2 || *text.data != '\\' || !is_among(text.data[1], LETTERS))
        return 0;
    *character = (gunichar)MEANINGS[strchr(LETTERS, text.data[1]) - LETTERS];
    return 2;
}

static void unescape(Slice text, Unwrapping outer)
{
    g_autoptr(GString) line = g_string_new(NULL);
    outer.depth++;
    while (text.length > 0) {
        gunichar character = 0;
        const uint32_t length = read_escape(text, &character);
        if (length == 0)
            g_string_append_c(line, (char)*text.data);
        else if (character != '\n' && character != '\r')
            g_string_append_unichar(line, character);
        text = slice_after(text, MAX(length, 1));
        if (text.length == 0 || (length > 0 && character == '\n')) {
            unwrap(slice_of_string(line), outer);
            g_string_truncate(line, 0);
        }
    }
}

/* Takes the next JSON string off the front, and gives its inside; no data if there is none. */
static Slice take_string(Slice *rest)
{
    const Slice start = text_after(*rest, "\"");
    uint32_t length = 0;
    while (length < start.length && start.data[length] != '"')
        length += start.data[length] == '\\' ? 2 : 1;
    *rest = length < start.length ? slice_after(start, length + 1) : NO_TEXT;
    return first_bytes(start, length);
}

static bool is_printed_text(Slice key, Slice value)
{
    static const char *const KEYS[] = {"log", "message", "MESSAGE", "msg", "line", "textPayload"};
    for (size_t i = 0; i < G_N_ELEMENTS(KEYS); i++) {
        if (slice_is(key, KEYS[i]))
            return true;
    }
    TracedFrame frame;
    Slice before;
    Heading heading;
    return has_part(value, "\\n") || frame_find(value, &frame, &before) ||
           heading_find(value, &heading);
}

static void unwrap_json(Slice rest, Unwrapping outer)
{
    Slice key = NO_TEXT;
    for (Slice string; (string = take_string(&rest)).data;) {
        if (slice_has_prefix(without_leading(rest, " "), ":"))
            key = string;
        else if (is_printed_text(key, string))
            unescape(string, outer);
    }
}

/* A record, or a member of one that is printed on several lines; not a message that quotes one. */
static Slice find_json(Slice line)
{
    const uint32_t brace = MIN(position_of(line, "{\""), position_of(line, "{ \""));
    Slice rest = trimmed(line);
    if (slice_has_prefix(rest, "\"") && take_string(&rest).data &&
        slice_has_prefix(without_leading(rest, " "), ":") &&
        slice_has_prefix(without_leading(rest, " :"), "\""))
        return line;
    Heading heading;
    return brace < line.length && !heading_find(first_bytes(line, brace), &heading)
               ? slice_after(line, brace)
               : NO_TEXT;
}

static bool has_escaped_frames(Slice line)
{
    return has_part(line, "\\tat ") || has_part(line, "\\u0009at ") || has_part(line, "#011") ||
           (has_part(line, "\\/") && has_part(line, ")\"")) ||
           (has_part(line, "\\n ") && has_part(text_after(line, "\\n "), " at "));
}

static void unwrap(Slice line, Unwrapping outer)
{
    g_autoptr(GString) plain = is_plain(line) ? NULL : g_string_sized_new(line.length);
    if (plain) {
        append_plain(plain, line);
        line = slice_of_string(plain);
    }
    const bool may_be_wrapped = outer.depth < MOST_WRAPPINGS;
    const Slice json = may_be_wrapped && has_part(line, "\"") ? find_json(line) : NO_TEXT;
    if (json.data)
        unwrap_json(json, outer);
    else if (may_be_wrapped && has_escaped_frames(line))
        unescape(line, outer);
    else
        outer.visit(line, outer.data);
}

void unwrap_line(Slice line, LineVisitor visit, void *data)
{
    unwrap(line, (Unwrapping){visit, data});
}
