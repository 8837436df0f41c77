# shellcheck shell=bash
# Holds `classview run` to the JDK's debugger interface.

# debugger_steps CLASSES MAIN [ARG...]
debugger_steps() {
    java -XX:+UseSerialGC -cp "$(compiled "$TESTS/conformance/peers/stepper")" Stepper "$@"
}

# recorded_steps CLASSES MAIN [ARG...]: in the same form, which names no object and has no `this`.
recorded_steps() {
    classview run --json --time-limit 100 "$1" "$2.main" "${@:3}" | jq -cn '
        foreach inputs as $step ({};
            if .within and $step.depth >= .within then .
            else {within: (if $step.method == "<clinit>" then $step.depth else null end)} end;
            if .within then empty else $step end)
        | {class, method, pc, depth, variables: (.variables | del(.this) | with_entries(
            select(.key | startswith("this$") | not)
            | if .value | strings // "" | test("#[0-9]+$|^[A-Z][a-z]+\\(.*\\)$|^[A-Z]+_$")
              then .value = "object" else . end))}'
}

# compare_steps CLASSES MAIN [ARG...]: leaves the debugger's steps in the file `expected`.
compare_steps() {
    debugger_steps "$@" | jq -cS . >expected
    recorded_steps "$@" | jq -cS . >recorded
    [[ -s expected ]] && diff -u expected recorded >differences && return
    head -n 30 differences >&2
    return 1
}
