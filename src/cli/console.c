#include "cli/console.h"

#include "base/lock.h"
#include "input/entry.h"
#include "present/text/escape.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { BUFFER_SIZE = 64 * 1024, TICK_MICROSECONDS = 100 * 1000, QUIET_TICKS = 5 };

struct Console {
    Status status;
    GString *pending;
    bool output_failed;
    bool output_is_terminal;

    Progress progress;
    pthread_t ticker;
    bool is_ticking;
    /* Held while writing. Time spent waiting for a pager therefore brings no ticks. */
    pthread_mutex_t lock;
    pthread_cond_t finished;
    bool progress_shown;
};

Console *console_new(void)
{
    /* These come back from write() as errors instead. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    const Console console = {.pending = g_string_new(NULL),
                             .output_is_terminal = isatty(STDOUT_FILENO),
                             .lock = PTHREAD_MUTEX_INITIALIZER,
                             .finished = PTHREAD_COND_INITIALIZER};
    return g_memdup2(&console, sizeof console);
}

Status console_status(const Console *console)
{
    return console->status;
}

void console_raise(Console *console, Status status)
{
    console->status = MAX(console->status, status);
}

static void hide_progress(Console *console)
{
    if (console->progress_shown)
        fputs("\r\033[K", stderr);
    console->progress_shown = false;
}

/* Returns 0 or an errno. */
static int write_all(const char *bytes, size_t length)
{
    while (length > 0) {
        ssize_t written = write(STDOUT_FILENO, bytes, length);
        if (written >= 0) {
            bytes += written;
            length -= written;
        } else if (errno == EAGAIN) {
            g_poll(&(GPollFD){STDOUT_FILENO, G_IO_OUT, 0}, 1, -1);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

static void write_now(Console *console, const char *bytes, size_t length)
{
    if (console->output_failed || length == 0)
        return;
    pthread_mutex_lock(&console->lock);
    if (console->output_is_terminal)
        hide_progress(console);
    int failure = write_all(bytes, length);
    pthread_mutex_unlock(&console->lock);

    console->output_failed = failure != 0;
    if (failure && failure != EPIPE)
        console_report(console, STATUS_FAILED, "cannot write the output: %s", strerror(failure));
}

static void flush(Console *console)
{
    write_now(console, console->pending->str, console->pending->len);
    g_string_truncate(console->pending, 0);
}

bool console_write(Console *console, const char *bytes, size_t length)
{
    if (console->output_is_terminal || length >= BUFFER_SIZE / 4) {
        flush(console);
        write_now(console, bytes, length);
    } else if (g_string_append_len(console->pending, bytes, length)->len >= BUFFER_SIZE) {
        flush(console);
    }
    return !console->output_failed;
}

void console_report(Console *console, Status status, const char *format, ...)
{
    FORMAT_ARGUMENTS(message, format);
    g_auto(Text) text = text_new(TEXT_PLAIN);
    text_untrusted(&text, message);

    console_raise(console, status);
    flush(console);
    LOCK_SCOPE(&console->lock);
    hide_progress(console);
    fprintf(stderr, PACKAGE_NAME ": %s\n", text.out->str);
}

void console_report_all(Console *console, Status status, const GPtrArray *messages)
{
    for (uint32_t i = 0; messages && i < messages->len; i++)
        console_report(console, status, "%s", (const char *)messages->pdata[i]);
}

void console_report_entry(Console *console, const Entry *entry, const char *problem)
{
    g_autofree char *source = problem ? entry_source(entry) : NULL;
    if (problem)
        console_report(console, STATUS_REPORTED, "%s: %s", source, problem);
}

static void *tick(void *data)
{
    Console *console = data;
    LOCK_SCOPE(&console->lock);
    for (unsigned ticks = 1; console->is_ticking; ticks++) {
        lock_wait_until(&console->finished, &console->lock, g_get_real_time() + TICK_MICROSECONDS);
        size_t done = console->progress.done;
        size_t total = console->progress.total;
        if (!console->is_ticking || ticks < QUIET_TICKS || done >= total) {
            hide_progress(console);
            continue;
        }
        fprintf(stderr, "\r" PACKAGE_NAME ": %zu of %zu entries (%zu%%)\033[K", done, total,
                100 * done / total);
        console->progress_shown = true;
    }
    return NULL;
}

Progress *console_progress(Console *console)
{
    console->progress.done = 0;
    console->progress.total = 0;
    console->progress.cancel = false;
    LOCK_SCOPE(&console->lock);
    if (!console->is_ticking && isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0)
        console->is_ticking = thread_start(&console->ticker, tick, console);
    return &console->progress;
}

Status console_finish(Console *console)
{
    flush(console);
    if (console->is_ticking) {
        pthread_mutex_lock(&console->lock);
        console->is_ticking = false;
        pthread_cond_signal(&console->finished);
        pthread_mutex_unlock(&console->lock);
        pthread_join(console->ticker, NULL);
    }
    Status status = console->status;
    g_string_free(console->pending, TRUE);
    g_free(console);
    return status;
}
