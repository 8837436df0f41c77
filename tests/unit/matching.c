#include "diff/matching.h"

/* The textbook table, as the expected value. */
static uint32_t longest_common(const Matching *matching)
{
    g_autofree uint32_t *row = g_new0(uint32_t, matching->counts[NEW] + 1);
    for (uint32_t i = 0; i < matching->counts[OLD]; i++) {
        uint32_t diagonal = 0;
        for (uint32_t j = 0; j < matching->counts[NEW]; j++) {
            const uint32_t above = row[j + 1];
            row[j + 1] = matching->keys[OLD][i] == matching->keys[NEW][j] ? diagonal + 1
                                                                          : MAX(above, row[j]);
            diagonal = above;
        }
    }
    return row[matching->counts[NEW]];
}

/* Aligns, checks that the result is a common subsequence, and gives its length. */
static uint32_t align(Matching *matching)
{
    matching_align(matching);
    uint32_t length = 0;
    for (uint32_t i = 0, least = 0; i < matching->counts[OLD]; i++) {
        const uint32_t partner = matching->partners[OLD][i];
        if (partner == UNMATCHED)
            continue;
        g_assert_cmpuint(partner, >=, least);
        g_assert_cmpuint(matching->partners[NEW][partner], ==, i);
        g_assert_cmpuint(matching->keys[OLD][i], ==, matching->keys[NEW][partner]);
        least = partner + 1;
        length++;
    }
    return length;
}

static void fill_randomly(Matching *matching, GRand *random, gint32 most, gint32 letters)
{
    const gint32 old = g_rand_int_range(random, 0, most), new = g_rand_int_range(random, 0, most);
    matching_init(matching, (uint32_t)old, (uint32_t) new);
    FOR_EACH_SIDE (side) {
        for (uint32_t i = 0; i < matching->counts[side]; i++)
            matching->keys[side][i] = (uint64_t)g_rand_int_range(random, 1, letters + 1);
    }
}

static void test_few_edits_are_aligned_best(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (gint32 round = 0; round < 2000; round++) {
        g_auto(Matching) matching;
        fill_randomly(&matching, random, round % 10 ? 12 : ALIGN_EDITS / 2, 1 + round % 7);
        g_assert_cmpuint(align(&matching), ==, longest_common(&matching));
    }
}

static void test_many_edits_are_aligned_soundly(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (gint32 round = 0; round < 12; round++) {
        g_auto(Matching) matching;
        fill_randomly(&matching, random, 3000, 2 + round * round);
        g_assert_cmpuint(align(&matching), <=, longest_common(&matching));
    }
}

static void test_long_insertions_are_seen_across(void)
{
    enum { KEPT = 20000, INSERTED = 5000 };
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_auto(Matching) matching;
    matching_init(&matching, KEPT + INSERTED, INSERTED + KEPT);
    for (uint32_t i = 0; i < KEPT; i++)
        matching.keys[OLD][i] = matching.keys[NEW][INSERTED + i] = g_rand_int(random) % 200 + 1;
    for (uint32_t i = 0; i < INSERTED; i++) {
        matching.keys[OLD][KEPT + i] = g_rand_int(random) % 200 + 1;
        matching.keys[NEW][i] = g_rand_int(random) % 200 + 1;
    }
    g_assert_cmpuint(align(&matching), >=, KEPT);
}

static void test_equal_keys_pair_in_order(void)
{
    g_auto(Matching) matching;
    matching_init(&matching, 4, 4);
    memcpy(matching.keys[OLD], (uint64_t[]){7, 0, 7, 8}, 4 * sizeof(uint64_t));
    memcpy(matching.keys[NEW], (uint64_t[]){8, 7, 0, 7}, 4 * sizeof(uint64_t));
    matching_by_key(&matching);
    const uint32_t expected[] = {1, UNMATCHED, 3, 0};
    g_assert_cmpmem(matching.partners[OLD], sizeof expected, expected, sizeof expected);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/matching/few-edits", test_few_edits_are_aligned_best);
    g_test_add_func("/matching/many-edits", test_many_edits_are_aligned_soundly);
    g_test_add_func("/matching/long-insertions", test_long_insertions_are_seen_across);
    g_test_add_func("/matching/equal-keys", test_equal_keys_pair_in_order);
    return g_test_run();
}
