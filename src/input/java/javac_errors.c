#include "input/java/javac_errors.h"

void javac_error_free(void *data)
{
    JavacError *const error = data;
    g_free(error->file);
    g_free(error->message);
    g_free(error->details);
    g_free(error->quote);
    g_free(error);
}

static bool is_caret(const char *line)
{
    return line && g_str_equal(line + strspn(line, " \t"), "^");
}

/* "cannot find symbol" is followed by indented lines, whose columns are padded to line up. */
static char *read_details(char ***lines)
{
    GString *const details = g_string_new(NULL);
    for (; **lines && ***lines == ' '; ++*lines) {
        if (details->len > 0)
            g_string_append_c(details, '\n');
        for (const char *at = g_strstrip(**lines); *at; at++) {
            if (at[0] != ' ' || at[1] != ' ')
                g_string_append_c(details, *at);
        }
    }
    return g_string_free(details, FALSE);
}

/* javac counts a character beyond 16 bits twice. */
static unsigned column_of(const char *quote, size_t caret)
{
    unsigned column = 1;
    for (size_t units = 0; *quote && units < caret; quote = g_utf8_next_char(quote), column++)
        units += g_utf8_get_char(quote) > UINT16_MAX ? 2 : 1;
    return column;
}

void javac_errors_read(GPtrArray *errors, const char *output)
{
    g_autoptr(GRegex) heading = g_regex_new("^(?:(/.*?):(\\d+): )?error: (.*)", 0, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(output, -1);
    g_auto(GStrv) lines = g_strsplit(valid, "\n", -1);
    for (char **line = lines; *line;) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(heading, *line++, 0, &match))
            continue;
        g_autofree char *number = g_match_info_fetch(match, 2);
        JavacError *const error = g_new(JavacError, 1);
        *error = (JavacError){.file = *number ? g_match_info_fetch(match, 1) : NULL,
                              .line = (unsigned)g_ascii_strtoull(number, NULL, 10),
                              .message = g_match_info_fetch(match, 3)};
        const bool is_quoted = *line && is_caret(line[1]);
        error->quote = g_strdup(is_quoted ? line[0] : "");
        if (is_quoted) {
            error->column = column_of(line[0], strlen(line[1]) - 1);
            line += 2;
        }
        error->details = read_details(&line);
        g_ptr_array_add(errors, error);
    }
}

char *javac_error_text(const JavacError *error)
{
    GString *const text = g_string_new(error->file);
    if (error->line)
        g_string_append_printf(text, ":%u", error->line);
    if (error->column)
        g_string_append_printf(text, ":%u", error->column);
    g_string_append_printf(text, "%s%s%s%s", error->file ? ": " : "", error->message,
                           *error->details ? "\n" : "", error->details);
    g_string_replace(text, "\n", "; ", 0);
    return g_string_free(text, FALSE);
}
