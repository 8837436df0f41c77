/* Zips as they are found in the wild. tests/commands/archives.sh checks the same against a JVM. */
#include "input/limits.h"
#include "input/scan.h"
#include "input/zip/record.h"
#include "support/entries.h"

#include <string.h>

static const ZipMember pair[] = {
    {"a/", ""}, {"a/A.class", CLASS("a"), .deflate = true}, {"B.class", CLASS("b")}};

static void test_launch_script(void)
{
    const char *script = "#!/bin/sh\nexec java -jar \"$0\"\n";
    for (unsigned variant = 0; variant < 8; variant++) {
        ZipLayout layout = {script, variant & 1, variant & 2, variant & 4 ? "PK\5\6 note" : NULL};
        g_autoptr(Container) jar = open_taking(zip_write(layout, pair, G_N_ELEMENTS(pair)));
        g_assert_cmpuint(jar->count, ==, 2);
        assert_content(container_find(jar, "a/A.class"), CLASS("a"));
        assert_content(container_find(jar, "B.class"), CLASS("b"));
        ZipExtent extent = jar->extent;
        g_assert_cmpuint(extent.start, ==, strlen(script));
        g_assert_cmpuint(extent.base, ==, layout.adjusted ? 0 : strlen(script));
        char start[3] = "";
        g_assert_true(container_read_raw(jar, 0, start, 2, NULL));
        g_assert_cmpstr(start, ==, "#!");
    }
}

static void test_empty_zip(void)
{
    g_autoptr(Container) jar = open_taking(zip_write((ZipLayout){0}, NULL, 0));
    g_assert_cmpuint(jar->count, ==, 0);
    g_assert_null(container_find_class(jar, "A", 0));
}

/* Old tools let the 16-bit count wrap instead of writing zip64. */
static void test_many_entries(void)
{
    enum { COUNT = 100001 };
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autofree ZipMember *members = g_new(ZipMember, COUNT);
    for (unsigned i = 0; i < COUNT; i++) {
        g_ptr_array_add(names, g_strdup_printf("p/C%u.class", i));
        members[i] = (ZipMember){names->pdata[i], i + 1 == COUNT ? CLASS("last") : ""};
    }
    for (unsigned zip64 = 0; zip64 < 2; zip64++) {
        g_autoptr(Container) jar =
            open_taking(zip_write((ZipLayout){.zip64 = zip64}, members, COUNT));
        g_assert_cmpuint(jar->count, ==, COUNT);
        assert_content(container_find_class(jar, "p/C100000", 0), CLASS("last"));
    }
}

static void test_class_roots(void)
{
    g_autoptr(Container) jar = open_taking(ZIP_OF({"BOOT-INF/classes/a/A.class", CLASS("a")},
                                                  {"WEB-INF/classes/b/B.class", CLASS("b")},
                                                  {"classes/C.class", CLASS("c")}, {"D", "d"}));
    assert_content(container_find_class(jar, "a/A", 0), CLASS("a"));
    assert_content(container_find_class(jar, "b/B", 0), CLASS("b"));
    g_assert_null(container_find_class(jar, "C", 0));
    g_assert_null(container_find_class(jar, "D", 0));
    g_autofree char *source = entry_source(jar->entries);
    g_assert_cmpstr(source, ==, "t.jar!/BOOT-INF/classes/a/A.class");
}

static void test_multi_release(void)
{
    ZipMember members[] = {{"A.class", CLASS("base")},
                           {"META-INF/versions/21/A.class", CLASS("21")},
                           {"META-INF/versions/9/A.class", CLASS("9")},
                           {"META-INF/MANIFEST.MF", "multi-release: true\r\n"}};
    g_autoptr(Container) jar = open_taking(zip_write((ZipLayout){0}, members, 4));
    assert_content(container_find_class(jar, "A", 8), CLASS("base"));
    assert_content(container_find_class(jar, "A", 20), CLASS("9"));
    assert_content(container_find_class(jar, "A", 21), CLASS("21"));
    assert_content(container_find_class(jar, "A", 0), CLASS("21"));
    const Entry *entries = jar->entries;
    EntryPath path;
    g_assert_true(entry_path(&entries[1], &path));
    g_assert_cmpuint(path.release, ==, 21);
    g_assert_true(entry_is_loaded(&entries[2], 17));
    g_assert_false(entry_is_loaded(&entries[0], 17));

    g_autoptr(Container) undeclared = open_taking(zip_write((ZipLayout){0}, members, 3));
    assert_content(container_find_class(undeclared, "A", 21), CLASS("base"));
}

