#!/usr/bin/env bash
# --from, which is threaded; and the wildcards and packages of refs.
# shellcheck disable=SC2016
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"
# shellcheck source=../support/reach.sh
source "$TESTS/support/reach.sh"

# reaches TARGET [ENTRY], misses TARGET [ENTRY]
reaches() {
    run 0 refs --json --from "${2:-app.jar}" "$1" app.jar
}

misses() {
    run 1 refs --from "${2:-app.jar}" "$1" app.jar
    assert_has err 'is not reached'
}

# How the last hop to the method itself is taken.
assert_last_hop() {
    reaches "$1"
    assert_json 'select(.kind == "method") | .path[-1].by' "$2"
}

test_every_class_that_a_run_loads_is_reached() {
    reach_jar
    java -Xlog:class+load:log -jar app.jar >/dev/null
    sed -n 's/.*\] \(app[^ ]*\) source: file:.*/\1/p' log | sort >loaded
    assert_has loaded Provider InSettings MadeByWord
    run 0 list --json --from app.jar app.jar
    assert_equal "$(jq -r .class out | sort | comm -13 - loaded)" ''
}

test_each_way_to_run_is_followed_and_named() {
    reach_jar
    assert_last_hop 'Main.Square#area' virtual
    assert_last_hop 'Main.Initialized#<clinit>' initializer
    assert_last_hop 'Main.CalledBack#toString' callback
    assert_last_hop "Main#lambda\$main\$0" lambda
    assert_last_hop 'Main.ByName#<init>' reflection
    assert_last_hop 'Main.InSettings#<init>' reflection
    assert_last_hop 'Main.ByWord#hidden' reflection
    assert_last_hop 'Main.Provider#<init>' service
}

test_what_nothing_calls_or_creates_is_left_out() {
    reach_jar
    misses 'System#exit'
    misses 'Main.NeverMade#area'
    misses 'Main.OnlyForNeverMade#one'
    misses 'Main.Unused#run'
}

test_the_path_is_a_shortest_one_with_the_pcs_of_javap() {
    reach_jar
    reaches 'Runtime#availableProcessors'
    assert_json '[.path[] | .class + "#" + .method]' '["app.Main#main","app.Main$Deeper#four"]'
    assert_json '.path[0].pc' "$(javap -c -cp app.jar app.Main | awk '/Deeper.four/ { print $1 + 0 }')"
    run 0 refs --from 'Main#longWay' 'Runtime#availableProcessors' app.jar
    assert_matches out '^  from +app\.Main\.longWay\(\)@0 +\[app\.jar\]$'
    assert_matches out '^  calls +app\.Main\$Deep\.four\(\)@0$'
}

test_an_archive_without_a_main_class_stands_for_its_api() {
    reach_jar
    zip -qd app.jar META-INF/MANIFEST.MF
    reaches 'System#exit'
    misses 'Main.OnlyForNeverMade#one'
}

test_a_class_stands_for_all_its_methods() {
    reach_jar
    reaches 'System#exit' Main.Unused
    misses 'Runtime#availableProcessors' Main.Unused
}

test_calls_are_followed_through_libraries() {
    reach_jar
    write src/Start.java <<<'class Start { static void go() { app.Main.Unused.run(); } }'
    run 0 refs --from Start#go 'System#exit' "$(compiled src -cp app.jar)" --class-path app.jar
    assert_has out 'Unused2.run()' '[app.jar]'
}

# Both methods use a class whose superclass is gone, and only the second is ever called.
gone_jar() {
    write src/Main.java <<'JAVA'
public class Main {
    static void never() { new Child(); new Other(); }
    static void middle() { new Child(); }
    public static void main(String[] args) { middle(); java.util.ServiceLoader.load(Plug.class); }
    static class Idle { Object run() { return new Other(); } }
}
class Parent {}
class Child extends Parent {}
class Other {}
interface Plug {}
JAVA
    cp -r "$(compiled src)" classes
    mkdir lib
    mv classes/Child.class lib
    rm classes/Parent.class classes/Other.class
    write classes/META-INF/MANIFEST.MF <<<'Main-Class: Main'
    write classes/META-INF/services/Plug <<<'NoSuchProvider'
    make_jar app.jar classes
}

test_check_counts_what_can_run_and_gives_the_jvms_stack_as_its_path() {
    gone_jar
    java -cp app.jar:lib Main 2>thrown && fail 'it ran'
    assert_has thrown 'NoClassDefFoundError: Parent'
    run 1 check --json app.jar --class-path lib
    assert_has out '"Other"'
    run 1 check --json --from app.jar app.jar --class-path lib
    assert_lacks out '"Other"'
    jq -r 'select(.target == "Parent") | .path | reverse[] | .class + "." + .method' out >path
    sed -n '/^Caused/q; s/^\tat \(Main[^(]*\).*/\1/p' thrown | assert_file path
    jq -r 'select(.target == "NoSuchProvider") | .path[-1].by' out | assert_file <(echo service)
    run 1 check --from app.jar app.jar --class-path lib
    assert_matches out '^ +calls +Main\.middle\(\)@0$'
}

test_check_passes_if_no_fault_can_be_reached() {
    gone_jar
    run 0 check --from 'Main.Idle#<init>' app.jar --class-path lib
    assert_has out 'reachable classes checked' '0 errors'
    run 1 check --from 'Main.Idle' app.jar --class-path lib
    assert_has out 'NoClassDefFoundError: Other'
}

