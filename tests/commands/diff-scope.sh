#!/usr/bin/env bash
# diff --used-by, which is threaded, and diff --relocate.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"
# shellcheck source=../support/scenarios.sh
source "$TESTS/support/scenarios.sh"

# with_impact FILE ARG...: the scenarios in which diff finds something that matters.
with_impact() {
    run 1 diff --json "${@:2}"
    jq -r 'select(.impact != "none") | .class | split(".")[0]' out | sort -u >"$1"
}

test_used_by_keeps_every_change_that_broke_a_client_on_the_jvm() {
    local at
    for at in "$(scenarios)" "$(scenarios_in "$TESTS/scenarios/diff")"; do
        with_impact all "$at/old" "$at/new"
        with_impact used "$at/old" "$at/new" --used-by "$at/app"
        assert_json 'select(.places | length == 0)' ''
        grep -v ' ok$' "$at/outcomes" | cut -d ' ' -f 1 | sort | comm -12 - all | comm -23 - used >lost
        assert_empty lost
    done
}

test_used_by_drops_what_the_client_survived_by_not_needing_it() {
    local at
    at=$(scenarios)
    with_impact used "$at/old" "$at/new" --used-by "$at/app"
    assert_has "$at/outcomes" 'final_field_only_read ok' 'unused_pool_entry ok'
    assert_lacks used final_field_only_read unused_pool_entry
}

test_used_by_gives_the_places() {
    upgrade_jars
    run 1 diff shop-1.jar shop-2.jar --used-by app.jar
    assert_has out 'add(String, int)' 'call at app.Checkout.main(Checkout.java:7)  [app.jar]'
    assert_lacks out 'add(String, long)'
    run 1 diff --json shop-1.jar shop-2.jar --used-by app.jar --used-by shop-1.jar
    assert_json '[.places[].line]' '[7,12,20,30,36]'
    assert_json '.places[0] | "\(.source) \(.class) \(.method) \(.use)"' \
        'app.jar!/app/Checkout.class app.Checkout main call'
}

test_a_place_that_is_a_field_has_the_keys_of_refs() {
    write lib/Gone.java <<<'public class Gone {}'
    write app/App.java <<<'class App { Gone held; }'
    write next/Other.java <<<'public class Other {}'
    run_javac lib -d old
    run_javac next -d new
    run_javac app -cp old -d client
    run 1 diff --json old new --used-by client
    assert_json '.places[] | [.class, .method, .field, .descriptor]' '["App",null,"held","LGone;"]'
}

test_used_by_a_stranger_or_by_nothing() {
    upgrade_jars
    run 0 diff shop-1.jar shop-2.jar --used-by log.jar
    assert_empty out
    assert_has err 'nothing in --used-by uses shop-1.jar'
    run 2 diff shop-1.jar shop-2.jar --used-by absent.jar
    run 2 diff shop-1.jar shop-2.jar --used-by shop-1.jar
}

# kit JAR PACKAGE RESULT: javac does the shading.
kit() {
    rm -rf src classes
    write src/Kit.java <<END
package $2;
public class Kit implements Comparable<Kit> {
    static final String NAME = "$2.Kit", FILE = "/${2//.//}/words.txt", OTHER = "my.org.kitchen";
    java.util.List<Kit> kit;
    public int compareTo(Kit other) { return $3; }
    public static Runnable mix(int i, long j, Kit[] all) { return () -> all[i].compareTo(null); }
}
END
    cp -r "$(compiled "$PWD/src" --release 17 -g)" classes
    echo words | write "classes/${2//.//}/words.txt"
    echo "$2.Kit" | write "classes/META-INF/services/$2.Kit"
    make_jar "$1" classes
}

test_relocate_finds_a_shaded_copy_the_same() {
    local mapping
    kit kit.jar org.kit 1
    kit shaded.jar my.org.kit 1
    run 1 diff kit.jar shaded.jar
    for mapping in org.kit=my.org.kit org/kit/=my/org/kit/ 'org.kit.**=my.org.kit.'; do
        run 0 diff --debug kit.jar shaded.jar --relocate "$mapping"
    done
    run 0 diff shaded.jar kit.jar --relocate my.org.kit=org.kit
    run 0 diff 'kit.jar!/org.kit.Kit' classes/my/org/kit/Kit.class --relocate org.kit=my.org.kit
}

test_relocate_shows_what_else_changed() {
    kit kit.jar org.kit 1
    kit shaded.jar hidden 2
    run 1 diff --json kit.jar shaded.jar --relocate org.kit=hidden
    assert_json '"\(.class) \(.member) \(.what)"' 'org.kit.Kit compareTo code'
    run 2 diff kit.jar shaded.jar --relocate hidden=org.kit
    assert_has err 'shaded.jar: no class is under org.kit'
    run 2 diff kit.jar shaded.jar --relocate org.kit
    assert_has err 'expected two packages'
}

run_tests
