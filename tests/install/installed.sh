#!/usr/bin/env bash
# `make installcheck`: what is installed is all that the program needs. Nothing here reads a file of
# the sources or the build.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"

test_the_tour_shows_the_demos_source() {
    screen_start 80 24 --demo
    screen_keys Space
    screen_wait 'Tour 1/'
    screen_keys Escape 6
    screen_wait 'for (int i = 1; i <= limit; i++)'
}

test_a_source_is_compiled_and_run() {
    write Twice.java <<<'class Twice { static int of(int n) { return 2 * n; } }'
    run 0 run -q --json --time-limit 100 Twice.java of 21
    assert_json .result 42
}

test_a_word_is_explained() {
    run 0 explain --json iadd
    assert_json .number 96
}

test_a_method_is_assembled() {
    classview disassemble --demo -m sum | sed s/iadd/isub/ >sum.txt
    run 0 edit --demo -o Demo.class --assemble sum.txt
    assert_has <(java -cp . Demo 3) 'is -12'
}

test_each_shell_has_its_completion() {
    local COMP_LINE='classview explain tableswi' COMP_POINT=26 COMP_CWORD=2
    # shellcheck source=/dev/null
    source "$DATADIR/bash-completion/completions/classview.bash"
    _classview "$CLASSVIEW" tableswi explain || true
    assert_equal "${COMPREPLY[*]}" tableswitch
    assert_has "$DATADIR/zsh/site-functions/_classview" --complete
    assert_has "$DATADIR/fish/vendor_completions.d/classview.fish" --complete
}

test_every_page_that_another_names_is_there() {
    local name section
    for name in classview $(classview --complete '' | sed 's/\t.*//; s/^/classview-/'); do
        assert_has "$MANDIR/man1/$name.1" '.SH NAME'
    done
    sed 's/\\-/-/g; s/\\fR//g' "$MANDIR"/man?/classview* | grep -oE 'classview[a-z-]*\([1-9]\)' |
        sort -u | tr '()' '  ' | while read -r name section; do
        assert_has "$MANDIR/man$section/$name.$section" '.SH NAME'
    done
}

run_tests
