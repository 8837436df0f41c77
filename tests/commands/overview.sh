#!/usr/bin/env bash
# list --archives, --libraries and --largest-methods, which are threaded, and which --duplicates.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"
# shellcheck source=../support/overview.sh
source "$(dirname "$0")/../support/overview.sh"

# unzip_sum JAR COLUMN REGEX: of the inflated (1) or packed (3) sizes of the entries that match.
unzip_sum() {
    unzip -v "$1" | awk -v column="$2" -v name="$3" \
        'NF == 8 && $8 ~ name { sum += $column } END { print sum + 0 }'
}

embedded() {
    assert_json '.libraries[] | select(.embedded) | "\(.artifact) \(.version) \(.relocated_to)"' "$1"
}

test_sizes_are_those_of_unzip() {
    distribution
    run 0 list --archives --json lib
    assert_json '[.source, .classes, .release]' '["lib/fast-3.1.jar",1,8]
["lib/jackson-core-2.15.2.jar",2,8]
["lib/shop-1.0.jar",4,11]'
    local jar
    for jar in lib/*.jar; do
        run 0 list --archives --json "$jar"
        assert_json '.bytes' "$(stat -c %s "$jar")"
        assert_json '.class_bytes' "$(unzip_sum "$jar" 1 'class$')"
        assert_json '.class_packed' "$(unzip_sum "$jar" 3 'class$')"
        assert_json '.native_bytes' "$(unzip_sum "$jar" 1 'so$')"
        assert_json '.resource_bytes' "$(unzip_sum "$jar" 1 'properties$|MF$|Runnable$')"
    done
}

test_the_text_has_the_largest_first_and_then_what_each_is() {
    distribution
    echo notes >lib/README
    run 0 list --archives lib
    sed -n 2p out >first
    assert_matches first '^ +30[01] kB +300 kB  ={20} +1  Java 8 +lib/fast-3.1.jar$'
    tr -s ' ' <out >rows
    assert_has rows '3 archives' 'Coordinates com.acme:shop:1.0' 'Module acme.shop (automatic)' \
        'Main-Class shop.Main' 'Needs Java 11' 'Written in Java 75%, Kotlin 25%' \
        'java.lang.Runnable by shop.Cart' 'Coordinates fast 3.1 (no pom)' \
        'jackson-core 2.9.1 shaded in shop-1.0.jar as shop.shaded.com.fasterxml.jackson.core'
}

test_an_archive_with_no_entries() {
    distribution
    { printf 'PK\5\6' && head -c 18 /dev/zero; } >lib/void.jar
    run 0 list --archives --json lib
    assert_json 'select(.source == "lib/void.jar") | [.classes, .bytes]' '[0,22]'
    run 0 deps --unused --json lib
    assert_json 'select(.source == "lib/void.jar") | .may_be_needed' null
}

test_a_native_library_is_told_by_its_content_too() {
    mkdir tree
    { printf '\177ELF' && head -c 996 /dev/zero; } >tree/libz.so.1
    head -c 500 /dev/zero >tree/data.bin
    make_jar a.jar tree
    run 0 list --archives --json a.jar
    assert_json '[.native_bytes, .resource_bytes, .classes, .release]' '[1000,500,0,null]'
}

test_libraries_are_sorted_by_name_and_version() {
    distribution
    run 0 list --libraries --json lib
    assert_json '[.artifact, .version, .embedded]' '["fast","3.1",false]
["jackson-core","2.9.1",true]
["jackson-core","2.15.2",false]
["shop","1.0",false]'
}

test_a_library_is_shaded_only_if_its_package_has_moved() {
    class_in fat acme/Main
    pom_in fat acme app 1
    class_in fat org/apache/commons/io/Plain
    pom_in fat commons-io commons-io 2.8
    class_in fat com/codahale/metrics/Plain
    pom_in fat io.dropwizard.metrics metrics-core 4.2
    class_in fat acme/x/com/google/common/Moved
    pom_in fat com.google.guava guava 30
    class_in fat acme/json/Declared
    pom_in fat com.google.code.gson gson 2.8
    write fat/META-INF/maven/acme/app/pom.xml <<'END'
<project><properties><to>acme.json</to></properties><relocation>
  <pattern>com.google.gson</pattern> <shadedPattern>${to}</shadedPattern>
</relocation></project>
END
    class_in fat acme/shaded/org/yaml/snakeyaml/Unrecorded
    make_jar app-1-all.jar fat
    run 0 list --archives --json app-1-all.jar
    assert_json '.artifact' app
    embedded 'commons-io 2.8 null
gson 2.8 acme.json
guava 30 acme.x.com.google.common
metrics-core 4.2 null
org.yaml.snakeyaml null acme.shaded.org.yaml.snakeyaml'
}

test_the_only_pom_of_a_fat_jar_need_not_be_its_own() {
    class_in fat acme/A && class_in fat acme/B && class_in fat com/google/gson/Gson
    pom_in fat com.google.code.gson gson 2.8
    make_jar app.jar fat
    run 0 list --archives --json app.jar
    assert_json '.artifact' null
    embedded 'gson 2.8 null'
    rm -r fat/acme
    make_jar renamed.jar fat
    run 0 list --archives --json renamed.jar
    assert_json '.artifact' gson
}

test_files_saved_on_windows_say_the_same() {
    class_in tree a/A
    write tree/META-INF/maven/g/a/pom.properties \
        <<<$'\xef\xbb\xbfversion = 1.2 \r\ngroupId=g\r\nartifactId: a\r'
    write tree/META-INF/services/s.S <<<$'\xef\xbb\xbf a.A # it\r\n\r'
    make_jar a.jar tree
    run 0 list --archives --json a.jar
    assert_json '[.group, .artifact, .version, .services]' \
        '["g","a","1.2",[{"service":"s.S","provider":"a.A"}]]'
}

test_a_module_and_its_signature() {
    write src/module-info.java <<<'module acme.tool { provides Runnable with tool.Job; }'
    write src/tool/Job.java <<<'package tool; public class Job implements Runnable {
        public void run() {} }'
    javac --release 11 -d tree src/module-info.java src/tool/Job.java
    make_jar tool.jar tree
    keytool -genkeypair -keystore keys -storepass secret -alias me -dname CN=me -keyalg EC 2>err
    jarsigner -keystore keys -storepass secret tool.jar me >out
    run 0 list --archives --json tool.jar
    assert_json '[.module, .automatic, .signature, .release, .services[].provider]' \
        '["acme.tool",false,"signed",11,"tool.Job"]'
}

test_variants_do_not_raise_the_release() {
    class_in tree a/A 52
    class_in tree/META-INF/versions/17 a/A 61
    make_jar a.jar tree
    run 0 list --archives --json a.jar
    assert_json '[.release, .classes]' '[8,2]'
}

test_nested_archives_have_rows_and_a_broken_one_is_reported() {
    distribution
    mkdir -p war/WEB-INF
    mv lib war/WEB-INF
    head -c 100 war/WEB-INF/lib/shop-1.0.jar >war/WEB-INF/lib/cut.jar
    make_jar app.war war
    run 1 list --archives --json app.war
    assert_has err 'app.war!/WEB-INF/lib/cut.jar'
    assert_json 'select(.problem).source' 'app.war!/WEB-INF/lib/cut.jar'
    assert_json 'select(.source == "app.war") | [.classes, (.libraries | length)]' '[0,4]'
    assert_json '.classes' $'0\n0\n1\n2\n4'
    run 1 list --archives app.war
    assert_has out 'cannot be opened'
}

test_loose_classes_and_a_filter() {
    distribution
    run 0 list --archives --json app app/shop/Cart.class
    assert_json '[.source, .classes]' $'["app",4]\n["app/shop/Cart.class",1]'
    run 0 list --archives --json --class 'common.*' lib
    assert_json '[.source, .classes]' $'["lib/jackson-core-2.15.2.jar",1]\n["lib/shop-1.0.jar",1]'
    run 0 list --archives --json --class 'shop.*' app/shop/Cart.class
    assert_json '.classes' 1
    run 0 list --archives --json --class 'common.*' app/shop/Cart.class
    assert_json '.classes' ''
    run 2 list --archives --summary lib
}

# The limits are the defaults of MaxInlineSize, FreqInlineSize and HugeMethodLimit.
test_methods_past_the_limits_are_marked() {
    distribution
    run 0 list --largest-methods lib/shop-1.0.jar
    tr -s ' ' <out | sed 's/ shop-1.0.jar$//' >rows
    assert_file rows <<'END'
 8001 not compiled shop.Main.m8001()
 8000 not inlined shop.Main.m8000()
 326 not inlined shop.Main.m326()
 325 only if hot shop.Main.m325()
 36 only if hot shop.Main.m36()
 35 shop.Main.m35()
 5 common.Twice.m5()
END
    run 0 list --archives --json lib/shop-1.0.jar
    assert_json '[.not_inlined, .not_compiled]' '[3,1]'
}

test_the_largest_methods_are_the_largest_of_all_archives() {
    local lengths
    mapfile -t lengths < <(seq 2 2 900)
    class_in even a/Even 52 A.java "${lengths[@]}"
    mapfile -t lengths < <(seq 3 2 900)
    class_in odd a/Odd 52 A.java "${lengths[@]}"
    run 0 list --largest-methods --json even odd
    assert_json '.code_bytes' "$(seq 900 -1 701)"
}

test_duplicates_are_a_row_for_a_pair() {
    local name
    for name in A B C D E; do
        class_in one "p/q/$name"
        class_in two "p/q/$name"
    done
    class_in two p/q/E 55
    class_in three p/q/A
    make_jar one.jar one && make_jar two.jar two && make_jar three.jar three
    run 0 which --duplicates one.jar two.jar three.jar
    tr -s ' ' <out >rows
    assert_file rows <<'END'
5 classes, 1 differs one.jar shadows two.jar p.q.*
1 class, identical one.jar shadows three.jar p.q.A
END
    run 0 which --duplicates --class '*' one.jar two.jar
    assert_has out 'p.q.E' 'shadows    a different copy in two.jar!/p/q/E.class'
    run 0 which --duplicates --json one.jar two.jar
    assert_json 'select(.differs).class' p.q.E
}

run_tests
