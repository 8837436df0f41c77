#!/usr/bin/env bash
# A slice of tests/conformance/upgrades.sh: generated upgrades, with the JVM at hand as the oracle.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

test_generated_upgrades() {
    java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp "$(compiled "$TESTS/conformance/upgrades")" \
        oracle.Upgrades "$CLASSVIEW" 1 48
}

run_tests
