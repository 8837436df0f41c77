#!/usr/bin/env bash
# find, in the files that are no classes.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"
# shellcheck source=../support/overview.sh
source "$(dirname "$0")/../support/overview.sh"

test_a_line_and_a_name() {
    distribution
    run 0 find --string 'jdbc:' lib
    assert_file out <<<'resource shop/db.properties:2  url=jdbc:h2:mem  in lib/shop-1.0.jar'
    run 0 find --name '^libfast' --json lib
    assert_json '[.source, .kind, .class, .line]' \
        '["lib/fast-3.1.jar!/libfast.so","resource",null,null]'
    run 1 find --string 'jdbc:' --class '*' lib
}

test_text_as_editors_save_it() {
    write tree/plain <<<$'a=1\nkey=é'
    write tree/windows <<<$'\xef\xbb\xbfa=1\r\nkey=é\r'
    iconv -f UTF-8 -t UTF-16 tree/plain >tree/wide
    printf 'a=1\nkey=é\n\0' >tree/binary
    run 0 find --string '^key=é$' --json tree
    assert_json '[.source, .line, .target]' '["tree/plain",2,"key=é"]
["tree/wide",2,"key=é"]
["tree/windows",2,"key=é"]'
    run 0 find --string '^a=1$' tree
    assert_equal "$(wc -l <out)" 3
}

test_a_long_line_is_cut_around_its_match_and_stays_text() {
    mkdir tree
    { head -c 100000 /dev/zero | tr '\0' x && printf 'needle\033[31m'; } >tree/app.min.js
    make_jar a.jar tree
    run 0 find --string needle a.jar
    assert_has out 'app.min.js:1' 'needle\u001b[31m'
    (($(wc -c <out) < 300)) || fail "the whole line was printed"
}

run_tests
