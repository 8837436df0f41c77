#!/usr/bin/env bash
# The edges of `deps` against those of jdeps, for each jar alone and then for all together. Ours may
# be more only by what jdeps is known to overlook. jdeps refuses a jar whose module lacks another,
# so it gets copies with no module-info. It also lets a jar stand in for a package of the JDK, as no
# JVM does, so leave out such jars as stax-api.
# shellcheck source=../support/corpus.sh
source "$(dirname "$0")/../support/corpus.sh"
# shellcheck source=../support/jdeps.sh
source "$TESTS/support/jdeps.sh"
export JAVA_HOME=$JDK

status=0
# differ WHAT FILE: the file's lines are faults.
differ() {
    [[ -s $2 ]] || return 0
    echo "    $(wc -l <"$2") $1, such as:" && head -n 5 "$2"
    status=1
}

# compare LEVEL JAR...
compare() {
    jdeps_edges "$@" >theirs
    our_edges "$@" >ours
    comm -23 theirs ours >lacking
    comm -13 theirs ours >extra
    echo "  by $1: $(wc -l <theirs) edges of jdeps; $(wc -l <lacking) lacking, $(wc -l <extra) more"
    differ "lacking" lacking
}

mkdir jars
for jar in $JARS; do
    copy=jars/${jar##*/}
    cp "$jar" "$copy"
    zip -qd "$copy" module-info.class '*/module-info.class' &>/dev/null
    echo "  $jar"
    compare class "$copy"
    unexplained_edges "$copy" <extra >faults
    differ "that jdeps should have too" faults
    miscounted_edges "$copy" >faults
    differ "miscounted" faults
done
echo "  all together"
compare package jars/*
compare archive jars/*
exit $status
