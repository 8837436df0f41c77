/* Pointers by hash, which threads share without a lock. A newer one takes the place of an older, so
 * the caller checks what it gets. */
#pragma once

#include <glib.h>
#include <stdatomic.h>
#include <stdint.h>

typedef struct {
    const void *_Atomic *slots;
    uint32_t mask;
} Recent;

/* With about `count` slots, within sensible bounds. */
Recent recent_new(size_t count);
void recent_forget(const Recent *recent);
void recent_clear(Recent *recent);

static inline void recent_prefetch(const Recent *recent, uint32_t hash)
{
    __builtin_prefetch((const void *)&recent->slots[hash & recent->mask]);
}

static inline const void *recent_get(const Recent *recent, uint32_t hash)
{
    return atomic_load_explicit(&recent->slots[hash & recent->mask], memory_order_acquire);
}

static inline void recent_put(const Recent *recent, uint32_t hash, const void *value)
{
    atomic_store_explicit(&recent->slots[hash & recent->mask], value, memory_order_release);
}
