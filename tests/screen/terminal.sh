#!/usr/bin/env bash
# The explorer as a citizen of the terminal.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"

# Runs the demo in a shell that records its pid, and the terminal's modes before and after.
start_watched() {
    screen_shell 80 24 "stty -g >before; bash -c 'echo \$\$ >pid; exec $CLASSVIEW --demo'
        s=\$?; stty -g >after; (exit \$s)"
    screen_wait magic
}

terminal_is_restored() {
    [[ $(screen_tmux display -p '#{alternate_on}#{mouse_any_flag}#{cursor_flag}#{keypad_flag}') == 0010 ]]
}

test_every_exit_restores_the_terminal() {
    local way
    ulimit -c 0
    for way in q:0 C-c:0 TERM:143 HUP:129 INT:130 QUIT:131 ABRT:134; do
        start_watched
        if [[ $way == *:0 ]]; then screen_keys "${way%:*}"; else kill -"${way%:*}" "$(<pid)"; fi
        screen_wait_exit "${way#*:}"
        screen_until terminal_is_restored
        assert_file after <before
    done
}

test_suspend_gives_the_terminal_back() {
    screen_shell 80 24 'PS1=ready: bash --norc -i'
    screen_wait ready:
    screen_type "$CLASSVIEW --demo"
    screen_keys Enter
    screen_wait magic
    screen_keys j j C-z
    screen_wait Stopped
    screen_until terminal_is_restored
    screen_resize 90 30
    screen_type fg
    screen_keys Enter
    screen_wait_lit '00 3D'
    screen_wait_match '^└(─){88}┘'
    screen_mouse 0 8 3
    screen_wait_lit 'CA FE BA BE'
}

test_any_size_keeps_the_selection() {
    local size
    screen_start 80 24 --demo
    screen_wait magic Bytes
    screen_keys j j
    for size in '200 50' '20 6' '1 1' '61 14'; do
        # shellcheck disable=SC2086
        screen_resize $size
        screen_keys C-l
    done
    screen_resize 200 50
    screen_wait '0000 CA FE BA BE 00 00 00 3D 00 6D 0A 00 02 00 03 07'
    screen_resize 80 24
    screen_wait_lit '00 3D'
}

test_no_color_keeps_the_highlight() {
    NO_COLOR=1 screen_start 80 24 --demo
    screen_wait_lit 'CA FE BA BE'
    assert_equal "$(screen_styled foreground)$(screen_styled background)" ''
}

test_colour_keeps_the_background() {
    local term
    for term in tmux-256color screen; do
        SCREEN_TERM=$term screen_start 80 24 --demo
        screen_wait_styled foreground minor_version
        assert_equal "$(screen_styled background)" ''
    done
}

odd_names() {
    assemble A.class <<'END'
cafebabe 0000 u2:61 pool 0021 'class:A\033[2J\342\200\256' class:java/lang/Object
quiet:utf8:日本語日本語日本語日本語日本語日本語日本語日本語 quiet:utf8:é→ 0000 0000 0000 0000
END
}

test_names_stay_text_and_wide_characters_keep_the_frame() {
    odd_names
    screen_start 80 24 A.class
    screen_keys 2
    screen_wait 'A\u001b[2J\u202e' '"é→"'
    screen_wait_match '"(日本語)+.?.?… ?│ [0-9A-F]{4}[ []'
    assert_equal "$(screen_text | grep 日本語 | head -n 1 | wc -L)" 80
}

test_an_ascii_locale_gets_ascii() {
    odd_names
    LC_ALL=C screen_start 80 24 A.class
    screen_keys 2
    screen_wait '"\u00e9\u2192"' '\u65e5' '+--'
    ! screen_text | LC_ALL=C grep -n '[^ -~]' || fail 'the screen is not all ASCII'
}

test_keys_that_terminfo_lacks_act_once() {
    screen_start 80 24 --demo
    screen_wait magic
    screen_type $'\e[1;9B\e[1;9B\e[99~'
    screen_wait_lit '00 3D'
}

test_a_class_can_come_through_a_pipe() {
    screen_shell 80 24 "cat $(fixture hello)/Hello.class | $CLASSVIEW -"
    screen_wait Hello
    screen_keys j j
    screen_wait '› major_version'
    screen_keys q
    screen_wait_exit 0
}

test_a_terminal_that_cannot_draw_is_refused() {
    screen_shell 200 24 "TERM=dumb $CLASSVIEW --demo"
    screen_wait_exit 2
    screen_wait 'terminal of type "dumb"'
}

test_no_mouse_leaves_the_mouse_alone() {
    screen_start 80 24 --demo --no-mouse
    screen_wait magic
    assert_equal "$(screen_tmux display -p '#{mouse_any_flag}')" 0
}

has_colour_with_green() {
    screen_tmux capture-pane -pe | grep -qE '38[;:]2[;:]+[0-9]+[;:][1-9][0-9]+'
}

test_shades_are_red_green_and_blue_on_a_terminal_with_direct_colour() {
    infocmp xterm-direct >/dev/null 2>&1 || skip 'terminfo has no xterm-direct'
    screen_shell 80 24 "TERM=xterm-direct $(printf %q "$CLASSVIEW") --demo"
    screen_wait magic
    screen_until has_colour_with_green
}

run_tests
