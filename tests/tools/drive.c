/* drive COLUMNS ROWS COMMAND... < SCRIPT: times a full-screen program through a pseudo-terminal.
 * A frame is finished at the last byte before the output falls quiet. The script's lines:
 *
 *   first TEXT    waits for TEXT, and prints "first MICROSECONDS" from the start to that frame
 *   wait TEXT     waits for TEXT in the output since the last keys
 *   send KEYS     sends keys, written with C escapes, and lets the output settle
 *   time KEYS     sends one key and notes how long its frame takes
 *   until KEY TEXT  the same, up to the frame that shows TEXT, however long the quiet before it
 *   shows KEY TEXT  the same, where further frames may follow that one within 10 ms
 *   run TEXT|COMMAND  runs a shell command, and notes the time from its end to the frame with TEXT
 *   calm          waits for a second without output, and so for the end of any work with progress
 *   idle          waits until the program has all but stopped using the CPU
 *   rest SECONDS  prints "rest MICROSECONDS": the CPU time that the program takes in that while
 *   report LABEL  prints "keys P99 WORST COUNT SILENT LABEL" for the keys timed since the last one
 *
 * Last it prints "peak KB". A key that draws nothing is counted as silent and gives no time. */
#include "support/fixtures.h"
#include "support/times.h"

#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { QUIET_MS = 10, SILENT_MS = 1000, PATIENCE_MS = 60000, IDLE_US = 2000 };

typedef struct {
    int terminal;
    pid_t child;
    gint64 started, last_output;
    GString *output;
    GArray *times;
    unsigned silent;
} Driver;

static G_NORETURN void give_up(const Driver *driver, const char *what, const char *detail)
{
    g_printerr("drive: %s%s\n", what, detail);
    if (driver->child > 0)
        kill(driver->child, SIGKILL);
    exit(2);
}

static void start(Driver *driver, struct winsize size, char **command)
{
    driver->terminal = posix_openpt(O_RDWR | O_NOCTTY);
    if (driver->terminal < 0 || grantpt(driver->terminal) || unlockpt(driver->terminal))
        give_up(driver, "no pseudo-terminal", "");
    g_setenv("TERM", "xterm-256color", TRUE);
    int inside = open(ptsname(driver->terminal), O_RDWR | O_NOCTTY);
    ioctl(inside, TIOCSWINSZ, &size);
    driver->started = g_get_monotonic_time();
    driver->child = fork();
    if (driver->child == 0) {
        setsid();
        ioctl(inside, TIOCSCTTY, 0);
        for (int descriptor = 0; descriptor < 3; descriptor++)
            dup2(inside, descriptor);
        close(driver->terminal);
        execvp(command[0], command);
        _exit(127);
    }
    close(inside);
}

static bool read_some(Driver *driver, int milliseconds)
{
    if (g_poll(&(GPollFD){driver->terminal, G_IO_IN, 0}, 1, milliseconds) <= 0)
        return false;
    char buffer[65536];
    ssize_t count = read(driver->terminal, buffer, sizeof buffer);
    if (count <= 0)
        give_up(driver, "the program ended after printing: ", driver->output->str);
    driver->last_output = g_get_monotonic_time();
    g_string_append_len(driver->output, buffer, count);
    return true;
}

static void settle(Driver *driver)
{
    while (read_some(driver, QUIET_MS))
        continue;
}

static void read_until(Driver *driver, const char *text)
{
    while (!strstr(driver->output->str, text)) {
        if (!read_some(driver, PATIENCE_MS))
            give_up(driver, "never saw: ", text);
    }
}

static void wait_for(Driver *driver, const char *text)
{
    read_until(driver, text);
    settle(driver);
}

/* Returns the time before it. */
static gint64 write_keys(Driver *driver, const char *escaped)
{
    g_autofree char *keys = g_strcompress(escaped);
    g_string_truncate(driver->output, 0);
    const gint64 sent = g_get_monotonic_time();
    if (write(driver->terminal, keys, strlen(keys)) < 0)
        give_up(driver, "cannot send: ", escaped);
    return sent;
}

/* Returns the microseconds to the finished frame, or -1 if there was none. */
static gint64 send_keys(Driver *driver, const char *escaped)
{
    const gint64 sent = write_keys(driver, escaped);
    if (!read_some(driver, SILENT_MS))
        return -1;
    settle(driver);
    return driver->last_output - sent;
}

static void report(Driver *driver, const char *label)
{
    GArray *times = driver->times;
    if (times->len == 0)
        give_up(driver, "no key drew anything in: ", label);
    printf("keys %" PRId64 " %" PRId64 " %u %u %s\n", times_percentile(times, 99),
           times_percentile(times, 100), times->len, driver->silent, label);
    g_array_set_size(times, 0);
    driver->silent = 0;
}

