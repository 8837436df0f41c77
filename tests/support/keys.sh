# shellcheck shell=bash
# For benchmarks that drive the explorer. tests/tools/drive.c gives the steps of a script.
# shellcheck source=bench.sh
source "$(dirname "${BASH_SOURCE[0]}")/bench.sh"

# repeat COUNT KEY...: the steps that time each key in turn, so many times over.
repeat() {
    local round
    for ((round = 0; round < $1; round++)); do
        printf 'time %s\n' "${@:2}"
    done
}

# typed TEXT: times each of its characters.
typed() {
    local i
    for ((i = 0; i < ${#1}; i++)); do echo "time ${1:i:1}"; done
}

# opened NAME...: times each key of opening these by fuzzy name.
opened() {
    local name
    for name; do
        echo "time o"
        typed "$name"
        printf '%s\n' 'time \177' 'time \r'
    done
}

# time_step LABEL ARG...: runs the script on standard input, and sets `peak`, and `wall` to the
# slowest step of its last report.
time_step() {
    tool drive 200 50 "$CLASSVIEW" "${@:2}" >timings
    wall=$(awk '$1 == "keys" { worst = $3 } END { print worst }' timings)
    peak=$(awk '$1 == "peak" { print $2 }' timings)
    report "$1" "$wall" "$peak"
}

# first_screen LABEL RUNS TEXT ARG...: as `ours`, up to the finished frame that shows TEXT.
first_screen() {
    local run runs=${RUNS:-$2}
    for ((run = 0; run < runs; run++)); do
        tool drive 200 50 "$CLASSVIEW" "${@:4}" <<<"first $3" | cut -d ' ' -f 2 | paste -s -
    done >timings
    read -r wall peak < <(sort -n timings | sed -n "$(((runs + 1) / 2))p")
    report "classview $1" "$wall" "$peak"
}

# time_keys MILLISECONDS ARG...: runs the script on standard input, and holds the 99th percentile
# of each of its reports to that target. Sets `peak`.
time_keys() {
    local kind figure worst count silent label
    tool drive 200 50 "$CLASSVIEW" "${@:2}" >timings
    while read -r kind figure worst count silent label; do
        case $kind in
        keys)
            report "$label: slowest of $count keys ($silent more drew nothing)" "$worst"
            target "99th percentile" "$figure / 1000" at-most "$1" " ms"
            ;;
        peak) peak=$figure ;;
        esac
    done <timings
}
