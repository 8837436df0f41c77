/* Floats and doubles, as Double.toString and Float.toString specify them from Java 19 on. */
#include "present/text/text.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static char *printed(double number, bool is_float)
{
    GString *out = g_string_new(NULL);
    Text text = text_on(out, TEXT_PLAIN);
    text_real(&text, number, is_float);
    return g_string_free(out, FALSE);
}

static void test_known_values(void)
{
    static const struct {
        double number;
        const char *as_double, *as_float;
    } cases[] = {
        {0.0, "0.0", "0.0"},
        {-0.0, "-0.0", "-0.0"},
        {100, "100.0", "100.0"},
        {0.1, "0.1", "0.1"},
        {-1.0 / 3, "-0.3333333333333333", "-0.33333334"},
        {0.001, "0.001", "0.001"},
        {0.0009765625, "9.765625E-4", "9.765625E-4"},
        {9999999, "9999999.0", "9999999.0"},
        {1e7, "1.0E7", "1.0E7"},
        {2e23, "2.0E23", "2.0E23"},
        {1e23, "1.0E23", "1.0E23"},
        {0x1p-44, "5.684341886080802E-14", "5.684342E-14"},
        {0x1p-149, "1.401298464324817E-45", "1.4E-45"},
        {FLT_MAX, "3.4028234663852886E38", "3.4028235E38"},
        {0x1p-1074, "4.9E-324", "0.0"},
        {DBL_MAX, "1.7976931348623157E308"},
        {NAN, "NaN", "NaN"},
        {-INFINITY, "-Infinity", "-Infinity"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *as_double = printed(cases[i].number, false);
        g_assert_cmpstr(as_double, ==, cases[i].as_double);
        g_autofree char *as_float =
            cases[i].as_float ? printed((float)cases[i].number, true) : NULL;
        g_assert_cmpstr(as_float, ==, cases[i].as_float);
    }
}

static void test_what_is_printed_reads_back(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 5000; i++) {
        double number = ldexp(g_rand_double(random), g_rand_int_range(random, -1070, 1024));
        g_autofree char *as_double = printed(number, false);
        g_assert_cmpfloat(strtod(as_double, NULL), ==, number);

        float single = (float)ldexp(g_rand_double(random), g_rand_int_range(random, -145, 127));
        g_autofree char *as_float = printed(single, true);
        g_assert_cmpfloat(strtof(as_float, NULL), ==, single);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/real/known-values", test_known_values);
    g_test_add_func("/real/reads-back", test_what_is_printed_reads_back);
    return g_test_run();
}
