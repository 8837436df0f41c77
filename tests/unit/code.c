/* Instructions (JVMS 6.5), and the links and debug tables around them. tests/commands/tree.sh
 * compares every mnemonic and length with javap. */
#include "classfile/debug.h"
#include "classfile/link.h"
#include "classfile/member.h"
#include "classfile/pool.h"
#include "classfile/problem.h"
#include "support/assembler.h"
#include "support/fixtures.h"
#include "support/structure.h"

static InstructionStatus decode(const char *source, uint32_t pc, Instruction *instruction)
{
    g_autoptr(GBytes) bytes = assemble(source);
    Slice code = {g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};
    return instruction_decode(code, pc, instruction);
}

static void test_operands(void)
{
    static const struct {
        const char *source;
        const char *mnemonic;
        uint32_t length;
        int32_t operand, extra;
    } cases[] = {
        {"10 80", "bipush", 2, -128},
        {"11 8000", "sipush", 3, -32768},
        {"12 ff", "ldc", 2, 255},
        {"14 fffe", "ldc2_w", 3, 65534},
        {"15 ff", "iload", 2, 255},
        {"4d", "astore_2", 1, 2},
        {"21", "lload_3", 1, 3},
        {"84 ff ff", "iinc", 3, 255, -1},
        {"c4 84 0100 8000", "iinc", 6, 256, -32768},
        {"c4 19 ffff", "aload", 4, 65535},
        {"c4 a9 012c", "ret", 4, 300},
        {"a9 05", "ret", 2, 5},
        {"b9 0102 03 00", "invokeinterface", 5, 258, 3},
        {"ba 0102 0000", "invokedynamic", 5, 258},
        {"bc 0b", "newarray", 2, 11},
        {"c5 0007 ff", "multianewarray", 4, 7, 255},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Instruction instruction;
        g_assert_cmpint(decode(cases[i].source, 0, &instruction), ==, INSTRUCTION_OK);
        g_assert_cmpstr(OPCODES[instruction.opcode].mnemonic, ==, cases[i].mnemonic);
        g_assert_cmpint(instruction.wide, ==, g_str_has_prefix(cases[i].source, "c4"));
        g_assert_cmpuint(instruction.length, ==, cases[i].length);
        g_assert_cmpint(instruction.operand, ==, cases[i].operand);
        g_assert_cmpint(instruction.extra, ==, cases[i].extra);
    }
}

static void test_branches_count_from_their_opcode(void)
{
    static const char *const backwards[] = {"a7 fffd", "a8 fffd", "c6 fffd", "c8 fffffffd",
                                            "c9 fffffffd"};
    for (size_t i = 0; i < G_N_ELEMENTS(backwards); i++) {
        g_autofree char *source = g_strconcat("00*5 ", backwards[i], NULL);
        Instruction instruction;
        g_assert_cmpint(decode(source, 5, &instruction), ==, INSTRUCTION_OK);
        g_assert_cmpuint(instruction_target_count(&instruction), ==, 1);
        g_assert_cmpint(instruction_target(&instruction, 0), ==, 2);
    }
}

/* The switch has keys -2 and `last`, going to the start of the code and to the switch itself. */
static void check_switch(uint32_t pc, const char *opcode, const char *cases, int32_t last,
                         uint32_t size)
{
    uint32_t padding = 3 - pc % 4;
    uint32_t length = 1 + padding + size;
    g_autofree char *tail = g_strdup_printf("u4:%d", -(int)pc);
    g_autoptr(GString) source = g_string_new(NULL);
    g_string_printf(source, "00*%u %s 00*%u u4:%u %s b1", pc, opcode, padding, length, cases);
    g_string_replace(source, "START", tail, 1);
    g_auto(Sample) sample = sample_with_code(source->str);
    g_assert_true(structure_covers(sample.cls));
    g_assert_null(class_damage(sample.cls));

    Instruction instruction;
    const Node *node = link_instruction(sample.cls, sample_find(&sample, F_CODE), pc);
    g_assert_true(instruction_of_node(sample.cls, node, &instruction));
    g_assert_cmpuint(node->length, ==, length);
    g_assert_cmpint(instruction.extra, ==, 2);
    g_assert_cmpint(instruction_case(&instruction, 0).key, ==, -2);
    g_assert_cmpint(instruction_case(&instruction, 0).target, ==, 0);
    g_assert_cmpint(instruction_case(&instruction, 1).key, ==, last);
    g_assert_cmpint(instruction_case(&instruction, 1).target, ==, pc);
    g_assert_cmpint(instruction_target(&instruction, 2), ==, pc + length);
    const Node *fallback = node_child(sample.cls, node, F_SWITCH_DEFAULT);
    g_assert_cmpint(link_target(sample.cls, fallback)->value, ==, pc + length);
}

