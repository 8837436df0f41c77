#include "input/java/javac_command.h"

#include "base/child.h"
#include "base/error.h"
#include "input/java/javac_errors.h"

enum { OUTPUT_LIMIT = 16 << 20, TIME_LIMIT_MINUTES = 10, FIRST_WITH_RELEASE = 9 };

/* A short run, which leaves no file behind and whose words we can read. */
static const char *const SETTINGS[] = {"-J-XX:TieredStopAtLevel=1",
                                       "-J-XX:+UseSerialGC",
                                       "-J-XX:-UsePerfData",
                                       "-J-Duser.language=en",
                                       "-J-Dfile.encoding=UTF-8",
                                       "-J-Dstderr.encoding=UTF-8",
                                       "-encoding",
                                       "UTF-8",
                                       "-g",
                                       "-proc:none",
                                       "-nowarn",
                                       "-Xlint:none",
                                       "-Xprefer:source",
                                       NULL};

unsigned javac_oldest_release(const Jdk *jdk)
{
    enum { DROPPED_6 = 12, DROPPED_7 = 20 };
    return jdk->release >= DROPPED_7 ? 8 : jdk->release >= DROPPED_6 ? 7 : 6;
}

/* Before Java 9, the java on PATH may be that of the JRE inside the JDK. */
static char *find_javac(const Jdk *jdk)
{
    g_autofree char *home =
        g_str_has_suffix(jdk->home, "/jre") ? g_path_get_dirname(jdk->home) : g_strdup(jdk->home);
    return g_build_filename(home, "bin", "javac", NULL);
}

bool javac_command_check(const JavacRequest *request, GError **error)
{
    const Jdk *const jdk = request->jdk;
    g_autofree char *javac = find_javac(jdk);
    if (!g_file_test(javac, G_FILE_TEST_IS_EXECUTABLE))
        return fail(error, FAIL_NOT_FOUND,
                    "compiling needs javac, and %s has none; install a JDK, or name one with --jdk",
                    jdk->home);
    const unsigned oldest = javac_oldest_release(jdk);
    return !request->release || !jdk->release ||
           (request->release >= oldest && request->release <= jdk->release) ||
           fail(error, FAIL_RANGE, "the javac in %s compiles for releases %u to %u, and not for %u",
                jdk->home, oldest, jdk->release, request->release);
}

static void add_release(GStrvBuilder *words, const JavacRequest *request)
{
    if (!request->release || request->release == request->jdk->release)
        return;
    g_autofree char *number = g_strdup_printf("%u", request->release);
    if (request->jdk->release && request->jdk->release < FIRST_WITH_RELEASE)
        g_strv_builder_add_many(words, "-source", number, "-target", number, NULL);
    else
        g_strv_builder_add_many(words, "--release", number, NULL);
}

/* The locale decides which names a JVM can give to files. */
static GStrv plain_environment(void)
{
    static const char *const MEDDLERS[] = {"JDK_JAVAC_OPTIONS", "JAVA_TOOL_OPTIONS",
                                           "_JAVA_OPTIONS"};
    GStrv environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C.UTF-8", TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(MEDDLERS); i++)
        environment = g_environ_unsetenv(environment, MEDDLERS[i]);
    return environment;
}

static bool judge(const ChildResult *result, GPtrArray *errors, GError **error)
{
    if (result->end == CHILD_CANCELLED)
        return fail(error, FAIL_REFUSED, "javac was stopped");
    if (result->end == CHILD_OUT_OF_TIME)
        return fail(error, FAIL_LIMIT, "javac took more than %d minutes", TIME_LIMIT_MINUTES);
    if (result->end == CHILD_SIGNALLED)
        return fail(error, FAIL_IO, "javac ended by signal %d", result->status);
    /* Some releases report a character that they cannot read, and then succeed all the same. */
    javac_errors_read(errors, result->out->str);
    if (result->end == CHILD_EXITED && result->status == 0)
        return true;
    const char *const words = result->out->str + strspn(result->out->str, "\n");
    return errors->len > 0 ||
           fail(error, FAIL_IO, "javac failed with status %d%s%.*s", result->status,
                *words ? ": " : "", (int)strcspn(words, "\n"), words);
}

bool javac_command_run(const JavacRequest *request, const char *folder, const GPtrArray *arguments,
                       GPtrArray *errors, GError **error)
{
    g_autofree char *javac = find_javac(request->jdk);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, javac);
    g_strv_builder_addv(words, (const char **)SETTINGS);
    add_release(words, request);
    if (request->options)
        g_strv_builder_addv(words, (const char **)request->options);
    for (unsigned i = 0; i < arguments->len; i++)
        g_strv_builder_add(words, arguments->pdata[i]);
    g_auto(GStrv) command = g_strv_builder_end(words);
    g_auto(GStrv) environment = plain_environment();
    const ChildOptions options = {.arguments = (const char *const *)command,
                                  .environment = (const char *const *)environment,
                                  .folder = folder,
                                  .cancel = request->cancel,
                                  .time_limit_ms = TIME_LIMIT_MINUTES * 60 * 1000,
                                  .output_limit = OUTPUT_LIMIT,
                                  .merges_streams = true};
    g_auto(ChildResult) result = {0};
    return child_run(&options, &result, error) && judge(&result, errors, error);
}
