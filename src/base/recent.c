#include "base/recent.h"

#include <string.h>

enum { FEWEST_SLOTS = 1 << 12, MOST_SLOTS = 1 << 18 };

Recent recent_new(size_t count)
{
    const uint32_t slots = 1U << g_bit_storage(CLAMP(count, FEWEST_SLOTS, MOST_SLOTS) - 1);
    const Recent recent = {g_malloc(slots * sizeof *recent.slots), slots - 1};
    /* Not by calloc: a fresh page that is read before it is written faults twice, and the second
     * time it stops every core. */
    recent_forget(&recent);
    return recent;
}

void recent_forget(const Recent *recent)
{
    memset((void *)recent->slots, 0, ((size_t)recent->mask + 1) * sizeof *recent->slots);
}

void recent_clear(Recent *recent)
{
    g_free((void *)recent->slots);
    *recent = (Recent){0};
}
