/* The index may point to too many classes, but never to too few. It is threaded. */
#include "program/index.h"
#include "input/open_class.h"
#include "program/postings.h"
#include "query/search.h"
#include "support/fixtures.h"

static void count_use(const ClassFile *cls G_GNUC_UNUSED, const Use *use G_GNUC_UNUSED, void *count)
{
    ++*(uint32_t *)count;
}

/* Returns how many classes use the target, which it takes over. */
static uint32_t check_target(const UsageIndex *index, Target *target)
{
    g_autoptr(Search) search = search_for_uses(target);
    g_autoptr(GPtrArray) candidates = search_candidates(search, index);
    const GPtrArray *const classes = usage_index_classes(index);
    uint32_t users = 0;
    g_assert_nonnull(candidates);
    for (uint32_t i = 0; i < classes->len; i++) {
        const Entry *const entry = ((const Summary *)classes->pdata[i])->entry;
        g_auto(OpenClass) open = {0};
        uint32_t uses = 0;
        g_assert_true(open_class(entry, &open));
        search_class(search, open.cls, count_use, &uses, NULL);
        g_assert_true(uses == 0 || g_ptr_array_find(candidates, entry, NULL));
        users += uses > 0;
    }
    return users;
}

static uint32_t check_class(Loader *loader, const UsageIndex *index, const Summary *type)
{
    const Slice none = {NULL, 0};
    uint32_t users = check_target(index, target_new(loader, type->name, none, none));
    for (const SummaryMember *member = type->members; member < type->members + type->member_count;
         member++)
        users += check_target(
            index, target_new(loader, type->name, member_name(member), member_descriptor(member)));
    return users;
}

static void test_no_user_is_missed(const void *set)
{
    g_autofree char *directory = fixture_directory(set);
    g_autoptr(Inputs) inputs = inputs_new(&(InputOptions){0});
    g_assert_true(inputs_add(inputs, directory, NULL));
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_JDK_FIRST);
    UsageIndex *const index = usage_index_new(loader);
    g_assert_false(usage_index_build(index, &(Progress){.cancel = true}));
    g_assert_true(usage_index_build(index, NULL));

    const GPtrArray *const classes = usage_index_classes(index);
    g_autoptr(GPtrArray) files = fixture_classes(set);
    g_assert_cmpuint(classes->len, ==, files->len);
    uint32_t users = 0;
    for (uint32_t i = 0; i < classes->len; i++)
        users += check_class(loader, index, classes->pdata[i]);
    g_assert_cmpuint(users, >, classes->len);
    const char *const outside[] = {"java/lang/Object",     "java/lang/invoke/MethodHandle",
                                   "java/lang/Enum",       "java/util/function/IntSupplier",
                                   "java/util/Collection", "java/lang/Iterable",
                                   "java/lang/Throwable",  "java/lang/Number"};
    for (size_t i = 0; i < G_N_ELEMENTS(outside); i++)
        check_class(loader, index, loader_find(loader, slice_of(outside[i])));

    /* A name that nothing uses costs no reading. */
    g_autoptr(GPtrArray) no_members = g_ptr_array_new();
    g_autoptr(GPtrArray) nobody = usage_index_users(index, slice_of("no/Such"), no_members);
    g_assert_cmpuint(nobody->len, ==, 0);

    /* An enum is Comparable by way of a class that is no input. */
    const GPtrArray *const comparable =
        hierarchy_subtypes(usage_index_hierarchy(index), slice_of("java/lang/Comparable"));
    g_assert_true(g_ptr_array_find((GPtrArray *)comparable,
                                   loader_find(loader, slice_of("java/lang/Enum")), NULL));
    usage_index_free(index);
}

/* More classes than one batch holds. */
static void test_postings(void)
{
    enum { CLASSES = 10000, SHARED = 0x12345600 };
    Postings *const postings = postings_new();
    for (uint32_t i = 0; i < CLASSES; i++)
        postings_add(postings, (uint32_t[]){SHARED + i % 3, 0xF0000000 + i * 4099}, 2);
    postings_finish(postings);
    bool marks[CLASSES] = {0};
    const bool variants[POSTING_VARIANTS] = {[1] = true};
    g_assert_false(postings_mark(postings, SHARED + 3, NULL, marks));
    g_assert_true(postings_mark(postings, SHARED, variants, marks));
    g_assert_true(postings_mark(postings, 0xF0000000 + 9000 * 4099, NULL, marks));
    for (uint32_t i = 0; i < CLASSES; i++)
        g_assert_cmpint(marks[i], ==, i % 3 == 1 || i == 9000);
    postings_free(postings);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/index/linked", "linked", test_no_user_is_missed);
    g_test_add_data_func("/index/zoo", "zoo", test_no_user_is_missed);
    g_test_add_data_func("/index/sugar", "sugar", test_no_user_is_missed);
    g_test_add_func("/index/postings", test_postings);
    return g_test_run();
}
