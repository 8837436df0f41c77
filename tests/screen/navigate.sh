#!/usr/bin/env bash
# Moving about one class. Indexes and pcs are those that javap -v gives for the demo class.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"

hex_of() {
    printf '%s' "$1" | od -An -v -tx1 | tr a-f A-F | xargs
}

start() {
    screen_start 96 40 --demo
    screen_wait_lit 'CA FE BA BE'
}

test_the_header_reads_at_a_glance() {
    start
    screen_wait 0xCAFEBABE '61 = Java 17' 'ACC_PUBLIC, ACC_SUPER' 'Java 17 (61.0)'
    screen_wait_gone Classes
    screen_keys j j
    screen_wait_lit '00 3D'
    screen_wait '00 3D = 61 = Java 17'
}

test_a_call_is_followed_to_its_text_and_back() {
    start
    screen_go main@5
    screen_wait_lit 'B6 00 1D'
    screen_keys Enter
    screen_wait_lit '0A 00 1E 00 1F'
    screen_keys j
    screen_wait_lit '00 1E'
    screen_keys Enter
    screen_wait_lit '07 00 20'
    screen_keys Enter
    screen_wait_lit "01 00 13 $(hex_of java/io/PrintStream)"
    screen_keys Escape
    screen_wait_lit '07 00 20'
    screen_keys BSpace
    screen_wait_lit '00 1E'
    screen_keys '['
    screen_wait_lit 'B6 00 1D'
    screen_wait '[3 Code]'
    screen_keys ']' ']'
    screen_wait_lit '07 00 20'
}

screen_equals() {
    [[ $(screen_text) == "$1" ]]
}

test_back_restores_the_screen_exactly() {
    start
    screen_keys j j j j l NPage l j j
    screen_wait_match '› #[0-9]+\.'
    screen_keys m a
    screen_wait 'Mark a set'
    screen_keys C-l
    screen_wait '? help'
    local before
    before=$(screen_text)
    screen_go main@5
    screen_wait_lit 'B6 00 1D'
    screen_keys Escape
    screen_until screen_equals "$before"
    screen_keys G "'" a
    screen_until screen_equals "$before"
}

test_bytes_select_the_innermost_structure() {
    start
    screen_keys Tab l l l l l l
    screen_wait_lit '00 3D'
    screen_wait '› major_version'
    screen_keys 3
    screen_go main@5
    screen_wait_lit 'B6 00 1D'
    screen_keys Tab l
    screen_wait_lit '00 1D'
    screen_wait 'main@5.index' '[3 Code]'
    screen_keys h h
    screen_wait_lit 1B
}

test_a_view_that_cannot_show_the_byte_gives_way() {
    start
    screen_keys 2
    screen_wait '[2 Pool]'
    screen_keys Tab g
    screen_wait '[1 Structure]'
    screen_keys j j
    screen_wait '[2 Pool]'
}

test_branches_handlers_bootstraps_and_methods_are_links() {
    start
    screen_go sum@20
    screen_wait_lit 'A7 FF EE'
    screen_keys Enter
    screen_wait '› sum@2 '
    screen_go '#39'
    screen_keys Enter Enter
    screen_wait '› parse ' '[3 Code]'
    screen_keys 1
    screen_type /handler_pc
    screen_keys Enter
    screen_wait_lit '00 05'
    screen_keys Enter
    screen_wait '› parse@5 '
    screen_go '#51'
    screen_keys l j Enter
    screen_wait 'bootstrap_methods[1]'
    screen_go main@8
    screen_keys Enter Enter
    # shellcheck disable=SC2016
    screen_wait '› lambda$main$0 '
}

test_uses_of_an_entry_are_links() {
    start
    screen_go '#2'
    screen_wait '#2 is used by: #1, super_class'
    screen_go '#28'
    screen_keys x
    screen_wait '1 use of #28' '#27.string_index'
    screen_keys Enter
    screen_wait_lit '00 1C'
    screen_keys Escape
    screen_wait '1 use of #28'
    screen_keys Escape
    screen_wait '› #28 '
}

test_search_looks_inside_folds_and_can_be_called_off() {
    start
    screen_type /hello
    screen_wait '› #27 '
    screen_keys Escape
    screen_wait_lit 'CA FE BA BE'
    screen_type /hello
    screen_keys Enter n n
    screen_wait '› #28 '
    screen_keys N
    screen_wait '› #27.string_index '
    screen_type /HELLO
    screen_keys Enter
    screen_wait 'No match for HELLO'
    screen_keys Tab
    screen_type '/a7 ff'
    screen_keys Enter
    screen_wait '› sum@20.opcode'
}

