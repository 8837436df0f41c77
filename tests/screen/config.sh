#!/usr/bin/env bash
# The settings file.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"

test_keys_colours_and_mouse_are_set_by_the_names_in_help() {
    write .config/classview/config <<'END'
# Emacs habits
[keys]
down = Ctrl-N, Down
zoom = none
quit = Q
[colors]
number = 201 underline
[explorer]
mouse = false
END
    screen_start 96 60 --demo
    screen_wait 'Q quit'
    screen_wait_styled underline '^61$'
    screen_tmux capture-pane -pe | grep -q '38;5;201m'
    assert_equal "$(screen_tmux display -p '#{mouse_any_flag}')" 0
    screen_keys C-n C-n j
    screen_wait 'j does nothing'
    screen_wait_lit '00 3D'
    screen_keys '?'
    screen_wait_match 'Ctrl-N Down +down a row +down '
    screen_keys Q
    screen_wait_exit 0
}

test_a_mistake_names_its_file_and_key_and_the_rest_holds() {
    printf '\xef\xbb\xbf[Keys]\r\nfolow = f\r\nup = Hyper-U\r\nPage_Down = "J"\r\n[colors]\r\nlink = puce\r\n' |
        write .config/classview/config
    screen_start 200 24 --demo
    screen_wait 'classview/config: [Keys] folow: no action has this name'
    screen_keys J k
    screen_wait_match '› (fields|methods)'
    screen_keys q
    screen_wait_exit 0
    screen_wait "$PWD/.config/classview/config: [Keys] up: \"Hyper-U\" is no key" '[colors] link: "puce"'
}

test_a_file_that_cannot_be_read_does_not_stop_the_program() {
    write .config/classview/config <<<'not a setting'
    screen_start 200 24 --demo
    screen_wait 'classview/config: not used' 'not a setting' magic
}

test_there_is_always_a_way_out() {
    write .config/classview/config <<<$'[keys]\nquit = none'
    screen_start 200 24 --demo
    screen_wait 'Ctrl-C quits'
    screen_keys C-c
    screen_wait_exit 0
}

test_comments_bind_no_keys() {
    printf '; mine\r[keys]\rdown = J # x\rup =\xc2\xa0K ; as in vi\rfirst = ; "#" g\r' |
        write .config/classview/config
    screen_start 96 80 --demo
    screen_wait 'x usages'
    screen_keys '?'
    screen_wait_match ' J +down a row'
    screen_wait_match ' K +up a row'
    screen_wait_match ' ; # g +to the first row'
}

run_tests