static void test_switches_at_every_alignment(void)
{
    for (uint32_t pc = 1; pc <= 4; pc++) {
        check_switch(pc, "aa", "u4:-2 u4:-1 START u4:0", -1, 20);
        check_switch(pc, "ab", "u4:2 u4:-2 START 7fffffff u4:0", INT32_MAX, 24);
    }
}

static void test_bad_instructions(void)
{
    static const char *const unknown[] = {"ca", "cb", "ff", "c4 00 0000", "c4 c4 0000"};
    static const char *const malformed[] = {
        "10",
        "b9 0001 01",
        "c4 84 0001 00",
        "aa 00",
        "aa 000000 u4:0 u4:5 u4:3",
        "aa 000000 u4:0 80000000 7fffffff u4:0",
        "ab 000000 u4:0 u4:-1",
        "ab 000000 u4:0 20000000 u4:0 u4:0",
    };
    Instruction instruction;
    for (size_t i = 0; i < G_N_ELEMENTS(unknown); i++)
        g_assert_cmpint(decode(unknown[i], 0, &instruction), ==, INSTRUCTION_UNKNOWN);
    for (size_t i = 0; i < G_N_ELEMENTS(malformed); i++)
        g_assert_cmpint(decode(malformed[i], 0, &instruction), ==, INSTRUCTION_MALFORMED);
}

static void test_links(void)
{
    g_auto(Sample) sample =
        sample_with_code("b8 method:A:f:(I)V b8 method:A:f:(I)V a7 fffd ba indy:0:g:()V 0000");
    const ClassFile *cls = sample.cls;
    Nodes code = node_children(cls, sample_find(&sample, F_CODE_ARRAY));
    g_assert_cmpuint(code.count, ==, 4);

    const Node *entry = link_target(cls, &code.items[0]);
    g_assert_cmpint(entry->field, ==, F_POOL_METHODREF);
    g_assert_true(link_declaration(cls, entry->value) == sample_find(&sample, F_METHOD_INFO));
    NodeUsers users = link_users(cls, entry);
    g_assert_cmpuint(users.count, ==, 2);
    g_assert_true(users.items[1] == node_at_offset(cls, code.items[1].offset + 2));

    g_assert_true(link_target(cls, &code.items[2]) == &code.items[1]);
    g_assert_cmpuint(link_users(cls, &code.items[1]).count, ==, 1);
    g_assert_null(link_instruction(cls, code.items, 1));

    const Node *bootstrap = node_child(cls, link_target(cls, &code.items[3]), F_BOOTSTRAP_INDEX);
    g_assert_true(link_target(cls, bootstrap) == sample_find(&sample, F_BOOTSTRAP_METHOD));
}

static void test_debug_tables(void)
{
    /* Neither table need be in order, and a slot may be reused. */
    g_auto(Sample) lines =
        sample_with_attribute(IN_CODE, "utf8:LineNumberTable { 0002 0003 u2:20 0001 u2:10 }");
    Code code;
    g_assert_true(code_read(lines.cls, sample_find(&lines, F_METHOD_INFO), &code));
    g_autoptr(DebugInfo) by_line = debug_info_new(lines.cls, &code);
    g_assert_cmpuint(debug_info_line(by_line, 0), ==, 0);
    g_assert_cmpuint(debug_info_line(by_line, 2), ==, 10);
    g_assert_cmpuint(debug_info_line(by_line, 3), ==, 20);

    g_auto(Sample) names =
        sample_with_attribute(IN_CODE, "utf8:LocalVariableTable { 0002 0002 0001 utf8:late utf8:I "
                                       "0001 0000 0002 utf8:early utf8:I 0001 }");
    g_assert_true(code_read(names.cls, sample_find(&names, F_METHOD_INFO), &code));
    g_autoptr(DebugInfo) by_slot = debug_info_new(names.cls, &code);
    assert_slice(debug_info_local(by_slot, 1, 1)->name, "early");
    assert_slice(debug_info_local(by_slot, 1, 2)->name, "late");
    g_assert_null(debug_info_local(by_slot, 1, 3));
    g_assert_null(debug_info_local(by_slot, 0, 1));
}

static void test_the_longest_method(void)
{
    g_auto(Sample) giant = sample_open(fixture_giant());
    const Node *method = member_find(giant.cls, F_METHODS, slice_of("main"), (Slice){0});
    Instruction last;
    g_assert_true(
        instruction_of_node(giant.cls, link_instruction(giant.cls, method, 65534), &last));
    g_assert_cmpstr(OPCODES[last.opcode].mnemonic, ==, "return");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/code/operands", test_operands);
    g_test_add_func("/code/branches", test_branches_count_from_their_opcode);
    g_test_add_func("/code/switches", test_switches_at_every_alignment);
    g_test_add_func("/code/bad-instructions", test_bad_instructions);
    g_test_add_func("/code/links", test_links);
    g_test_add_func("/code/debug-tables", test_debug_tables);
    g_test_add_func("/code/longest-method", test_the_longest_method);
    return g_test_run();
}
