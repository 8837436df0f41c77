/* Threads take runs of pairs in order, and leave their results in a ring. The calling thread works
 * like the others whenever the next result is not ready. */
#include "diff/diff.h"

#include <pthread.h>

enum { CHUNK_PAIRS = 8, CHUNKS_A_JOB = 4, MOST_JOBS = 16 };

typedef struct {
    Diff *diff;
    const DiffRun *run;
    uint32_t chunks, ring_size;

    pthread_mutex_t lock; /* guards what follows */
    pthread_cond_t changed;
    uint32_t taken, delivered;
    GPtrArray *ring[MOST_JOBS * CHUNKS_A_JOB];
} Runner;

static GPtrArray *compare_chunk(const Runner *runner, uint32_t chunk)
{
    const DiffRun *const run = runner->run;
    const DiffPairs *const pairs = diff_pairs(runner->diff);
    const uint32_t end = MIN((chunk + 1) * CHUNK_PAIRS, pairs->count);
    GPtrArray *const values = g_ptr_array_new();
    for (uint32_t i = chunk * CHUNK_PAIRS; i < end && !run->progress->cancel; i++) {
        g_autoptr(PairDiff) result = pair_diff_new(runner->diff, &pairs->items[i]);
        if (result->entry_changed || pair_diff_count(result) > 0 || result->problems[OLD] ||
            result->problems[NEW])
            g_ptr_array_add(values, run->visit(result, run->user));
        run->progress->done++;
    }
    return values;
}

/* With the lock held. */
static void work_or_wait(Runner *runner)
{
    if (runner->taken == MIN(runner->chunks, runner->delivered + runner->ring_size)) {
        pthread_cond_wait(&runner->changed, &runner->lock);
        return;
    }
    const uint32_t chunk = runner->taken++;
    pthread_mutex_unlock(&runner->lock);
    GPtrArray *const values = compare_chunk(runner, chunk);
    pthread_mutex_lock(&runner->lock);
    runner->ring[chunk % runner->ring_size] = values;
    pthread_cond_broadcast(&runner->changed);
}

static void *work(void *data)
{
    Runner *const runner = data;
    pthread_mutex_lock(&runner->lock);
    while (runner->taken < runner->chunks)
        work_or_wait(runner);
    pthread_mutex_unlock(&runner->lock);
    return NULL;
}

static GPtrArray *next_values(Runner *runner)
{
    pthread_mutex_lock(&runner->lock);
    GPtrArray **const slot = &runner->ring[runner->delivered % runner->ring_size];
    while (!*slot)
        work_or_wait(runner);
    GPtrArray *const values = g_steal_pointer(slot);
    runner->delivered++;
    pthread_cond_broadcast(&runner->changed);
    pthread_mutex_unlock(&runner->lock);
    return values;
}

void diff_run(Diff *diff, const DiffRun *run)
{
    const uint32_t count = diff_pairs(diff)->count;
    const uint32_t jobs = MIN(run->threads ? run->threads : g_get_num_processors(), MOST_JOBS);
    Runner runner = {diff,
                     run,
                     (count + CHUNK_PAIRS - 1) / CHUNK_PAIRS,
                     jobs * CHUNKS_A_JOB,
                     PTHREAD_MUTEX_INITIALIZER,
                     PTHREAD_COND_INITIALIZER};
    run->progress->total = count;
    GThread *threads[MOST_JOBS] = {0};
    for (uint32_t i = 1; i < MIN(jobs, runner.chunks); i++)
        threads[i] = g_thread_try_new("diff", work, &runner, NULL);
    for (uint32_t chunk = 0; chunk < runner.chunks; chunk++) {
        g_autoptr(GPtrArray) values = next_values(&runner);
        for (guint i = 0; i < values->len; i++) {
            if (run->progress->cancel)
                run->value_free(values->pdata[i]);
            else if (!run->deliver(values->pdata[i], run->user))
                run->progress->cancel = true;
        }
    }
    for (uint32_t i = 1; i < jobs; i++) {
        if (threads[i])
            g_thread_join(threads[i]);
    }
    pthread_cond_destroy(&runner.changed);
    pthread_mutex_destroy(&runner.lock);
}
