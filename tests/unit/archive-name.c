/* Names of files from Maven Central, with the artifact and the version that it lists them under. */
#include "input/archive_name.h"

static const struct {
    const char *name, *artifact, *version;
} NAMES[] = {
    {"gson-2.2.4.jar", "gson", "2.2.4"},
    {"guava-31.1-jre.jar", "guava", "31.1-jre"},
    {"json-20230227.jar", "json", "20230227"},
    {"javax.inject-1.jar", "javax.inject", "1"},
    {"spark-sql_2.12-3.5.0.jar", "spark-sql_2.12", "3.5.0"},
    {"netty-all-4.1.96.Final.jar", "netty-all", "4.1.96.Final"},
    {"log4j-1.2-api-2.20.0.jar", "log4j-1.2-api", "2.20.0"},
    {"plexus-container-default-1.0-alpha-9.jar", "plexus-container-default", "1.0-alpha-9"},
    {"jsr305.jar", "jsr305", NULL},
    {"http-4-client.jar", "http-4-client", NULL},
    {"app-1.2", "app", "1.2"},
    {"", "", NULL},
};

static void test_split(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        const ArchiveName parts = archive_name_split(slice_of(NAMES[i].name));
        g_autofree char *artifact = slice_dup(parts.artifact);
        g_autofree char *version = slice_dup(parts.version);
        g_assert_cmpstr(artifact, ==, NAMES[i].artifact);
        g_assert_cmpstr(version, ==, NAMES[i].version);
    }
}

static void test_typed(void)
{
    for (size_t i = 0; *NAMES[i].name; i++)
        g_assert_true(archive_name_is_artifact(NAMES[i].name, NAMES[i].artifact));
    g_assert_true(archive_name_is_artifact("spark-sql_2.12-3.5.0.jar", "spark-sql"));
    g_assert_false(archive_name_is_artifact("spark-sql_2.12-3.5.0.jar", "spark"));
    g_assert_false(archive_name_is_artifact("log4j-1.2-api-2.20.0.jar", "log4j"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/archive-name/split", test_split);
    g_test_add_func("/archive-name/typed", test_typed);
    return g_test_run();
}
