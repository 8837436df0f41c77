/* Locks are POSIX's, not GLib's: ThreadSanitizer cannot see a GMutex, and reports races that
 * are not there. Nor can it see g_once_init_leave, so what that guards is published atomically. */
#pragma once

#include <glib.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

typedef pthread_mutex_t *HeldLock;

static inline HeldLock lock_take(pthread_mutex_t *mutex)
{
    pthread_mutex_lock(mutex);
    return mutex;
}

static inline void lock_release(const HeldLock *held)
{
    pthread_mutex_unlock(*held);
}

/* With the mutex held. False if the time, by g_get_real_time, came before the signal. */
static inline bool lock_wait_until(pthread_cond_t *signal, pthread_mutex_t *mutex, int64_t end)
{
    const struct timespec deadline = {end / G_USEC_PER_SEC, end % G_USEC_PER_SEC * 1000};
    return pthread_cond_timedwait(signal, mutex, &deadline) == 0;
}

/* Starts a thread with the stack that the limits on nesting assume; some systems give 128 KB. */
static inline bool thread_start(pthread_t *thread, void *(*run)(void *), void *data)
{
    enum { STACK_BYTES = 8 << 20 };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    const bool has_started = pthread_create(thread, &attributes, run, data) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

/* Holds the mutex until the end of the enclosing block. */
#define LOCK_SCOPE(mutex)                                                                          \
    G_GNUC_UNUSED __attribute__((cleanup(lock_release))) HeldLock held = lock_take(mutex)
