/* Every row of the tables is in the reference, and can be found there and in a class. */
#include "present/explain/reference.h"

#include "query/reference/example.h"
#include "query/reference/lookup.h"
#include "support/fixtures.h"

static bool has_term(const GArray *terms, const Term *term)
{
    for (uint32_t i = 0; terms && i < terms->len; i++) {
        if (term_equal(&g_array_index(terms, Term, i), term))
            return true;
    }
    return false;
}

static void test_every_term_has_a_page_and_is_found_by_name(void)
{
    g_autoptr(GArray) all = terms_all();
    uint32_t counts[TERM_STRUCTURE + 1] = {0};
    for (uint32_t i = 0; i < all->len; i++) {
        const Term *const term = &g_array_index(all, Term, i);
        g_auto(Text) text = text_new(TEXT_PLAIN);
        term_page(&text, term);
        term_summary(&text, term);
        term_json(&text, term);
        g_assert_null(strstr(text.out->str, "(null)"));
        g_assert_true(!term->help || strstr(text.out->str, term->help));
        uint32_t best = 0;
        g_autoptr(GArray) named = terms_named(term->name, &best, NULL);
        if (!has_term(named, term))
            g_test_fail_printf("%s is not found", term->name);
        counts[term->kind]++;
    }
    /* JVMS 6.5 with the twelve forms of wide; table 4.4-A; 4.3.2 with V. */
    g_assert_cmpuint(counts[TERM_OPCODE], ==, 202 + 12);
    g_assert_cmpuint(counts[TERM_TAG], ==, 17);
    g_assert_cmpuint(counts[TERM_TYPE], ==, 9);
}

static uint32_t count_values(const char *words)
{
    g_auto(GStrv) values = g_strsplit(words, ", ", -1);
    return g_strv_length(values);
}

static void test_forms_agree_with_what_is_popped_and_pushed(void)
{
    for (const OpcodeInfo *info = OPCODES; info < OPCODES + OPCODE_COUNT; info++) {
        g_assert_true(info->forms || (info->pops && info->pushes));
        for (const StackForm *form = info->forms; form && form->before; form++) {
            g_assert_true(!info->pops || count_values(form->before) == strlen(info->pops));
            g_assert_true(!info->pushes || count_values(form->after) == strlen(info->pushes));
        }
    }
    g_auto(Text) text = text_new(TEXT_PLAIN);
    text_stack_effect(&text, OP_LSHL);
    g_assert_cmpstr(text.out->str, ==, "long, distance → long");
}

static void check_nodes(const uint8_t *bytes, size_t size)
{
    g_autoptr(ClassFile) cls = class_open(bytes, (uint32_t)size);
    for (const Node *node = class_root(cls); node; node = node_next(cls, node, NULL)) {
        g_autoptr(GArray) terms = terms_at(cls, node);
        for (uint32_t i = 0; i < terms->len; i++) {
            g_auto(Text) text = text_new(TEXT_PLAIN);
            term_page(&text, &g_array_index(terms, Term, i));
            g_assert_true(g_utf8_validate_len(text.out->str, text.out->len, NULL));
        }
    }
}

static void test_every_node_sound_or_damaged(void)
{
    g_autoptr(GPtrArray) classes = fixture_classes("sugar");
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (uint32_t i = 0; i < classes->len; i++) {
        gsize size = 0;
        const uint8_t *const sound = g_bytes_get_data(classes->pdata[i], &size);
        g_autofree uint8_t *bytes = g_memdup2(sound, size);
        for (uint32_t round = 0; round < 8; round++) {
            check_nodes(bytes, size);
            bytes[g_rand_int(random) % size] = (uint8_t)g_rand_int(random);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/reference/every-term", test_every_term_has_a_page_and_is_found_by_name);
    g_test_add_func("/reference/stack-forms", test_forms_agree_with_what_is_popped_and_pushed);
    g_test_add_func("/reference/every-node", test_every_node_sound_or_damaged);
    return g_test_run();
}
