#!/usr/bin/env bash
# Cost is linear in the size of an archive.
# shellcheck source=../support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

# pack_tenfold JAR DIRECTORY
pack_tenfold() (
    cd "$2"
    unzip -q "$1" -d 0
    for copy in {1..9}; do ln -s 0 "$copy"; done
    zip -qrD tenfold.jar {0..9}
    rm -r {0..9}
)

jar=$(corpus base.jar)
tenfold=$(cached "tenfold-base-$(checksum "$jar" </dev/null)" pack_tenfold "$jar")/tenfold.jar
peer "classview list base.jar" 9 "$CLASSVIEW" list "$jar"
single_peak=$peak
ours "list, ten copies of base.jar in one" 3 list "$tenfold"
target_within 12
target "memory against the peer's" "$peak / $single_peak" at-most 6 x