test_deps_and_the_sizes_count_only_what_can_run() {
    reach_jar
    run 0 deps --json --by class app.jar
    assert_has out '"to":"app.Main$OnlyForNeverMade"' '"to":"app.Main$Unused2"'
    run 0 deps --json --by class --from app.jar app.jar
    assert_has out '"from":"app.Main$Square"'
    assert_lacks out '"to":"app.Main$OnlyForNeverMade"' '"to":"app.Main$Unused2"'
    run 0 list --json --archives --from 'Main#longWay' app.jar
    assert_json .classes "$(classview list --json --from 'Main#longWay' app.jar | wc -l)"
    (($(jq .classes out) < $(unzip -Z1 app.jar | grep -c 'class$')))
}

test_code_that_never_runs_loads_only_what_the_verifier_needs() {
    write src/Main.java <<'JAVA'
public class Main {
    static class Base {}
    static class Verified extends Base {}
    static class Dead { void run() {} }
    static class Tested {}
    static class Unnamed {}
    static void take(Base base) {}
    static void never() { take(new Verified()); new Dead().run(); }
    public static void main(String[] args) { System.out.println((Object) args instanceof Tested); }
}
JAVA
    local classes
    classes=$(compiled src -g)
    java -Xlog:class+load:log -cp "$classes" Main >/dev/null
    run 0 list --json --from Main#main "$classes"
    jq -r .class out | sort >reached
    sed -n 's/.*\] \(Main[^ ]*\) source: file:.*/\1/p' log | sort | assert_file reached
    assert_lacks reached Dead Unnamed
}

test_check_finds_what_only_the_verifier_meets() {
    write src/Main.java <<'JAVA'
public class Main {
    static void take(Base base) {}
    static void never() { take(new Derived()); }
    public static void main(String[] args) {}
}
class Root {}
class Base extends Root {}
class Derived extends Base {}
JAVA
    write other/Derived.java <<<'class Derived {}'
    cp -rL "$(compiled src -g)" lib
    mkdir app
    mv lib/Main.class app
    java -cp app:lib Main
    run 0 check --from Main#main app --class-path lib
    mv lib/Root.class .
    java -cp app:lib Main 2>thrown && fail 'it ran'
    assert_has thrown 'NoClassDefFoundError: Root'
    run 1 check --from Main#main app --class-path lib
    assert_has out 'NoClassDefFoundError: Root'
    cp Root.class "$(compiled other -g)/Derived.class" lib
    java -cp app:lib Main 2>thrown && fail 'it ran'
    assert_has thrown VerifyError
    run 1 check --from Main#main app --class-path lib
    assert_has out VerifyError
}

test_an_entry_that_is_not_there_is_refused() {
    reach_jar
    run 2 list --from 'Main#mian' app.jar
    assert_has err 'did you mean main'
    run 2 list --from other.jar app.jar
    assert_has err 'other.jar is not among the inputs'
    run 2 list --from 'java.lang.String#trim' app.jar
    assert_has err 'not a field or one of the JDK'
}

test_refs_takes_wildcards_and_packages() {
    reach_jar
    run 0 refs --json 'Runtime#avail*' app.jar
    assert_json .target 'java.lang.Runtime#availableProcessors:()I'
    run 0 refs --json 'java.lang.Runtime.avail*' app.jar
    assert_json .target 'java.lang.Runtime#availableProcessors:()I'
    run 0 refs --json '*#exit' app.jar
    assert_json .target 'java.lang.System#exit:(I)V'
    run 0 refs --json --kind call java.util.concurrent app.jar
    assert_json .target 'java.util.concurrent.Callable#call:()Ljava/lang/Object;'
    classview refs --json --kind call 'java.util.concurrent.*' app.jar | assert_file out
    run 1 refs 'java.sql.*' app.jar
}

test_which_takes_them_too() {
    reach_jar
    run 0 which --json 'app.*Unused*' app.jar
    unzip -Z1 app.jar | sed -n 's|^app/\(.*Unused.*\)\.class$|app.\1|p' | LC_ALL=C sort >expected
    jq -r .class out | assert_file expected
    run 1 which 'other.*' app.jar
    assert_has err 'no class of the inputs or the class path fits other.*'
}

test_an_archive_is_named_as_elsewhere_and_a_folder_means_its_jars() {
    reach_jar
    mkdir lib empty
    mv app.jar lib/tool-1.0.jar
    classview list --json --from lib/tool-1.0.jar lib >expected
    assert_has expected Provider
    local entry
    for entry in lib ./lib/ "$PWD/lib/tool-1.0.jar" tool-1.0.jar tool-1.0 tool; do
        classview list --json --from "$entry" lib | assert_file expected
    done
    run 2 list --from empty empty lib
    assert_has err 'no Main-Class and no public class'
}

test_a_boot_jar_starts_at_its_start_class() {
    mkdir -p boot/BOOT-INF
    cp -r "$(fixture reach)" boot/BOOT-INF/classes
    write boot/META-INF/MANIFEST.MF <<<$'Main-Class: org.springframework.boot.loader.JarLauncher\nStart-Class: app.Main'
    make_jar boot.jar boot
    run 0 refs --json --from boot.jar 'Runtime#availableProcessors' boot.jar
    assert_json '.path[0] | .class + "#" + .method' 'app.Main#main'
}

test_a_misspelt_target_is_not_taken_for_one_out_of_reach() {
    reach_jar
    run 2 refs --from app.jar 'Runtime#exce' app.jar
    run 2 refs --from app.jar 'app.Mian' app.jar
    assert_has err 'did you mean app.Main'
    run 1 refs --from app.jar org.absent.JndiLookup app.jar
}

run_tests
