#!/usr/bin/env bash
# The verdicts of diff against what a real JVM does with the same upgrades.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"
# shellcheck source=../support/scenarios.sh
source "$TESTS/support/scenarios.sh"

# verdicts DIRECTORY: writes "SCENARIO IMPACT ERROR" to `verdicts` for each change that has one.
verdicts() {
    run 1 diff --json "$1/old" "$1/new"
    jq -r 'select(.impact != "none") | "\(.class | split(".")[0]) \(.impact) \(.error)"' out >verdicts
}

expect() {
    grep -q "^$1 $2" verdicts || echo "$1: not '$2' but: $(grep "^$1 " verdicts | xargs)" >>wrong
}

refuse() {
    grep "^$1 ${2:-}" verdicts >>wrong || true
}

# A scenario tries one client, and diff speaks for all. These differ for that reason.
expect_for_any_client() {
    case $1 in
    # This client survives, where other scenarios show clients that do not.
    package_private_in_same_package | protected_from_subclass | final_field_only_read)
        expect "$1" 'breaking IllegalAccessError'
        ;;
    superinterface_dropped_assignment) expect "$1" 'breaking IncompatibleClassChangeError' ;;
    annotation_removed | unused_pool_entry | class_removed_*)
        expect "$1" 'breaking NoClassDefFoundError'
        ;;
    # Another client gets another error first.
    protected_through_superclass | constructor_made_protected | superclass_dropped | \
        lambda_interface_made_* | *_signature_changed)
        expect "$1" breaking
        ;;
    # JLS 13.4.16 and 13.5.7 count these as compatible.
    *_method_added | defaults_conflict) expect "$1" "note $2" ;;
    implementation_not_public) expect "$1" note ;;
    # The client is inside the library's package, or the library extends the client.
    private_in_same_package | *_made_circular) refuse "$1" breaking ;;
    *) return 1 ;;
    esac
}

test_upgrades_that_check_shares() {
    local directory name outcome
    directory=$(scenarios)
    verdicts "$directory"
    : >wrong
    while read -r name outcome; do
        if expect_for_any_client "$name" "$outcome"; then
            continue
        elif [[ $outcome == ok ]]; then
            refuse "$name" breaking
        else
            expect "$name" "breaking $outcome"
        fi
    done <"$directory/outcomes"
    assert_empty wrong
}

test_what_clients_can_reach() {
    local directory name outcome
    directory=$(scenarios_in "$TESTS/scenarios/diff")
    verdicts "$directory"
    : >wrong
    while read -r name outcome; do
        if [[ $name == *_noted ]]; then
            expect "$name" note
            refuse "$name" breaking
        elif [[ $outcome == ok ]]; then
            refuse "$name"
        else
            expect "$name" "breaking $outcome"
        fi
    done <"$directory/outcomes"
    assert_empty wrong
}

test_an_added_interface_is_not_blamed_for_a_method_that_it_does_not_pass_on() {
    write old/Lib.java <<<'public class Lib { public static void f() {} }'
    write new/Lib.java <<<'public class Lib implements Has {} interface Has { static void f() {} }'
    run 1 diff --json "$(compiled "$PWD/old")" "$(compiled "$PWD/new")"
    assert_json 'select(.breaking) | .change' removed
}

run_tests
