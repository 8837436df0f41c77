/* The ordered map, threaded: order, typed results, stopping, and that every result is cleared. */
#include "base/parallel.h"

#include "base/lock.h"

enum { ITEMS = 5000 };

typedef struct {
    size_t stop_at, delivered;
    atomic_size_t made;
    size_t cleared;
} Tally;

typedef struct {
    size_t square;
    bool is_made;
} Result;

static size_t measure(size_t first, void *user G_GNUC_UNUSED)
{
    return 1 + first % 7;
}

static void work(const Turn *turn, void *user)
{
    for (size_t i = 0; i < turn->count; i++)
        ((Result *)turn->results)[i] = (Result){(turn->first + i) * (turn->first + i), true};
    ((Tally *)user)->made += turn->count;
}

static bool deliver(void *result, const GString *text G_GNUC_UNUSED, void *user)
{
    Tally *const tally = user;
    g_assert_cmpuint(((Result *)result)->square, ==, tally->delivered * tally->delivered);
    return ++tally->delivered != tally->stop_at;
}

static void clear(void *result, void *user)
{
    ((Tally *)user)->cleared += ((Result *)result)->is_made;
}

static bool run(unsigned threads, Tally *tally)
{
    Progress progress = {0};
    g_autoptr(Crew) crew = crew_new(threads, &progress);
    return crew_map(crew,
                    &(OrderedMap){ITEMS, sizeof(Result), measure, work, deliver, clear, tally});
}

static void test_results_come_in_order(void)
{
    for (unsigned threads = 1; threads <= 8; threads++) {
        Tally tally = {0};
        g_assert_true(run(threads, &tally));
        g_assert_cmpuint(tally.delivered, ==, ITEMS);
        g_assert_cmpuint(tally.cleared, ==, ITEMS);
    }
}

static void test_stopping_is_prompt_and_leaks_nothing(void)
{
    for (unsigned threads = 1; threads <= 8; threads++) {
        Tally tally = {.stop_at = 100};
        g_assert_false(run(threads, &tally));
        g_assert_cmpuint(tally.delivered, ==, 100);
        g_assert_cmpuint(tally.made, <, 400);
        g_assert_cmpuint(tally.cleared, ==, tally.made);
    }
}

static void *use_a_megabyte(void *result)
{
    volatile char room[1 << 20];
    for (size_t i = sizeof room; i-- > 0;)
        room[i] = 1;
    *(bool *)result = room[0] == 1;
    return NULL;
}

static void test_stack(void)
{
#ifdef __GLIBC__
    /* As musl has it. */
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 128 << 10);
    pthread_setattr_default_np(&small);
    pthread_attr_destroy(&small);
#endif
    pthread_t thread;
    bool has_run = false;
    g_assert_true(thread_start(&thread, use_a_megabyte, &has_run));
    pthread_join(thread, NULL);
    g_assert_true(has_run);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/parallel/order", test_results_come_in_order);
    g_test_add_func("/parallel/stop", test_stopping_is_prompt_and_leaks_nothing);
    g_test_add_func("/parallel/stack", test_stack);
    return g_test_run();
}
