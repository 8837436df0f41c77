#include "input/class_name.h"

#include <string.h>

char *class_name_normalize(const char *typed)
{
    size_t length = strlen(typed);
    if (length > 2 && typed[0] == 'L' && typed[length - 1] == ';') {
        typed++;
        length -= 2;
    } else if (g_str_has_suffix(typed, ".class")) {
        length -= strlen(".class");
    }
    return g_strdelimit(g_strndup(typed, length), ".", '/');
}

bool class_name_next_reading(char *name)
{
    char *slash = strrchr(name, '/');
    if (slash)
        *slash = '$';
    return slash != NULL;
}

static size_t character_length(const char *name, size_t at, size_t length)
{
    size_t end = at + 1;
    while (end < length && (name[end] & 0xC0) == 0x80)
        end++;
    return end - at;
}

/* GPatternSpec cannot let one character stand for two, as a slash must here. */
bool glob_matches(const char *glob, Slice text)
{
    const char *const name = (const char *)text.data;
    const size_t length = text.length;
    const char *after_star = NULL;
    size_t star_end = 0;
    for (size_t at = 0; at < length;) {
        if (*glob == '*') {
            after_star = ++glob;
            star_end = at;
        } else if (*glob == '?') {
            glob++;
            at += character_length(name, at, length);
        } else if (*glob && (*glob == name[at] || (*glob == '/' && name[at] == '$'))) {
            glob++;
            at++;
        } else if (after_star) {
            glob = after_star;
            at = ++star_end;
        } else {
            return false;
        }
    }
    return glob[strspn(glob, "*")] == '\0';
}

bool class_name_matches_nested(const char *glob, Slice name)
{
    name = slice_tail(name, '/');
    for (uint32_t at = 1; at < name.length; at++) {
        if (name.data[at - 1] == '$' && glob_matches(glob, slice_after(name, at)))
            return true;
    }
    return false;
}

bool class_name_matches(const char *glob, Slice name)
{
    const Slice simple = slice_tail(name, '/');
    return glob_matches(glob, name) || (simple.length < name.length && glob_matches(glob, simple));
}