static void test_manifest(void)
{
    g_autoptr(Container) jar = open_taking(
        ZIP_OF({"meta-inf/manifest.mf",
                "Main-Class: a.Ma\r\n in\rA: b: c\n\nName: x\nSealed: true\n", .deflate = true}));
    g_assert_cmpstr(container_manifest(jar, "main-class"), ==, "a.Main");
    g_assert_cmpstr(container_manifest(jar, "A"), ==, "b: c");
    g_assert_null(container_manifest(jar, "Sealed"));
}

static void test_duplicates(void)
{
    g_autoptr(Container) jar = open_taking(
        ZIP_OF({"A.class", CLASS("1")}, {"a.class", CLASS("2")}, {"A.class", CLASS("3")}));
    const Entry *entries = jar->entries;
    g_assert_cmpint(entry_duplicate(&entries[0]), ==, ENTRY_DUPLICATE_SHADOWED);
    g_assert_cmpint(entry_duplicate(&entries[1]), ==, ENTRY_UNIQUE);
    g_assert_cmpint(entry_duplicate(&entries[2]), ==, ENTRY_DUPLICATE_LOADED);
    assert_content(&entries[0], CLASS("1"));
    assert_content(container_find_class(jar, "A", 0), CLASS("3"));
    assert_content(container_find_class(jar, "a", 0), CLASS("2"));
}

static void test_kind_by_content(void)
{
    static const char mach_o[] = CLASS("\0\0\0\2\1\0\0\7\0\0\0\3");
    g_autoptr(GBytes) library = g_bytes_new(mach_o, sizeof mach_o);
    g_autoptr(GBytes) twin = g_bytes_new("\0\5\x16\7\0\2\0\0", 8);
    g_autoptr(GBytes) launcher = zip_write((ZipLayout){"#!/bin/sh\n"}, pair, 3);
    g_autoptr(Container) jar = open_taking(
        ZIP_OF({"Foo.class/", CLASS("foo")}, {"hidden.bin", CLASS("")}, {"Cut.class", "\xCA"},
               {"run", .bytes = launcher}, {"__MACOSX/._Foo.class", .bytes = twin},
               {"lib.jnilib", .bytes = library}, {"run.sh", "#!/bin/sh\n"}));
    const EntryKind kinds[] = {ENTRY_CLASS,    ENTRY_CLASS,    ENTRY_CLASS,   ENTRY_ARCHIVE,
                               ENTRY_RESOURCE, ENTRY_RESOURCE, ENTRY_RESOURCE};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        g_assert_cmpint(entry_kind(&jar->entries[i]), ==, kinds[i]);
    assert_content(container_find_class(jar, "Foo", 0), CLASS("foo"));
}

static void assert_problem(const Entry *entry, size_t size, const char *start)
{
    g_auto(EntryData) data = {0};
    g_assert_true(entry_read(entry, &data, NULL));
    g_assert_cmpuint(g_bytes_get_size(data.bytes), ==, size);
    g_assert_true(g_str_has_prefix(data.problem, start));
}

static void test_wrong_headers(void)
{
    g_autofree char *text = g_strnfill(5000, 'x');
    g_autoptr(Container) jar =
        open_taking(ZIP_OF({"a", "123456789", .crc = 1}, {"b", text, .deflate = true, .crc = 1},
                           {"c", text, .deflate = true, .size = 1},
                           {"d.class", text, .deflate = true, .size = 4000000000}));
    const Entry *entries = jar->entries;
    assert_problem(&entries[0], 9,
                   "wrong CRC: the archive says 00000001, the entry's bytes give cbf43926");
    assert_problem(&entries[1], 5000, "wrong CRC");
    assert_problem(&entries[2], 1, "wrong size");
    assert_problem(&entries[3], 5000, "wrong size");
}

static void test_unreadable_entries(void)
{
    g_autoptr(Container) jar =
        open_taking(ZIP_OF({"a", "secret", .flags = 1}, {"b", "?", .method = 77},
                           {"c", "\xFF\xFF", .method = 8}, {"d", "fine"}));
    const Entry *entries = jar->entries;
    assert_unreadable(&entries[0], FAIL_UNSUPPORTED, "t.jar!/a: the entry is encrypted");
    assert_unreadable(&entries[1], FAIL_UNSUPPORTED, "compression method 77");
    assert_unreadable(&entries[2], FAIL_FORMAT, "t.jar!/c: the compressed data is damaged");
    assert_content(&entries[3], "fine");
}

/* Changes one byte, counted from the end if `at` is negative. */
static GBytes *patched(GBytes *bytes, int at, uint8_t value)
{
    GByteArray *array = g_bytes_unref_to_array(bytes);
    array->data[at < 0 ? (int)array->len + at : at] = value;
    return g_byte_array_free_to_bytes(array);
}

/* In turn: a stray byte among the extra fields, a disk number, and an empty jar stored in one
 * whose two headers disagree about a CRC. */
