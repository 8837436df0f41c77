/* The man pages have exactly the program's commands, options, keys and colours. */
#include "cli/arguments.h"
#include "present/text/style.h"
#include "ui/core/request.h"

#include <string.h>

static char *read_source(const char *path)
{
    g_autofree char *whole = g_build_filename(g_getenv("TOP"), path, NULL);
    char *text = NULL;
    g_assert_true(g_file_get_contents(whole, &text, NULL, NULL));
    return text;
}

static char *page_of(const Command *command)
{
    return g_strdup_printf("man/classview%s%s.1", *command->name ? "-" : "", command->name);
}

/* A section of a command's page with its subsections, without font changes and escapes. */
static char *section(const Command *command, const char *heading)
{
    static const char *const ESCAPES[][2] = {{"\\fB", ""}, {"\\fI", ""},   {"\\fR", ""},
                                             {"\\-", "-"}, {"\\(aq", "'"}, {"\\(ti", "~"},
                                             {"\\&", ""}};
    g_autofree char *page = page_of(command);
    g_autofree char *source = read_source(page);
    g_autofree char *line = g_strdup_printf("\n.SH %s\n", heading);
    const char *const start = strstr(source, line);
    if (!start)
        g_error("%s has no section %s", page, heading);
    const char *const end = strstr(start + 1, "\n.SH");
    GString *const text = g_string_new_len(start, end ? end - start + 1 : -1);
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

/* The first group of every match of `pattern` in `text`. */
static GPtrArray *matches(const char *text, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GPtrArray *const found = g_ptr_array_new_with_free_func(g_free);
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(found, g_match_info_fetch(match, 1));
    return found;
}

/* The options that stand in the tags of a section's lists. */
static char *listed_options(const Command *command, const char *heading)
{
    g_autofree char *text = section(command, heading);
    g_autoptr(GPtrArray) tags = matches(text, "^\\.TP\n(.*)");
    GPtrArray *const found = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < tags->len; i++)
        g_ptr_array_extend_and_steal(found, matches(tags->pdata[i], "(?:^|, )(--?[a-z-]+)"));
    return sorted(found);
}

static void assert_options(const Command *command, const char *heading, const Option *options)
{
    GPtrArray *const spellings = g_ptr_array_new_with_free_func(g_free);
    for (; options && options->name; options++) {
        if (options->help)
            g_ptr_array_add(spellings, g_strdup_printf("--%s", options->name));
        if (options->help && options->letter)
            g_ptr_array_add(spellings, g_strdup_printf("-%c", options->letter));
    }
    g_autofree char *program = sorted(spellings);
    g_autofree char *manual = listed_options(command, heading);
    g_assert_cmpstr(manual, ==, program);
}

static void test_options(void)
{
    assert_options(&explore_command, "OPTIONS", shared_options);
    assert_options(&explore_command, "EXPLORER", explore_command.options);
    for (const Command *const *command = commands; *command; command++)
        assert_options(*command, "OPTIONS", (*command)->options);
}

static void test_commands(void)
{
    GPtrArray *const names = g_ptr_array_new_with_free_func(g_free);
    for (const Command *const *command = commands; *command; command++)
        g_ptr_array_add(names, g_strdup((*command)->name));
    g_autofree char *program = sorted(names);
    g_autofree char *text = section(&explore_command, "COMMANDS");
    g_autofree char *manual = sorted(matches(text, "^([a-z]+)  "));
    g_assert_cmpstr(manual, ==, program);
}

static void test_pages(void)
{
    static const char *const HEADINGS[] = {"SYNOPSIS",    "DESCRIPTION", "JSON",
                                           "EXIT STATUS", "EXAMPLES",    "SEE ALSO"};
    g_autofree char *installed = read_source("Makefile.am");
    for (const Command *const *command = commands; *command; command++) {
        g_autofree char *page = page_of(*command);
        g_assert_nonnull(strstr(installed, page));
        g_autofree char *title = g_strstrip(g_strdelimit(section(*command, "NAME"), "\n", ' '));
        g_autofree char *expected =
            g_strdup_printf(".SH NAME classview-%s - %s", (*command)->name, (*command)->summary);
        g_assert_cmpstr(title, ==, expected);
        for (size_t i = 0; i < G_N_ELEMENTS(HEADINGS); i++)
            g_free(section(*command, HEADINGS[i]));
    }
}

static void test_keys(void)
{
    GPtrArray *const rows = g_ptr_array_new_with_free_func(g_free);
    for (const RequestInfo *info = REQUESTS + 1; info < REQUESTS + REQUEST_COUNT; info++)
        g_ptr_array_add(rows, g_strdup_printf("%s (%s)", info->keys, info->name));
    g_autofree char *program = sorted(rows);
    g_autofree char *text = section(&explore_command, "KEYS");
    g_autofree char *manual = sorted(matches(text, "^\\.IP \"(.+)\"$"));
    g_assert_cmpstr(manual, ==, program);
}

static void test_colours(void)
{
    g_autofree char *text = g_strdelimit(section(&explore_command, "SETTINGS"), "\n", ' ');
    g_autoptr(GString) list = g_string_new("are:");
    for (Style style = 0; style < STYLE_COUNT; style++)
        g_string_append_printf(list, " %s%c", LOOKS[style].name,
                               style + 1 < STYLE_COUNT ? ',' : '.');
    g_assert_nonnull(strstr(text, list->str));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/manual/commands", test_commands);
    g_test_add_func("/manual/pages", test_pages);
    g_test_add_func("/manual/options", test_options);
    g_test_add_func("/manual/keys", test_keys);
    g_test_add_func("/manual/colours", test_colours);
    return g_test_run();
}
