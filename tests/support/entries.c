#include "support/entries.h"

#include <string.h>

Container *open_taking(GBytes *bytes)
{
    g_autoptr(GError) error = NULL;
    Container *container = container_open_bytes("t.jar", bytes, &error);
    g_assert_no_error(error);
    g_bytes_unref(bytes);
    return container;
}

void write_taking(const char *path, GBytes *bytes)
{
    scratch_write(path, bytes);
    g_bytes_unref(bytes);
}

Inputs *inputs_of(InputOptions options, const char *spellings)
{
    Inputs *inputs = inputs_new(&options);
    g_auto(GStrv) parts = g_strsplit(spellings, " ", -1);
    for (char **part = parts; *part; part++) {
        g_autoptr(GError) error = NULL;
        inputs_add(inputs, *part, &error);
        g_assert_no_error(error);
    }
    return inputs;
}

void assert_content(const Entry *entry, const char *text)
{
    g_assert_nonnull(entry);
    g_auto(EntryData) data = {0};
    g_autoptr(GError) error = NULL;
    entry_read(entry, &data, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(data.problem, ==, NULL);
    g_autoptr(GBytes) expected = g_bytes_new(text, strlen(text));
    g_assert_true(g_bytes_equal(data.bytes, expected));
}

void assert_failure(GError *error, Failure code, const char *text)
{
    g_assert_error(error, FAILURE, (int)code);
    if (!strstr(error->message, text))
        g_assert_cmpstr(error->message, ==, text);
    g_error_free(error);
}

void assert_unreadable(const Entry *entry, Failure code, const char *text)
{
    g_auto(EntryData) data = {0};
    GError *error = NULL;
    g_assert_false(entry_read(entry, &data, &error));
    assert_failure(error, code, text);
}
