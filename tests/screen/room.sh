#!/usr/bin/env bash
# What must stay legible at 80×24, and what fills a large screen. Indexes and pcs are those that
# javap -v gives for the demo class.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"
# shellcheck source=../support/flow.sh
source "$TESTS/support/flow.sh"

test_both_stacks_stand_on_one_floor_at_every_width() {
    local size
    for size in '60 24' '80 24' '140 40' '200 50'; do
        # shellcheck disable=SC2086
        screen_start $size --demo
        screen_go sum@13
        screen_wait_match 'Stack before +│ after'
        screen_wait_match '⊖ i: int +(@12 )?│ +[│┃]$'
        screen_wait_match '⊖ int +@9 │ ⊕ int +@13'
        screen_wait_match ' this: Demo +(@7 )?│   this: Demo'
    done
}

test_a_narrow_cell_keeps_what_matters_most() {
    screen_start 80 24 --demo
    screen_go main@3
    screen_wait '│ ⊕ "Hello,'
    screen_go main@36
    screen_wait '⊖ new Demo'
    screen_go main@0
    screen_wait_match 'empty +│ ⊕ PrintStream'
}

test_narrow_bytes_have_their_characters() {
    screen_start 80 24 --demo
    screen_go '#33'
    screen_wait '70 72 69 6E 74 6C printl'
    screen_mouse 0 76 4
    screen_wait '[Bytes]'
}

test_tag_length_and_text_are_lit_apart() {
    NO_COLOR=1 screen_start 200 50 --demo
    screen_go '#25'
    screen_wait '› #25'
    screen_wait_styled reverse '^01$'
    screen_wait_styled reverse '^00 03$'
    screen_wait_styled reverse '^6F 75 74$'
}

test_an_entry_shows_the_indexes_that_it_is_made_of() {
    screen_start 80 24 --demo
    screen_go '#29'
    screen_wait 'String      #28 "Hello' 'Methodref   #30.#31 PrintStream' \
        'NameAndType #33:#34 println' 'InvokeDynamic [0]:#36 applyAsInt'
    screen_keys 1
    screen_wait '[1 Structure]' 'Methodref   #30.#31 '
    screen_go '#84'
    screen_wait 'MethodHandle 6:#85'
}

test_a_large_screen_shows_offsets_and_raw_bytes() {
    screen_start 200 50 --demo
    screen_wait_match 'major_version +61 = Java 17 +00 3D +0x0006 +2 B'
    screen_wait 'int sum(int)'
    screen_go major_version
    screen_wait_match '0x0007 +3D +0011 1101 = +61'
    screen_go '#29'
    screen_wait_match '#30.#31 +PrintStream.println'
    screen_wait_match '#30 +Class +#32 +java/io/PrintStream +07 00 20 +0x011D +3 B'
    screen_go sum@9
    screen_wait_match '0x06B1 +B4 +opcode +180 = getfield'
    screen_wait_match '0x06B2 +00 07 +index +→ #7'
    screen_wait_gone 'more line'
}

test_a_problem_is_spelt_out_where_there_is_room() {
    bad_class Bad.java
    screen_start 80 24 Bad.class
    screen_wait '1 problem'
    screen_go f@2
    screen_wait 'iadd  ✗ Verif' 'f@2 ✗ VerifyError: expected an int'
    screen_keys '!'
    screen_wait '[Problems]'
    screen_wait_styled reverse 'f@2 +VerifyError'
    screen_wait_styled reverse '^ *from the fconst_1 at pc 1'
}

test_source_lines_are_not_faint() {
    flow_class
    screen_start 80 24 Flow.class --source-path "$TESTS/fixtures/flow"
    screen_go sum@10
    screen_wait_styled bold 'total \+= numbers\[i\];'
    ! screen_has_styled foreground 'total \+=' || fail 'the line has a colour of its own'
}

test_help_names_its_columns_and_the_symbols() {
    screen_start 80 24 --demo
    screen_keys '?'
    screen_wait 'Its name, at : and in the config file' 'G symbols'
    screen_keys G
    screen_wait Symbols '@1|23 ' ' • ' ' [ ] '
    screen_wait_gone …
}

test_packages_are_shortened_alike() {
    local package
    for package in io io/buffers serialization/adapters; do
        echo "package org.example.product.${package//\//.}; class A {}" |
            write "src/org/example/product/$package/A.java"
    done
    screen_start 80 24 "$(compiled src)"
    screen_wait ' o.e.p.io ' ' o.e.p.i.buffers ' ' o.e.p.s.adapters '
    screen_keys z
    screen_wait ' org.example.product.io ' ' org.example.product.serialization.adapters '
}

test_long_types_on_the_stack_are_not_cut() {
    write src/Long.java <<<'import java.util.concurrent.*; import java.util.function.*; class Long {
        static native ThreadPoolExecutor make(ConcurrentHashMap m, IntToDoubleFunction f);
        static native void use(ScheduledExecutorService s, ThreadPoolExecutor e);
        static void go(ScheduledExecutorService s, ConcurrentHashMap m, IntToDoubleFunction f) {
            use(s, make(m, f));
        } }'
    screen_start 80 24 "$(compiled src)/Long.class"
    screen_go go@3
    screen_wait '⊖ IntToDoubleFunction' '  ScheduledExecutorService'
    screen_wait_match '⊖ Concurrent +│ ⊕ ThreadPool '
    screen_wait_match '  HashMap +│   Executor '
}

test_the_entries_of_an_instruction_are_a_tree() {
    screen_start 80 24 --demo
    screen_go main@5
    screen_keys E
    screen_wait '│ invokevirtual → #29 Methodref  ' '│ ├─ #30 Class → #32 Utf8 "java/io/PrintStream"' \
        '│ └─ #31 NameAndType → #33 Utf8 "println", #34 Utf8 "(Ljava/lang/String;)V"'
    screen_resize 44 24
    screen_wait '│ ├─ #30 Class → #32 Utf8  ' '│      "java/io/PrintStream"'
}

test_tabs_keep_their_names_and_clear_the_corner() {
    screen_start 80 24 --demo
    screen_keys 2
    screen_wait ' 1 Structure [2 Pool] 3 Code 4 Outline 5 Java ─'
    screen_keys 5
    screen_wait '[5 Java] 6 Source'
    screen_keys 6
    screen_wait ' 1 Str 2 Pool 3 Code 4 Out 5 Java [6 Source]' '─┼─ Bytes'
}

test_hints_suit_a_class_or_a_program() {
    screen_start 80 24 --demo
    screen_go main@5
    screen_wait 's step  e edit  r run  K look up  ? help'
    make_jar app.jar "$(fixture names)"
    screen_start 80 24 app.jar
    screen_go 'Lic#valid@1'
    screen_wait 'x usages  R reach  e edit  0 overview  ? help'
}

test_the_first_screen_of_help_leads_to_every_view() {
    screen_start 80 24 --demo
    screen_keys '?'
    screen_wait '0 overview' '5 Java' '6 source' 'K look up' 'r run' 'e edit' 'D dependencies' \
        'R call path' 'T place a stack trace'
    screen_wait_gone unzoom
    screen_resize 200 50
    screen_wait_match 'Where to start +Edit '
}

run_tests
