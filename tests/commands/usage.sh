#!/usr/bin/env bash
# What every command shares: options, help, errors, exit codes, pipes.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"

command_names() {
    classview --complete '' | cut -f 1
}

test_version() {
    run 0 --version
    assert_matches out '^classview [0-9]+\.[0-9]+\.[0-9]+$'
}

test_every_command_has_help_with_examples_that_fits_a_terminal() {
    local name
    run 0 --help
    mv out overview
    for name in $(command_names); do
        assert_matches overview "^  $name +[a-z]"
        run 0 "$name" --help
        assert_matches out "^Usage: classview $name "
        assert_matches out "^  classview $name "
        assert_has out "man classview-$name."
        assert_equal "$(grep -hE '.{81}' out overview || true)" ""
        classview help "$name" | assert_file out
    done
}

test_no_input_is_a_wrong_call() {
    run 2
    assert_empty out
    assert_has err "no input" "classview --help"
    run 2 list
    assert_has err "no input" "classview list --help"
}

test_a_mistyped_command_gets_a_suggestion() {
    run 2 lsit app.jar
    assert_has err "lsit: no such command, file or class; did you mean list?"
    assert_lacks err app.jar
    run 2 lst app.jar
    assert_has err "did you mean list?"
}

test_a_mistyped_option_gets_a_suggestion() {
    run 2 list --sumary --demo
    assert_has err "unknown option --sumary; did you mean --summary?"
}

test_a_mistyped_class_gets_a_suggestion() {
    run 2 list java.lang.Strnig
    assert_has err "did you mean java.lang.String"
}

test_bad_option_values_are_refused() {
    run 2 list --demo --jobs 0
    assert_has err "--jobs takes a whole number"
    run 2 list --demo --release=new
    assert_has err "not 'new'"
    run 2 list --demo --color=sometimes
    assert_has err "--color takes auto|always|never"
    run 2 list --demo --json=yes
    assert_has err "--json takes no value"
    run 2 list --demo --class
    assert_has err "--class needs GLOB"
}

test_options_may_stand_anywhere() {
    local classes
    classes=$(fixture hello)
    run 0 --json -cp "$classes" list Hello -j 1
    assert_json .class Hello
    cp "$classes/Hello.class" ./--json
    run 0 list -- --json
    assert_matches out ' Hello$'
}

test_an_option_takes_one_dash_or_two_but_no_abbreviation() {
    run 0 list --demo --max-release=17
    run 0 list -demo -max-release 17 -j2
    run 2 list --demo --max-rel 17
    assert_has err 'unknown option --max-rel'
}

test_a_missing_input_does_not_stop_the_others() {
    run 2 list absent.jar "$(fixture hello)"
    assert_has out Hello
    assert_matches err '^classview: absent.jar: '
}

test_the_explorer_does_not_start_without_one_of_its_inputs() {
    cp "$(fixture hello)/Hello.class" a.class
    cp a.class b.class
    screen_start 80 24 '*.class' absent.jar
    screen_wait_exit 2
    screen_wait 'absent.jar: '
}

test_a_wildcard_of_several_files_is_refused_where_one_input_fits() {
    local call
    cp "$(fixture hello)/Hello.class" a.class
    cp a.class b.class
    for call in 'edit -o copy' 'diff a.class'; do
        # shellcheck disable=SC2086 # Several words.
        run 2 $call '*.class'
        assert_has err '2 files match, and only one input fits'
    done
    [[ ! -e copy ]]
}

test_a_method_that_nothing_matches_is_a_note() {
    local name
    for name in frames decompile disassemble; do
        run 0 $name --demo -m absent
        assert_empty out
        assert_matches err 'no method.* matches --method'
    done
}

test_commands_name_a_place_by_the_same_keys() {
    local place='[.source, .class, .method, .descriptor]' sum='["New.class","Demo","sum","(I)I"]'
    classview disassemble --demo -m sum | sed s/iadd/isub/ |
        classview edit --demo -o New.class --assemble - --flags BIG=+public
    run 0 frames --json -m sum New.class
    assert_json "$place" "$sum"
    run 0 disassemble --json -m sum New.class
    assert_json "$place" "$sum"
    run 0 refs --json --kind write,new 'Demo#total' New.class
    assert_json "$place" "$sum"
    run 0 run --json New.class sum 1
    assert_json "select(.opcode == \"isub\") | $place" "$sum"
    run 1 diff --json --demo New.class
    assert_json "select(.method) | $place" "$sum"
    assert_json '.field // empty' BIG
    run 0 deps --json --places --to java.lang.Integer New.class
    assert_json ".places[] | $place" '["New.class","Demo","parse","(Ljava/lang/String;)I"]'
}

test_errors_escape_what_they_quote() {
    run 2 list $'a\e[31m\xff\nb.jar'
    assert_lacks err $'\e'
    assert_equal "$(wc -l <err)" 1
    iconv -f UTF-8 -t UTF-8 err >/dev/null
}

test_a_closed_pipe_ends_quietly() {
    giant_class Giant.class
    classview tree Giant.class Giant.class 2>err | head -n 1 >out
    assert_has out Giant
    assert_empty err
}

test_a_full_disk_is_an_error() {
    local arguments status
    [[ -w /dev/full ]] || skip "this system has no /dev/full"
    for arguments in "list --demo" "tree --demo" --help; do
        status=0
        # shellcheck disable=SC2086 # Several words.
        classview $arguments >/dev/full 2>err || status=$?
        assert_equal $status 2
        assert_file err <<<"classview: cannot write the output: No space left on device"
    done
}

test_colour_follows_the_option() {
    run 0 tree --demo
    assert_lacks out $'\e'
    NO_COLOR=1 classview tree --demo --color=always >coloured
    assert_has coloured $'\e['
    sed $'s/\e\\[[0-9;]*m//g' coloured | assert_file out
    run 0 tree --demo --json --color=always
    assert_lacks out $'\e'
}

test_colour_follows_the_terminal() {
    screen_start 100 10 list --demo
    screen_wait_styled foreground Demo
    NO_COLOR=1 screen_start 100 10 list --demo
    screen_wait Demo
    assert_equal "$(screen_styled foreground)" ""
}

test_slow_work_shows_progress_and_clears_it() {
    local copies=()
    giant_class Giant.class
    while ((${#copies[@]} < 5000)); do copies+=(Giant.class); done
    printf '%s\n' "${copies[@]}" >inputs
    screen_shell 80 10 "\"$CLASSVIEW\" tree -j 1 \$(<inputs) | until test -e stop; do
        head -c 50000000 >/dev/null; done"
    screen_wait_match '^classview: [0-9]+ of 5000 entries'
    touch stop
    screen_wait_exit 0
    assert_equal "$(screen_text)" ""
}

run_tests
