#!/usr/bin/env bash
# Random programs do the same after they have been decompiled and compiled again: PROGRAMS of them
# (300) for each way of compiling, made from SEED (1). See RoundTrip.java for the WAYS.
# shellcheck source=../support/corpus.sh
source "$(dirname "$0")/../support/corpus.sh"

release=$(java -XshowSettings:properties -version 2>&1 | sed -n 's/.*java.specification.version = //p')
read -ra ways <<<"${WAYS:-8 11g $release ${release}g 8e 8eg 8s 17s 8es}"
oracle=$(compiled "$TESTS/conformance/programs/random" -cp "$ASM") || exit 2
java -XX:+UseSerialGC -cp "$oracle:$ASM:$JAVA_LIBRARIES/ecj.jar" random.RoundTrip "$CLASSVIEW" \
    "$TESTS/conformance/programs" "${SEED:-1}" "${PROGRAMS:-300}" "${ways[@]}"
