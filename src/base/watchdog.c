#include "base/watchdog.h"

#include <errno.h>
#include <glib.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

/* Any beyond these still clean up, but a signal does not wait for them. */
enum { SLOTS = 32 };

static const int SIGNALS[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

static const char *const SCRIPTS[WATCH_KINDS] = {
    [WATCH_PROCESS_GROUP] = "read _; kill -s KILL -- \"-$1\"",
    [WATCH_PATH] = "read _; command -p rm -rf -- \"$1\"",
};

struct Watchdog {
    GPid shell;
    int leash;
    Watchdog *_Atomic *slot;
};

/* A signal handler has no other way to reach them. Whoever empties a slot owns what was in it. */
static Watchdog *_Atomic slots[WATCH_KINDS][SLOTS];
static struct sigaction before[G_N_ELEMENTS(SIGNALS)];

static void let_go(const Watchdog *watchdog)
{
    close(watchdog->leash);
    while (waitpid(watchdog->shell, NULL, 0) < 0 && errno == EINTR) {
    }
}

static void on_signal(int number)
{
    for (size_t kind = 0; kind < WATCH_KINDS; kind++) {
        for (size_t i = 0; i < SLOTS; i++) {
            const Watchdog *const watchdog = atomic_exchange(&slots[kind][i], NULL);
            if (watchdog)
                let_go(watchdog);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++)
        sigaction(SIGNALS[i], &before[i], NULL);
    raise(number);
}

static void catch_signals(void)
{
    struct sigaction ours = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigfillset(&ours.sa_mask);
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++) {
        sigaction(SIGNALS[i], NULL, &before[i]);
        if (before[i].sa_handler != SIG_IGN)
            sigaction(SIGNALS[i], &ours, NULL);
    }
}

/* What is sent to our terminal or our group must not end it too. */
static void detach(void *unused G_GNUC_UNUSED)
{
    setsid();
}

Watchdog *watchdog_new(WatchKind kind, const char *subject)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, catch_signals);

    const char *const arguments[] = {"/bin/sh", "-c", SCRIPTS[kind], PACKAGE_NAME, subject, NULL};
    const char *const environment[] = {NULL};
    g_autofree Watchdog *watchdog = g_new0(Watchdog, 1);
    if (!g_spawn_async_with_pipes_and_fds(NULL, arguments, environment,
                                          G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES |
                                              G_SPAWN_STDOUT_TO_DEV_NULL |
                                              G_SPAWN_STDERR_TO_DEV_NULL,
                                          detach, NULL, -1, -1, -1, NULL, NULL, 0, &watchdog->shell,
                                          &watchdog->leash, NULL, NULL, NULL))
        return NULL;
    for (size_t i = 0; i < SLOTS && !watchdog->slot; i++) {
        Watchdog *none = NULL;
        if (atomic_compare_exchange_strong(&slots[kind][i], &none, watchdog))
            watchdog->slot = &slots[kind][i];
    }
    return g_steal_pointer(&watchdog);
}

void watchdog_dismiss(Watchdog *watchdog)
{
    if (!watchdog || (watchdog->slot && !atomic_exchange(watchdog->slot, NULL)))
        return;
    kill(watchdog->shell, SIGKILL);
    let_go(watchdog);
    g_free(watchdog);
}
