#!/usr/bin/env bash
# list, and the threaded, ordered batch run beneath it.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

# stub FILE NAME MAJOR [MINOR]: an empty class of that version.
stub() {
    assemble "$1" <<<"cafebabe u2:${4:-0} u2:$3 pool 0021 'class:$2' class:java/lang/Object 0000*4"
}

# A library for Java 8, with variants for 11 and 17 and a module descriptor made by Java 21.
multi_release_jar() {
    write tree/META-INF/MANIFEST.MF <<<$'Manifest-Version: 1.0\nMulti-Release: '"${1:-true}"
    stub tree/a/A.class a/A 52
    stub tree/a/Old.class a/Old 49
    stub tree/META-INF/versions/11/a/A.class a/A 55
    stub tree/META-INF/versions/17/a/A.class a/A 61
    assemble tree/module-info.class <<<"cafebabe 0000 u2:65 pool 8000 class:module-info 0000*5"
    make_jar library.jar tree
}

squeeze() {
    tr -s ' ' <out >rows
}

test_a_row_a_class() {
    local file
    file=$(fixture hello)/Hello.class
    run 0 list "$file"
    squeeze
    assert_file rows <<<"61.0 Java 17 class $(($(wc -c <"$file"))) Hello"
    run 0 list --json "$file"
    assert_json '[.source, .class, .major, .minor, .release, .kind, .size]' \
        "[\"$file\",\"Hello\",61,0,17,\"class\",$(($(wc -c <"$file")))]"
}

test_kinds() {
    run 0 list --json "$(fixture zoo)" "$(fixture modular)"
    jq -r '.class + " " + .kind' out >rows
    assert_has rows "zoo.Shapes interface" "zoo.Shapes\$Circle record" "zoo.Shapes\$Square enum" \
        "zoo.Visible annotation" "zoo.Opcodes class" "module-info module"
}

test_versions_are_named() {
    stub A.class A 45 3
    stub B.class B 48
    stub C.class C 49
    stub D.class D 65 65535
    stub E.class E 99
    run 0 list ./?.class
    squeeze
    assert_has rows "45.3 Java 1.1 " "48.0 Java 1.4 " "49.0 Java 5 " "99.0 Java 55 "
    assert_matches rows "^65.65535 Java 21 class [0-9]+ D preview"
}

test_summary() {
    multi_release_jar
    stub tree/a/B.class a/B 52
    make_jar library.jar tree
    run 0 list --summary library.jar
    squeeze
    assert_matches rows '^Java 5 49 1 '
    assert_matches rows '^Java 8 52 2 '
    assert_has rows "6 classes; needs Java 8"
    run 0 list --summary --json library.jar
    assert_json '[.release, .classes, .optional]' $'[5,1,0]\n[8,2,0]\n[11,1,1]\n[17,1,1]\n[21,1,1]'
}

test_max_release_lists_what_is_too_new() {
    multi_release_jar
    run 0 list --max-release 8 library.jar
    assert_empty out
    run 1 list --max-release 7 --json library.jar
    assert_json .source 'library.jar!/a/A.class'
    # From Java 9 on, the module path reads module-info.
    run 1 list --max-release 11 --json library.jar
    assert_json .class module-info
    run 0 list --max-release 21 library.jar
}

test_max_release_agrees_with_a_jvm_about_a_variant_built_too_new() {
    multi_release_jar
    rm tree/module-info.class
    stub tree/META-INF/versions/11/a/A.class a/A 99
    make_jar library.jar tree
    run 1 list --max-release 11 --json library.jar
    assert_json .source 'library.jar!/META-INF/versions/11/a/A.class'
    # Java 17 takes its own variant instead.
    run 0 list --max-release 17 library.jar
    java -cp library.jar a.A 2>jvm || true
    assert_has jvm "Main method not found"
}

test_variants_are_labelled() {
    multi_release_jar
    run 0 list library.jar
    assert_matches out '^55\.0 .* a\.A  variant for Java 11'
    run 0 list --json --class a.A library.jar
    assert_json .variant $'11\n17\nnull'
}

test_variants_count_for_nothing_without_the_manifest_attribute() {
    multi_release_jar false
    run 0 list library.jar
    assert_matches out '^55\.0 .* a\.A .* not a multi-release jar'
    run 1 list --max-release 9 --json library.jar
    assert_json .class module-info
}

test_duplicates_are_labelled() {
    stub tree/A.class A 99
    stub tree/B.class A 52
    make_jar distinct.jar tree
    LC_ALL=C sed 's/B\.class/A.class/g' distinct.jar >twice.jar
    run 0 list twice.jar
    assert_matches out '^99\.0 .* A  duplicate, shadowed'
    assert_matches out '^52\.0 .* A  duplicate, loaded'
    run 0 list --max-release 8 twice.jar
}

test_the_source_is_shown_where_the_name_does_not_tell_it() {
    stub lib/b/B.class b/B 52
    stub app/BOOT-INF/classes/a/A.class a/A 52
    stub app/Loader.class Loader 52
    mkdir app/BOOT-INF/lib
    make_jar app/BOOT-INF/lib/b.jar lib
    make_jar app.jar app
    run 0 list app.jar
    assert_matches out ' a\.A  app.jar!/BOOT-INF/classes/a/A.class$'
    assert_matches out ' b\.B  app.jar!/BOOT-INF/lib/b.jar$'
    assert_matches out ' Loader$'
    run 0 list app.jar lib
    assert_matches out ' Loader  app.jar$'
}

test_a_damaged_class_is_reported_and_the_run_goes_on() {
    stub tree/A.class A 52
    stub tree/C.class C 52
    head -c 20 tree/A.class >tree/B.class
    run 1 list --json tree
    assert_json .class $'A\nB\nC'
    assert_json 'has("problem")' $'false\ntrue\nfalse'
    assert_matches err '^classview: tree/B.class: .* at 0x[0-9A-Fa-f]+: '
    assert_equal "$(wc -l <err)" 1
}

test_names_stay_text() {
    stub A.class 'a\033[31m\n\300\200\355\240\200\"' 52
    run 0 list A.class
    assert_lacks out $'\e'
    assert_equal "$(wc -l <out)" 1
    run 0 list --json A.class
    iconv -f UTF-8 -t UTF-8 out >/dev/null
    assert_json '.class | explode | .[:8]' '[97,27,91,51,49,109,10,0]'
}

test_a_filter_that_matches_nothing_says_so() {
    run 0 list --class 'zoo.Shapes*' --json "$(fixture zoo)"
    assert_json '.class | startswith("zoo.Shapes") | select(not)' ""
    run 0 list --class Absent "$(fixture zoo)"
    assert_empty out
    assert_has err "no class matches --class"
}

test_order_is_the_same_with_any_number_of_jobs() {
    local jobs
    run 0 list --jobs 1 --class 'java.util.*' "$(default_jdk)/lib/modules"
    mv out serial
    (($(wc -l <serial) > 1000))
    for jobs in 2 7; do
        run 0 list --jobs $jobs --class 'java.util.*' "$(default_jdk)/lib/modules"
        assert_file out <serial
    done
}

run_tests
