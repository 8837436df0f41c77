# shellcheck shell=bash
# A benchmark sources this, times its peer and then classview, and states its targets. It fails
# when one is missed.
# shellcheck source=corpus.sh
source "$(dirname "${BASH_SOURCE[0]}")/corpus.sh"
set -e

missed=0
finish() {
    exit $(($? ? $? : missed))
}
trap finish EXIT

TIMES=${TIMES:-10}

# multiplied: makes and prints a folder with TIMES sets of links to MANY_JARS, which costs no disk.
# Every class in it is read, but as on a real class path only the copy that loads is linked and
# verified: this is the cost of a large repository, not of one large program.
multiplied() {
    local copy
    for ((copy = 0; copy < TIMES; copy++)); do
        mkdir -p "many/$copy"
        ln -s "$(realpath "$MANY_JARS")"/*.jar "many/$copy"
    done
    echo many
}

# report LABEL MICROSECONDS [KB]
report() {
    awk -v label="$1" -v time="$2" -v kb="${3:-0}" 'BEGIN {
        printf "  %-58s %10.1f ms", label, time / 1000
        print kb ? sprintf(" %7.1f MB", kb / 1024) : ""
    }'
}

# timed LABEL RUNS COMMAND...: sets `wall` (the median, in microseconds) and `peak` (KB).
# BENCH_CLOCK=cpu takes CPU time instead, for tuning on a busy machine. RUNS=N overrides the count.
timed() {
    local cpu status
    read -r wall cpu peak status < <(tool measure "${RUNS:-$2}" "${@:3}")
    ((status <= 1)) || die "$1: exit status $status"
    [[ ${BENCH_CLOCK:-} != cpu ]] || wall=$cpu
    report "$1" "$wall" "$peak"
}

# peer LABEL RUNS COMMAND...: what the next `ours` is compared with.
peer() {
    timed "$@"
    peer_wall=$wall
}

# ours LABEL RUNS ARG...: classview with those arguments.
ours() {
    timed "classview $1" "$2" "$CLASSVIEW" "${@:3}"
}

# target WHAT EXPRESSION at-least|at-most LIMIT UNIT: the expression is awk's.
target() {
    awk -v what="$1" -v relation="$3" -v limit="$4" -v unit="$5" "BEGIN { value = $2"'
        met = relation == "at-least" ? value >= limit : value <= limit
        sub("-", " ", relation)
        printf "    %-6s %s: %.2f%s (target: %s %s%s)\n", met ? "met" : "MISSED", what, value, unit,
            relation, limit, unit
        exit !met
    }' || missed=1
}

# These judge the last `ours`.
target_faster() {
    target "faster than the peer" "$peer_wall / $wall" at-least "$1" x
}

target_within() {
    target "time against the peer's" "$wall / $peer_wall" at-most "$1" x
}

target_memory() {
    target "peak memory" "$peak / 1024" at-most "$1" " MB"
}
