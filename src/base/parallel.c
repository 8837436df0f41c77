/* The calling thread delivers; whenever the next turn is not done, it works like the others. Each
 * map within another is a level with its own queue, and threads serve the deepest that has work. */
#include "base/parallel.h"

#include "base/lock.h"

enum { MOST_THREADS = 256, MOST_DEFAULT_THREADS = 16 };
enum { WAITING_BYTES_A_THREAD = 2 << 20 };

/* Divided by the threads, the largest text that is used again. Fresh pages cost more than filling
 * them does. */
enum { KEPT_TEXT_BYTES = 128 << 20 };

typedef struct {
    Turn turn;
    bool done;
} Taken;

typedef struct Level {
    const OrderedMap *map;
    size_t next;
    GQueue taken; /* and not yet delivered, in order */
    struct Level *outer;
} Level;

struct Crew {
    Progress *progress;
    unsigned size, started;
    pthread_t threads[MOST_THREADS];
    pthread_mutex_t lock; /* guards what follows, and the levels */
    pthread_cond_t work_ready, turn_done;
    unsigned numbered; /* threads that have taken their number */
    Level *deepest;
    GQueue spare_texts;
    size_t waiting_bytes;
    bool ending; /* only the caller writes it, and so reads it without the lock */
};

static unsigned default_threads(void)
{
    return MIN(g_get_num_processors(), MOST_DEFAULT_THREADS);
}

unsigned threads_sparing_a_core(void)
{
    return MAX(default_threads(), 2) - 1;
}

Crew *crew_new(unsigned threads, Progress *progress)
{
    Crew *const crew = g_new0(Crew, 1);
    crew->progress = progress;
    crew->size = threads ? MIN(threads, MOST_THREADS) : default_threads();
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->work_ready, NULL);
    pthread_cond_init(&crew->turn_done, NULL);
    return crew;
}

unsigned crew_size(const Crew *crew)
{
    return crew->size;
}

/* The turn that delivery needs next is always allowed; working ahead is bounded. */
static Level *level_with_work(const Crew *crew)
{
    for (Level *level = crew->deepest; level && !crew->ending; level = level->outer) {
        const bool needed = level == crew->deepest && level->taken.length == 0;
        const bool has_room = level->taken.length < crew->size * 2 + 2 &&
                              crew->waiting_bytes < (size_t)crew->size * WAITING_BYTES_A_THREAD;
        if (level->next < level->map->count && (needed || has_room))
            return level;
    }
    return NULL;
}

/* With the lock held: does one turn, or waits for `condition` if there is none to do. */
static void work_or_wait(Crew *crew, unsigned thread, pthread_cond_t *condition)
{
    Level *const level = level_with_work(crew);
    if (!level) {
        pthread_cond_wait(condition, &crew->lock);
        return;
    }
    const OrderedMap *const map = level->map;
    const size_t wanted = map->measure ? map->measure(level->next, map->user) : map->turn_items;
    const size_t count = MIN(wanted, map->count - level->next);
    GString *const spare = g_queue_pop_head(&crew->spare_texts);
    Taken *const taken = g_new(Taken, 1);
    *taken = (Taken){{level->next, count, g_malloc0_n(count, MAX(map->result_size, 1)),
                      spare ? spare : g_string_new(NULL), thread}};
    level->next += count;
    g_queue_push_tail(&level->taken, taken);

    pthread_mutex_unlock(&crew->lock);
    map->work(&taken->turn, map->user);
    pthread_mutex_lock(&crew->lock);
    taken->done = true;
    crew->waiting_bytes += taken->turn.text->len;
    pthread_cond_signal(&crew->turn_done);
}

static void *serve(void *data)
{
    Crew *const crew = data;
    LOCK_SCOPE(&crew->lock);
    for (const unsigned thread = ++crew->numbered; !crew->ending;)
        work_or_wait(crew, thread, &crew->work_ready);
    return NULL;
}

static void end(Crew *crew)
{
    LOCK_SCOPE(&crew->lock);
    crew->ending = true;
    pthread_cond_broadcast(&crew->work_ready);
}

/* NULL once no thread uses the level any more. */
static Taken *next_done(Crew *crew, Level *level)
{
    LOCK_SCOPE(&crew->lock);
    crew->deepest = level;
    pthread_cond_broadcast(&crew->work_ready);
    for (;;) {
        const Taken *const first = g_queue_peek_head(&level->taken);
        if (first && first->done)
            return g_queue_pop_head(&level->taken);
        if (!first && (level->next == level->map->count || crew->ending))
            break;
        work_or_wait(crew, 0, &crew->turn_done);
    }
    crew->deepest = level->outer;
    return NULL;
}

static void free_text(void *text)
{
    g_string_free(text, TRUE);
}

static void deliver(Crew *crew, const OrderedMap *map, const Turn *turn)
{
    for (size_t i = 0; i < turn->count; i++) {
        void *const result = (char *)turn->results + i * map->result_size;
        if (!crew->ending && (crew->progress->cancel ||
                              (map->deliver && !map->deliver(result, turn->text, map->user))))
            end(crew);
        if (map->clear)
            map->clear(result, map->user);
        atomic_fetch_add_explicit(&crew->progress->done, 1, memory_order_relaxed);
    }
    g_free(turn->results);
    LOCK_SCOPE(&crew->lock);
    crew->waiting_bytes -= turn->text->len;
    if (turn->text->allocated_len > KEPT_TEXT_BYTES / crew->size)
        free_text(turn->text);
    else
        g_queue_push_head(&crew->spare_texts, g_string_truncate(turn->text, 0));
}

bool crew_map(Crew *crew, const OrderedMap *map)
{
    /* A thread that cannot start only makes the work slower. */
    while (map->count > 1 && crew->started + 1 < crew->size &&
           thread_start(&crew->threads[crew->started], serve, crew))
        crew->started++;
    Level level = {map, 0, G_QUEUE_INIT, crew->deepest};
    for (Taken *taken = NULL; (taken = next_done(crew, &level)); g_free(taken))
        deliver(crew, map, &taken->turn);
    return !crew->ending;
}

void crew_free(Crew *crew)
{
    end(crew);
    for (unsigned i = 0; i < crew->started; i++)
        pthread_join(crew->threads[i], NULL);
    g_queue_clear_full(&crew->spare_texts, free_text);
    pthread_cond_destroy(&crew->turn_done);
    pthread_cond_destroy(&crew->work_ready);
    pthread_mutex_destroy(&crew->lock);
    g_free(crew);
}
