#!/usr/bin/env bash
# Steps a second against the JDK's debugger interface, and the keys of a replay of a million steps.
# shellcheck source=../support/keys.sh
source "$(dirname "$0")/../support/keys.sh"

classes=$(fixture steps)
stepper=(java -Dcount=true -cp "$(compiled "$TESTS/conformance/peers/stepper")" Stepper "$classes")
peer_steps=$("${stepper[@]}" Numbers 16)
steps=$(classview run -q --json "$classes" Numbers.main 23 | jq .steps)
peer "the debugger interface, $peer_steps steps" 3 "${stepper[@]}" Numbers 16
ours "run, $steps steps" 5 run -q "$classes" Numbers.main 23
# shellcheck disable=SC2154 # bench.sh sets it.
target "steps a second against the peer's" "$steps / $wall / ($peer_steps / $peer_wall)" at-least 50 x

# replay METHOD ARGUMENTS: each kind of move, in the middle of the run and at its ends.
replay() {
    printf '%s\n' "wait magic" "send :$1\\r" "send r" "wait Go on" "send y" "send $2\\r" \
        "wait in the end" 'send J500000\r'
    repeat 20 . . , + - C B w f U
    repeat 10 Z , - U
    echo "report $1"
}

time_keys 5 "$classes/Numbers.class" < <(replay fib 24)
target_memory 200
time_keys 5 "$(fixture runs)/Edge.class" < <(replay churn 60000)
target_memory 200
