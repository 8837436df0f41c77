#!/usr/bin/env bash
# What other compilers write and a JVM accepts is no damage; what is damaged is shown up to the fault.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

readonly CODE='utf8:Code { 0000 0001 { b1 } 0000 0000 }'

# assert_accepted VERSION FLAGS ATTRIBUTE...: a JVM runs a main of those flags and attributes, and
# classview finds no damage in it.
assert_accepted() {
    assemble A.class <<END
cafebabe $1 pool 0021 class:A class:java/lang/Object 0000 0000
0001 $2 utf8:main 'utf8:([Ljava/lang/String;)V' u2:$(($# - 2)) ${*:3} 0000
END
    java -XX:TieredStopAtLevel=1 -cp . A
    run 0 tree --json A.class
    assert_empty err
}

test_undefined_flag_bits() {
    assert_accepted '0000 u2:52' 6209 "$CODE"
}

test_a_parameter_with_no_name() {
    assert_accepted '0000 u2:52' 0009 "$CODE" 'utf8:MethodParameters { 01 0000 1000 }'
}

test_more_or_fewer_annotated_parameters_than_the_descriptor_has() {
    assert_accepted '0000 u2:52' 0009 "$CODE" 'utf8:RuntimeVisibleParameterAnnotations { 00 }' \
        'utf8:RuntimeInvisibleParameterAnnotations { 02 0000 0000 }'
}

test_the_j2me_stack_map() {
    assert_accepted '0003 u2:45' 0009 \
        'utf8:Code { 0000 0001 { b1 } 0000 0001 utf8:StackMap { 0001 0000 0001 01 0000 } }'
    assert_has out StackMap number_of_locals
}

test_a_malformed_attribute_that_is_newer_than_its_class() {
    assert_accepted '0000 u2:48' 0009 "$CODE" 'utf8:Signature { ff }'
}

test_the_attributes_of_the_jdk_modules() {
    run 0 tree --json --class module-info "$(default_jdk)/lib/modules"
    assert_has out ModuleHashes ModuleTarget ModuleResolution
    assert_lacks out '"problem"'
}

assert_library_is_sound() {
    [[ -e $1 ]] || skip "$1 is not installed"
    tool leaves "$1"
}

test_kotlin() {
    assert_library_is_sound /usr/share/java/kotlin-stdlib.jar
}

test_scala() {
    assert_library_is_sound /usr/share/java/scala-library.jar
}

# The leaves of a cut class are those of the whole class, up to one that holds the rest.
test_every_cut_shows_what_comes_before_it() {
    local whole size length
    whole=$(fixture hello)/Hello.class
    size=$(wc -c <"$whole")
    for ((length = 1; length < size; length++)); do head -c $length "$whole" >$length.class; done
    run 1 tree --json "$whole" ./*.class
    assert_equal "$(grep -c 'damaged at' err)" $((size - 1))
    # shellcheck disable=SC2016 # the variables are jq's
    assert_equal "$(jq -sc '
        def leaves: if .children then .children[] | leaves else select(.length > 0) end;
        map([.root | leaves | [.offset, .length]]) | .[0] as $whole | .[1:] |
        map(select(.[:-1] != $whole[:length - 1]) | last | add)' out)" '[]'
}

run_tests
