/* Included ahead of every source in a build under ThreadSanitizer, which cannot see inside GLib.
 * Each call that reads or changes a container then counts as an access to it. */
#pragma once

#include <glib.h>

void watch_read(void *address) __asm__("__tsan_read1");
void watch_write(void *address) __asm__("__tsan_write1");

/* The first byte of a table, and of an array's pointer to its items, stands for the whole. */
static inline void *watched(const void *container, void (*access)(void *))
{
    access((void *)container);
    return (void *)container;
}

#define READS(function, container, ...) function(watched(container, watch_read), __VA_ARGS__)
#define WRITES(function, container, ...) function(watched(container, watch_write), __VA_ARGS__)

#define g_hash_table_lookup(...) READS(g_hash_table_lookup, __VA_ARGS__)
#define g_hash_table_lookup_extended(...) READS(g_hash_table_lookup_extended, __VA_ARGS__)
#define g_hash_table_contains(...) READS(g_hash_table_contains, __VA_ARGS__)
#define g_hash_table_foreach(...) READS(g_hash_table_foreach, __VA_ARGS__)
#define g_hash_table_size(table) g_hash_table_size(watched(table, watch_read))
#define g_hash_table_add(...) WRITES(g_hash_table_add, __VA_ARGS__)
#define g_hash_table_insert(...) WRITES(g_hash_table_insert, __VA_ARGS__)
#define g_hash_table_replace(...) WRITES(g_hash_table_replace, __VA_ARGS__)
#define g_hash_table_remove(...) WRITES(g_hash_table_remove, __VA_ARGS__)
#define g_hash_table_steal(...) WRITES(g_hash_table_steal, __VA_ARGS__)
#define g_hash_table_steal_extended(...) WRITES(g_hash_table_steal_extended, __VA_ARGS__)
#define g_hash_table_remove_all(table) g_hash_table_remove_all(watched(table, watch_write))

#define g_array_append_vals(...) WRITES(g_array_append_vals, __VA_ARGS__)
#define g_array_insert_vals(...) WRITES(g_array_insert_vals, __VA_ARGS__)
#define g_array_set_size(...) WRITES(g_array_set_size, __VA_ARGS__)
#define g_array_remove_index(...) WRITES(g_array_remove_index, __VA_ARGS__)
#define g_array_sort(...) WRITES(g_array_sort, __VA_ARGS__)
#define g_ptr_array_add(...) WRITES(g_ptr_array_add, __VA_ARGS__)
#define g_ptr_array_set_size(...) WRITES(g_ptr_array_set_size, __VA_ARGS__)
#define g_ptr_array_remove(...) WRITES(g_ptr_array_remove, __VA_ARGS__)
#define g_ptr_array_remove_index(...) WRITES(g_ptr_array_remove_index, __VA_ARGS__)
#define g_ptr_array_sort(...) WRITES(g_ptr_array_sort, __VA_ARGS__)
#define g_queue_push_head(...) WRITES(g_queue_push_head, __VA_ARGS__)
#define g_queue_push_tail(...) WRITES(g_queue_push_tail, __VA_ARGS__)
#define g_queue_pop_head(queue) g_queue_pop_head(watched(queue, watch_write))
#define g_string_chunk_insert(...) WRITES(g_string_chunk_insert, __VA_ARGS__)
