/* The man page has exactly the program's keys, colours and options. */
#include "cli/arguments.h"
#include "present/text/style.h"
#include "ui/core/request.h"

#include <string.h>

/* The text from `heading` up to the next heading, without font changes and escapes. */
static char *section(const char *heading)
{
    static const char *const ESCAPES[][2] = {{"\\fB", ""}, {"\\fI", ""},   {"\\fR", ""},
                                             {"\\-", "-"}, {"\\(aq", "'"}, {"\\&", ""}};
    g_autofree char *path = g_build_filename(g_getenv("TOP"), "man", "classview.1", NULL);
    g_autofree char *source = NULL;
    g_assert_true(g_file_get_contents(path, &source, NULL, NULL));
    g_autofree char *line = g_strdup_printf("\n%s\n", heading);
    const char *const start = strstr(source, line);
    g_assert_nonnull(start);
    GString *const text = g_string_new_len(start, strstr(start + 1, "\n.S") - start + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(ESCAPES); i++)
        g_string_replace(text, ESCAPES[i][0], ESCAPES[i][1], 0);
    return g_string_free(text, FALSE);
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Takes over the words. */
static char *sorted(GPtrArray *words)
{
    g_ptr_array_sort(words, compare_strings);
    g_ptr_array_add(words, NULL);
    char *const joined = g_strjoinv(" | ", (char **)words->pdata);
    g_ptr_array_unref(words);
    return joined;
}

/* Every match of `pattern` in the tags of a section's list. */
static char *in_tags(const char *heading, const char *pattern)
{
    g_autofree char *text = section(heading);
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    GPtrArray *const found = g_ptr_array_new_with_free_func(g_free);
    for (char **line = lines; *line; line++) {
        if (strcmp(*line, ".TP") != 0)
            continue;
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(regex, line[1], 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL))
            g_ptr_array_add(found, g_match_info_fetch(match, 0));
    }
    return sorted(found);
}

static void assert_options(const char *heading, const Option *options)
{
    GPtrArray *const spellings = g_ptr_array_new_with_free_func(g_free);
    for (; options && options->name; options++) {
        if (options->help)
            g_ptr_array_add(spellings, g_strdup_printf("--%s", options->name));
        if (options->help && options->letter)
            g_ptr_array_add(spellings, g_strdup_printf("-%c", options->letter));
    }
    g_autofree char *program = sorted(spellings);
    g_autofree char *manual = in_tags(heading, "(?<=^|, )--?[a-z-]+");
    g_assert_cmpstr(manual, ==, program);
}

static void test_options(void)
{
    assert_options(".SH OPTIONS", shared_options);
    assert_options(".SH EXPLORER", explore_command.options);
    for (const Command *const *command = commands; *command; command++) {
        g_autofree char *heading = g_strdup_printf(".SS %s", (*command)->name);
        assert_options(heading, (*command)->options);
    }
}

static void test_keys(void)
{
    GPtrArray *const rows = g_ptr_array_new_with_free_func(g_free);
    for (const RequestInfo *info = REQUESTS + 1; info < REQUESTS + REQUEST_COUNT; info++)
        g_ptr_array_add(rows, g_strdup_printf("%s (%s)", info->keys, info->name));
    g_autofree char *program = sorted(rows);
    g_autofree char *manual = in_tags(".SS Keys", ".+");
    g_assert_cmpstr(manual, ==, program);
}

static void test_colours(void)
{
    g_autofree char *text = g_strdelimit(section(".SS Settings"), "\n", ' ');
    g_autoptr(GString) list = g_string_new("are:");
    for (Style style = 0; style < STYLE_COUNT; style++)
        g_string_append_printf(list, " %s%c", LOOKS[style].name,
                               style + 1 < STYLE_COUNT ? ',' : '.');
    g_assert_nonnull(strstr(text, list->str));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/manual/options", test_options);
    g_test_add_func("/manual/keys", test_keys);
    g_test_add_func("/manual/colours", test_colours);
    return g_test_run();
}