static void note_time_since(Driver *driver, gint64 start)
{
    const gint64 time = driver->last_output - start;
    g_array_append_val(driver->times, time);
}

static void time_to_text(Driver *driver, const char *keys, const char *text)
{
    const gint64 sent = write_keys(driver, keys);
    read_until(driver, text);
    while (read_some(driver, 1))
        continue;
    note_time_since(driver, sent);
}

static void run(Driver *driver, const char *text, char *command)
{
    int status = 0;
    char shell[] = "/bin/sh", option[] = "-c";
    g_string_truncate(driver->output, 0);
    if (!g_spawn_sync(NULL, (char *[]){shell, option, command, NULL}, NULL, G_SPAWN_DEFAULT, NULL,
                      NULL, NULL, NULL, &status, NULL) ||
        status != 0)
        give_up(driver, "this failed: ", command);
    const gint64 ended = g_get_monotonic_time();
    wait_for(driver, text);
    note_time_since(driver, ended);
}

static gint64 cpu_time(const Driver *driver)
{
#ifdef __linux__
    struct timespec time = {0};
    clockid_t clock = 0;
    if (clock_getcpuclockid(driver->child, &clock) == 0 && clock_gettime(clock, &time) == 0)
        return time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000;
#endif
    give_up(driver, "cannot read the program's CPU time", "");
}

/* Gives the CPU time that the program takes in that while. */
static gint64 rest(Driver *driver, double seconds)
{
    const gint64 before = cpu_time(driver);
    const gint64 end = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
    while (g_get_monotonic_time() < end)
        read_some(driver, QUIET_MS);
    return cpu_time(driver) - before;
}

static void wait_until_idle(Driver *driver)
{
    const gint64 end = g_get_monotonic_time() + PATIENCE_MS * G_GINT64_CONSTANT(1000);
    while (rest(driver, 0.2) > IDLE_US) {
        if (g_get_monotonic_time() > end)
            give_up(driver, "the program never fell idle", "");
    }
}

static void obey(Driver *driver, const char *verb, const char *argument)
{
    if (g_str_equal(verb, "first")) {
        wait_for(driver, argument);
        printf("first %" PRId64 "\n", driver->last_output - driver->started);
    } else if (g_str_equal(verb, "wait")) {
        wait_for(driver, argument);
    } else if (g_str_equal(verb, "send")) {
        send_keys(driver, argument);
    } else if (g_str_equal(verb, "time")) {
        gint64 time = send_keys(driver, argument);
        if (time < 0)
            driver->silent++;
        else
            g_array_append_val(driver->times, time);
    } else if (g_str_equal(verb, "until")) {
        g_auto(GStrv) words = g_strsplit(argument, " ", 2);
        const gint64 sent = g_get_monotonic_time();
        send_keys(driver, words[0]);
        wait_for(driver, words[1]);
        note_time_since(driver, sent);
    } else if (g_str_equal(verb, "shows")) {
        g_auto(GStrv) words = g_strsplit(argument, " ", 2);
        time_to_text(driver, words[0], words[1]);
    } else if (g_str_equal(verb, "run")) {
        g_auto(GStrv) parts = g_strsplit(argument, "|", 2);
        run(driver, parts[0], parts[1]);
    } else if (g_str_equal(verb, "rest")) {
        printf("rest %" PRId64 "\n", rest(driver, g_ascii_strtod(argument, NULL)));
    } else if (g_str_equal(verb, "idle")) {
        wait_until_idle(driver);
    } else if (g_str_equal(verb, "calm")) {
        while (read_some(driver, SILENT_MS))
            continue;
    } else if (g_str_equal(verb, "report")) {
        report(driver, argument);
    } else {
        give_up(driver, "unknown step: ", verb);
    }
}

int main(int argc, char **argv)
{
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(gint64));
    Driver driver = {.output = output, .times = times};
    if (argc < 4)
        give_up(&driver, "usage: drive COLUMNS ROWS COMMAND... < SCRIPT", "");
    /* Read whole first, so that the time to the first screen holds no wait for the script. */
    g_autofree char *script = fixture_read_input();
    g_auto(GStrv) lines = g_strsplit(script, "\n", -1);
    struct winsize size = {.ws_col = g_ascii_strtoull(argv[1], NULL, 10),
                           .ws_row = g_ascii_strtoull(argv[2], NULL, 10)};
    start(&driver, size, argv + 3);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", 2);
        if (words[0])
            obey(&driver, words[0], words[1] ? words[1] : "");
    }
    kill(driver.child, SIGKILL);
    waitpid(driver.child, NULL, 0);
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    printf("peak %ld\n", usage.ru_maxrss);
    return 0;
}
