#!/usr/bin/env bash
# A slice of tests/conformance/run-steps.sh: the JDK's debugger interface is the oracle.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"
# shellcheck source=../support/stepper.sh
source "$TESTS/support/stepper.sh"

test_loops_recursion_and_longs() {
    compare_steps "$(fixture steps)" Numbers 4
}

test_exceptions() {
    compare_steps "$(fixture steps)" Failures 5
}

test_constructors_and_lambdas() {
    compare_steps "$(fixture steps)" Objects 4
}

run_tests
