#include "base/suggest.h"

enum { MOST_HINTS = 3, LONGEST_COMPARED = 255, FAR = 1000 };

static bool alike(uint8_t a, uint8_t b)
{
    return g_ascii_tolower(a == '$' ? '/' : a) == g_ascii_tolower(b == '$' ? '/' : b);
}

unsigned name_distance(Slice first, Slice second, unsigned most)
{
    const uint8_t *const a = first.data, *const b = second.data;
    const size_t a_length = first.length, b_length = second.length;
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
    *hints = (NameHints){g_strdelimit(g_strdup(typed), ".", '/'), FAR,
                         g_ptr_array_new_with_free_func(g_free)};
    return hints;
}

/* A near miss of the whole name ranks first, then a near miss with the package wrong or left out.
 */
static unsigned remoteness(Slice typed, Slice name)
{
    const Slice simple = slice_tail(typed, '/');
    const unsigned most = simple.length > 7 ? 2 : simple.length > 2;
    const unsigned most_in_whole = most + (simple.length < typed.length);
    const unsigned whole = name_distance(typed, name, most_in_whole);
    if (whole <= most_in_whole)
        return whole * 2;
    const unsigned part = name_distance(simple, slice_tail(name, '/'), most);
    return part <= most ? (part * 2) + 3 : FAR;
}

void name_hints_offer(NameHints *hints, Slice offered)
{
    unsigned distance = remoteness(slice_of(hints->typed), offered);
    if (distance == FAR || distance > hints->best)
        return;
    if (distance < hints->best)
        g_ptr_array_set_size(hints->names, 0);
    hints->best = distance;
    char *name = g_strdelimit(slice_dup(offered), "/", '.');
    if (hints->names->len < MOST_HINTS &&
        !g_ptr_array_find_with_equal_func(hints->names, name, g_str_equal, NULL))
        g_ptr_array_add(hints->names, name);
    else
        g_free(name);
}

char *suggestion_of(const GPtrArray *names)
{
    GString *const text = g_string_new(NULL);
    for (unsigned i = 0; i < names->len; i++) {
        const char *const joint = i + 1 == names->len ? " or " : ", ";
        g_string_append(text, i == 0 ? "; did you mean " : joint);
        g_string_append(text, names->pdata[i]);
    }
    if (names->len > 0)
        g_string_append_c(text, '?');
    return g_string_free(text, FALSE);
}

char *name_hints_finish(NameHints *hints)
{
    char *const text = suggestion_of(hints->names);
    g_ptr_array_unref(hints->names);
    g_free(hints->typed);
    g_free(hints);
    return text;
}
