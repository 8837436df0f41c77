/* Every row of the format's tables has its text, and every node can be explained. */
#include "classfile/opcode.h"
#include "present/explain/explain.h"
#include "present/explain/label.h"
#include "present/explain/trail.h"
#include "support/fixtures.h"

static void assert_sentence(const char *help, const char *name)
{
    if (!help || strlen(help) < 8 || !g_str_has_suffix(help, "."))
        g_test_fail_printf("%s has no explanation", name);
}

static void test_every_row_has_its_text(void)
{
    for (FieldId id = F_NONE + 1; id < FIELD_COUNT; id++) {
        const Field *const field = &FIELDS[id];
        assert_sentence(field->help, field_name(id));
        for (const Choice *choice = field->choices; choice && choice->name; choice++)
            assert_sentence(choice->help, choice->name);
        if ((field->places || field->meaning == MEANS_ENTRY) && !field->section)
            g_test_fail_printf("%s has no section", field_name(id));
    }
    for (Opcode opcode = 0; opcode < OPCODE_COUNT; opcode++)
        assert_sentence(OPCODES[opcode].help, OPCODES[opcode].mnemonic);
    for (const Flag *flag = FLAGS; flag->name; flag++)
        assert_sentence(flag->help, flag->name);
}

static void explain_all(const uint8_t *bytes, size_t size)
{
    g_autoptr(ClassFile) cls = class_open(bytes, (uint32_t)size);
    g_autoptr(GString) out = g_string_new(NULL);
    for (const Node *node = class_root(cls); node; node = node_next(cls, node, NULL)) {
        Text text = text_on(g_string_truncate(out, 0), TEXT_PLAIN);
        label_place(&text, cls, node);
        label_value(&text, cls, node);
        explain_heading(&text, cls, node, true);
        explain_body(&text, cls, node, node->offset);
        g_autoptr(Trail) trail = trail_new(cls, node);
        g_autoptr(GArray) tree = trail_tree(trail, trail_length(trail) / 2);
        for (uint32_t i = 0; i < tree->len; i++)
            trail_line(&text, trail, g_array_index(tree, TrailLine, i), trail_length(trail) / 2);
        trail_heading(&text, trail, trail_length(trail));
        trail_explain(&text, trail, trail_length(trail));
        g_assert_true(g_utf8_validate_len(out->str, out->len, NULL));
        if (node_field(node)->meaning != MEANS_INSTRUCTION)
            g_assert_nonnull(strstr(out->str, node_field(node)->help));
    }
}

static void test_every_node_sound_or_damaged(const void *fixture)
{
    g_autoptr(GPtrArray) classes = fixture_classes(fixture);
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (uint32_t i = 0; i < classes->len; i++) {
        gsize size = 0;
        const uint8_t *const sound = g_bytes_get_data(classes->pdata[i], &size);
        explain_all(sound, size);
        for (uint32_t round = 0; round < 4; round++) {
            g_autofree uint8_t *bytes = g_memdup2(sound, size);
            for (uint32_t change = 0; change < 6; change++)
                bytes[g_rand_int(random) % size] = (uint8_t)g_rand_int(random);
            explain_all(bytes, round % 2 ? size : g_rand_int(random) % size);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/explanations/every-row-has-its-text", test_every_row_has_its_text);
    g_test_add_data_func("/explanations/every-node", "zoo", test_every_node_sound_or_damaged);
    g_test_add_data_func("/explanations/every-idiom", "sugar", test_every_node_sound_or_damaged);
    return g_test_run();
}
