/* Every truncation of the fixtures, and seeded changes to their bytes. */
#include "classfile/problem.h"
#include "support/exercise.h"
#include "support/fixtures.h"
#include "support/structure.h"

enum { CHANGES_A_CLASS = 400, CUTS_BETWEEN_EXERCISES = 7 };

/* Each leaf that ends before the cut is still there. */
static void check_prefix(const ClassFile *whole, const ClassFile *cut)
{
    const Node *expected = node_at_offset(whole, cut->size - 1);
    const Node *instruction = node_ancestor_meaning(expected, MEANS_INSTRUCTION);
    const Node *unit = instruction ? instruction : expected;
    if (unit->offset + unit->length != cut->size)
        return;
    const Node *found = node_at_offset(cut, cut->size - 1);
    if (found->field != expected->field || found->offset != expected->offset)
        g_error("cut at %u: %s became %s", cut->size, field_name(expected->field),
                field_name(found->field));
}

static void check_truncations(GBytes *bytes)
{
    g_auto(Sample) whole = sample_open(g_bytes_ref(bytes));
    g_assert_null(class_next_problem(whole.cls, NULL));
    for (uint32_t size = 0; size < whole.cls->size; size++) {
        g_auto(Sample) cut = sample_open(g_bytes_new(whole.cls->data, size));
        g_assert_nonnull(class_layout_damage(cut.cls));
        g_assert_true(structure_covers(cut.cls));
        if (size > 0)
            check_prefix(whole.cls, cut.cls);
        if (size % CUTS_BETWEEN_EXERCISES == 0)
            exercise_class(whole.cls->data, size);
    }
}

static void check_changes(GBytes *bytes)
{
    static const uint8_t telling[] = {0x00, 0x01, 0x7f, 0x80, 0xff, 0xaa, 0xab, 0xc4, '[', '@'};
    g_auto(Sample) whole = sample_open(g_bytes_ref(bytes));
    const int32_t size = (int32_t)whole.cls->size;
    g_autoptr(GRand) random = g_rand_new_with_seed(size);
    for (int round = 0; round < CHANGES_A_CLASS * (g_test_thorough() ? 100 : 1); round++) {
        g_autofree uint8_t *changed = g_memdup2(whole.cls->data, size);
        /* The pool is half of a class, and mostly text: aim past it as often as anywhere. */
        const int32_t from = round % 2 ? (int32_t)whole.cls->pool_end : 0;
        for (int i = 0; i <= round % 5; i++) {
            uint8_t *byte = &changed[g_rand_int_range(random, from, size)];
            uint32_t choice = g_rand_int(random);
            *byte = choice % 3 == 0   ? telling[choice / 3 % sizeof telling]
                    : choice % 3 == 1 ? *byte + 1U
                                      : choice >> 8;
        }
        exercise_class(changed, size);
    }
}

static void for_each_class(const char *set, void (*check)(GBytes *bytes))
{
    g_autoptr(GPtrArray) classes = fixture_classes(set);
    for (guint i = 0; i < classes->len; i++)
        check(classes->pdata[i]);
}

static void test_truncations(const void *set)
{
    for_each_class(set, check_truncations);
}

static void test_changes(const void *set)
{
    for_each_class(set, check_changes);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/properties/truncations/zoo", "zoo", test_truncations);
    g_test_add_data_func("/properties/truncations/modular", "modular", test_truncations);
    g_test_add_data_func("/properties/changes/zoo", "zoo", test_changes);
    g_test_add_data_func("/properties/changes/modular", "modular", test_changes);
    return g_test_run();
}
