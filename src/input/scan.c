/* The calling thread walks the inputs depth first and delivers; whenever the next batch is not
 * ready it works like the other threads. Each archive on the way down is a level with its own
 * queue of batches, and threads take work from the deepest level that has any. */
#include "input/scan.h"

#include "input/batch.h"

enum { MOST_JOBS = 256, MOST_DEFAULT_JOBS = 16, MOST_WAITING_BYTES = 16 << 20 };

typedef struct Level {
    const Entry *const *entries;
    size_t count, next;
    bool named;
    GQueue batches; /* taken and not yet delivered, in order */
    struct Level *outer;
} Level;

typedef struct Run Run;

typedef struct {
    Run *run;
    Visitor visitor;
    GThread *thread;
} Worker;

struct Run {
    const Scan *scan;
    Progress *progress;
    Worker *workers; /* the first is the calling thread */
    unsigned threads;
    bool started;

    pthread_mutex_t lock; /* guards what follows, the levels, and Batch.done */
    pthread_cond_t work_ready, batch_done;
    Level *deepest;
    GPtrArray *spare;     /* Batch */
    size_t waiting_bytes; /* of text that is made and not delivered */
    bool ending;
};

static Batch *take_from(Run *run, Level *level)
{
    Batch *batch = run->spare->len > 0 ? g_ptr_array_steal_index(run->spare, run->spare->len - 1)
                                       : batch_new();
    batch->named = level->named;
    level->next += batch_fill(batch, level->entries + level->next, level->count - level->next);
    g_queue_push_tail(&level->batches, batch);
    return batch;
}

/* The batch that delivery needs next is always allowed; working ahead is bounded. */
static Batch *take_batch(Run *run)
{
    for (Level *level = run->deepest; level && !run->ending; level = level->outer) {
        bool needed = level == run->deepest && level->batches.length == 0;
        bool has_room = level->batches.length < (run->threads * 2) + 2 &&
                        run->waiting_bytes < MOST_WAITING_BYTES;
        if (level->next < level->count && (needed || has_room))
            return take_from(run, level);
    }
    return NULL;
}

/* With the lock held: does one batch, or waits for `condition` if there is none to do. */
static void work_or_wait(Worker *worker, pthread_cond_t *condition)
{
    Run *run = worker->run;
    Batch *batch = take_batch(run);
    if (!batch) {
        pthread_cond_wait(condition, &run->lock);
        return;
    }
    pthread_mutex_unlock(&run->lock);
    batch_visit(batch, &worker->visitor);
    pthread_mutex_lock(&run->lock);
    batch->done = true;
    run->waiting_bytes += batch->text->len;
    pthread_cond_signal(&run->batch_done);
}

static void *worker_main(void *data)
{
    Worker *worker = data;
    Run *run = worker->run;
    pthread_mutex_lock(&run->lock);
    while (!run->ending)
        work_or_wait(worker, &run->work_ready);
    pthread_mutex_unlock(&run->lock);
    return NULL;
}

/* A thread that cannot start only makes the scan slower. */
static void start_threads(Run *run)
{
    for (unsigned i = 1; !run->started && i < run->threads; i++)
        run->workers[i].thread = g_thread_try_new("scan", worker_main, &run->workers[i], NULL);
    run->started = true;
}

/* Gives back the batch just delivered, if any, and returns the level's next, or NULL at its end. */
static Batch *next_batch(Run *run, Level *level, Batch *delivered)
{
    size_t delivered_bytes = delivered ? delivered->text->len : 0;
    if (delivered)
        batch_reset(delivered, run->scan->value_free);
    LOCK_SCOPE(&run->lock);
    if (delivered) {
        run->waiting_bytes -= delivered_bytes;
        g_ptr_array_add(run->spare, delivered);
    }
    pthread_cond_broadcast(&run->work_ready);
    for (;;) {
        const Batch *first = g_queue_peek_head(&level->batches);
        if (first ? first->done : level->next == level->count || run->ending)
            return g_queue_pop_head(&level->batches);
        work_or_wait(run->workers, &run->batch_done);
    }
}

static void end_early(Run *run)
{
    pthread_mutex_lock(&run->lock);
    run->ending = true;
    pthread_mutex_unlock(&run->lock);
}

static void deliver(Run *run, const Batch *batch, BatchItem *item)
{
    const Scan *scan = run->scan;
    if (!scan->deliver)
        return;
    ScanResult result = {item->entry,       item->error,
                         item->problem,     batch->text->str + item->text_start,
                         item->text_length, g_steal_pointer(&item->value)};
    if (!scan->deliver(&result, scan->user))
        end_early(run);
}

