# shellcheck shell=bash
# Where things are, and the caches. Shared by the tests, the benchmarks and the comparisons.
set -uo pipefail

TESTS=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
TOP=${TESTS%/*}
BUILD=${BUILD:-$TOP/build}
CACHE=${TEST_CACHE:-$BUILD/tests/cache}
CLASSVIEW=$BUILD/classview
CORES=$(getconf _NPROCESSORS_ONLN)
export TESTS TOP BUILD CLASSVIEW CORES


# GLib's own allocator would hide faults from the sanitizers. Their exit code is one that the
# program never uses.
if [[ -n ${SANITIZERS:-} ]]; then
    export G_SLICE=always-malloc ASAN_OPTIONS=exitcode=99
    export TSAN_OPTIONS=exitcode=99
    export UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
fi

die() {
    echo "$*" >&2
    exit 2
}

classview() {
    "$CLASSVIEW" "$@"
}

# tool NAME ARG...: runs the program built from tests/tools/NAME.c.
tool() {
    "$BUILD/tests/tools/$1.bin" "${@:2}"
}

# cached KEY COMMAND...: prints a directory that `COMMAND... DIRECTORY` has filled, once for each
# KEY. Two callers at once may both do the work; the first to finish publishes its result.
cached() {
    local link=$CACHE/$1 work
    if [[ ! -e $link ]]; then
        mkdir -p "$CACHE"
        work=$(mktemp -d "$link.XXXXXX")
        "${@:2}" "$work" >&2 || return
        ln -sn "$work" "$link" 2>/dev/null || rm -rf "$work"
    fi
    (cd "$link" && pwd -P)
}

# checksum TEXT: a short key for TEXT and standard input together.
checksum() {
    { echo "$1" && cat; } | cksum | tr ' ' -
}

run_javac() {
    local sources
    mapfile -t sources < <(find "$1" -name '*.java' | sort)
    javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -encoding UTF-8 -proc:none -nowarn \
        "${@:2}" "${sources[@]}"
}

# compiled DIRECTORY [JAVAC_OPTION...]: prints a directory that holds the classes of the Java
# sources under DIRECTORY. It is shared: copy what you mean to change.
compiled() {
    local key
    key=$(cd "$1" && find . -name '*.java' | sort | xargs grep -H '' |
        checksum "${*:2} $(realpath "$(command -v javac)")")
    cached "classes-$key" run_javac "$@" -d
}

# fixture NAME: the same for tests/fixtures/NAME, with all debug information.
fixture() {
    compiled "$TESTS/fixtures/$1" --release 17 -g -parameters
}

# assemble FILE: writes the class that standard input spells out (see assembler.h).
assemble() {
    mkdir -p "$(dirname "$1")"
    tool assemble >"$1"
}

# giant_class FILE: writes class Giant, with a full pool and a method of 65,535 bytes of code.
giant_class() {
    tool giant-class >"$1"
}

# make_jar JAR DIRECTORY: packs the directory's files, sorted by name.
make_jar() {
    rm -f "$1"
    (cd "$2" && find . -type f | LC_ALL=C sort | zip -qX -@ "$OLDPWD/.make_jar.zip")
    mv .make_jar.zip "$1"
}

# The JDK that `javac` on the PATH belongs to.
default_jdk() {
    dirname "$(dirname "$(realpath "$(command -v javac)")")"
}
