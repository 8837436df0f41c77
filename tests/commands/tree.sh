#!/usr/bin/env bash
# tree, as text and as JSON.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

NODES='.root | recurse(.children[]?)'

# The bytes column of the text, against the file's own.
assert_dumps() {
    assert_equal "$(grep -E '^[0-9A-F]{6} ' out | cut -c 16-38 | tr -d ' \n')" \
        "$(od -An -v -tx1 "$1" | tr -d ' \n' | tr a-f A-F)"
}

test_the_header_reads_at_a_glance() {
    run 0 tree "$(fixture hello)/Hello.class"
    assert_matches out '^000000 +4  CA FE BA BE +magic'
    assert_matches out '^000006 +2  00 3D +major_version +61 .*Java 17'
    assert_matches out ' 00 21 +access_flags .*ACC_PUBLIC, ACC_SUPER'
    assert_matches out ' B1 .* return'
}

test_every_byte_is_printed_once() {
    local file
    for file in "$(fixture zoo)"/zoo/{Opcodes,Constants,Annotated}.class; do
        run 0 tree "$file"
        assert_dumps "$file"
    done
}

test_json_leaves_cover_each_file() {
    run 0 list --json "$(fixture zoo)" "$(fixture modular)"
    jq .size out >sizes
    run 0 tree --json "$(fixture zoo)" "$(fixture modular)"
    jq "reduce ($NODES | select(.children | not)) as \$leaf
        (0; if . == \$leaf.offset then . + \$leaf.length else -1 end)" out | assert_file sizes
    assert_json "$NODES | select(.problem or .note)" ""
}

test_json_gives_values_references_and_text() {
    run 0 tree --json "$(fixture hello)"
    assert_json '[.class, (.root.children[:3][] | .value)]' '["Hello",3405691582,0,61]'
    assert_json '.root.children[] | select(.name == "super_class") | [.ref, .text]' \
        '[2,"java/lang/Object"]'
    run 0 tree --json "$(fixture zoo)/zoo/Constants.class"
    iconv -f UTF-8 -t UTF-8 out >/dev/null
    jq -ac "$NODES | select(.name == \"bytes\") | .text" out >texts
    assert_has texts '"a\u0000b"' '"\ud83d\ude00"' '"x\ufffdy"' '"\t\n\"\\\u001b[31m\u202e"'
}

test_control_characters_do_not_reach_the_terminal() {
    run 0 tree "$(fixture zoo)/zoo/Constants.class"
    assert_lacks out $'\e' $'\t' $'\xe2\x80\xae'
    assert_has out '\u202e'
}

# Every opcode once, with operands that decode.
all_opcodes() {
    local code operands
    for ((code = 0; code <= 201; code++)); do
        case $code in
        16 | 2[1-5] | 5[4-8] | 169) operands=01 ;;
        17 | 132) operands=0101 ;;
        18) operands=byte:int:1 ;;
        19) operands=int:1 ;;
        20) operands=long:1 ;;
        15[3-9] | 16[0-8] | 19[89]) operands=0000 ;;
        17[01]) continue ;;
        17[89] | 18[01]) operands=field:A:n:I ;;
        18[2-4]) operands='method:A:f:()V' ;;
        185) operands='imethod:B:f:()V 0100' ;;
        186) operands='indy:0:f:()V 0000' ;;
        187 | 189 | 19[23]) operands=class:A ;;
        188) operands=0a ;;
        196) operands='84 0100 0100' ;;
        197) operands='class:[[I 02' ;;
        20[01]) operands=u4:0 ;;
        *) operands= ;;
        esac
        echo "u1:$code $operands"
    done
}

test_every_opcode_is_where_javap_finds_it() {
    assemble A.class <<END
cafebabe 0000 u2:50 pool 0021 class:A class:java/lang/Object 0000 0000
0001 0009 utf8:f utf8:()V 0001 utf8:Code { 0009 0200 {
    aa 000000 u4:0 u4:1 u4:1 u4:0  ab 000000 u4:0 u4:0
    $(all_opcodes)
} 0000 0000 }
0001 utf8:BootstrapMethods { 0001 handle:6:method:A:f:()V 0000 }
END
    javap -c A.class | sed -En 's/^ +([0-9]+): ([a-z][a-z0-9_]*).*/\1 \2/p' >expected
    assert_equal "$(wc -l <expected)" 202
    classview tree --json A.class >out || true
    jq -r "$NODES | select(.name == \"instruction\") | \"\(.value) \(.text)\"" out |
        cut -d ' ' -f 1,2 | assert_file expected
}

test_a_cut_class_shows_what_comes_before_the_cut() {
    local whole
    whole=$(fixture hello)/Hello.class
    head -c $(($(wc -c <"$whole") - 20)) "$whole" >Cut.class
    run 1 tree Cut.class
    assert_dumps Cut.class
    assert_has out "Hello, world" "invokevirtual" "! problem: "
    assert_matches err '^classview: Cut.class: damaged at 0x[0-9A-F]+: '
    run 1 tree --json Cut.class
    assert_json "[$NODES | select(.problem)] | length > 0" true
}

test_a_long_text_is_whole_where_it_is_stored_and_cut_where_it_is_used() {
    local text format
    text=$(printf 'é%.0s' {1..3000})
    assemble A.class <<END
cafebabe 0000 u2:49 pool 0021 class:A class:java/lang/Object 0000 0000 quiet:string:x$text
0001 0009 utf8:f utf8:()V 0001 utf8:Code { 0001 0000 { 120657*2000 b1 } 0000 0000 } 0000
END
    for format in --color=never --json; do
        run 0 tree $format A.class
        assert_equal "$(LC_ALL=C grep -oF "x$text" out | wc -l)" 1
        assert_has out 'éé…'
        (($(wc -c <out) < 4000000))
    done
}

test_a_note_is_no_damage() {
    assemble A.class <<<"cafebabe 0000 u2:99 pool 0021 class:A class:java/lang/Object 0000*4"
    run 0 tree A.class
    assert_has out "! note: "
    assert_empty err
}

run_tests
