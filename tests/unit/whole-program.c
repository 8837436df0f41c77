/* Work on all inputs that is spread over cores, or stopped midway. It is threaded. */
#include "base/temporary.h"
#include "link/check.h"
#include "program/contents/duplicates.h"
#include "query/catalog.h"
#include "support/fixtures.h"

/* The JDK's classes are the one large program that is always at hand. */
static Inputs *jdk_as_input(void)
{
    g_autoptr(Inputs) empty = inputs_new(&(InputOptions){0});
    Inputs *const inputs = inputs_new(&(InputOptions){0});
    g_assert_true(inputs_add(inputs, inputs_jdk_classes(empty, NULL)->path, NULL));
    return inputs;
}

static int by_falling_score(const void *a, const void *b)
{
    return (int)((const CatalogMatch *)b)->score - (int)((const CatalogMatch *)a)->score;
}

/* One name after another, with no floor. The sort is stable. */
static GArray *rank_plainly(const Catalog *catalog, const FuzzyQuery *query)
{
    GArray *const all = g_array_new(FALSE, FALSE, sizeof(CatalogMatch));
    for (uint32_t i = 0; i < catalog->input_count; i++) {
        const CatalogItem *const item = &g_array_index(catalog->items, CatalogItem, i);
        const CatalogMatch match = {
            item, fuzzy_score(query, item->name.text, item->name.length, item->name.simple)};
        if (match.score > 0)
            g_array_append_val(all, match);
    }
    g_array_sort(all, by_falling_score);
    return all;
}

static void test_ranking_finds_the_best(void)
{
    enum { MOST = 50 };
    static const char *const TYPED[] = {"e", "HMap", "java.util.c", "aeiost", "Map.Entry", "zqzq"};
    g_autoptr(Inputs) inputs = jdk_as_input();
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_AS_RUN);
    Catalog *const catalog = catalog_new(loader);
    Progress progress = {0};
    g_autoptr(Crew) crew = crew_new(3, &progress);
    g_assert_cmpuint(catalog->input_count, >, 10000);
    for (size_t i = 0; i < G_N_ELEMENTS(TYPED); i++) {
        const FuzzyQuery query = fuzzy_query(TYPED[i]);
        g_autoptr(GArray) all = rank_plainly(catalog, &query);
        g_autoptr(GArray) best = catalog_rank(catalog, crew, &query, 0, catalog->input_count, MOST);
        g_assert_cmpuint(best->len, ==, MIN(all->len, MOST));
        for (uint32_t k = 0; k < best->len; k++)
            g_assert_true(g_array_index(best, CatalogMatch, k).item ==
                          g_array_index(all, CatalogMatch, k).item);
    }
    catalog_free(catalog);
}

static void test_comparing_copies_counts_them_and_stops(void)
{
    g_autofree char *directory = fixture_directory("linked");
    g_autofree char *copy = g_build_filename(directory, "shop", "Book.class", NULL);
    g_autoptr(Inputs) inputs = inputs_new(&(InputOptions){0});
    g_assert_true(inputs_add(inputs, directory, NULL));
    g_assert_true(inputs_add(inputs, copy, NULL));
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_AS_RUN);
    g_assert_null(duplicates_find(loader, 2, &(Progress){.cancel = true}));
    Progress progress = {0};
    g_autoptr(GPtrArray) overlaps = duplicates_find(loader, 2, &progress);
    g_assert_cmpuint(overlaps->len, ==, 1);
    g_assert_cmpuint(progress.total, ==, 2);
    g_assert_cmpuint(progress.done, ==, 2);
}

static void cancel(const LinkFinding *finding G_GNUC_UNUSED, void *progress)
{
    ((Progress *)progress)->cancel = true;
}

/* Book lacks its superclass, and comes before thousands of classes. */
static void test_a_check_stops_at_its_first_finding(void)
{
    g_autofree char *directory = fixture_directory("linked");
    g_autofree char *book = g_build_filename(directory, "shop", "Book.class", NULL);
    g_autoptr(Inputs) jdk = jdk_as_input();
    g_autoptr(Inputs) inputs = inputs_new(&(InputOptions){0});
    g_autoptr(Temporary) folder = temporary_new_folder(NULL);
    g_autoptr(GMappedFile) file = g_mapped_file_new(book, FALSE, NULL);
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    g_assert_true(temporary_write(folder, "shop/Book.class", bytes, NULL));
    g_assert_true(inputs_add(inputs, temporary_path(folder), NULL));
    g_assert_true(inputs_add(inputs, inputs_get(jdk, 0)->container->path, NULL));
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_AS_RUN);
    g_autoptr(Checker) checker = checker_new(loader, NULL);
    Progress progress = {0};
    g_autoptr(CheckReport) report =
        checker_check_inputs(checker, &(CheckOptions){2, &progress, cancel, &progress});
    g_assert_cmpuint(report->classes, ==, 1);
    g_assert_cmpuint(report->findings->len, >, 0);
    g_assert_cmpuint(progress.done * 10, <, progress.total);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/whole/ranking", test_ranking_finds_the_best);
    g_test_add_func("/whole/duplicates", test_comparing_copies_counts_them_and_stops);
    g_test_add_func("/whole/check-stops", test_a_check_stops_at_its_first_finding);
    return g_test_run();
}
