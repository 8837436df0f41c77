#include "support/fixtures.h"

#include "support/assembler.h"

#include <stdio.h>

/* Runs a line of bash that can use tests/support/paths.sh, with `argument` as $1. */
static char *shell_output(const char *line, const char *argument)
{
    if (!g_getenv("TESTS"))
        g_error("run this test through tests/run, or set TESTS to the tests directory");
    g_autofree char *script = g_strconcat("source \"$TESTS/support/paths.sh\" && ", line, NULL);
    const char *argv[] = {"bash", "-c", script, "bash", argument, NULL};
    char *output = NULL;
    int status = 0;
    g_autoptr(GError) error = NULL;
    if (!g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL,
                      &status, &error) ||
        !g_spawn_check_wait_status(status, &error))
        g_error("%s: %s", line, error->message);
    return g_strchomp(output);
}

static GBytes *read_file(const char *path)
{
    g_autofree char *data = NULL;
    gsize size = 0;
    g_autoptr(GError) error = NULL;
    g_file_get_contents(path, &data, &size, &error);
    g_assert_no_error(error);
    return g_bytes_new(data, size);
}

char *fixture_directory(const char *set)
{
    return shell_output("fixture \"$1\"", set);
}

GPtrArray *fixture_classes(const char *set)
{
    g_autofree char *list = shell_output("find \"$(fixture \"$1\")\" -name '*.class' | sort", set);
    g_auto(GStrv) paths = g_strsplit(list, "\n", -1);
    GPtrArray *classes = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (char **path = paths; *path; path++)
        g_ptr_array_add(classes, read_file(*path));
    g_assert_cmpuint(classes->len, >, 0);
    return classes;
}

GBytes *fixture_giant(void)
{
    enum {
        CODE_SIZE = 65535,
        BLOCK_SIZE = 14,
        BLOCKS = (CODE_SIZE - 1) / BLOCK_SIZE,
        /* Two classes, main's name and descriptor, two attribute names, String.length(). */
        FIXED_ENTRIES = 4 + 2 + 2 + 6,
        FILLERS = 65534 - FIXED_ENTRIES - 2 * BLOCKS,
    };
    /* Version 49 needs no stack maps. */
    g_autoptr(GString) source = g_string_new(
        "cafebabe 0000 u2:49 pool 0021 class:Giant class:java/lang/Object 0000 0000\n"
        "0001 0009 utf8:main 'utf8:([Ljava/lang/String;)V' 0001 utf8:Code { 0002 0002 {\n");
    /* int n = "text".length(); if (n != 0) n++; */
    for (int i = 0; i < BLOCKS; i++)
        g_string_append_printf(source,
                               "13 string:text%d b6 'method:java/lang/String:length:()I' "
                               "3c 1b 99 0006 84 01 01\n",
                               i);
    g_string_append_printf(source, "00*%d b1 } 0000 0001 utf8:LineNumberTable { u2:%d\n",
                           CODE_SIZE - 1 - BLOCKS * BLOCK_SIZE, BLOCKS);
    for (int i = 0; i < BLOCKS; i++)
        g_string_append_printf(source, "u2:%d u2:%d\n", i * BLOCK_SIZE, i + 1);
    g_string_append(source, "} } 0000\n");
    for (int i = 0; i < FILLERS; i++)
        g_string_append_printf(source, i % 2 ? "quiet:int:%d\n" : "quiet:utf8:filler%d\n", i);
    return assemble(source->str);
}

int fixture_print(GBytes *bytes)
{
    gsize size = 0;
    const void *data = g_bytes_get_data(bytes, &size);
    size_t written = fwrite(data, 1, size, stdout);
    g_bytes_unref(bytes);
    return written == size && fflush(stdout) == 0 ? 0 : 2;
}

char *fixture_read_input(void)
{
    GString *source = g_string_new(NULL);
    for (int c = getchar(); c != EOF; c = getchar())
        g_string_append_c(source, (char)c);
    return g_string_free(source, FALSE);
}