static void test_flaws_that_a_jvm_ignores(void)
{
    g_autoptr(GBytes) empty = zip_write((ZipLayout){0}, NULL, 0);
    GBytes *flawed[] = {ZIP_OF({"A.class", CLASS("a"), .extra = "\1"}),
                        patched(ZIP_OF({"A.class", CLASS("a")}), -18, 1),
                        patched(ZIP_OF({"A.class", CLASS("a")}, {"e.jar", .bytes = empty}), 14, 0)};
    for (size_t i = 0; i < G_N_ELEMENTS(flawed); i++) {
        g_autoptr(Container) jar = open_taking(flawed[i]);
        assert_content(container_find(jar, "A.class"), CLASS("a"));
        g_assert_null(jar->flaw.text);
    }
}

/* A stored block that is not marked as the last. */
static void test_no_final_block(void)
{
    static const char stream[] = "\0\3\0\xFC\xFFxyz";
    g_autoptr(GBytes) packed = g_bytes_new(stream, sizeof stream - 1);
    g_autoptr(Container) jar =
        open_taking(ZIP_OF({"a", .bytes = packed, .method = 8, .size = 3, .crc = 0xEB8EBA67}));
    assert_content(jar->entries, "xyz");
}

/* The field gives a version, the CRC of the name "a", and the other name "b". */
static void test_unicode_path_is_ignored(void)
{
    static const char field[] = "up\6\0\1\x43\xBE\xB7\xE8"
                                "b";
    g_autoptr(GBytes) written = ZIP_OF({"a", "", .extra = "0123456789"});
    gsize size = 0;
    uint8_t *const bytes = g_bytes_unref_to_data(g_steal_pointer(&written), &size);
    memcpy(bytes + size - END_SIZE - (sizeof field - 1), field, sizeof field - 1);
    g_autoptr(Container) jar = open_taking(g_bytes_new_take(bytes, size));
    g_assert_cmpstr(jar->entries->name, ==, "a");
    g_assert_null(jar->flaw.text);
}

