#!/usr/bin/env bash
# The built-in class is a table of bytes. These tests tie it to its source.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

extract_demo() {
    grep -oE '0x[0-9a-f]{2}' "$TOP/src/cli/demo.c" | cut -c 3- | assemble built-in/Demo.class
}

test_the_table_is_what_the_program_opens() {
    extract_demo
    run 0 tree --demo
    (cd built-in && classview tree Demo.class) | assert_file out
}

test_it_carries_its_source() {
    sed -n '/^static const char source/,/;$/s/^ *"\(.*\)\\n";\?$/\1/p' "$TOP/src/cli/demo.c" |
        sed 's/\\"/"/g' | assert_file "$TOP/src/cli/Demo.java"
    echo 'class Demo {}' >Demo.java
    run 0 frames --demo --source -m sum
    assert_has out 'total += i;'
}

test_it_runs_on_a_jvm() {
    extract_demo
    java -cp built-in Demo >out
    assert_file out <<'END'
Hello, class file!
Twice the sum up to 10 is 110
END
}

test_it_matches_its_source() {
    local classes argument
    extract_demo
    write source/Demo.java <"$TOP/src/cli/Demo.java"
    classes=$(compiled source --release 17 -g)
    for argument in 100 nonsense; do
        assert_equal "$(java -cp built-in Demo $argument)" "$(java -cp "$classes" Demo $argument)"
    done
    # Another javac may number the pool differently.
    javap -c -l -p -constants built-in/Demo.class | sed -E 's/#[0-9]+,? *//' >listing
    javap -c -l -p -constants "$classes/Demo.class" | sed -E 's/#[0-9]+,? *//' | assert_file listing
}

run_tests
