/* Child processes and temporary folders; threaded. */
#include "base/child.h"
#include "base/lock.h"
#include "base/temporary.h"

#include <signal.h>
#include <unistd.h>

static void run_script(const char *script, ChildOptions options, ChildResult *result)
{
    options.arguments = (const char *const[]){"/bin/sh", "-c", script, NULL};
    g_assert_true(child_run(&options, result, NULL));
}

static void test_output_and_status(void)
{
    g_auto(ChildResult) result;
    run_script("cat; echo out; echo err >&2; exit 3", (ChildOptions){0}, &result);
    g_assert_cmpint(result.end, ==, CHILD_EXITED);
    g_assert_cmpint(result.status, ==, 3);
    g_assert_cmpstr(result.out->str, ==, "out\n");
    g_assert_cmpstr(result.err->str, ==, "err\n");
}

static void test_merged_streams(void)
{
    g_auto(ChildResult) result;
    run_script("echo 1; echo 2 >&2; echo 3; kill $$", (ChildOptions){.merges_streams = true},
               &result);
    g_assert_cmpint(result.end, ==, CHILD_SIGNALLED);
    g_assert_cmpint(result.status, ==, SIGTERM);
    g_assert_cmpstr(result.out->str, ==, "1\n2\n3\n");
}

static void test_limits(void)
{
    g_auto(ChildResult) talker;
    run_script("yes", (ChildOptions){.output_limit = 6}, &talker);
    g_assert_cmpint(talker.end, ==, CHILD_TOO_MUCH_OUTPUT);
    g_assert_cmpstr(talker.out->str, ==, "y\ny\ny\n");
    g_auto(ChildResult) sleeper;
    run_script("sleep 1000", (ChildOptions){.time_limit_ms = 20}, &sleeper);
    g_assert_cmpint(sleeper.end, ==, CHILD_OUT_OF_TIME);
}

static void test_what_it_started_is_not_waited_for(void)
{
    g_auto(ChildResult) result;
    run_script("sleep 1000 & echo done", (ChildOptions){0}, &result);
    g_assert_cmpstr(result.out->str, ==, "done\n");
}

static void *sleep_until_cancelled(void *cancel)
{
    g_auto(ChildResult) result;
    run_script("sleep 1000", (ChildOptions){.cancel = cancel}, &result);
    g_assert_cmpint(result.end, ==, CHILD_CANCELLED);
    return NULL;
}

static void test_cancel(void)
{
    atomic_bool cancel = false;
    pthread_t thread;
    g_assert_true(thread_start(&thread, sleep_until_cancelled, &cancel));
    cancel = true;
    pthread_join(thread, NULL);
}

static void test_no_such_program(void)
{
    g_auto(ChildResult) result;
    g_autoptr(GError) error = NULL;
    const ChildOptions options = {.arguments = (const char *const[]){"/no/such/program", NULL}};
    g_assert_false(child_run(&options, &result, &error));
    g_assert_nonnull(strstr(error->message, "/no/such/program"));
}

static void test_folder(void)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static("x", 1);
    g_autoptr(Temporary) other = temporary_new_folder(NULL);
    Temporary *const folder = temporary_new_folder(NULL);
    g_autofree char *path = g_strdup(temporary_path(folder));
    g_autofree char *link = g_build_filename(path, "link", NULL);
    g_autofree char *kept = g_build_filename(temporary_path(other), "kept", NULL);
    g_assert_true(temporary_write(other, "kept", bytes, NULL));
    g_assert_true(temporary_write(folder, "a/b/c", bytes, NULL));
    g_assert_false(temporary_write(folder, "a/../../c", bytes, NULL));
    g_assert_cmpint(symlink(temporary_path(other), link), ==, 0);
    temporary_free(folder);
    g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
    g_assert_true(g_file_test(kept, G_FILE_TEST_EXISTS));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/child/output-and-status", test_output_and_status);
    g_test_add_func("/child/merged-streams", test_merged_streams);
    g_test_add_func("/child/limits", test_limits);
    g_test_add_func("/child/what-it-started", test_what_it_started_is_not_waited_for);
    g_test_add_func("/child/cancel", test_cancel);
    g_test_add_func("/child/no-such-program", test_no_such_program);
    g_test_add_func("/child/folder", test_folder);
    return g_test_run();
}
