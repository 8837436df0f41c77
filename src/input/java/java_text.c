#include "input/java/java_text.h"

#include "base/text_file.h"
#include "input/source.h"

#include <sys/stat.h>

GBytes *java_text_decode(Slice bytes)
{
    static const char *const ENCODINGS[] = {"UTF-8", "WINDOWS-1252", "ISO-8859-1"};
    g_autoptr(GString) unmarked = g_string_new_len((const char *)bytes.data, bytes.length);
    text_file_unmark(unmarked);
    bytes = slice_of_string(unmarked);
    for (size_t i = 0; bytes.length > 0 && i < G_N_ELEMENTS(ENCODINGS); i++) {
        gsize size = 0;
        char *const text = g_convert((const char *)bytes.data, bytes.length, "UTF-8", ENCODINGS[i],
                                     NULL, &size, NULL);
        if (text)
            return g_bytes_new_take(text, size);
    }
    return g_bytes_new(bytes.data, bytes.length);
}

GBytes *java_text_read(const char *path, GError **error)
{
    struct stat status;
    g_autofree char *bytes = NULL;
    gsize size = 0;
    const bool is_read =
        (stat(path, &status) == 0 || fail_errno(error)) &&
        (S_ISREG(status.st_mode) || fail(error, FAIL_FORMAT, "not a regular file")) &&
        check_size((uint64_t)status.st_size, SOURCE_BYTES_LIMIT, "a source file", error) &&
        (g_file_get_contents(path, &bytes, &size, NULL) || fail_errno(error));
    if (is_read)
        return java_text_decode(slice_of_chars(bytes, size));
    g_prefix_error(error, "%s: ", path);
    return NULL;
}

static bool is_word_byte(uint8_t byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || byte > INT8_MAX;
}

/* The length of a comment or literal that starts with `open` bytes and runs to `close`. */
static uint32_t enclosed_length(Slice text, uint32_t open, const char *close, bool has_escapes)
{
    for (uint32_t at = open; at < text.length; at++) {
        if (slice_has_prefix(slice_after(text, at), close))
            return at + (uint32_t)strlen(close);
        at += has_escapes && text.data[at] == '\\';
    }
    return text.length;
}

static uint32_t token_length(Slice text)
{
    uint32_t length = 0;
    if (slice_has_prefix(text, "//")) {
        while (length < text.length && text.data[length] != '\n' && text.data[length] != '\r')
            length++;
        return length;
    }
    if (slice_has_prefix(text, "/*"))
        return enclosed_length(text, 2, "*/", false);
    if (slice_has_prefix(text, "\"\"\""))
        return enclosed_length(text, 3, "\"\"\"", true);
    if (text.data[0] == '"' || text.data[0] == '\'')
        return enclosed_length(text, 1, text.data[0] == '"' ? "\"" : "'", true);
    while (length < text.length && is_word_byte(text.data[length]))
        length++;
    return MAX(length, 1);
}

/* Takes the next token that is no space or comment; it has no length at the end. */
static Slice next_token(Slice *rest)
{
    while (rest->length > 0) {
        const Slice token = {rest->data, token_length(*rest)};
        *rest = slice_after(*rest, token.length);
        if (!g_ascii_isspace(token.data[0]) && (token.data[0] != '/' || token.length == 1))
            return token;
    }
    return *rest;
}

static bool is_word(Slice token)
{
    return token.length > 0 && is_word_byte(token.data[0]);
}

/* Kotlin may put a part in backticks. */
static Slice next_unquoted(Slice *rest)
{
    const Slice token = next_token(rest);
    return slice_is(token, "`") ? next_unquoted(rest) : token;
}

char *java_text_package(Slice text)
{
    GString *const name = g_string_new(NULL);
    Slice token = next_token(&text);
    while (token.length > 0 && !slice_is(token, "package") && !slice_is(token, "import"))
        token = next_token(&text);
    /* Scala may spell it in several clauses. */
    while (slice_is(token, "package") || slice_is(token, ".")) {
        const Slice part = next_unquoted(&text);
        if (!is_word(part) || (slice_is(token, "package") && slice_is(part, "object")))
            break;
        g_string_append_printf(name, "%.*s/", SLICE_ARGS(part));
        token = next_unquoted(&text);
    }
    return g_string_free(name, FALSE);
}

static bool declares_type(Slice token)
{
    return slice_is(token, "class") || slice_is(token, "interface") || slice_is(token, "enum") ||
           slice_is(token, "record");
}

/* No data if there is none, or if it is a compact source file, whose
 * classes are all nested in the one that is named after the file. */
static Slice public_class(Slice rest)
{
    Slice found = {NULL, 0};
    bool is_public = false;
    bool is_type = false;
    int64_t depth = 0;
    for (Slice last = {NULL, 0}, token = next_token(&rest); token.length > 0;
         last = token, token = next_token(&rest)) {
        const uint8_t first = token.data[0];
        if (depth == 0 && (first == '=' || (first == '{' && !is_type)))
            return (Slice){NULL, 0};
        depth += (first == '{' || first == '(') - (first == '}' || first == ')');
        if (depth != 0)
            continue;
        if (first == '}' || first == ';')
            is_public = is_type = false;
        else if (slice_is(token, "public"))
            is_public = true;
        else if (!is_type && declares_type(last) && is_word(token)) {
            is_type = true;
            found = is_public && !found.data ? token : found;
        }
    }
    return found;
}

char *java_text_proper_name(Slice text, const char *path)
{
    g_autofree char *package = java_text_package(text);
    GString *const name = g_string_new(package);
    const Slice type = public_class(text);
    Slice own = slice_tail(slice_of(path), '/');
    if (slice_is(own, "package-info.java") || slice_is(own, "module-info.java"))
        return g_string_free(g_string_append(name, (const char *)own.data), FALSE);
    const uint32_t ending = slice_tail(own, '.').length;
    own.length -= ending < own.length ? ending + 1 : 0;
    const Slice stem = type.data ? type : own;
    const bool is_utf8 = g_utf8_validate_len((const char *)stem.data, stem.length, NULL);
    if (stem.length == 0 || g_ascii_isdigit(stem.data[0]))
        g_string_append_c(name, '_');
    for (uint32_t i = 0; i < stem.length; i++) {
        const uint8_t byte = stem.data[i];
        g_string_append_c(name,
                          is_word_byte(byte) && (is_utf8 || byte <= INT8_MAX) ? (char)byte : '_');
    }
    return g_string_free(g_string_append(name, ".java"), FALSE);
}
