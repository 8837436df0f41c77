/* Binary search for a boundary, which bsearch cannot find. A macro, so that the test is inline. */
#pragma once

#include <stdint.h>

/* Sets `at` to the first position below `count` for which `is_before`, an expression in `at`, is
 * false; or to `count`. It must be true up to some position, and false from there on. */
#define BISECT(at, count, is_before)                                                               \
    do {                                                                                           \
        uint32_t bisect_low = 0;                                                                   \
        for (uint32_t bisect_high = (count); bisect_low < bisect_high;) {                          \
            (at) = bisect_low + (bisect_high - bisect_low) / 2;                                    \
            if (is_before)                                                                         \
                bisect_low = (at) + 1;                                                             \
            else                                                                                   \
                bisect_high = (at);                                                                \
        }                                                                                          \
        (at) = bisect_low;                                                                         \
    } while (0)
