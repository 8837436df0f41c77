#!/usr/bin/env bash
# check as a gate for a build: the overview, baselines, and setting findings aside.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"
# shellcheck source=../support/scenarios.sh
source "$TESTS/support/scenarios.sh"

# build DIRECTORY [JAVAC_OPTION...]: compiles lines of "pkg.Name DECLARATION" from standard input.
build() {
    local name declaration
    rm -rf "$1" "$1.src"
    while read -r name declaration; do
        echo -e "package ${name%.*}; $declaration" | write "$1.src/${name//.//}.java"
    done
    cp -r "$(compiled "$PWD/$1.src" --release 17 -g "${@:2}")" "$1"
}

# pack JAR DIRECTORY PATH...
pack() {
    mkdir -p "$(dirname "$1")"
    (cd "$2" && zip -qrX "$OLDPWD/$1" "${@:3}")
}

test_conflicts_come_before_missing_libraries() {
    upgrade_jars
    unzip -q app.jar -d app
    pack audit.jar app app/Audit.class "app/Audit\$Strict.class"
    pack till.jar app app/Checkout.class
    run 1 check audit.jar till.jar shop-2.jar
    sed '/^error: /,$d' out >top
    assert_matches top '^4 classes checked for Java 17: 2 errors, 1 warning'
    assert_has top 'till.jar → shop-2.jar: 1 error' 'missing library: org.log'
    assert_matches top '^ +1 +- +- +- +1 +till.jar$'
    assert_matches top '^ +- +- +- +1 +- +audit.jar$'
    assert_equal "$(sed -n 's/^error: \([A-Za-z]*\).*/\1/p' out | xargs)" \
        'NoSuchMethodError NoClassDefFoundError'
    run 1 check --json audit.jar till.jar shop-2.jar
    assert_equal "$(jq -r '"\(.kind) \(.library)"' out | sort -u | xargs)" \
        'conflict null missing org.log'
}

library_and_user() {
    build all <<'END'
org.kit.A public class A {}
org.kit.B public class B {}
org.kit.io.C public class C {}
org.kit.spi.D public class D {}
org.kit.spi.E public class E {}
app.Main class Main { Object[] all = { new org.kit.A(), new org.kit.B(), new org.kit.io.C() }; }
app.Other class Other { Object it = new org.kit.spi.E(); }
END
}

test_a_library_is_one_group_though_a_subpackage_is_there() {
    library_and_user
    pack app.jar all app/Main.class
    pack spi.jar all org/kit/spi
    run 1 check app.jar --class-path spi.jar
    assert_has out '1 error, 0 warnings, in 3 places' 'these classes of org.kit is not'
}

test_a_class_gone_from_a_present_package_is_a_conflict() {
    library_and_user
    pack app.jar all app/Other.class
    pack spi.jar all org/kit/spi/D.class
    run 1 check app.jar --class-path spi.jar
    assert_has out 'its package is in spi.jar'
    run 1 check --json app.jar --class-path spi.jar
    assert_json .kind conflict
}

test_a_manifest_can_declare_a_library_optional() {
    library_and_user
    printf 'Import-Package: org.kit;version="[1,2)";resolution:=optional,org.kit.io;version=1\n' |
        write all/META-INF/MANIFEST.MF
    pack app.jar all META-INF app/Main.class
    run 1 check --json app.jar
    assert_json 'select(.optional) | .target' $'org.kit.A\norg.kit.B'
}

test_a_baseline_passes_until_a_jar_is_swapped() {
    upgrade_jars
    mkdir lib
    cp app.jar shop-1.jar lib
    run 0 check 'lib/*' --write-baseline known
    grep -v '^#' known | assert_file <(
        cat <<'END'
classview-baseline 1
error NoClassDefFoundError app.Audit org.log.spi.Sink
error NoClassDefFoundError app.Audit#record org.log.Log
END
    )
    run 0 check 'lib/*' --baseline known
    assert_has out '0 new errors' '2 places in the baseline'
    rm lib/shop-1.jar
    cp shop-2.jar lib
    run 1 check 'lib/*' --baseline known
    assert_has out '1 new error' NoSuchMethodError
    assert_lacks out org.log
    run 1 check --json 'lib/*' --baseline known
    assert_json 'select(.error != "NoSuchMethodError")' ''
}

