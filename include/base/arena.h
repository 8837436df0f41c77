/* Many small allocations that are freed together. */
#pragma once

#include "base/slice.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* All zero is an empty arena. */
typedef struct {
    struct ArenaChunk *chunks;
    uint8_t *next;
    size_t left;
    size_t chunk_size;
} Arena;

/* Starts a chunk with room for `size` bytes. For arena_alloc. */
void arena_grow(Arena *arena, size_t size);

void arena_clear(Arena *arena);

/* Frees all that was allocated, but keeps the latest chunk for what comes next. */
void arena_reset(Arena *arena);

/* Uninitialised memory, aligned for pointers and 64-bit numbers. */
static inline void *arena_alloc(Arena *arena, size_t size)
{
    size = (size + 7) & ~(size_t)7;
    if (size > arena->left || !arena->next)
        arena_grow(arena, size);
    void *const block = arena->next;
    arena->next += size;
    arena->left -= size;
    return block;
}

static inline void *arena_alloc_zeroed(Arena *arena, size_t size)
{
    return memset(arena_alloc(arena, size), 0, size);
}

/* Undoes the last allocation, whose size was a multiple of 8. */
static inline void arena_take_back(Arena *arena, size_t size)
{
    arena->next -= size;
    arena->left += size;
}

static inline char *arena_keep(Arena *arena, const char *string)
{
    const size_t size = strlen(string) + 1;
    return memcpy(arena_alloc(arena, size), string, size);
}

/* A NUL follows the copy, which always has data. */
static inline Slice arena_keep_slice(Arena *arena, Slice text)
{
    uint8_t *const copy = arena_alloc(arena, (size_t)text.length + 1);
    if (text.length > 0)
        memcpy(copy, text.data, text.length);
    copy[text.length] = '\0';
    return (Slice){copy, text.length};
}

/* For ARENA_ADD: `items`, or a copy with room for one more. */
static inline void *arena_make_room(Arena *arena, void *items, uint32_t count, uint32_t *room,
                                    size_t size)
{
    if (count < *room)
        return items;
    *room = count < 2 ? 4 : 2 * count;
    void *const larger = arena_alloc(arena, *room * size);
    return count > 0 ? memcpy(larger, items, count * size) : larger;
}

/* A list that grows in an arena. All zero is an empty one. */
#define ARENA_LIST(type)                                                                           \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        uint32_t count, room;                                                                      \
    }

/* `value` must not change the list. */
#define ARENA_ADD(arena, list, value)                                                              \
    ((list).items =                                                                                \
         arena_make_room(arena, (list).items, (list).count, &(list).room, sizeof *(list).items),   \
     (list).items[(list).count] = (value), (void)(list).count++)

#define ARENA_NEW(arena, type, count) ((type *)arena_alloc(arena, sizeof(type) * (count)))
#define ARENA_NEW0(arena, type, count) ((type *)arena_alloc_zeroed(arena, sizeof(type) * (count)))
