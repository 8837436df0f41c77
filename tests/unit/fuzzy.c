/* The order in which the opener offers names. */
#include "query/fuzzy.h"

#include <glib.h>
#include <string.h>

static uint32_t score(const char *typed, const char *name)
{
    const FuzzyQuery query = fuzzy_query(typed);
    const uint32_t length = (uint32_t)strlen(name);
    const char *const slash = strrchr(name, '/');
    const uint32_t alone =
        fuzzy_score(&query, name, length, slash ? (uint32_t)(slash + 1 - name) : 0);

    /* In a list, after another name of its package, it scores the same. */
    g_autofree char *neighbour = g_strconcat(name, "Neighbour", NULL);
    const FuzzyName first = fuzzy_name(slice_of(neighbour), NULL);
    const FuzzyName second = fuzzy_name(slice_of(name), &first);
    FuzzyPackage package;
    fuzzy_score_next(&query, &first, &package);
    g_assert_true(second.keeps_package);
    g_assert_cmpuint(fuzzy_score_next(&query, &second, &package), ==, alone);
    return alone;
}

static void test_order(void)
{
    static const char *const ROWS[][3] = {
        /* typed, better, worse */
        {"string", "java/lang/String", "java/lang/StringBuilder"},
        {"map", "java/util/Map", "java/util/HashMap"},
        {"hmap", "java/util/HashMap", "java/util/BranchmarkPool"},
        {"chm", "java/util/concurrent/ConcurrentHashMap", "java/nio/Attachment"},
        {"Map.Entry", "java/util/Map$Entry", "java/util/TreeMap$Entry"},
        {"java.util.List", "java/util/List", "java/util/ListIterator"},
        {"awt list", "java/awt/List", "java/awt/event/ItemListener"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        g_assert_cmpuint(score(ROWS[i][0], ROWS[i][2]), >, 0);
        g_assert_cmpuint(score(ROWS[i][0], ROWS[i][1]), >, score(ROWS[i][0], ROWS[i][2]));
    }
}

static void test_characters_must_come_in_order(void)
{
    g_assert_cmpuint(score("pam", "Map"), ==, 0);
    g_assert_cmpuint(score("mapx", "java/util/Map"), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/fuzzy/order", test_order);
    g_test_add_func("/fuzzy/in-order", test_characters_must_come_in_order);
    return g_test_run();
}
