#!/usr/bin/env bash
# The reference in the explorer. Places are those that javap -v gives for the demo class.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"

test_it_opens_on_the_word_at_the_cursor() {
    screen_start 80 24 --demo
    screen_go main@5
    screen_keys K
    screen_wait 'invokevirtual · opcode 0xB6' 'object, arguments…  →  …, result'
    screen_keys j
    screen_wait 'invokespecial · opcode 0xB7'
    screen_keys Escape
    screen_wait '[3 Code]' main@5
    screen_go access_flags
    screen_keys K j
    screen_wait 'ACC_SUPER · flag 0x0020'
    screen_go main
    screen_keys 4 K
    screen_wait 'void method(java.lang.String[])'
}

test_the_prompt_takes_a_word_but_a_place_comes_first() {
    screen_start 80 24 --demo
    screen_go dup2_x1
    screen_wait 'a, b, c  →  …, b, c, a, b, c' 'a, B     →  …, B, a, B'
    screen_keys Enter
    screen_wait 'no example of dup2_x1'
    screen_go DUP2_X2
    screen_wait 'dup2_x2 · opcode 0x5E'
    screen_go '(J)V'
    screen_wait 'void method(long)'
    screen_go invokevirtaul
    screen_wait 'did you mean invokevirtual'
    screen_go SourceFile
    screen_wait '[1 Structure]' '› SourceFile'
}

test_a_search_narrows_it_and_escape_undoes_that() {
    screen_start 80 24 --demo
    screen_go iadd
    screen_type '/zero divisor'
    screen_wait 'idiv · opcode'
    screen_type ' zzz'
    screen_wait 'No word'
    screen_keys Escape
    screen_wait 'iadd · opcode'
    screen_type /code
    screen_keys Enter
    screen_wait 'Code · attribute' 'more lines: E'
    screen_keys E G
    screen_wait catch_type
    screen_keys '[' '['
    screen_wait '[1 Structure]'
}

test_enter_leads_to_an_example_in_any_input() {
    make_jar zoo.jar "$(fixture zoo)"
    screen_start 140 40 zoo.jar
    screen_go multianewarray
    screen_wait 'multianewarray · opcode'
    screen_keys Enter
    screen_wait '[3 Code]' 'Pops a size for each dimension'
    screen_wait_styled reverse multianewarray
    screen_go ACC_ENUM
    screen_keys Enter
    screen_wait_styled reverse 'access_flags.*0x4'
    screen_keys K
    screen_type /CONSTANT_Double
    screen_keys Enter Enter
    screen_wait '[2 Pool]' 'A double constant'
    screen_keys Escape
    screen_wait 'Reference · CONSTANT_Double'
}

run_tests