test_a_baseline_survives_a_rebuild_but_not_a_new_use() {
    local lambda='Runnable r = () -> new gone.G();' inner='Object o = new Object() { Object g = new gone.G(); };'
    build one <<END
gone.G public class G {}
app.A class A { void f() { $lambda $inner } }
END
    build two <<END
gone.G public class G {}
app.A class A { void e() { Runnable r = () -> {}; new Object() {}; } \\n void f(int i) { i++; $lambda $inner } }
END
    build three <<END
gone.G public class G {}
app.A class A { void f() { $lambda $inner } void g() { new gone.G(); } }
END
    pack app-1.0.jar one app
    pack other/app-1.1-SNAPSHOT.jar two app
    pack app-1.2.jar three app
    run 0 check app-1.0.jar --write-baseline known
    run 0 check other/*.jar --baseline known --write-baseline again
    cmp known again
    run 1 check app-1.2.jar --baseline known
    assert_has out app.A.g
}

test_stale_lines_are_named_and_do_not_fail() {
    upgrade_jars
    run 0 check app.jar shop-1.jar --write-baseline known
    run 0 check app.jar shop-1.jar log.jar --baseline known
    assert_has out 'known:3: error NoClassDefFoundError app.Audit org.log.spi.Sink' '2 stale lines'
    run 0 check --json app.jar shop-1.jar log.jar --baseline known
    assert_empty out
    assert_has err 'known:4: stale: '
    run 0 check app.jar shop-1.jar --baseline known --ignore 'org.*'
    assert_lacks out stale
    run 0 check app.jar shop-1.jar --baseline known --class Checkout
    assert_lacks out stale
}

test_a_baseline_is_read_as_editors_save_it() {
    local variant
    upgrade_jars
    run 0 check app.jar shop-2.jar --write-baseline known
    sed 's/$/\r/' known >crlf
    printf '\xEF\xBB\xBF%s' "$(<known)" >marked
    iconv -t UTF-16 crlf >wide
    sed 's/ /\t /g; s/.*/  &  # why\n/' known >spaced
    cat known known >twice
    for variant in crlf marked wide spaced twice; do
        run 0 check app.jar shop-2.jar --baseline "$variant"
        assert_lacks out stale
    done
}

test_a_bad_baseline_is_refused_with_its_line() {
    upgrade_jars
    run 2 check app.jar --baseline absent
    assert_has err 'absent: no such baseline'
    printf 'classview-baseline 1\n\n<<<<<<< HEAD\n' >merged
    run 2 check app.jar --baseline merged
    assert_has err 'merged:3: expected'
    run 0 check app.jar --write-baseline merged
    run 0 check app.jar --baseline merged
    echo 'classview-baseline 2' >later
    run 2 check app.jar --baseline later
    assert_has err 'later:1: this classview reads only'
}

test_writing_keeps_comments_links_and_what_is_no_baseline() {
    upgrade_jars
    run 0 check app.jar shop-2.jar --write-baseline known
    sed -i 's/.*Sink$/# logging is optional\n&  # since 2.0/' known
    chmod 600 known
    ln -s known link
    run 0 check app.jar shop-1.jar --write-baseline link
    assert_has known '# logging is optional' 'Sink  # since 2.0'
    assert_lacks known NoSuchMethodError
    assert_equal "$(stat -c %a known)" 600
    cp known before
    run 2 check app.jar absent.jar --write-baseline known
    cmp before known
    cp app.jar before
    run 2 check --write-baseline app.jar shop-1.jar
    assert_has err 'will not write app.jar'
    cmp before app.jar
}

test_findings_are_set_aside_by_their_maker() {
    upgrade_jars
    run 1 check --json app.jar shop-2.jar --ignore-in app.Audit
    assert_json 'select(.class != "app.Checkout")' ''
    run 0 check app.jar shop-2.jar --ignore-in Audit --ignore-in 'app.Check*'
    run 1 check app.jar shop-2.jar --ignore-in 'shop-*.jar'
    mkdir lib
    cp app.jar shop-2.jar lib
    run 0 check lib --ignore-in app.jar
    assert_has out '7 places ignored'
    run 0 check lib/app.jar shop-2.jar --ignore-in lib/'*'
    run 0 check lib --ignore-in "$PWD/lib/app.jar"
    run 0 check lib --ignore-in app
    run 1 check lib --ignore-in shop
}

test_a_subfolder_does_not_shadow_the_jars_above_it() {
    upgrade_jars
    mkdir -p lib/attic
    cp app.jar log.jar shop-1.jar lib
    cp shop-2.jar lib/attic
    run 0 check lib
    assert_has out 'is loaded instead, from lib/shop-1.jar'
}

test_a_wildcard_is_the_jars_of_a_folder() {
    upgrade_jars
    mkdir -p lib/attic empty
    cp app.jar log.jar shop-1.jar lib
    cp shop-2.jar lib/attic
    touch lib/notes.txt
    java -cp 'lib/*' app.Checkout
    run 0 check 'lib/*'
    assert_has out '0 errors, 0 warnings'
    run 0 list lib/*.jar
    mv out expected
    run 0 list 'lib/*.jar'
    cmp expected out
    run 2 check 'empty/*'
    assert_has err 'empty/*: no jar in that folder'
    run 2 diff 'lib/*' lib
    assert_has err '3 files match'
}

test_duplicates_that_the_input_never_touches_are_not_reported() {
    upgrade_jars
    unzip -q app.jar -d app
    pack audit.jar app app/Audit.class
    run 0 check audit.jar --class-path log.jar:shop-1.jar:shop-2.jar
    assert_has out '0 errors, 0 warnings'
    run 0 check app.jar --class-path log.jar:shop-1.jar:shop-2.jar
    assert_has out 'DuplicateClass: shop.Cart'
}

run_tests
