#!/usr/bin/env bash
# The Java view. It is made by a job, so this is threaded.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"
# shellcheck source=../support/flow.sh
source "$TESTS/support/flow.sh"

# java_at COLUMNS ROWS PLACE
java_at() {
    flow_class
    screen_start "$1" "$2" Flow.class
    screen_wait magic
    screen_go "$3"
    screen_wait "› $3"
    screen_keys 5
    screen_wait '[5 Java]' 'total += numbers[i];'
}

test_an_instruction_lights_its_expression_and_that_its_bytes() {
    java_at 80 24 sum@13
    screen_wait_styled reverse '^numbers\[i\]$'
    # aload_0, iload_2, iaload
    screen_wait_lit '2A 1C 2E'
    screen_keys Right
    screen_wait '› sum@11'
    screen_wait_lit 2A
}

test_switching_views_keeps_the_place() {
    java_at 80 24 sum@13
    screen_keys 3
    screen_wait_styled reverse '13:.iaload'
    screen_keys k 5
    screen_wait_styled reverse '^i$'
}

test_code_stands_beside_it_where_there_is_room() {
    java_at 160 40 sum@13
    screen_wait '10:┃iload_1' '13:┃iaload' '16: iinc' '─ Bytes'
    screen_keys Tab j
    screen_wait '› sum@14'
}

test_search_folding_and_history() {
    java_at 100 40 sum@13
    screen_keys Left Left Left Left
    screen_keys g
    screen_type /parseInt
    screen_keys Enter
    screen_wait '› parse@1'
    screen_keys Enter
    screen_wait 'java.lang.Integer › parseInt'
    screen_keys Escape
    screen_wait '› parse@1'
    screen_go sum
    screen_keys 5 Left
    screen_wait '… }'
    screen_wait_gone 'total +='
    screen_keys Right
    screen_wait 'total +='
}

test_a_variable_leads_to_its_declaration() {
    java_at 100 40 sum@22
    screen_keys Enter
    screen_wait '› sum@1'
    screen_wait_styled reverse 'int total'
}

test_the_jump_that_closes_a_loop_selects_the_loop() {
    java_at 100 40 sum@19
    screen_wait_styled reverse '^for \(int i = 0'
}

test_imports_and_the_methods_of_nested_classes_can_be_reached() {
    screen_start 100 50 "$(fixture java-8)/round/Classes.class"
    screen_wait magic
    screen_keys 5 '}' '}' '}'
    screen_wait "Classes\$1 › run"
    screen_type '/import java.util.It'
    screen_keys Enter d
    screen_wait 'public interface Iterator<E>'
}

test_a_key_shows_what_the_compiler_made_up() {
    screen_start 100 50 "$(fixture java-8)/round/Classes\$Cursor.class"
    screen_wait magic
    screen_keys 5
    screen_wait 'private class Cursor'
    screen_keys M
    screen_wait "this\$0"
    screen_keys M
    screen_wait_gone "this\$0"
}

test_code_has_decompiled_lines_where_there_is_no_source() {
    java_at 120 40 sum@13
    screen_keys 3
    screen_wait_match '~ +total \+= numbers\[i\];'
}

test_an_edit_shows_in_the_java() {
    java_at 100 40 sum@13
    screen_go sum@0
    screen_keys e C-u 5 Enter 5
    screen_wait 'int total = 5;'
    screen_keys u
    screen_wait 'int total = 0;'
}

test_a_method_that_is_refused_keeps_its_instructions() {
    bad_class Bad.java
    screen_start 100 30 Bad.class
    screen_wait magic
    screen_keys 5
    screen_wait 'NOT DECOMPILED' '2: iadd'
}

# The class's own first method is its constructor, which the text leaves out.
test_keys_wait_for_a_text_that_comes_late() {
    local i
    {
        echo 'class Big {'
        for ((i = 1; i <= 4000; i++)); do
            echo "int m$i(int n) { while (n > 0) { try { n -= m1(n) > 2 ? 1 : 2; } finally { n--; } } return n; }"
        done
        echo '}'
    } | write src/Big.java
    screen_start 80 24 "$(compiled src)/Big.class"
    screen_wait magic
    screen_type '5}}'
    screen_wait '[5 Java]' 'int m2(' '› m2 '
}

run_tests
