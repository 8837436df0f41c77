#include "base/child.h"

#include "base/error.h"
#include "base/watchdog.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { TURN_MS = 10, PART_BYTES = 16 << 10, STREAMS = 2 };

typedef struct {
    const ChildOptions *options;
    ChildResult *result;
    GPid pid;
    struct pollfd streams[STREAMS]; /* a descriptor is -1 once it has ended */
    int64_t start;
} Child;

/* In the new process, before its program starts. */
static void prepare(void *options)
{
    setsid();
#ifdef __linux__
    /* Covers the moment before its watchdog is there. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    signal(SIGXFSZ, SIG_DFL);
    if (((const ChildOptions *)options)->merges_streams)
        dup2(STDOUT_FILENO, STDERR_FILENO);
}

static size_t room_left(const Child *child)
{
    const size_t limit = child->options->output_limit ? child->options->output_limit : SIZE_MAX;
    return limit - child->result->out->len - child->result->err->len;
}

/* Waits for output, and takes some. False if there was none, or is no room for more. */
static bool gather(Child *child, int timeout_ms)
{
    if (poll(child->streams, STREAMS, timeout_ms) <= 0)
        return false;
    GString *const texts[STREAMS] = {child->result->out, child->result->err};
    for (size_t i = 0; i < STREAMS; i++) {
        struct pollfd *const stream = &child->streams[i];
        if (!stream->revents)
            continue;
        char part[PART_BYTES];
        const ssize_t got = read(stream->fd, part, sizeof part);
        if (got == 0 || (got < 0 && errno != EINTR)) {
            close(stream->fd);
            stream->fd = -1;
        }
        const size_t size = (size_t)MAX(got, 0);
        const size_t kept = MIN(size, room_left(child));
        g_string_append_len(texts[i], part, (gssize)kept);
        if (kept < size && child->result->end == CHILD_EXITED)
            child->result->end = CHILD_TOO_MUCH_OUTPUT;
        if (kept < size)
            return false;
    }
    return true;
}

/* It is not reaped yet, so that no other process can be given its group's number. */
static bool has_exited(const Child *child)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

static void follow(Child *child)
{
    const ChildOptions *const options = child->options;
    ChildResult *const result = child->result;
    while (result->end == CHILD_EXITED && !has_exited(child)) {
        const int64_t elapsed_ms = (g_get_monotonic_time() - child->start) / 1000;
        const bool is_ending = child->streams[0].fd < 0 && child->streams[1].fd < 0;
        if ((options->cancel && *options->cancel) ||
            (options->watch && !options->watch(options->user)))
            result->end = CHILD_CANCELLED;
        else if (options->time_limit_ms && elapsed_ms > options->time_limit_ms)
            result->end = CHILD_OUT_OF_TIME;
        else
            gather(child, is_ending ? 1 : TURN_MS);
    }
}

static void reap(Child *child)
{
    int status = 0;
    while (waitpid(child->pid, &status, 0) < 0 && errno == EINTR) {
    }
    while (gather(child, 0)) {
    }
    for (size_t i = 0; i < STREAMS; i++) {
        if (child->streams[i].fd >= 0)
            close(child->streams[i].fd);
    }
    child->result->status = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    if (WIFSIGNALED(status) && child->result->end == CHILD_EXITED)
        child->result->end = CHILD_SIGNALLED;
}

bool child_run(const ChildOptions *options, ChildResult *result, GError **error)
{
    *result = (ChildResult){.out = g_string_new(NULL), .err = g_string_new(NULL)};
    Child child = {options, result, .streams = {{.events = POLLIN}, {.events = POLLIN}},
                   .start = g_get_monotonic_time()};
    g_autoptr(GError) cause = NULL;
    if (!g_spawn_async_with_pipes_and_fds(
            options->folder, options->arguments, options->environment,
            G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES, prepare, (void *)options, -1, -1, -1,
            NULL, NULL, 0, &child.pid, NULL, &child.streams[0].fd, &child.streams[1].fd, &cause))
        return fail(error, FAIL_IO, "%s", cause->message);
    g_autofree char *group = g_strdup_printf("%d", child.pid);
    Watchdog *const watchdog = watchdog_new(WATCH_PROCESS_GROUP, group);
    follow(&child);
    kill(-child.pid, SIGKILL);
    watchdog_dismiss(watchdog);
    reap(&child);
    return true;
}

void child_result_clear(ChildResult *result)
{
    if (result->out) {
        g_string_free(result->out, TRUE);
        g_string_free(result->err, TRUE);
    }
    *result = (ChildResult){0};
}
