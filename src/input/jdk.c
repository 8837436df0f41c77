#include "input/jdk.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static char *first_file(const char *home, const char *const *names)
{
    for (; *names; names++) {
        char *path = g_canonicalize_filename(*names, home);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return path;
        g_free(path);
    }
    return NULL;
}

/* From JAVA_VERSION="17.0.2", or "1.8.0_292" before Java 9. */
static unsigned read_release(const char *home)
{
    static const char key[] = "JAVA_VERSION=\"";
    g_autofree char *path = first_file(home, (const char *const[]){"release", "../release", NULL});
    g_autofree char *text = NULL;
    const char *version =
        path && g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, key) : NULL;
    if (!version)
        return 0;
    version += strlen(key);
    if (g_str_has_prefix(version, "1."))
        version += 2;
    return (unsigned)g_ascii_strtoull(version, NULL, 10);
}

static Jdk *jdk_in(const char *directory)
{
    static const char *const classes[] = {"lib/modules", "jre/lib/rt.jar", "lib/rt.jar", NULL};
    static const char *const sources[] = {"lib/src.zip", "src.zip", "../src.zip", NULL};
    g_autoptr(Jdk) jdk = g_new0(Jdk, 1);
    jdk->home = g_canonicalize_filename(directory, NULL);
    jdk->classes = first_file(jdk->home, classes);
    if (!jdk->classes)
        return NULL;
    jdk->sources = first_file(jdk->home, sources);
    jdk->release = read_release(jdk->home);
    return g_steal_pointer(&jdk);
}

/* The java on PATH is usually a chain of links that ends in HOME/bin/java. */
static Jdk *jdk_on_path(void)
{
    g_autofree char *java = g_find_program_in_path("java");
    g_autofree char *real = java ? realpath(java, NULL) : NULL;
    g_autofree char *home = real ? g_canonicalize_filename("../..", real) : NULL;
    return home ? jdk_in(home) : NULL;
}

Jdk *jdk_find(const char *directory, GError **error)
{
    const char *home = directory ? directory : g_getenv("JAVA_HOME");
    Jdk *jdk = home && *home ? jdk_in(home) : NULL;
    if (!jdk && !directory)
        jdk = jdk_on_path();
    if (jdk)
        return jdk;
    if (directory)
        fail(error, FAIL_NOT_FOUND, "%s: not a JDK: it has neither lib/modules nor rt.jar",
             directory);
    else
        fail(error, FAIL_NOT_FOUND, "no JDK found through JAVA_HOME or PATH; name one with --jdk");
    return NULL;
}

void jdk_free(Jdk *jdk)
{
    if (!jdk)
        return;
    g_free(jdk->home);
    g_free(jdk->classes);
    g_free(jdk->sources);
    g_free(jdk);
}
