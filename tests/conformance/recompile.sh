#!/usr/bin/env bash
# How many top-level classes of each of $JARS compile again from their decompiled text, each alone
# against its jar and LIBRARIES (a class path). VINEFLOWER and CFR may name those decompilers' jars;
# ours must then compile at least as often as theirs. Recompiled code has to use the same members
# and arithmetic, and fewer than 1 method in 1,000 may be left as instructions.
# shellcheck source=../support/corpus.sh
source "$(dirname "$0")/../support/corpus.sh"
set -e

[[ ${JARS:?} != "$(corpus jdk.jar)" ]] || JARS=$JAVA_LIBRARIES/guava.jar
libraries=${LIBRARIES:-$(printf "$JAVA_LIBRARIES/%s.jar:" jsr305 error_prone_annotations checker-qual)}
peer=$(compiled "$TESTS/conformance/peers/recompile" -cp "$ASM"):$ASM
folders=(classview ${VINEFLOWER:+vineflower} ${CFR:+cfr})

row() {
    printf '  %-36s' "$1"
    printf ' %10s' "${@:2}"
    echo
}

row '' files "${folders[@]}" methods 'left out' 'other uses'
for jar in $JARS; do
    rm -rf classview* vineflower* cfr*
    classview decompile --jdk "$JDK" --class-path "$libraries" -d classview "$jar" 2>left || (($? == 1))
    [[ ! ${VINEFLOWER:-} ]] ||
        java -jar "$VINEFLOWER" --silent "-e=${libraries//:/,}" "$jar" vineflower &>/dev/null
    [[ ! ${CFR:-} ]] ||
        java -jar "$CFR" "$jar" --extraclasspath "$libraries" --outputdir cfr --silent true &>/dev/null
    read -ra counts < <(java -cp "$peer" Recompile "$jar" "$libraries" "${folders[@]}")
    java -cp "$peer" SameUses "$jar" classview.classes >uses
    row "${jar##*/}" "${counts[@]}" "$(classview frames --json "$jar" | wc -l)" \
        "$(grep -c 'not decompiled' left)" "$(wc -l <uses)" | tee -a table
    cat classview.errors left uses >>findings
done
read -ra all < <(awk '{ for (i = 2; i <= NF; i++) sum[i] += $i }
    END { for (i = 2; i <= NF; i++) printf "%d ", sum[i]; print "" }' table)
row all "${all[@]}"
[[ ! ${VERBOSE:-} ]] || cat findings
# Without a peer, the share to reach is the one that Vineflower has had on common libraries.
((all[1] * 1000 >= all[0] * 963 && all[-2] * 1000 < all[-3]))
for ((i = 2; i <= ${#folders[@]}; i++)); do ((all[1] >= all[i])); done
