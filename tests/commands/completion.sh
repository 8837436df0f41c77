#!/usr/bin/env bash
# Completion, in the program and in each shell.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"

SCRIPTS=$TOP/src/cli/completion
export PATH=$BUILD:$PATH

candidates() {
    classview --complete "$@" | cut -f 1 | paste -sd ' ' -
}

test_the_program_offers_what_fits_the_place() {
    assert_equal "$(candidates li)" list
    assert_equal "$(candidates --jobs 2 tre)" tree
    assert_equal "$(candidates list --su)" --summary
    assert_equal "$(candidates tree --su)" ""
    assert_equal "$(candidates list --cla)" "--class --class-path"
    assert_equal "$(candidates list --color a)" "auto always"
    assert_equal "$(candidates list --color=n)" --color=never
    assert_equal "$(candidates --jdk li)" ""
    assert_equal "$(candidates list li)" ""
}

# type_in_shell SHELL_COMMAND SET_UP: Tab completes a command, options, a choice and a file.
type_in_shell() {
    local step
    command -v "${1%% *}" >/dev/null || skip "${1%% *} is not installed"
    touch application.jar
    HOME=$PWD screen_shell 120 20 "$1"
    screen_type "$2; echo rea''dy"$'\n'
    screen_wait ready
    for step in 'classview lis' --summ --color=nev appl; do
        screen_type "$step"
        screen_keys Tab
        screen_wait_match "${step}[a-z.]+\$"
    done
    screen_wait "classview list --summary --color=never application.jar"
}

test_bash() {
    type_in_shell "bash --norc" "source $SCRIPTS/classview.bash"
}

test_zsh() {
    type_in_shell "zsh -f" "fpath+=($SCRIPTS); autoload compinit; compinit -uD"
}

test_fish() {
    type_in_shell "fish --no-config" \
        "set fish_autosuggestion_enabled 0; source $SCRIPTS/classview.fish"
}

run_tests
