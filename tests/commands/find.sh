#!/usr/bin/env bash
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

shop=$(fixture linked)

# finds FILTER EXPECTED ARG...
finds() {
    run 0 find --json "${@:3}" "$shop"
    assert_json "$1" "$2"
}

test_a_nested_annotation_answers_to_its_simple_name() {
    run 0 find --json --annotation Mark "$(fixture editing)"
    mv out simple
    run 0 find --json --annotation app.Types.Mark "$(fixture editing)"
    cmp simple out
}

test_strings_in_code_recipes_and_annotations() {
    finds .target 'grüß 😀' --string '^gr.. .$'
    finds '[.method, .role]' '["greet","concatenation"]' --string '^, welcome$'
    finds '[.method, .role]' '["checkout","annotation"]' --string 'slow'
    finds '[.class, .method]' '["shop.Retry","reason"]' --string 'FLAKY' -i
    run 1 find --string restock "$shop"
}

# Each would lose its hit if text that is optional in the expression were taken as required.
test_the_shortcut_for_plain_text_loses_nothing() {
    local expression
    for expression in 'slowx? disk' 'slowx* disk' 'slowx{0,1} disk' 'nothing|slow' 'slow\sdisk' \
        'slow\x20disk' '(nothing)?slow' '[xs]low' 'sl(?i)OW' 'slow\.? disk' 'slo\Qw\E' 'slow d.sk'; do
        finds .target 'slow disk' --string "$expression"
    done
}

test_names_of_classes_fields_and_methods() {
    finds '[.kind, .target]' '["class","shop.Novel"]' --name '^Novel$'
    finds .class "shop.Shelf\$Slot" --name '^Slot'
    finds '[.kind, .target]' '["field","shop.Item#stock:I"]' --name '^stock'
    finds .descriptor $'()V\n(I)V' --name restock
}

test_numbers_in_every_form() {
    finds '.method // .field' $'LIMIT\nnumbers' --number 8080
    finds .value -889275714 --number 0xCAFEBABE
    finds .value 5000000000 --number 5_000_000_000L
    finds .value 0.1 --number 0.1
    finds 'select(.method == "numbers").role' case --number 4
    finds 'select(.method == "numbers" or .role == "annotation").method' times --number 3
    run 1 find --number -77 "$shop"
    run 2 find --number 12x "$shop"
}

test_annotations_have_their_defaults_and_retention() {
    finds '[.method, .values, .defaults, .retention]' \
        '["sell",{"times":5,"mode":"FAST","reason":"flaky"},["reason"],"RUNTIME"]
["checkout",{"reason":"slow disk","times":3,"mode":"SAFE"},["times","mode"],"RUNTIME"]' \
        --annotation shop.Retry
    finds '[.method, .role, .retention]' '["checkout","parameter","CLASS"]' --annotation @Audited
    run 0 find --annotation Retry "$shop"
    assert_has out 'shop.Shop.sell(Book)  @Retry(times = 5, mode = Mode.FAST, reason = "flaky" by default)'
}

test_subtypes_at_any_depth_and_through_the_jdk() {
    finds '[.class, .supertype]' '["shop.Book","shop.Item"]
["shop.Item","shop.Priced"]
["shop.Novel","shop.Book"]' --subtypes shop.Priced
    finds .class shop.Mode --subtypes java.lang.Comparable
    run 1 find --subtypes shop.Novel "$shop"
}

test_wrong_calls() {
    run 2 find "$shop"
    run 2 find --string a --name b "$shop"
    run 2 find --string '(' "$shop"
    run 2 find --subtypes 'shop.Item#price' "$shop"
}

test_a_cut_class_is_reported_and_the_rest_searched() {
    head -c -40 "$shop/shop/Shop.class" >Shop.class
    run 1 find --string 'gr' Shop.class
    assert_has out greet
    assert_has err "Shop.class: damaged"
}

# constant TEXT: the class A, with that as a field's value.
constant() {
    assemble A.class <<END
cafebabe 0000 u2:61 pool 0021 class:A class:java/lang/Object 0000
0001 0018 utf8:f 'utf8:Ljava/lang/String;' 0001 utf8:ConstantValue { 'string:$1' } 0000 0000
END
}

test_a_repeated_group_matches_in_the_longest_string() {
    constant "SELECT $(printf 'a, %.0s' {1..21000}) FROM"
    run 0 find --string 'SELECT(.|\n)*FROM' A.class
    assert_empty err
}

test_a_match_that_cannot_be_decided_is_no_miss() {
    constant "$(printf 'a%.0s' {1..60})!"
    run 2 find --string '^(a+)+$' A.class
    assert_has err A.class 'backtracks too much'
}

run_tests
