#include "edit/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

static const int SIGNALS[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

struct Temporary {
    char *path;
};

/* A signal handler has no other way to reach them. Only the owner touches the list, and it holds
 * the signals back meanwhile. */
static struct {
    GSList *files;
    pthread_t owner;
    struct sigaction before[G_N_ELEMENTS(SIGNALS)];
} pending;

static void restore_signals(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++)
        sigaction(SIGNALS[i], &pending.before[i], NULL);
}

static void on_signal(int number)
{
    if (!pthread_equal(pthread_self(), pending.owner)) {
        pthread_kill(pending.owner, number);
        return;
    }
    for (const GSList *link = pending.files; link; link = link->next)
        unlink(temporary_path(link->data));
    restore_signals();
    raise(number);
}

static void catch_signals(void)
{
    const struct sigaction ours = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    pending.owner = pthread_self();
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++) {
        sigaction(SIGNALS[i], NULL, &pending.before[i]);
        if (pending.before[i].sa_handler != SIG_IGN)
            sigaction(SIGNALS[i], &ours, NULL);
    }
}

/* Returns the mask to go back to. */
static sigset_t hold_signals(void)
{
    sigset_t held;
    sigset_t before;
    sigemptyset(&held);
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++)
        sigaddset(&held, SIGNALS[i]);
    pthread_sigmask(SIG_BLOCK, &held, &before);
    return before;
}

Temporary *temporary_new(const char *folder, int mode, int *descriptor)
{
    const sigset_t mask = hold_signals();
    if (!pending.files)
        catch_signals();
    Temporary *temporary = g_new(Temporary, 1);
    temporary->path = g_build_filename(folder, ".classview-XXXXXX", NULL);
    pending.files = g_slist_prepend(pending.files, temporary);
    *descriptor = g_mkstemp_full(temporary->path, O_WRONLY | O_CLOEXEC, mode);
    const int cause = errno;
    if (*descriptor < 0) {
        /* No file of that name is ours to delete. */
        *temporary->path = '\0';
        g_clear_pointer(&temporary, temporary_free);
    }
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    errno = cause;
    return temporary;
}

void temporary_free(Temporary *temporary)
{
    const sigset_t mask = hold_signals();
    unlink(temporary->path);
    pending.files = g_slist_remove(pending.files, temporary);
    if (!pending.files)
        restore_signals();
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    g_free(temporary->path);
    g_free(temporary);
}

const char *temporary_path(const Temporary *temporary)
{
    return temporary->path;
}
