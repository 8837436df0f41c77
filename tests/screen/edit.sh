#!/usr/bin/env bash
# Editing in the explorer.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"

CLASSES=$(fixture editing) || exit

# enter KEY TEXT: answers the prompt that the key opens, in place of what it offers.
enter() {
    screen_keys "$1" C-u
    screen_type "$2"
    screen_keys Enter
}

# Opens app.Strings in INPUT, at the ldc of "greet", whose Utf8 also names the method.
open_greeting() {
    screen_start 120 40 "$1"
    screen_wait 'quit'
    enter : app.Strings
    enter : greet@0
    screen_wait '"greet"'
}

test_a_boolean_and_a_concatenation_are_edited_at_their_instructions() {
    write src/Switch.java <<'END'
public class Switch {
    static boolean debug = false;
    public static void main(String[] args) { System.out.println("debug is " + debug); }
}
END
    screen_start 120 40 "$(compiled src --release 17)/Switch.class"
    screen_wait quit
    enter : '<clinit>@0'
    enter e true
    screen_wait iconst_1
    enter : main@6
    screen_keys e
    screen_wait 'String: debug is \u0001'
    screen_type '!'
    screen_keys Enter
    enter : 'w Switch.class'
    screen_wait Wrote
    assert_equal "$(java -cp . Switch)" 'debug is true!'
}

test_a_switch_follows_its_edited_label() {
    open_greeting "$CLASSES/app/Strings.class"
    enter : "dense@$(javap -c -p "$CLASSES/app/Strings.class" | awk '/String b$/ { print $1 + 0 }')"
    enter e '"bee"'
    screen_wait '"bee"'
    mkdir app
    enter : 'w app/Strings.class'
    screen_wait Wrote
    assert_equal "$(java -cp ".:$CLASSES" app.Strings b bee c | tail -n 3 | xargs)" 'b 0 0 bee 0 2 c 0 3'
}

test_a_string_is_edited_marked_saved_and_run() {
    open_greeting "$CLASSES/app/Strings.class"
    screen_keys e
    screen_wait '0: ldc "greet"'
    screen_keys Escape
    screen_wait_gone '0: ldc "greet"'
    enter e 'ldc "tab\there"'
    screen_wait ':w PATH saves a copy'
    screen_wait '"tab\there"' 'edited, unsaved' 'greet()'
    enter : 0x9
    screen_wait_match '000[08] .*\*[0-9A-F]{2}'
    mkdir -p new/app
    cp "$CLASSES"/app/Strings\$Label.class new/app
    enter : 'w new/app/Strings.class'
    screen_wait 'Wrote new/app/Strings.class' 'edited, saved'
    screen_keys q
    screen_wait_exit 0
    java -cp new app.Strings >printed
    assert_has printed $'tab\there greet'
}

test_flags_numbers_and_bytes_are_undone_in_turn() {
    screen_start 120 40 "$CLASSES/app/Members.class"
    screen_wait 'Java 17'
    enter : 0x7
    enter e 70000
    screen_wait 'expected a whole number from 0 to 65535'
    screen_keys C-u 6 2 Enter
    screen_wait 'Java 18 (62.0)'
    enter : hidden
    enter e +public
    screen_wait 'public static int hidden'
    enter : 0x0
    screen_keys Tab
    enter e 'de ad'
    screen_wait 'DE*AD' '1 problem'
    screen_keys u
    screen_wait 'CA FE BA BE' 'Undid the edit at 0x0000'
    screen_keys u u
    screen_wait 'Java 17 (61.0)'
    screen_wait_gone edited
    screen_keys u
    screen_wait 'Nothing to undo'
    screen_keys q
    screen_wait_exit 0
}

test_going_back_shows_the_edited_class() {
    open_greeting "$CLASSES/app/Strings.class"
    screen_keys Enter
    enter e wave
    screen_wait edited
    screen_keys '['
    screen_wait_match 'ldc .*"wave"'
}

test_quitting_asks_first() {
    open_greeting "$CLASSES/app/Strings.class"
    enter e '"wave"'
    screen_keys q
    screen_wait 'Quit and lose the unsaved edits?'
    screen_keys n
    screen_wait_gone 'Quit and lose'
    screen_keys C-c y
    screen_wait_exit 0
}

test_a_jar_is_saved_whole_but_never_over_itself() {
    make_jar app.jar "$CLASSES"
    echo precious >new.jar
    open_greeting app.jar
    enter e '"wave"'
    enter : 'w! app.jar'
    screen_wait 'never written to'
    enter : app.Members
    enter : 'w new.jar'
    screen_wait 'Replace it?'
    assert_equal "$(cat new.jar)" precious
    screen_keys y
    screen_wait 'Wrote new.jar with 1 edited class'
    java -cp new.jar app.Strings >printed
    assert_has printed 'wave greet'
}

