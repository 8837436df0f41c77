#!/usr/bin/env bash
# Every command that takes inputs, as text and as JSON, on a whole program against the floor, which
# is `list`. MANY_JARS is any folder of jars, and the second column is TIMES times that.
# It has no targets; it shows where to look. ONLY is a pattern for the rows to run.
# shellcheck source=../support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

[[ ${MANY_JARS:-} ]] || exit 0
folders=("$MANY_JARS")
((TIMES == 1)) || folders+=("$(multiplied)")
declare -A floors

# row LABEL ARG...: an argument @ stands for each folder in turn, @* for its jars, and @1 for the
# largest of those.
row() {
    local folder jars word cpu status
    [[ $1 == list || $1 =~ ${ONLY:-.} ]] || return 0
    printf '  %-26s' "$1"
    for folder in "${folders[@]}"; do
        local command=("$CLASSVIEW")
        mapfile -t jars < <(find -L "$folder" -name '*.jar' | sort)
        for word in "${@:2}"; do
            case $word in
            @) command+=("$folder") ;;
            '@*') command+=("${jars[@]}") ;;
            @1) command+=("$(du -Lab "${jars[@]}" | sort -rn | sed -n 1p | cut -f2)") ;;
            *) command+=("$word") ;;
            esac
        done
        read -r wall cpu peak status < <(tool measure "${RUNS:-1}" "${command[@]}" --jdk "$JDK" 2>log)
        ((status <= 1)) || die "$1 of $folder: exit status $status: $(tail -1 log)"
        [[ ${BENCH_CLOCK:-} != cpu ]] || wall=$cpu
        : "${floors[$folder]:=$wall}"
        awk -v time="$wall" -v floor="${floors[$folder]}" -v kb="$peak" \
            'BEGIN { printf " %8.2f s %6.1fx %5d MB", time / 1e6, time / floor, kb / 1024 }'
    done
    echo
}

both() {
    row "$@"
    row "$1 --json" "${@:2}" --json
}

# A trace through the first class that has lines and a constructor.
first_frame() {
    "$CLASSVIEW" refs 'java.lang.Object#<init>' --json --jdk "$JDK" "$MANY_JARS" 2>/dev/null |
        jq -rn 'first(inputs | select(.line)) | "\tat \(.class).<init>(Unknown.java:\(.line))"'
}
printf '%s\n' java.lang.NullPointerException "$(first_frame)" >trace.log

RUNS=${RUNS:-3} row list list '@*'
row "list --json" list --json '@*'
both "list --archives" list --archives '@*'
row "dump -v -p" dump -v -p '@*'
both tree tree '@*'
both frames frames '@*'
both decompile decompile '@*'
both disassemble disassemble '@*'
both refs refs 'java.lang.Object#<init>' '@*'
both find find --string '^Hello' '@*'
both "which --duplicates" which --duplicates '@*'
both deps deps '@*'
both check check '@*'
both trace trace trace.log '@*'
both "diff with itself" diff @ @
both "edit of one jar" edit @1 -o copy.jar --force --flags '<init>=+synthetic'
