/* From 32-bit keys to the numbers of the classes that have them, at four bytes a pair. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* The low bits of a key are its variant. Keys that differ only there are looked up together. */
enum { POSTING_VARIANTS = 256 };

typedef struct Postings Postings;

Postings *postings_new(void);
void postings_free(Postings *postings);

/* The keys of the next class; classes count from 0. */
void postings_add(Postings *postings, const uint32_t *keys, uint32_t count);

/* After the last class, and before any look-up. */
void postings_finish(Postings *postings);

/* Sets `marks` for each class that has the key; with `variants`, in any of those that are true in
 * it. `marks` may be NULL. Says whether there is any such class. */
bool postings_mark(const Postings *postings, uint32_t key, const bool *variants, bool *marks);
