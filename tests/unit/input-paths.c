/* Spellings, class paths, JDKs, and files that change while they are open. */
#include "input/class_name.h"
#include "support/entries.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool matches(const char *typed, const char *name)
{
    g_autofree char *glob = class_name_normalize(typed);
    return class_name_matches(glob, slice_of(name));
}

static void test_globs(void)
{
    const char *yes[] = {"a.b.C$D", "a.b.C.D", "a/b/C$D", "a/b/C$D.class", "La/b/C$D;",
                         "a.*",     "*D",      "C.D",     "a.?.C*",        "*"};
    const char *no[] = {"a.b.C", "b.C.D", "a$b.C.D", "a.b.c$d", "a.b.C$D?", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(yes); i++)
        g_assert_true(matches(yes[i], "a/b/C$D"));
    for (size_t i = 0; i < G_N_ELEMENTS(no); i++)
        g_assert_false(matches(no[i], "a/b/C$D"));
    g_assert_true(matches("Caf?", "Café"));
}

static void write_old_jdk(void)
{
    write_taking("jdk/jre/lib/rt.jar", ZIP_OF({"java/util/Map$Entry.class", CLASS("entry")}));
    scratch_write_text("jdk/release", "JAVA_VERSION=\"1.8.0_292\"\n");
    scratch_write_text("jdk/src.zip", "");
}

static void test_jdk_discovery(void)
{
    scratch_enter();
    write_old_jdk();
    scratch_write_text("jdk/jre/bin/java", "");
    g_assert_cmpint(chmod("jdk/jre/bin/java", 0755) | symlink("jdk/jre/bin/java", "java"), ==, 0);
    g_autofree char *here = g_get_current_dir();
    g_setenv("PATH", here, TRUE);
    g_setenv("JAVA_HOME", "/nowhere", TRUE);
    g_autoptr(Jdk) jdk = jdk_find(NULL, NULL);
    g_assert_cmpuint(jdk->release, ==, 8);
    g_assert_true(g_str_has_suffix(jdk->classes, "/jdk/jre/lib/rt.jar"));
    g_assert_true(g_str_has_suffix(jdk->sources, "/jdk/src.zip"));

    scratch_write_text("new/lib/modules", "");
    scratch_write_text("new/release", "JAVA_VERSION=\"25-ea\"\n");
    g_setenv("JAVA_HOME", "new", TRUE);
    g_autoptr(Jdk) newer = jdk_find(NULL, NULL);
    g_assert_cmpuint(newer->release, ==, 25);
    GError *error = NULL;
    g_assert_null(jdk_find(".", &error));
    assert_failure(error, FAIL_NOT_FOUND, "not a JDK");
}

static void assert_refused(Inputs *inputs, const char *spelling, const char *text)
{
    GError *error = NULL;
    g_assert_false(inputs_add(inputs, spelling, &error));
    assert_failure(error, FAIL_NOT_FOUND, text);
}

static void test_class_names(void)
{
    scratch_enter();
    write_old_jdk();
    scratch_write_text("classes/a/B.class", CLASS("directory"));
    write_taking("lib/x.jar", ZIP_OF({"a/B.class", CLASS("jar")}, {"a/Jar.class", CLASS("c")}));
    InputOptions options = {.class_path = "classes:lib/*", .jdk = "jdk"};
    g_autoptr(Inputs) inputs =
        inputs_of(options, "a.Jar a.B java.util.Map.Entry Ljava/util/Map$Entry;");
    const char *expected[] = {CLASS("c"), CLASS("directory"), CLASS("entry"), CLASS("entry")};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        assert_content(inputs_get(inputs, i)->entry, expected[i]);
    assert_refused(inputs, "java.util.Map.Etnry", "did you mean java.util.Map$Entry?");
    assert_refused(inputs, "Jar", "did you mean a.Jar?");
    assert_refused(inputs, "gone.jar", "gone.jar: No such file");
}

