#include "base/arena.h"

#include <glib.h>

enum { FIRST_CHUNK = 16 * 1024, LARGEST_CHUNK = 1024 * 1024 };

typedef struct ArenaChunk {
    struct ArenaChunk *previous;
    uint64_t space[];
} ArenaChunk;

void arena_grow(Arena *arena, size_t size)
{
    arena->chunk_size = CLAMP(arena->chunk_size * 2, (size_t)FIRST_CHUNK, (size_t)LARGEST_CHUNK);
    arena->left = MAX(size, arena->chunk_size);
    ArenaChunk *const chunk = g_malloc(sizeof *chunk + arena->left);
    chunk->previous = arena->chunks;
    arena->chunks = chunk;
    arena->next = (uint8_t *)chunk->space;
}

void arena_clear(Arena *arena)
{
    for (ArenaChunk *chunk = arena->chunks; chunk;) {
        ArenaChunk *const previous = chunk->previous;
        g_free(chunk);
        chunk = previous;
    }
    *arena = (Arena){0};
}

void arena_reset(Arena *arena)
{
    ArenaChunk *const last = arena->chunks;
    if (!last)
        return;
    arena_clear(&(Arena){last->previous});
    last->previous = NULL;
    arena->left += (size_t)(arena->next - (uint8_t *)last->space);
    arena->next = (uint8_t *)last->space;
}
