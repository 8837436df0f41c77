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
    enter e 6
    screen_wait 'holds only -1 to 5'
    screen_keys C-u
    screen_type true
    screen_keys Enter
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
    enter e bee
    screen_wait '"bee"'
    mkdir app
    enter : 'w app/Strings.class'
    screen_wait Wrote
    assert_equal "$(java -cp ".:$CLASSES" app.Strings b bee c | tail -n 3 | xargs)" 'b 0 0 bee 0 2 c 0 3'
}

test_a_string_is_edited_marked_saved_and_run() {
    open_greeting "$CLASSES/app/Strings.class"
    screen_keys e
    screen_wait_match '#[0-9]+ String: greet'
    screen_keys Escape
    screen_wait_gone 'String: greet'
    enter e 'tab\there'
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
    enter e wave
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
    enter e wave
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
    enter e wave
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

run_tests
