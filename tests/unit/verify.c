/* The expected verdicts follow JVMS 4.9 and 4.10. */
#include "code/verify.h"
#include "classfile/format.h"
#include "support/assembler.h"

static void test_rejections(void)
{
    static const struct {
        Spec spec;
        uint32_t pc;
        const char *words;
    } CASES[] = {
        {{"57 b1"}, 0, "found it empty"},
        {{"03 0b 60 b1"}, 2, "expected an int on the stack, found a float"},
        {{"09 59 b1"}, 1, "one slot on the stack, found a long"},
        {{"09 03 58 b1"}, 2, "one slot"},
        {{"1a b1"}, 0, "an int in local 0, found nothing usable"},
        {{"09 37 08 b1"}, 1, "max_locals 9, found 9"},
        {{"09 03 03 b1", .sizes = "0002 0000"}, 1, "max_stack 2"},
        {{"03 ac"}, 1, "return nothing, found ireturn"},
        {{"00"}, 0, "where the code ends"},
        {{"a7 0001"}, 0, "found pc 1"},
        {{"03 99 0004 03 b1"}, 5, "one stack depth"},
        {{"03 99 0007 03 a7 0004 0b b1"}, 9, "one kind"},
        {{"bb class:B bf"}, 3, "found an uninitialized object"},
        {{"bb class:B b7 'method:C:<init>:()V' b1"}, 3, "the class that new named"},
        {{"01 b7 'method:C:<init>:()V' b1"}, 1, "found null"},
        {{"b1", .method = "0001 'utf8:<init>' 'utf8:()V'"}, 0, "super()"},
        {{"04 bc 0b 03 2e b1"}, 4, "array of int on the stack, found long[]"},
        {{"13 string:x be b1"}, 3, "expected an array"},
        {{"13 long:1 b1"}, 0, "a constant of one slot"},
        {{"01 b9 'imethod:I:m:()V' 02 00 b1"}, 1, "count of 1"},
        {{"b8 field:A:x:I b1"}, 0, "of kind Methodref"},
        {{"03 3b a9 00"}, 2, "a return address in local 0"},
        {{"01 b9 'imethod:I:m:()V' 01 07 b1"}, 1, "to be zero"},
        {{"03 ab 0000 u4:27 u4:2 u4:5 u4:27 u4:5 u4:27 b1"}, 1, "found 5 after 5"},
        {{"03 ab 0100 u4:11 u4:0 b1"}, 1, "padding"},
        {{"00 fe"}, 1, "whole instruction"},
        {{"a7 0003 b1", .maps = "0000"}, 3, "where a jump lands"},
        {{"b1 b1", .maps = "0000"}, 1, "does not go on"},
        {{"0b 43 a7 0003 b1", .maps = "0001 fc 0005 01"}, 2, "an int in local 0 for the stack-map"},
        {{"03 a7 0003 b1", .maps = "0001 04"}, 1, "stack depth of 0"},
        {{"03 3b a7 0003 1a b1", .maps = "0001 05"}, 5, "dropped"},
        {{"a7 0003 b1", .maps = "0001 fa 0003"}, 3, "to drop"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GBytes) bytes = assemble_method(CASES[i].spec);
        g_autoptr(ClassFile) cls = class_open_bytes(bytes);
        Refusal refusal;
        if (!format_check(cls, 0, &refusal)) {
            g_test_fail_printf("%s: %s", CASES[i].spec.code, refusal.message);
            continue;
        }
        g_autoptr(Verifier) verifier = verifier_new(cls, NULL);
        SkimMember method;
        SkimList methods = skim_class(cls).methods;
        g_assert_true(skim_next_member(cls, &methods, &method));
        const Rejection *const fault = verifier_run(verifier, &method);
        if (!fault || fault->pc != CASES[i].pc || !strstr(fault->message, CASES[i].words))
            g_printerr("%s: at %u: %s\n", CASES[i].spec.code, fault ? fault->pc : 0,
                       fault ? fault->message : "passes"),
                g_test_fail();
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/verify/rejections", test_rejections);
    return g_test_run();
}
