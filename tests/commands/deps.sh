#!/usr/bin/env bash
# What needs what. The pass over the classes is threaded.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"
# shellcheck source=../support/jdeps.sh
source "$TESTS/support/jdeps.sh"
# shellcheck source=../support/needs.sh
source "$TESTS/support/needs.sh"

# pack JAR FILE TEXT: a jar with that one file, or the jar with it added.
pack() {
    rm -rf packed
    write "packed/$2" <<<"$3"
    (cd packed && zip -q "../$1" "$2")
}

test_it_has_the_edges_of_jdeps_and_the_values_of_annotations() {
    needs_jars
    jdeps_edges class jars/*.jar >theirs
    our_edges class jars/*.jar >ours
    assert_has theirs 'app.Main lib.Limits'
    comm -3 theirs ours | tr -d '\t' >difference
    assert_file difference <<'END'
app.Forms base.Root
notes.Kept java.lang.annotation.RetentionPolicy
END
    assert_equal "$(comm -3 <(jdeps_edges archive jars/*.jar) <(our_edges archive jars/*.jar) | xargs)" \
        'app.jar base_2.12-3.0.jar'
    assert_equal "$(comm -3 <(jdeps_edges package jars/*.jar) <(our_edges package jars/*.jar) | xargs)" \
        'app base'
}

test_a_count_is_the_number_of_places() {
    local name
    for name in needs zoo linked java-17 java-8; do
        assert_equal "$(miscounted_edges "$(fixture $name)")" ''
    done
    needs_jars
    # new, its constructor, and two calls.
    run 0 deps jars --of app.Main --to lib.Store --places --json
    assert_json '[.from, .to, .uses, .to_source, [.places[].line]]' \
        '["app.Main","lib.Store",4,"jars/lib-1.2.jar",[8,8,9,10]]'
    run 0 deps jars --of Main --to Store --places
    assert_matches out '^    call +app.Main.main\(String\[\]\):9 +Store.put\(int\)$'
}

test_the_report_ends_with_what_stands_out() {
    needs_jars
    rm jars/notes.jar
    run 0 deps jars
    assert_has out 'lib-1.2.jar -> base_2.12-3.0.jar  2 uses' 'app.jar -> (not found)' \
        '1 package with missing classes' '1 cycle' '1 internal class' \
        "3 JDK modules: $(jdeps --print-module-deps --ignore-missing-deps jars/*.jar)"
    assert_lacks out '-> driver.jar'
    run 0 deps jars --missing --json
    assert_json '[.from, .to, .origin]' '["jars/app.jar","notes","missing"]'
    run 0 deps jars --internals
    assert_file out <<<'base_2.12-3.0.jar -> sun.misc.Unsafe  1 use  (jdk.unsupported, internal)'
}

test_names_as_people_type_them() {
    local name
    needs_jars
    for name in base_2.12 BASE_2.12 base.jar base_2.12-3.0 base_2.12-3.0.jar jars/base_2.12-3.0.jar \
        "$PWD/jars/../jars/base_2.12-3.0.jar" 'base*' ' se_2 '; do
        run 0 deps jars --to "$name" --json
        assert_json '.from + " " + .to' \
            $'jars/app.jar jars/base_2.12-3.0.jar\njars/lib-1.2.jar jars/base_2.12-3.0.jar'
    done
    for name in base.Root base/Root.class Root; do
        run 0 deps jars --of lib-1.2 --to "$name" --json
        assert_json .to base.Root
    done
    run 2 deps jars --to drivr
    assert_has err 'did you mean driver?'
    run 2 deps jars --to .ja
    run 1 deps jars --to java.desktop
    assert_has err 'nothing needs java.desktop'
}

test_a_name_with_no_version_means_the_archive() {
    needs_jars
    mv jars/lib-1.2.jar jars/store-1.2.jar
    cp jars/driver.jar jars/store-tools-1.2.jar
    run 0 deps jars --of store --to java.base --json
    assert_json .from jars/store-1.2.jar
    run 2 deps jars --of stor
    assert_has err 'could mean store-1.2.jar, store-tools-1.2.jar'
}

test_who_needs_it_includes_strings() {
    needs_jars
    run 0 deps jars --to driver.jar --places
    assert_has out 'app.jar -> driver.jar  named in 1 string' '"driver.Engine"'
    run 1 deps jars --to app.jar
}

test_why_gives_a_shortest_chain_through_libraries() {
    needs_jars
    run 0 deps jars/app.jar --class-path 'jars/*' --why Main sun.misc.Unsafe --json
    assert_json '[.from, .to, (.places | length)]' '["app.Main","lib.Store",1]
["lib.Store","base.Root",1]
["base.Root","sun.misc.Unsafe",1]'
    run 0 deps jars --why app.jar jdk.unsupported --json
    assert_json .to $'jars/base_2.12-3.0.jar\njdk.unsupported'
    run 0 deps jars --why app.jar driver.jar --json
    assert_json .by_string true
    run 1 deps jars --why driver.jar app.jar
    assert_has err 'no chain leads from driver.jar to app.jar'
}

test_cycles() {
    needs_jars
    run 0 deps jars --cycles
    assert_file out <<<'2 archives: base_2.12-3.0.jar -> lib-1.2.jar -> base_2.12-3.0.jar'
    run 0 deps jars --cycles --by class --json
    assert_json '.circle' '["base.Root","lib.Store"]'
    run 0 deps jars/app.jar --cycles --by class
    assert_empty out
}

test_unused_archives_and_why_they_may_be_needed() {
    needs_jars
    cp jars/notes.jar jars/twin.jar
    (cd "$(fixture hello)" && zip -q "$OLDPWD/jars/idle.jar" Hello.class)
    cp jars/idle.jar jars/provider.jar
    pack jars/provider.jar META-INF/services/java.lang.Runnable Hello
    pack jars/native.jar linux/libx.so x
    pack jars/texts.jar words.properties a=b
    pack jars/empty.jar META-INF/LICENSE free
    pack jars/app.jar META-INF/MANIFEST.MF 'Main-Class: app.Main'
    run 0 deps jars --unused --json
    assert_json '"\(.source) \(.may_be_needed) \(.name // .shadowed_by)"' 'jars/idle.jar null null
jars/twin.jar null notes.jar
jars/empty.jar null null
jars/app.jar main app.Main
jars/provider.jar service java.lang.Runnable
jars/driver.jar string app.jar
jars/native.jar native null
jars/texts.jar resources null'
}

test_libraries_that_only_need_each_other_are_unused() {
    needs_jars
    run 0 deps jars/driver.jar --class-path jars/lib-1.2.jar:jars/base_2.12-3.0.jar --unused --json
    assert_json .source $'jars/lib-1.2.jar\njars/base_2.12-3.0.jar'
    run 0 deps jars/app.jar --class-path jars/lib-1.2.jar:jars/base_2.12-3.0.jar --unused
    assert_file out <<<'No archive is unused.'
}

test_an_archive_takes_a_class_from_itself_first() {
    needs_jars
    make_jar all.jar "$(fixture needs)"
    run 0 deps jars/lib-1.2.jar all.jar jars/app.jar --json
    assert_json 'select(.origin == "input") | .from + " " + .to' 'jars/lib-1.2.jar all.jar
jars/app.jar jars/lib-1.2.jar
jars/app.jar all.jar'
}

test_it_works_where_jdeps_refuses() {
    needs_jars
    cp "$(fixture modular)/module-info.class" .
    zip -q jars/app.jar module-info.class
    pack jars/app.jar app/Broken.class $'\xCA\xFE\xBA\xBE'
    zip -qj outer.jar jars/app.jar jars/lib-1.2.jar
    run 1 deps outer.jar --json
    assert_has err 'outer.jar!/app.jar!/app/Broken.class'
    assert_has out '"from":"outer.jar!/app.jar","to":"outer.jar!/lib-1.2.jar"'
}

test_dot_keeps_names_as_text() {
    needs_jars
    mv jars/app.jar 'jars/a"\&.jar'
    run 0 deps jars --dot
    assert_has out 'digraph {' 'label="a\"\\&amp;.jar"'
    assert_matches out '^  n[0-9]+ -> n[0-9]+ \[label=2\];$'
}

test_options_that_conflict() {
    run 2 deps --demo --unused --cycles
    run 2 deps --demo --dot --json
    run 2 deps --demo --why a
}

test_a_commands_name_alone_opens_the_folder() {
    run 2 deps
    cp -r "$(fixture hello)" deps
    run 0 deps
    assert_has out 'class Hello'
    run 0 deps deps
    assert_has out 'deps -> java.base'
    run 0 deps --help
    assert_has out --unused
    run 0 --demo deps
    assert_has out 'Demo.class -> java.base'
}

test_an_archive_that_a_resource_or_a_service_leads_to_is_not_called_needless() {
    needs_jars
    (cd "$(fixture hello)" && zip -q "$OLDPWD/jars/idle.jar" Hello.class)
    run 1 deps jars --to idle
    assert_has err 'nothing needs idle'
    pack jars/app.jar settings.txt Hello
    run 0 deps jars --unused --json
    assert_json 'select(.source == "jars/idle.jar") | .may_be_needed + " " + .name' 'file settings.txt'
    run 1 deps jars --to idle
    assert_has err 'it may be needed: it is named in settings.txt'
}

run_tests
