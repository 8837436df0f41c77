/* Classes are taken in batches, each sorted once by the top bits of its keys. In a posting, the
 * class's number within its batch then takes the place of those bits. */
#include "program/postings.h"

enum { REST_BITS = 20, REST_MASK = (1 << REST_BITS) - 1, BATCH = 1 << (32 - REST_BITS) };

typedef struct {
    uint32_t starts[BATCH + 1]; /* by the top bits */
    uint32_t postings[];
} Batch;

struct Postings {
    GPtrArray *batches;
    GArray *keys, *ends; /* of the classes that wait for a batch */
};

Postings *postings_new(void)
{
    Postings *const postings = g_new(Postings, 1);
    *postings = (Postings){g_ptr_array_new_with_free_func(g_free),
                           g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                           g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    return postings;
}

void postings_free(Postings *postings)
{
    g_ptr_array_unref(postings->batches);
    g_array_unref(postings->keys);
    g_array_unref(postings->ends);
    g_free(postings);
}

static void make_batch(Postings *postings)
{
    const uint32_t *const keys = (const void *)postings->keys->data;
    const uint32_t count = postings->keys->len;
    Batch *const batch = g_malloc0(sizeof *batch + count * sizeof *batch->postings);
    for (uint32_t i = 0; i < count; i++)
        batch->starts[keys[i] >> REST_BITS]++;
    for (uint32_t top = 1; top <= BATCH; top++)
        batch->starts[top] += batch->starts[top - 1];
    for (uint32_t number = 0, i = 0; number < postings->ends->len; number++) {
        for (const uint32_t end = g_array_index(postings->ends, uint32_t, number); i < end; i++)
            batch->postings[--batch->starts[keys[i] >> REST_BITS]] =
                number << REST_BITS | (keys[i] & REST_MASK);
    }
    g_ptr_array_add(postings->batches, batch);
    g_array_set_size(postings->keys, 0);
    g_array_set_size(postings->ends, 0);
}

void postings_add(Postings *postings, const uint32_t *keys, uint32_t count)
{
    g_array_append_vals(postings->keys, keys, count);
    g_array_append_val(postings->ends, postings->keys->len);
    if (postings->ends->len == BATCH)
        make_batch(postings);
}

void postings_finish(Postings *postings)
{
    make_batch(postings);
    g_free(g_array_steal(postings->keys, NULL));
}

bool postings_mark(const Postings *postings, uint32_t key, const bool *variants, bool *marks)
{
    const uint32_t compared = variants ? REST_MASK - (POSTING_VARIANTS - 1) : REST_MASK;
    const uint32_t top = key >> REST_BITS;
    bool found = false;
    for (size_t i = 0; i < postings->batches->len && (marks || !found); i++) {
        const Batch *const batch = postings->batches->pdata[i];
        for (uint32_t at = batch->starts[top], end = batch->starts[top + 1]; at < end; at++) {
            const uint32_t posting = batch->postings[at];
            if (((posting ^ key) & compared) || (variants && !variants[posting % POSTING_VARIANTS]))
                continue;
            found = true;
            if (marks)
                marks[i * BATCH + (posting >> REST_BITS)] = true;
        }
    }
    return found;
}
