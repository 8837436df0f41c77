# shellcheck shell=bash
# Drives the real program in a tmux server of the test's own. Keys arrive asynchronously, so every
# assertion here waits until it holds, and fails with the screen when it never does.
# shellcheck source=test.sh
source "$(dirname "${BASH_SOURCE[0]}")/test.sh"

screen_tmux() {
    tmux -u -f /dev/null -S "$SCREEN_DIR/socket" "$@"
}

after_test() {
    [[ -n ${SCREEN_DIR:-} ]] || return 0
    screen_tmux kill-server 2>/dev/null || true
    rm -rf "$SCREEN_DIR"
}

# screen_shell COLUMNS ROWS SCRIPT: runs a line of bash in a new terminal, which then stays open.
screen_shell() {
    after_test
    SCREEN_DIR=$(mktemp -d)
    screen_tmux start-server \; set -g default-terminal "${SCREEN_TERM:-tmux-256color}" \; \
        set -g status off \; set -s escape-time 0 \; set -s set-clipboard on \; \
        new-session -d -x "$1" -y "$2" -c "$PWD" \
        bash -c "trap : INT; $3; echo \$? >$SCREEN_DIR/status; exec cat"
}

# screen_start COLUMNS ROWS ARG...: runs classview. `NO_COLOR=1 screen_start ...` sets variables.
screen_start() {
    screen_shell "$1" "$2" "$(printf '%q ' "$CLASSVIEW" "${@:3}")"
}

# screen_keys KEY...: by tmux's names, such as j, Enter, Escape, Tab, BTab, NPage, C-p.
screen_keys() {
    local key
    for key; do
        screen_tmux send-keys -- "$key"
    done
}

screen_type() {
    screen_tmux send-keys -l -- "${1/%;/\\;}"
}

# screen_mouse BUTTON COLUMN ROW: counted from 1. Button 0 is the left; 64 and 65 are the wheel.
screen_mouse() {
    screen_type $'\e'"[<$1;$2;$3M"
    (($1 >= 64)) || screen_type $'\e'"[<$1;$2;$3m"
}

screen_resize() {
    screen_tmux resize-window -x "$1" -y "$2"
}

screen_text() {
    screen_tmux capture-pane -p
}

# screen_styled STYLE: a line for each run of cells in that style: bold, dim, underline, reverse,
# foreground or background (the last two stand for any colour but the terminal's own).
screen_styled() {
    screen_tmux capture-pane -peN | tool styled-runs "$1"
}

# screen_until COMMAND...: waits for the command to succeed.
screen_until() {
    local deadline=$((SECONDS + ${SCREEN_TIMEOUT:-30}))
    until "$@"; do
        ((SECONDS < deadline)) || fail "never came true: $*" "$(screen_text)" \
            "in reverse video:" "$(screen_styled reverse)"
        sleep 0.02
    done
}

screen_shows() {
    local screen text
    screen=$(screen_text)
    for text; do
        [[ $screen == *"$text"* ]] || return 1
    done
}

screen_lacks() {
    ! screen_shows "$1"
}

screen_matches() {
    grep -qE -- "$1" <<<"$(screen_text)"
}

screen_has_styled() {
    grep -qE -- "$2" <<<"$(screen_styled "$1")"
}

# screen_wait TEXT...: until all of them are on the screen together.
screen_wait() {
    screen_until screen_shows "$@"
}

screen_wait_gone() {
    screen_until screen_lacks "$1"
}

screen_wait_match() {
    screen_until screen_matches "$1"
}

# screen_wait_styled STYLE REGEX: until a run of cells in that style matches.
screen_wait_styled() {
    screen_until screen_has_styled "$1" "$2"
}

# screen_wait_exit STATUS: until the program has ended, with that status.
screen_wait_exit() {
    screen_until test -s "$SCREEN_DIR/status"
    [[ $(<"$SCREEN_DIR/status") == "$1" ]] ||
        fail "exit status $(<"$SCREEN_DIR/status"), expected $1" "$(screen_text)"
}

screen_lit_is() {
    [[ $(screen_styled reverse | grep -E '^[0-9A-F]{2}( [0-9A-F]{2})*$' | xargs) == "$1" ]]
}

# screen_wait_lit 'CA FE': until exactly these bytes are selected. The characters beside them
# must not look like hex.
screen_wait_lit() {
    screen_until screen_lit_is "$1"
}

# screen_go PLACE: through the : prompt.
screen_go() {
    screen_type ":$1"
    screen_keys Enter
}