test_go_to_names_what_is_wrong() {
    start
    screen_go 0x7
    screen_wait_lit '00 3D'
    screen_go '#109'
    screen_wait 'the pool runs from #1 to #108'
    screen_go main@63
    screen_wait 'the method has 63 bytes of code'
    screen_go Deno
    screen_wait 'No member or class is called Deno'
}

clipboard_is() {
    [[ $(screen_tmux show-buffer 2>/dev/null) == "$1" ]]
}

test_copy_reaches_the_clipboard() {
    start
    screen_keys Tab y
    screen_until clipboard_is 'CA FE BA BE'
    screen_go '#29'
    screen_keys y
    screen_until clipboard_is 'java/io/PrintStream.println:(Ljava/lang/String;)V'
}

test_the_mouse_selects_follows_and_scrolls() {
    start
    screen_mouse 0 8 5
    screen_wait_lit '00 3D'
    screen_mouse 0 63 4
    screen_wait_lit 'CA FE BA BE'
    screen_mouse 0 8 10
    screen_mouse 0 8 10
    screen_wait_lit '07 00 04'
    screen_mouse 0 19 2
    screen_wait '[2 Pool]' '#1   Methodref'
    screen_mouse 65 8 8
    screen_wait_gone '#1   Methodref'
}

test_zoom_and_help() {
    start
    screen_keys Tab z
    screen_wait '0000 CA FE BA BE 00 00 00 3D 00 6D 0A 00 02 00 03 07'
    screen_wait_gone major_version
    screen_keys z '?'
    screen_wait_match 'Esc Backspace \[ +back '
    screen_keys '?'
    screen_wait major_version
}

test_damage_is_listed_and_the_rest_is_shown() {
    assemble A.class <<'END'
cafebabe 0000 u2:61 pool 0021 class:A u2:77 0000 0000
0001 0009 utf8:f 'utf8:()V' 0001 utf8:Code { 0000 0000 { fd b1 } 0000 0000 }
0000 abcd
END
    screen_start 96 40 A.class
    screen_wait '3 problems'
    screen_keys '!'
    screen_wait 'found #77' 'undefined 0xFD' '2 more bytes'
    screen_keys j Enter
    screen_wait_lit FD
    screen_wait return
}

test_help_leads_with_following_and_fits_80_columns() {
    screen_start 80 24 --demo
    screen_keys '?'
    screen_wait 'one hop along' 'by fuzzy name'
    screen_resize 80 140
    screen_wait 'section-attributes' 'made at pc 12'
    screen_lacks '…' || fail 'a line is cut' "$(screen_text)"
}

test_a_cut_class_says_at_once_what_is_wrong() {
    assemble Cut.class <<<'cafebabe 0000 u2:61 0009 01 0020 41'
    screen_start 80 24 Cut.class
    screen_wait ' Cut.class › magic' '✗ Problem at 0x000D: ClassFormatError: expected 32 bytes of text' 'Press ! to go to'
    screen_lacks '› Cut.class' || fail 'the file is named twice'
}

test_the_prompt_finds_an_action_by_its_name_or_its_words() {
    screen_start 80 24 --demo
    screen_wait quit
    screen_go outline
    screen_wait '[4 Outline]'
    screen_keys :
    screen_type decompiled
    screen_wait 'Tab: java (5)'
    screen_keys Tab Enter
    screen_wait '[5 Java]'
}

test_a_member_wins_over_an_action_unless_tab_took_that() {
    write src/Job.java <<<'class Job { void help() {} }'
    screen_start 80 24 "$(compiled src)/Job.class"
    screen_wait quit
    screen_go help
    screen_wait 'Job › help'
    screen_keys :
    screen_type help
    screen_keys Tab Enter
    screen_wait 'Where to start'
}

test_the_prompt_knows_the_name_of_every_action() {
    local name
    screen_start 80 24 --demo
    screen_wait quit
    screen_keys :
    while read -r name; do
        screen_keys C-u
        screen_type "$name"
        screen_wait "Tab: $name ("
    done < <(sed -nE 's/^REQUEST\([A-Z_]+, "([^"]+)".*/\1/p' "$TESTS/../ui/core/requests.def")
    screen_keys C-u
    screen_type save
    screen_wait 'w PATH saves a copy'
}

test_tab_goes_through_the_actions_that_fit() {
    screen_start 80 24 --demo
    screen_keys :
    screen_type source
    screen_keys Tab Tab
    screen_wait ':source-file ' '2 of '
    screen_keys Enter
    screen_wait '[6 Source]'
}

run_tests
