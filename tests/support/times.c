#include "support/times.h"

static int compare_times(const void *a, const void *b)
{
    gint64 left = *(const gint64 *)a;
    gint64 right = *(const gint64 *)b;
    return (left > right) - (left < right);
}

gint64 times_percentile(GArray *times, unsigned percent)
{
    g_array_sort(times, compare_times);
    return g_array_index(times, gint64, (times->len * percent + 99) / 100 - 1);
}