static void test_paths_into_archives(void)
{
    scratch_enter();
    g_autoptr(GBytes) inner = ZIP_OF({"a/B.class", CLASS("b")});
    write_taking("odd!/o.jar", ZIP_OF({"lib/i.jar", .bytes = inner, .deflate = true}));
    g_autoptr(Inputs) inputs = inputs_of(
        (InputOptions){0},
        "odd!/o.jar!/lib/i.jar odd!/o.jar!/lib/i.jar!/a/B.class odd!/o.jar!/lib/i.jar!/a.B");
    g_assert_null(inputs_get(inputs, 0)->entry);
    g_assert_cmpstr(inputs_get(inputs, 0)->container->source, ==, "odd!/o.jar!/lib/i.jar");
    assert_content(inputs_get(inputs, 1)->entry, CLASS("b"));
    assert_content(inputs_get(inputs, 2)->entry, CLASS("b"));
    assert_refused(inputs, "odd!/o.jar!/lib/j.jar", "odd!/o.jar: no entry or class lib/j.jar");
}

static void test_loading_order(void)
{
    scratch_enter();
    g_autoptr(GBytes) plain = ZIP_OF({"A.class", CLASS("")});
    write_taking("app.jar", ZIP_OF({"BOOT-INF/lib/in.jar", .bytes = plain},
                                   {"META-INF/MANIFEST.MF",
                                    "Class-Path: my%20dep.jar gone.jar app.jar second.jar\n"}));
    const char *others[] = {"my dep.jar", "first.jar", "second.jar",
                            "lib/b.jar",  "lib/a.JAR", "lib/c.zip"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        scratch_write(others[i], plain);
    g_autoptr(Inputs) inputs = inputs_of((InputOptions){.class_path = "lib/*:first.jar:typo.jar"},
                                         "app.jar first.jar second.jar");
    const ClassPath *path = inputs_class_path(inputs);
    g_autoptr(GString) order = g_string_new(NULL);
    for (unsigned i = 0; i < path->items->len; i++) {
        const ClassPathItem *item = &g_array_index(path->items, ClassPathItem, i);
        g_autofree char *name = g_path_get_basename(item->container->source);
        g_string_append_printf(order, "%c%s", item->is_input ? '+' : '-', name);
    }
    g_assert_cmpstr(order->str, ==, "+app.jar-my dep.jar+second.jar+in.jar+first.jar-a.JAR-b.jar");
    g_assert_cmpuint(path->warnings->len, ==, 1);
    g_assert_true(g_str_has_prefix(path->warnings->pdata[0], "typo.jar: "));
}

static void test_directory_with_loops(void)
{
    scratch_enter();
    scratch_write_text("d/real/A.class", CLASS("a"));
    scratch_write_text("outside/B.class", CLASS("b"));
    g_assert_cmpint(symlink("..", "d/real/up") | symlink("real", "d/alias") |
                        symlink("self", "d/self") | symlink("../outside", "d/out") |
                        mkfifo("d/Pipe.class", 0600),
                    ==, 0);
    g_autoptr(Container) directory = container_open("d", NULL);
    g_assert_cmpuint(directory->count, ==, 2);
    assert_content(container_find(directory, "real/A.class"), CLASS("a"));
    assert_content(container_find(directory, "out/B.class"), CLASS("b"));
}

static void write_version(const char *path, const char *content)
{
    write_taking(path, ZIP_OF({"A.class", content}));
}

static void assert_reloads(Inputs *inputs, const char *source, const char *content)
{
    g_assert_true(inputs_changed(inputs, NULL));
    g_autoptr(Inputs) fresh = inputs_reopen(inputs, NULL);
    g_assert_false(inputs_changed(fresh, NULL));
    assert_content(inputs_find_source(fresh, source), content);
}

/* The size and the modification time stay the same, as in a reproducible build. */
static void test_rewritten(void)
{
    scratch_enter();
    const struct timespec epoch[2] = {{0}};
    g_autofree char *padding = g_strnfill(200000, 'x');
    write_taking("a.jar", ZIP_OF({"A.class", CLASS("old")}, {"padding", padding}));
    utimensat(AT_FDCWD, "a.jar", epoch, 0);
    g_autoptr(Inputs) inputs = inputs_of((InputOptions){0}, "a.jar");
    g_assert_false(inputs_changed(inputs, NULL));
    g_usleep(20000); /* past the granularity of the change time */
    write_taking("a.jar", ZIP_OF({"A.class", CLASS("new")}, {"padding", padding}));
    utimensat(AT_FDCWD, "a.jar", epoch, 0);
    assert_unreadable(inputs_find_source(inputs, "a.jar!/A.class"), FAIL_CHANGED, "changed");
    assert_reloads(inputs, "a.jar!/A.class", CLASS("new"));
}

static bool changed_after_sweep(Inputs *inputs)
{
    while (inputs_sweep_some(inputs))
        continue;
    return inputs_changed(inputs, NULL);
}

/* Before the first sweep, and on Linux at any time after it. */
static void test_change_in_large_directory(void)
{
    scratch_enter();
    for (unsigned i = 0; i < 1000; i++) {
        g_autofree char *name = g_strdup_printf("many/%u/%03u", i / 100, i);
        scratch_write_text(name, "old");
    }
    g_autoptr(Inputs) early = inputs_of((InputOptions){0}, "many");
    g_autoptr(Inputs) watched = inputs_of((InputOptions){0}, "many");
    g_assert_false(changed_after_sweep(watched));
    g_assert_false(inputs_sweep_some(watched));
    scratch_write_text("many/9/999", "longer");
    g_assert_true(changed_after_sweep(early));
#ifdef __linux__
    g_assert_true(changed_after_sweep(watched));
#endif
}

static void test_deleted_truncated_replaced(void)
{
    scratch_enter();
    write_version("a.jar", CLASS("old"));
    g_autoptr(Inputs) inputs = inputs_of((InputOptions){0}, "a.jar");
    remove("a.jar");
    g_assert_true(inputs_changed(inputs, NULL));
    g_assert_null(inputs_reopen(inputs, NULL));
    scratch_write_text("a.jar", "PK\3\4");
    g_assert_null(inputs_reopen(inputs, NULL));
    write_version("a.jar", CLASS("new"));
    assert_content(inputs_find_source(inputs, "a.jar!/A.class"), CLASS("old"));
    assert_reloads(inputs, "a.jar!/A.class", CLASS("new"));
}

static void test_directory_changes(void)
{
    scratch_enter();
    scratch_write_text("d/p/A.class", CLASS("old"));
    g_autoptr(Inputs) inputs = inputs_of((InputOptions){0}, "d");
    g_autoptr(GBytes) piped = ZIP_OF({"P.class", CLASS("piped")});
    g_assert_true(inputs_add_bytes(inputs, "x!/pipe", piped, NULL));
    scratch_write_text("d/p/A.class", CLASS("longer"));
    assert_reloads(inputs, "d/p/A.class", CLASS("longer"));
    assert_reloads(inputs, "x!/pipe!/P.class", CLASS("piped"));
    assert_unreadable(inputs_find_source(inputs, "d/p/A.class"), FAIL_CHANGED, "changed");

    g_autoptr(Inputs) again = inputs_of((InputOptions){0}, "d");
    g_usleep(20000);
    write_version("d/p/new.jar", CLASS("added"));
    assert_reloads(again, "d/p/new.jar!/A.class", CLASS("added"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_unsetenv("CLASSPATH");
    g_test_add_func("/paths/globs", test_globs);
    g_test_add_func("/paths/jdk-discovery", test_jdk_discovery);
    g_test_add_func("/paths/class-names", test_class_names);
    g_test_add_func("/paths/into-archives", test_paths_into_archives);
    g_test_add_func("/paths/loading-order", test_loading_order);
    g_test_add_func("/paths/directory-with-loops", test_directory_with_loops);
    g_test_add_func("/paths/rewritten", test_rewritten);
    g_test_add_func("/paths/change-in-large-directory", test_change_in_large_directory);
    g_test_add_func("/paths/deleted-truncated-replaced", test_deleted_truncated_replaced);
    g_test_add_func("/paths/directory-changes", test_directory_changes);
    return g_test_run();
}
