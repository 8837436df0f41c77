#!/usr/bin/env bash
# Seeded random keys, clicks and resizes: the explorer survives them, threaded work included.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"

# Everything but quitting, suspending and saving.
KEYS=(j j j k l l h g G NPage PPage C-d C-u Enter Enter Enter Enter Escape Escape BSpace ']' Tab Tab
    BTab 1 2 3 3 4 z s s S x d t F '!' / n N o : m "'" y '?' L H E Space b e I A X '~' K 6 u a i 0 0 O 7 '#' @ Up Down)
SIZES=('80 24' '200 50' '120 30' '61 14' '30 8' '3 2' '100 16')

# hammer SEED INPUT...
hammer() {
    local round key keys
    RANDOM=$1
    screen_shell 100 30 "$(printf '%q ' "$CLASSVIEW" "${@:2}") 2>errors"
    screen_wait Java
    for ((round = 0; round < ${ROUNDS:-12}; round++)); do
        keys=()
        for ((key = 0; key < 50; key++)); do
            keys+=("${KEYS[RANDOM % ${#KEYS[@]}]}")
        done
        screen_tmux send-keys -- "${keys[@]}" Enter
        screen_mouse 0 $((RANDOM % 120 + 1)) $((RANDOM % 30 + 1))
        screen_mouse $((64 + RANDOM % 2)) $((RANDOM % 120 + 1)) $((RANDOM % 30 + 1))
        # shellcheck disable=SC2086
        screen_resize ${SIZES[RANDOM % ${#SIZES[@]}]}
    done
    # Closes any prompt, quits, and agrees to drop any edits.
    screen_keys C-g C-g q y
    SCREEN_TIMEOUT=120 screen_until test -s "$SCREEN_DIR/status"
    assert_empty errors
    screen_wait_exit 0
}

test_on_the_demo() {
    hammer "${SEED:-1}" --demo
}

test_on_a_jar() {
    make_jar zoo.jar "$(fixture zoo)"
    hammer "${SEED:-2}" zoo.jar "$(fixture modular)"
}

test_on_several_jars() {
    make_jar zoo.jar "$(fixture zoo)"
    make_jar modular.jar "$(fixture modular)"
    cp zoo.jar twin.jar
    hammer "${SEED:-4}" zoo.jar modular.jar twin.jar
}

test_on_damaged_classes() {
    local file size number=0
    RANDOM=${SEED:-3}
    mkdir damaged
    for file in "$(fixture zoo)"/zoo/*.class; do
        size=$(wc -c <"$file")
        number=$((number + 1))
        head -c $((RANDOM % 4 ? size : RANDOM % size + 8)) "$file" >"damaged/$number.class"
        for _ in 1 2 3; do
            printf '%b' "\\0$(printf %o $((RANDOM % 256)))" |
                dd of="damaged/$number.class" bs=1 seek=$((size - 1 - RANDOM % (size / 2))) \
                    conv=notrunc 2>/dev/null
        done
    done
    hammer "${SEED:-3}" damaged
}

run_tests
