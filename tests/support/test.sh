# shellcheck shell=bash
# A test file sources this, defines functions named test_*, and ends with `run_tests`. Each test
# runs under `set -e`, in an empty directory of its own. ONLY=PATTERN picks tests by name.
# shellcheck source=paths.sh
source "$(dirname "${BASH_SOURCE[0]}")/paths.sh"

readonly SKIP_STATUS=77
export LC_ALL=C.UTF-8
unset NO_COLOR CLASSPATH JAVA_TOOL_OPTIONS

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

skip() {
    echo "$*"
    exit $SKIP_STATUS
}

# run STATUS ARG...: runs classview into the files `out` and `err`, and expects that exit status.
run() {
    local expected=$1 status=0
    shift
    timeout -k 5 120 "$CLASSVIEW" "$@" >out 2>err || status=$?
    ((status == expected)) ||
        fail "classview $*: exit status $status, expected $expected" "$(head -n 40 out err)"
}

assert_equal() {
    [[ $1 == "$2" ]] || fail "expected: $2" "     got: $1"
}

# assert_has FILE TEXT..., assert_lacks FILE TEXT...: for fixed strings.
assert_has() {
    local text
    for text in "${@:2}"; do
        grep -qF -- "$text" "$1" || fail "$1 lacks: $text" "$(head -n 60 "$1")"
    done
}

assert_lacks() {
    local text
    for text in "${@:2}"; do
        ! grep -F -- "$text" "$1" || fail "$1 should not have: $text"
    done
}

# assert_matches FILE REGEX: some line matches the extended regular expression.
assert_matches() {
    grep -qE -- "$2" "$1" || fail "no line of $1 matches: $2" "$(head -n 60 "$1")"
}

assert_empty() {
    [[ ! -s $1 ]] || fail "$1 should be empty:" "$(head -n 40 "$1")"
}

# assert_file FILE: it holds exactly what standard input holds.
assert_file() {
    diff -u --label expected - "$1" || fail "$1 differs"
}

# assert_json FILTER EXPECTED: jq's compact, raw output for the file `out`.
assert_json() {
    local found
    found=$(jq -cr "$1" out) || fail "jq cannot apply $1 to:" "$(head -n 40 out)"
    assert_equal "$found" "$2"
}

# write FILE: saves standard input, making the directories on the way.
write() {
    mkdir -p "$(dirname "$1")"
    cat >"$1"
}

# Overridden by suites that start something which outlives a command.
after_test() {
    :
}

run_test() (
    cd "$2" || exit
    export XDG_CONFIG_HOME=$2/.config XDG_STATE_HOME=$2/.state
    trap after_test EXIT
    trap 'echo "${BASH_SOURCE[0]##*/}:$LINENO: failed: $BASH_COMMAND" >&2' ERR
    set -eE
    shopt -s inherit_errexit
    "$1"
)

run_tests() {
    local name root failed=0
    root=$(mktemp -d)
    for name in $(compgen -A function test_ | grep -E "${ONLY:-.}"); do
        mkdir "$root/$name"
        # In a condition, the test would lose `set -e`.
        run_test "$name" "$root/$name" >"$root/log" 2>&1
        case $? in
        0) echo "ok - $name" ;;
        "$SKIP_STATUS") echo "ok - $name # SKIP $(tail -n 1 "$root/log")" ;;
        *)
            echo "not ok - $name"
            sed 's/^/# /' "$root/log"
            failed=1
            ;;
        esac
    done
    chmod -R u+rwX "$root"
    rm -rf "$root"
    return $failed
}
