/* measure RUNS COMMAND...: runs the command with its output discarded, and prints the median wall
 * time and the mean CPU time in microseconds, the peak memory in KB and the last exit status. */
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>

static int compare_times(const void *a, const void *b)
{
    gint64 left = *(const gint64 *)a;
    gint64 right = *(const gint64 *)b;
    return (left > right) - (left < right);
}

static gint64 microseconds(struct timeval time)
{
    return (gint64)time.tv_sec * G_USEC_PER_SEC + time.tv_usec;
}

int main(int argc, char **argv)
{
    gint64 runs = 0;
    if (argc < 3 || !g_ascii_string_to_signed(argv[1], 10, 1, 10000, &runs, NULL)) {
        g_printerr("usage: measure RUNS COMMAND...\n");
        return 2;
    }
    /* With descriptors left open GLib uses posix_spawn, which costs the least. */
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL |
                        G_SPAWN_STDERR_TO_DEV_NULL | G_SPAWN_LEAVE_DESCRIPTORS_OPEN;
    g_autofree gint64 *times = g_new(gint64, runs);
    int status = 0;
    for (gint64 i = 0; i < runs; i++) {
        g_autoptr(GError) error = NULL;
        gint64 start = g_get_monotonic_time();
        if (!g_spawn_sync(NULL, argv + 2, NULL, flags, NULL, NULL, NULL, NULL, &status, &error)) {
            g_printerr("measure: %s\n", error->message);
            return 2;
        }
        times[i] = g_get_monotonic_time() - start;
    }
    qsort(times, runs, sizeof *times, compare_times);
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    printf("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %ld %d\n", times[runs / 2],
           (microseconds(usage.ru_utime) + microseconds(usage.ru_stime)) / runs, usage.ru_maxrss,
           WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
    return 0;
}
