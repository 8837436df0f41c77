# shellcheck shell=bash
# Comparing dump with the javap on the PATH.

run_javap() {
    xargs -d '\n' -s 1000000 javap -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 \
        -J-Dfile.encoding=UTF-8 -J-Dstdout.encoding=UTF-8 "$@"
}

run_dump() {
    xargs -d '\n' -s 1000000 "$CLASSVIEW" dump "$@"
}

# The two may differ in runs of spaces, and in the file's path and date.
comparable() {
    LC_ALL=C grep -avE '^(Classfile |  Last modified |Warning: bad combination)' | tr -s ' '
}

# javap 25 has two faults that javap 17 and dump have not. This puts them into a listing.
with_faults_of_25() {
    LC_ALL=C sed -E 's/^( *[0-9]+: (jsr|ret)(_w)?) +-?[0-9]+$/\1/
        s/^( *#[0-9]+ = )(Module|Package) /\1Unknown /'
}

# odd_classes DIRECTORY: assembles the classes that javac cannot write.
odd_classes() {
    local source name
    for source in "$TESTS"/fixtures/odd/*.txt; do
        name=$(basename "$source" .txt)
        assemble "$1/$name.class" <"$source"
    done
}
