/* measure RUNS COMMAND...: runs the command with its output discarded, and prints the median wall
 * time and the mean CPU time in microseconds, the peak memory in KB and the last exit status. */
#include "support/times.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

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
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(gint64));
    int status = 0;
    for (gint64 i = 0; i < runs; i++) {
        g_autoptr(GError) error = NULL;
        gint64 start = g_get_monotonic_time();
        if (!g_spawn_sync(NULL, argv + 2, NULL, flags, NULL, NULL, NULL, NULL, &status, &error)) {
            g_printerr("measure: %s\n", error->message);
            return 2;
        }
        gint64 time = g_get_monotonic_time() - start;
        g_array_append_val(times, time);
    }
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    printf("%" PRId64 " %" PRId64 " %ld %d\n", times_percentile(times, 50),
           (microseconds(usage.ru_utime) + microseconds(usage.ru_stime)) / runs, usage.ru_maxrss,
           WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
    return 0;
}
