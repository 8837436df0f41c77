/* digests INPUT: each class's SHA-1 and path, as sha1sum prints them. */
#include "input/scan.h"

#include <stdio.h>

static void visit(const ScanClass *item, G_GNUC_UNUSED void *user)
{
    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_SHA1, item->bytes.data, item->bytes.length);
    g_string_append_printf(item->out, "%s  %s\n", digest, item->entry->name);
}

static bool deliver(const ScanResult *result, G_GNUC_UNUSED void *user)
{
    g_assert_no_error(result->error);
    return fwrite(result->text, 1, result->length, stdout) == result->length;
}

int main(int argc, char **argv)
{
    g_assert_cmpint(argc, ==, 2);
    g_autoptr(GError) error = NULL;
    g_autoptr(Inputs) inputs = inputs_new(&(InputOptions){0});
    inputs_add(inputs, argv[1], &error);
    g_assert_no_error(error);
    return !scan_inputs(inputs, &(Scan){.visit = visit, .deliver = deliver});
}
