#!/usr/bin/env bash
# Every command, as text and as JSON, on a tiny class, a typical jar and a large one, beside the
# floor: only opening and inflating the input. It has no targets; it shows where to look.
# shellcheck source=../support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

inputs=("$(fixture hello)/Hello.class" "$JAVA_LIBRARIES/guava.jar" "${LARGE_JAR:-$(corpus jdk.jar)}")

# row LABEL COMMAND...: an argument @ stands for each input in turn.
row() {
    local input status command=("${@:2}")
    printf '  %-20s' "$1"
    for input in "${inputs[@]}"; do
        read -r wall _ peak status < <(tool measure "${RUNS:-3}" "${command[@]/#@/$input}" 2>log)
        ((status <= 1)) || die "$1 of $input: exit status $status"
        printf ' %10s ms %4d MB' "$((wall / 1000)).$((wall / 100 % 10))" $((peak / 1024))
    done
    echo
}

# both COMMAND ARG...
both() {
    row "$1" "$CLASSVIEW" "$@" --jdk "$JDK"
    row "$1 --json" "$CLASSVIEW" "$@" --jdk "$JDK" --json
}

printf '  %-20s' ''
printf ' %21s' "${inputs[@]##*/}"
echo
row floor "$BUILD/tests/tools/inflate.bin" @
both list @
row "dump -v -p" "$CLASSVIEW" dump -v -p @
both tree @
both frames @
both decompile @
both refs 'java.lang.Object#<init>' @
both find --string '^Hello' @
both which --duplicates @
both check @
both diff @ @
both edit @ -o copy --force --flags '<init>=+synthetic'