static void test_flaws_that_a_jvm_refuses(void)
{
    const struct {
        GBytes *bytes;
        const char *cause;
    } flawed[] = {
        {ZIP_OF({"a", ""}, {"b", "", .extra = "tagXX"}), "entry b has an extra"},
        {ZIP_OF({"\xFF", "", .flags = 1 << 11}), "not UTF-8"},
        {patched(ZIP_OF({"a", ""}), -12, 5), "announces 5 entries and holds 1"},
        {patched(ZIP_OF({"a", ""}), -2, 5), "cut short, in its comment"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(flawed); i++) {
        g_autoptr(Container) jar = open_taking(flawed[i].bytes);
        g_assert_nonnull(strstr(jar->flaw.text, flawed[i].cause));
    }
}

static GBytes *large_class(size_t size)
{
    char *bytes = g_malloc0(size);
    g_strlcpy(bytes, CLASS("big"), size);
    return g_bytes_new_take(bytes, size);
}

static void test_class_limit(void)
{
    g_autoptr(GBytes) over = large_class(LIMIT_CLASS_BYTES + 1);
    g_autoptr(GBytes) most = g_bytes_new_from_bytes(over, 0, LIMIT_CLASS_BYTES);
    g_autoptr(Container) jar =
        open_taking(ZIP_OF({"honest", .bytes = over, .deflate = true},
                           {"Liar.class", .bytes = over, .deflate = true, .size = 9},
                           {"Most.class", .bytes = most, .deflate = true}));
    const Entry *entries = jar->entries;
    assert_unreadable(&entries[0], FAIL_LIMIT, "larger than 64 MiB, the limit for a class");
    assert_problem(&entries[1], 9, "wrong size");
    g_auto(EntryData) data = {0};
    g_assert_true(entry_read(&entries[2], &data, NULL));
    g_assert_true(g_bytes_equal(data.bytes, most));
}

static void test_entry_limit(void)
{
    g_autoptr(GBytes) packed = large_class(2 << 20);
    g_autoptr(Container) jar =
        open_taking(ZIP_OF({"a.jar", .bytes = packed, .method = 8, .size = LIMIT_ENTRY_BYTES + 1}));
    assert_unreadable(jar->entries, FAIL_LIMIT, "1024 MiB, the limit for an entry");
    GError *error = NULL;
    g_assert_null(container_open_nested(jar->entries, &error));
    assert_failure(error, FAIL_LIMIT, "1024 MiB");
}

static void test_nesting(void)
{
    for (unsigned depth = LIMIT_ARCHIVE_NESTING; depth <= LIMIT_ARCHIVE_NESTING + 1; depth++) {
        GBytes *bytes = ZIP_OF({"A.class", CLASS("deep")});
        for (unsigned level = 1; level < depth; level++) {
            g_autoptr(GBytes) inner = bytes;
            bytes = ZIP_OF({"in.jar", .bytes = inner, .deflate = level % 3 == 0});
        }
        g_autoptr(Container) outer = open_taking(bytes);
        Container *container = outer;
        GError *error = NULL;
        for (unsigned level = 1; level < depth; level++)
            container = container_open_nested(container->entries, &error);
        if (depth == LIMIT_ARCHIVE_NESTING)
            assert_content(container_find(container, "A.class"), CLASS("deep"));
        else
            assert_failure(error, FAIL_LIMIT, "nested more than 8 deep");
    }
}

/* Large enough to go through a temporary file; its wrong CRC does not keep it from opening. */
static void test_large_nested_archive(void)
{
    g_autoptr(GBytes) filler = large_class(20 << 20);
    g_autoptr(GBytes) inner = ZIP_OF({"filler", .bytes = filler}, {"A.class", CLASS("a")});
    g_autoptr(Container) jar =
        open_taking(ZIP_OF({"in.war", .bytes = inner, .deflate = true, .crc = 1}));
    Container *nested = container_open_nested(jar->entries, NULL);
    assert_content(container_find(nested, "A.class"), CLASS("a"));
    g_assert_true(nested == container_open_nested(jar->entries, NULL));
}

static void count_class(G_GNUC_UNUSED const ScanClass *item, void *user)
{
    ++*(unsigned *)user;
}

/* A cut that falls just after a stored jar must not open as that jar. */
static void test_every_cut_is_refused(void)
{
    g_autoptr(GBytes) inner = zip_write((ZipLayout){0}, pair, 3);
    g_autoptr(GBytes) whole = ZIP_OF({"in.jar", .bytes = inner}, {"C.class", CLASS("c")});
    for (size_t size = 4; size < g_bytes_get_size(whole); size++) {
        g_autoptr(GBytes) cut = g_bytes_new_from_bytes(whole, 0, size);
        GError *error = NULL;
        g_assert_null(container_open_bytes("t.jar", cut, &error));
        assert_failure(error, FAIL_FORMAT, "t.jar: the archive is cut short");
    }
}

static void test_changed_bytes(void)
{
    g_autoptr(GBytes) inner = zip_write((ZipLayout){.zip64 = true}, pair, 3);
    g_autoptr(GBytes) whole = ZIP_OF({"in.jar", .bytes = inner}, {"C.class", CLASS("c")});
    size_t size = g_bytes_get_size(whole);
    for (size_t i = 0; i < size * 8; i++) {
        uint8_t *bytes = g_memdup2(g_bytes_get_data(whole, NULL), size);
        bytes[i / 8] ^= 1 << i % 8;
        g_autoptr(GBytes) changed = g_bytes_new_take(bytes, size);
        g_autoptr(GError) error = NULL;
        g_autoptr(Inputs) inputs = inputs_new(&(InputOptions){0});
        g_assert_true(inputs_add_bytes(inputs, "t.jar", changed, &error) ||
                      g_str_has_prefix(error->message, "t.jar: "));
        unsigned classes = 0;
        scan_inputs(inputs, &(Scan){.visit = count_class, .user = &classes, .threads = 1});
        g_assert_cmpuint(classes, <=, 3);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/zip/launch-script", test_launch_script);
    g_test_add_func("/zip/empty", test_empty_zip);
    g_test_add_func("/zip/many-entries", test_many_entries);
    g_test_add_func("/zip/class-roots", test_class_roots);
    g_test_add_func("/zip/multi-release", test_multi_release);
    g_test_add_func("/zip/manifest", test_manifest);
    g_test_add_func("/zip/duplicates", test_duplicates);
    g_test_add_func("/zip/kind-by-content", test_kind_by_content);
    g_test_add_func("/zip/wrong-headers", test_wrong_headers);
    g_test_add_func("/zip/unreadable-entries", test_unreadable_entries);
    g_test_add_func("/zip/flaws-that-a-jvm-ignores", test_flaws_that_a_jvm_ignores);
    g_test_add_func("/zip/flaws-that-a-jvm-refuses", test_flaws_that_a_jvm_refuses);
    g_test_add_func("/zip/no-final-block", test_no_final_block);
    g_test_add_func("/zip/unicode-path", test_unicode_path_is_ignored);
    g_test_add_func("/zip/class-limit", test_class_limit);
    g_test_add_func("/zip/entry-limit", test_entry_limit);
    g_test_add_func("/zip/nesting", test_nesting);
    g_test_add_func("/zip/large-nested-archive", test_large_nested_archive);
    g_test_add_func("/zip/every-cut-is-refused", test_every_cut_is_refused);
    g_test_add_func("/zip/changed-bytes", test_changed_bytes);
    return g_test_run();
}
