#include "input/directory/watch.h"

#include <glib.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/inotify.h>
#endif

struct Watch {
    int descriptor; /* or -1 */
};

Watch *watch_new(void)
{
    Watch *const watch = g_new(Watch, 1);
#ifdef __linux__
    watch->descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
#else
    watch->descriptor = -1;
#endif
    return watch;
}

void watch_free(Watch *watch)
{
    if (watch->descriptor >= 0)
        close(watch->descriptor);
    g_free(watch);
}

void watch_add(Watch *watch G_GNUC_UNUSED, const char *folder G_GNUC_UNUSED)
{
#ifdef __linux__
    inotify_add_watch(watch->descriptor, folder,
                      IN_MODIFY | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_DELETE_SELF |
                          IN_MOVE_SELF);
#endif
}

bool watch_has_news(Watch *watch)
{
    char events[4096];
    bool has_news = false;
    while (watch->descriptor >= 0 && read(watch->descriptor, events, sizeof events) > 0)
        has_news = true;
    return has_news;
}
