/* The corners of the image format. tests/commands/jdk-image.sh reads what jlink writes. */
#include "support/assembler.h"
#include "support/entries.h"

enum { VERSION_1_7 = 0x10007, VERSION_2_0 = 0x20000 };

static GBytes *plain_image(uint32_t version, bool big_endian)
{
    g_autoptr(GBytes) content = g_bytes_new(CLASS("a"), 5);
    return image_write(version, big_endian, content, false);
}

static void test_versions_and_byte_orders(void)
{
    for (unsigned variant = 0; variant < 4; variant++) {
        g_autoptr(Container) image =
            open_taking(plain_image(variant & 1 ? VERSION_1_7 : IMAGE_VERSION_1_0, variant & 2));
        const Entry *entry = container_find_class(image, "p/A", 0);
        assert_content(entry, CLASS("a"));
        g_assert_cmpstr(entry->name, ==, "m/p/A.class");
        EntryPath path;
        entry_path(entry, &path);
        g_assert_cmpuint(path.module.length, ==, 1);
    }
    g_autoptr(GBytes) future = plain_image(VERSION_2_0, false);
    GError *error = NULL;
    g_assert_null(container_open_bytes("modules", future, &error));
    assert_failure(error, FAIL_UNSUPPORTED, "version 2.0");
}

static void test_string_sharing(void)
{
    g_autoptr(Container) image = open_taking(image_with_shared_strings(IMAGE_STRING_SHARING));
    g_auto(EntryData) data = {0};
    g_assert_true(entry_read(image->entries, &data, NULL));
    g_autoptr(GBytes) expected = assemble("cafebabe 0000 0034 pool quiet:utf8:A "
                                          "'quiet:utf8:(Lp/A;)V' quiet:long:0 quiet:utf8:x ffff");
    g_assert_true(g_bytes_equal(data.bytes, expected));

    g_autoptr(Container) unknown = open_taking(image_with_shared_strings(IMAGE_STRING_P));
    assert_unreadable(unknown->entries, FAIL_UNSUPPORTED, "method \"p\"");
}

static void test_zlib(void)
{
    g_autoptr(Container) image = open_taking(image_with_zlib());
    assert_content(image->entries, CLASS("a"));
}

static void test_every_cut_is_reported(void)
{
    g_autoptr(GBytes) whole = image_with_shared_strings(IMAGE_STRING_SHARING);
    for (size_t size = 4; size < g_bytes_get_size(whole); size++) {
        g_autoptr(GBytes) cut = g_bytes_new_from_bytes(whole, 0, size);
        GError *error = NULL;
        g_autoptr(Container) image = container_open_bytes("modules", cut, &error);
        if (image)
            assert_unreadable(image->entries, FAIL_FORMAT, "cut short");
        else
            assert_failure(error, FAIL_FORMAT, "cut short");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/image/versions-and-byte-orders", test_versions_and_byte_orders);
    g_test_add_func("/image/string-sharing", test_string_sharing);
    g_test_add_func("/image/zlib", test_zlib);
    g_test_add_func("/image/every-cut-is-reported", test_every_cut_is_reported);
    return g_test_run();
}
