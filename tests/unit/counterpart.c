/* Following a place into the next version of a class, and marking what is new there. */
#include "diff/counterpart.h"
#include "classfile/code.h"
#include "classfile/link.h"
#include "classfile/member.h"
#include "support/assembler.h"
#include "support/fixtures.h"

static ClassFile *class_with(const char *code)
{
    GBytes *const bytes = assemble_method((Spec){.code = code});
    g_test_queue_destroy((GDestroyNotify)g_bytes_unref, bytes);
    return class_open_bytes(bytes);
}

static const Node *code_of(const ClassFile *cls)
{
    Code code;
    g_assert_true(code_read(cls, class_members(cls, F_METHODS).items, &code));
    return code.array;
}

/* A character for each instruction, or for each byte of the code. */
static void assert_marks(const ClassFile *cls, const ChangeMarks *marks, const char *instructions,
                         const char *bytes)
{
    g_autoptr(GString) signs = g_string_new(NULL);
    const Node *const code = code_of(cls);
    NODE_FOR_EACH (instruction, cls, code)
        g_string_append_c(signs, ".^*+"[change_marks_instruction(marks, instruction)]);
    g_assert_cmpstr(signs->str, ==, instructions);
    g_string_truncate(signs, 0);
    for (uint32_t i = 0; i < code->length; i++)
        g_string_append_c(signs, change_marks_byte(marks, code->offset + i) ? 'x' : '.');
    g_assert_cmpstr(signs->str, ==, bytes);
}

/* `places` has, for each old instruction, the position of its counterpart. */
static void check(const char *before, const char *after, const char *instructions,
                  const char *bytes, const char *places)
{
    g_autoptr(ClassFile) old = class_with(before);
    g_autoptr(ClassFile) new = class_with(after);
    ChangeMarks *const marks = change_marks_new(old, NULL, new);
    assert_marks(new, marks, instructions, bytes);
    change_marks_unref(marks);
    NODE_FOR_EACH (instruction, old, code_of(old))
        g_assert_true(node_counterpart(old, instruction, new) ==
                      node_nth(new, code_of(new), (uint32_t)(*places++ - '0')));
}

static void test_code(void)
{
    check("04 05 60 57 b1", "04 05 64 57 b1", "..*..", "..x..", "01234");
    check("04 57 b1", "00 00 04 57 b1", "++...", "xx...", "234");
    check("04 74 57 b1", "04 57 b1", ".^.", "...", "0112");
    /* A jump over the insertion has other bytes, and means the same. */
    check("a7 0004 00 b1", "a7 0006 00 04 57 b1", "..++.", "..x.xx.", "014");
    check("15 05 57 b1", "c4 15 0105 57 b1", "*..", "xxxx..", "012");
}

static void test_renumbered_pool(void)
{
    check("12 byte:string:a 57 b1", "12 byte:string:b 57 12 byte:string:a 57 b1", "++...",
          "xxx....", "234");
}

static void test_marks_add_up(void)
{
    g_autoptr(ClassFile) first = class_with("04 05 60 57 b1");
    g_autoptr(ClassFile) second = class_with("04 05 64 57 b1");
    g_autoptr(ClassFile) third = class_with("00 04 05 64 57 b1");
    ChangeMarks *const earlier = change_marks_new(first, NULL, second);
    ChangeMarks *const marks = change_marks_new(second, earlier, third);
    assert_marks(third, marks, "+..*..", "x..x..");
    change_marks_unref(earlier);
    change_marks_unref(marks);
}

static void test_damage(void)
{
    g_autoptr(GPtrArray) classes = fixture_classes("java-17");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned i = 0; i < 20 * classes->len; i++) {
        const Slice whole = slice_of_bytes(classes->pdata[i % classes->len]);
        const int32_t at = g_rand_int_range(random, 0, (int32_t)whole.length);
        GByteArray *const copy = g_byte_array_append(g_byte_array_new(), whole.data, whole.length);
        if (i % 2)
            g_byte_array_remove_index(copy, (guint)at);
        else
            copy->data[at] = (uint8_t)g_rand_int(random);
        g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(copy);
        g_autoptr(ClassFile) sound = class_open_bytes(classes->pdata[i % classes->len]);
        g_autoptr(ClassFile) damaged = class_open_bytes(bytes);
        change_marks_unref(change_marks_new(sound, NULL, damaged));
        change_marks_unref(change_marks_new(damaged, NULL, sound));
        g_assert_nonnull(node_counterpart(sound, node_at_offset(sound, (uint32_t)at), damaged));
        g_assert_nonnull(
            node_counterpart(damaged, node_at_offset(damaged, damaged->size - 1), sound));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/counterpart/code", test_code);
    g_test_add_func("/counterpart/renumbered-pool", test_renumbered_pool);
    g_test_add_func("/counterpart/marks-add-up", test_marks_add_up);
    g_test_add_func("/counterpart/damage", test_damage);
    return g_test_run();
}
