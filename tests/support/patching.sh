# shellcheck shell=bash
# For the tests of edits that write code.
# shellcheck source=edit.sh
source "$(dirname "${BASH_SOURCE[0]}")/edit.sh"

export G_DEBUG=fatal-warnings

# sources FOLDER [JAVAC_OPTION...]: prints a folder with the classes of fixtures/patching/FOLDER.
sources() {
    compiled "$TESTS/fixtures/patching/$1" -g "${@:2}"
}

# app FOLDER [JAVAC_OPTION...]: makes app.jar of them.
app() {
    make_jar app.jar "$(sources "$@")"
}

# assembled [EDIT...]: after the edits, puts the methods of standard input into new.jar.
assembled() {
    cat >patch.txt
    edited "$@" --assemble patch.txt
}

# prints CLASS ARG...: that class of new.jar prints what standard input holds.
prints() {
    ran "$@" </dev/null
    assert_file printed
}

# listed CLASS [JAR]: javap's listing, with single blanks, in the file `listing`.
listed() {
    javap -J-XX:TieredStopAtLevel=1 -p -v -cp "${2:-new.jar}" "$1" | tr -s ' ' >listing
}

# repeated COUNT LINE
repeated() {
    awk -v count="$1" -v line="$2" 'BEGIN { for (i = 0; i < count; i++) printf line "\n", i }'
}

# All of app.jar goes to text and back into new.jar, and means the same. CLASS_PATH has its needs.
round_trip() {
    classview disassemble app.jar >all.txt
    edited --assemble all.txt --class-path "${CLASS_PATH:-}"
    run 0 diff --debug app.jar new.jar
}
