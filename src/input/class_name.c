#include "input/class_name.h"

#include <string.h>

enum { MOST_HINTS = 3, LONGEST_COMPARED = 255, FAR = 1000 };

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
static bool glob_matches(const char *glob, const char *name, size_t length)
{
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

static size_t package_length(const char *name, size_t length)
{
    while (length > 0 && name[length - 1] != '/')
        length--;
    return length;
}

bool class_name_matches(const char *glob, const char *name, size_t length)
{
    size_t package = package_length(name, length);
    return glob_matches(glob, name, length) ||
           (package > 0 && glob_matches(glob, name + package, length - package));
}

static bool alike(char a, char b)
{
    return g_ascii_tolower(a == '$' ? '/' : a) == g_ascii_tolower(b == '$' ? '/' : b);
}

/* How many insertions, deletions, changes and swaps part two words, ignoring case. Any result
 * above `most` means only "further than that". */
static unsigned name_distance(const char *a, size_t a_length, const char *b, size_t b_length,
                              unsigned most)
{
    size_t longer = MAX(a_length, b_length);
    if (longer > LONGEST_COMPARED || longer - MIN(a_length, b_length) > most)
        return most + 1;
    unsigned rows[3][LONGEST_COMPARED + 1];
    for (unsigned j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (unsigned i = 1; i <= a_length; i++) {
        unsigned *row = rows[i % 3];
        const unsigned *above = rows[(i - 1) % 3];
        unsigned least = row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            unsigned cost = MIN(above[j], row[j - 1]) + 1;
            unsigned replaced = above[j - 1] + !alike(a[i - 1], b[j - 1]);
            bool swapped = i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]);
            if (swapped)
                replaced = MIN(replaced, rows[(i - 2) % 3][j - 2] + 1);
            row[j] = MIN(cost, replaced);
            least = MIN(least, row[j]);
        }
        if (least > most)
            return most + 1;
    }
    return rows[a_length % 3][b_length];
}

struct NameHints {
    char *typed;
    unsigned best;
    GPtrArray *names; /* all at distance `best` */
};

NameHints *name_hints_new(const char *typed)
{
    NameHints *hints = g_new(NameHints, 1);
    *hints = (NameHints){class_name_normalize(typed), FAR, g_ptr_array_new_with_free_func(g_free)};
    return hints;
}

/* A near miss of the whole name ranks first, then a near miss with the package wrong or left out.
 */
static unsigned remoteness(const char *typed, const char *name, size_t length)
{
    size_t typed_length = strlen(typed);
    size_t typed_package = package_length(typed, typed_length);
    size_t package = package_length(name, length);
    size_t simple = typed_length - typed_package;
    unsigned most = simple > 7 ? 2 : simple > 2;
    unsigned whole = name_distance(typed, typed_length, name, length, most + (typed_package > 0));
    if (whole <= most + (typed_package > 0))
        return whole * 2;
    unsigned part =
        name_distance(typed + typed_package, simple, name + package, length - package, most);
    return part <= most ? (part * 2) + 3 : FAR;
}

void name_hints_offer(NameHints *hints, const char *internal_name, size_t length)
{
    unsigned distance = remoteness(hints->typed, internal_name, length);
    if (distance == FAR || distance > hints->best)
        return;
    if (distance < hints->best)
        g_ptr_array_set_size(hints->names, 0);
    hints->best = distance;
    char *name = g_strdelimit(g_strndup(internal_name, length), "/", '.');
    if (hints->names->len < MOST_HINTS &&
        !g_ptr_array_find_with_equal_func(hints->names, name, g_str_equal, NULL))
        g_ptr_array_add(hints->names, name);
    else
        g_free(name);
}

char *name_hints_finish(NameHints *hints)
{
    GString *text = g_string_new(NULL);
    unsigned count = hints->names->len;
    for (unsigned i = 0; i < count; i++) {
        const char *joint = i + 1 == count ? " or " : ", ";
        g_string_append(text, i == 0 ? "; did you mean " : joint);
        g_string_append(text, hints->names->pdata[i]);
    }
    if (count > 0)
        g_string_append_c(text, '?');
    g_ptr_array_unref(hints->names);
    g_free(hints->typed);
    g_free(hints);
    return g_string_free(text, FALSE);
}
