/* Word from the kernel that something happened in some folders. It is only a hint: there is none
 * but on Linux, nor of a link's target, of another machine's writes, or past the user's limits. */
#pragma once

#include <stdbool.h>

typedef struct Watch Watch;

Watch *watch_new(void);
void watch_free(Watch *watch);

/* Not the folders within it. */
void watch_add(Watch *watch, const char *folder);

/* Since the last call. */
bool watch_has_news(Watch *watch);
