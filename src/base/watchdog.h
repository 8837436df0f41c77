/* A shell that waits on a pipe, and cleans up once that closes because this process has ended, in
 * whatever way. At a signal that can be caught, such as Ctrl-C's, it does so before we end. */
#pragma once

/* In the order in which they are done: a live child could write into its folder again. */
typedef enum { WATCH_PROCESS_GROUP, WATCH_PATH, WATCH_KINDS } WatchKind;

typedef struct Watchdog Watchdog;

/* `subject` is the group's number, or the path. NULL if no shell can be started. Thread-safe. */
Watchdog *watchdog_new(WatchKind kind, const char *subject);
/* Ends it with nothing done. Takes NULL. */
void watchdog_dismiss(Watchdog *watchdog);