test_a_reload_keeps_the_edits() {
    make_jar app.jar "$CLASSES"
    open_greeting app.jar
    enter e '"wave"'
    screen_wait '"wave"'
    zip -qd app.jar app/Members.class
    screen_wait Reloaded '"wave"' 'edited, unsaved'
    screen_keys C-l
    zip -qd app.jar app/Strings.class
    screen_wait 'Not reloaded' '"wave"'
    enter : 'w Strings.class'
    screen_wait 'no longer there'
    grep -q wave Strings.class
}

test_an_undone_edit_is_redone_until_another_is_made() {
    open_greeting "$CLASSES/app/Strings.class"
    enter e '"first"'
    screen_wait '"first"'
    screen_keys u
    screen_wait '"greet"'
    screen_keys C-r
    screen_wait Redid '"first"' unsaved
    screen_keys u
    enter e '"second"'
    screen_keys C-r
    screen_wait 'Nothing to redo' '"second"'
}

has_no_rescued_copy() {
    [[ -z $(find .state -type f) ]]
}

test_a_hang_up_leaves_a_copy_that_the_next_start_mentions() {
    open_greeting "$CLASSES/app/Strings.class"
    enter e '"rescued"'
    screen_wait '"rescued"'
    after_test
    javap -c -p .state/classview/*/Strings.class >listing
    assert_has listing 'String rescued'
    assert_has .state/classview/*/sources.txt "$CLASSES/app/Strings.class"
    sleep 0.2
    screen_start 200 40 "$CLASSES/app/Strings.class"
    screen_wait "Unsaved edits are kept in $PWD/.state/classview/unsaved-"
}

test_no_copy_stays_of_what_is_saved_undone_or_given_up() {
    open_greeting "$CLASSES/app/Strings.class"
    enter e '"one"'
    screen_wait '"one"'
    screen_keys u
    screen_until has_no_rescued_copy
    enter e '"two"'
    enter : 'w Saved.class'
    screen_wait Wrote
    has_no_rescued_copy
    enter e '"three"'
    screen_keys q y
    screen_wait_exit 0
    has_no_rescued_copy
}

test_saving_over_a_rebuilt_class_asks() {
    cp -r "$CLASSES" old
    make_jar app.jar old
    open_greeting app.jar
    enter e '"mine"'
    screen_wait '"mine"'
    printf x >>old/app/Strings.class
    make_jar app.jar old
    enter : 'w copy.jar'
    screen_wait 'Strings.class was rebuilt since'
    [[ ! -e copy.jar ]]
    screen_keys y
    screen_wait Wrote
}

test_saving_what_a_jvm_refuses_asks() {
    open_greeting "$CLASSES/app/Strings.class"
    screen_keys Tab
    enter e '00 00'
    enter : 'w Strings.class'
    screen_wait 'Strings.class would throw VerifyError'
    screen_keys n
    screen_wait_gone 'would throw'
    [[ ! -e Strings.class ]]
}

paste() {
    screen_tmux set-buffer -- "$1"
    screen_tmux paste-buffer -p
}

test_pasted_text_is_never_keys() {
    open_greeting "$CLASSES/app/Strings.class"
    screen_keys e
    paste $'ldc "pasted é"\nuq\nqy\n'
    screen_wait '0: ldc "pasted é"' 'Only the first line'
    screen_keys Enter
    paste $'uq\n'
    screen_wait 'Pasted text is not taken as keys' '"pasted é"'
}

test_mouse_reports_are_never_keys() {
    screen_start 120 40 "$CLASSES/app/Strings.class"
    screen_wait quit
    # An old report of a press and a release in column 81, which is a q; and a new one that stalls.
    screen_type $'\e[M q%\e[M#q%'
    screen_type $'\e[<0;9;'
    sleep 0.2
    screen_type 4m
    screen_keys '?'
    screen_wait 'follow the link at the cursor'
    screen_keys Escape
    screen_wait access_flags
}

test_a_folder_gets_the_class_under_its_own_name() {
    mkdir out
    screen_start 80 24 --demo
    screen_go 'w out'
    screen_wait 'Wrote out/Demo.class'
    screen_wait_gone 'java needs'
    screen_go 'w Other.class'
    screen_wait 'java needs the name Demo.class'
    assert_has <(java -cp out Demo) 'Hello, class file!'
}

run_tests
