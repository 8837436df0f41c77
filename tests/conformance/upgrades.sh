#!/usr/bin/env bash
# diff --breaking against a JVM that runs clients of an old library on its next version: PAIRS of
# them (1,000), made from SEED (1).
# shellcheck source=../support/corpus.sh
source "$(dirname "$0")/../support/corpus.sh"

oracle=$(compiled "$TESTS/conformance/upgrades") || exit 2
java -XX:+UseSerialGC -cp "$oracle" oracle.Upgrades "$CLASSVIEW" "${SEED:-1}" "${PAIRS:-1000}"
