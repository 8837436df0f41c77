#!/usr/bin/env bash
# classview explain WORD. Numbers and stacks are those of JVMS chapters 4 and 6.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

# means NAME WORD...: each word has that as its first meaning.
means() {
    local word
    for word in "${@:2}"; do
        run 0 explain --json "$word"
        assert_equal "$word: $(head -n 1 out | jq -r .name)" "$word: $1"
    done
}

test_words_as_people_type_them() {
    means iadd iadd IADD 96 0x60 0X60 ' iadd ' '"iadd",' '“iadd”' Opcodes.IADD '12: iadd' \
        $'iadd\r' $'\u00a0iadd' 'ｉａｄｄ'
    means dup2_x1 dup2x1 DUP2-X1 'dup2 x1' 0x5d
    means iconst_m1 iconst_m1 iconst_-1
    means iload_w iload_w 'wide iload'
    means wide wide
    means invokevirtual 'invokevirtual #7 // Method f:()V' invokeVirtual
    means REF_invokeVirtual REF_invokeVirtual
    means CONSTANT_Utf8_info CONSTANT_Utf8_info CONSTANT_Utf8 Utf8 UTF-8 JVM_CONSTANT_Utf8
    means ACC_BRIDGE ACC_BRIDGE acc_bridge Bridge
    means ACC_STRICT strictfp
    means ACC_SYNTHETIC ACC_SYNTHETIC
    means Synthetic Synthetic
    means ConstantValue constantvalue ConstantValue_attribute
    means CONSTANT_Module_info CONSTANT_Module
    means ACC_MODULE ACC_MODULE
    means Module 'Module attribute'
    means J J
    means I int
    means max_stack maxStack
    means '[Ljava/lang/String;' '[Ljava/lang/String;'
    means '(I)V' '(I)V' 'f:(I)V' 'f(I)V'
}

test_every_opcode_that_javap_prints_has_a_stack() {
    local name
    for name in $(javap -c -p "$(fixture zoo)"/zoo/*.class |
        awk '$1 ~ /^[0-9]+:$/ && $2 ~ /^[a-z]/ { print $2 }' | sort -u); do
        classview explain --json "$name"
    done >out
    (($(wc -l <out) > 150))
    assert_json 'select(.kind != "opcode" or .stack == [])' ''
}

stack_is() {
    run 0 explain --json "$1"
    assert_json '[.stack[] | "\(.before | join(" ")) > \(.after | join(" "))"] | join("; ")' "$2"
}

test_stacks() {
    stack_is dup2_x1 'a b c > b c a b c; a B > B a B'
    stack_is dup2_x2 'a b c d > c d a b c d; a b C > C a b C; A b c > b c A b c; A B > B A B'
    stack_is invokevirtual 'object arguments… > result; object arguments… > '
    stack_is lcmp 'long a long b > int'
    stack_is jsr ' > return address'
    run 0 explain idiv
    assert_has out '0x6C = 108' 'JVMS 6.5' '…, int a, int b  →  …, int' 'Throws ArithmeticException'
    run 0 explain iinc_w
    assert_has out 'Bytes C4 84' 'u2 index' 's2 const'
}

test_structures_and_flags() {
    run 0 explain --json NestHost
    assert_json '[.kind, .number, .section, .since]' '["attribute",null,"4.7.28",11]'
    run 0 explain Methodref
    assert_has out 'tag 10' 'u2 class_index → Class' 'u2 name_and_type_index → NameAndType'
    run 0 explain final
    assert_has out 0x0010 'No class may extend it' 'No subclass may override it'
    run 0 explain 0x1041
    assert_matches out 'ACC_BRIDGE +0x0040 +on a method'
    assert_has out ACC_PUBLIC ACC_VOLATILE ACC_SYNTHETIC
    assert_lacks out ACC_STATIC\  ACC_FINAL
    run 0 explain 10
    assert_has out lconst_1 'See also: CONSTANT_Methodref_info'
}

java_is() {
    run 0 explain --json "$1"
    assert_json '"\(.kind) \(.java)"' "$2"
}

test_descriptors_and_signatures() {
    java_is '(IDLjava/lang/Thread;)Ljava/lang/Object;' \
        'descriptor java.lang.Object method(int, double, java.lang.Thread)'
    assert_json '.text | contains("4 local slots")' true
    java_is '[[Ljava.lang.String;' 'descriptor java.lang.String[][]'
    java_is 'Ljava/util/List<-TT;>;' 'signature java.util.List<? super T>'
    java_is '<T:La/B;>La/C;La/D<TT;>;' 'signature class C<T extends a.B> extends a.C implements a.D<T>'
    run 0 explain $'La\ec;'
    assert_lacks out $'\e'
}

test_a_wrong_word_gets_help() {
    run 2 explain invokevirtaul
    assert_has err 'did you mean invokevirtual'
    run 2 explain ACC_PUBLC
    assert_has err 'did you mean ACC_PUBLIC?'
    run 2 explain switch
    assert_has err 'tableswitch or lookupswitch'
    run 2 explain 203
    assert_has err 'from 0 to 201'
    run 2 explain '(ILjava/lang/String)V'
    assert_has err 'it needs'
    run 2 explain ''
    run 2 explain $'\xff'
    run 2 explain Hello.class
    assert_has err 'a class and a place'
}

test_a_beginners_words_lead_somewhere() {
    run 0 explain multiply
    assert_has out imul product
    run 0 explain 'operand stack'
    assert_has out max_stack
    run 0 explain '<clinit>'
    assert_has out 'static initialiser (<clinit>)'
}

run_tests