static void walk_container(Run *run, Container *container);

static void walk_archive(Run *run, const Batch *batch, BatchItem *item)
{
    bool streaming = run->scan->streaming;
    Container *nested =
        (streaming ? container_open_entry : container_open_nested)(item->entry, &item->error);
    if (nested)
        walk_container(run, nested);
    else
        deliver(run, batch, item);
    if (streaming)
        container_free(nested);
}

static void deliver_batch(Run *run, Batch *batch)
{
    /* Only this thread writes `ending`, so it can read that without the lock. */
    for (size_t i = 0; i < batch->count && !run->ending; i++) {
        BatchItem *item = &batch->items[i];
        if (run->progress->cancel)
            end_early(run);
        else if (item->kind == ITEM_RESULT)
            deliver(run, batch, item);
        else if (item->kind == ITEM_ARCHIVE)
            walk_archive(run, batch, item);
        atomic_fetch_add_explicit(&run->progress->done, 1, memory_order_relaxed);
    }
}

static void set_deepest(Run *run, Level *level)
{
    pthread_mutex_lock(&run->lock);
    run->deepest = level;
    pthread_mutex_unlock(&run->lock);
}

/* Returns only when no thread uses the entries any more, also after an early end. */
static void walk_entries(Run *run, const Entry *const *entries, size_t count, bool named)
{
    Level level = {entries, count, 0, named, G_QUEUE_INIT, run->deepest};
    set_deepest(run, &level);
    if (count > 1)
        start_threads(run);
    for (Batch *batch = next_batch(run, &level, NULL); batch;
         batch = next_batch(run, &level, batch))
        deliver_batch(run, batch);
    set_deepest(run, level.outer);
}

static void walk_container(Run *run, Container *container)
{
    if (run->deepest)
        run->progress->total += container->count;
    g_autofree const Entry **entries = g_new(const Entry *, container->count);
    for (size_t i = 0; i < container->count; i++)
        entries[i] = &container->entries[i];
    walk_entries(run, entries, container->count, false);
}

/* Single entries in a row share a level, so that they are spread over the threads too. */
static void walk_inputs(Run *run, const Input *inputs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        run->progress->total += inputs[i].entry ? 1 : inputs[i].container->count;
    g_autofree const Entry **singles = g_new(const Entry *, count);
    for (size_t i = 0; i < count && !run->ending;) {
        size_t found = 0;
        while (i < count && inputs[i].entry)
            singles[found++] = inputs[i++].entry;
        if (found > 0)
            walk_entries(run, singles, found, true);
        else
            walk_container(run, inputs[i++].container);
    }
}

static void finish_workers(Run *run)
{
    end_early(run);
    pthread_cond_broadcast(&run->work_ready);
    for (unsigned i = 0; i < run->threads; i++)
        if (run->workers[i].thread)
            g_thread_join(run->workers[i].thread);
    for (unsigned i = 0; i < run->threads; i++) {
        reader_clear(&run->workers[i].visitor.reader);
        if (run->scan->state_free)
            run->scan->state_free(run->workers[i].visitor.state, run->scan->user);
    }
}

bool scan_inputs(Inputs *inputs, const Scan *scan)
{
    const Inputs *filter = inputs_has_filter(inputs) && !scan->unfiltered ? inputs : NULL;
    size_t count = inputs_count(inputs);
    Progress unwatched = {0};
    unsigned threads =
        scan->threads ? scan->threads : MIN(g_get_num_processors(), MOST_DEFAULT_JOBS);
    Run run = {.scan = scan,
               .progress = scan->progress ? scan->progress : &unwatched,
               .threads = MIN(threads, MOST_JOBS),
               .spare = g_ptr_array_new_with_free_func((GDestroyNotify)batch_free)};
    pthread_mutex_init(&run.lock, NULL);
    pthread_cond_init(&run.work_ready, NULL);
    pthread_cond_init(&run.batch_done, NULL);
    run.workers = g_new(Worker, run.threads);
    for (unsigned i = 0; i < run.threads; i++) {
        void *state = scan->state_new ? scan->state_new(scan->user) : NULL;
        run.workers[i] = (Worker){&run, {.scan = scan, .filter = filter, .state = state}, NULL};
    }

    walk_inputs(&run, count ? inputs_get(inputs, 0) : NULL, count);
    bool complete = !run.ending;

    finish_workers(&run);
    g_free(run.workers);
    g_ptr_array_unref(run.spare);
    pthread_cond_destroy(&run.batch_done);
    pthread_cond_destroy(&run.work_ready);
    pthread_mutex_destroy(&run.lock);
    return complete;
}
