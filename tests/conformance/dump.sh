#!/usr/bin/env bash
# dump against javap 25: every class with -v -p, and a spread of them with each other set of flags.
# Classes on which javap itself reports an error are named and left out.
# shellcheck source=../support/corpus.sh
source "$(dirname "$0")/../support/corpus.sh"
# shellcheck source=../support/javap.sh
source "$TESTS/support/javap.sh"

SPREAD=${SPREAD:-400}
FLAG_SETS=('' -p -public -protected '-package -s' -c -l '-c -l -private' '-constants -p'
    '-s -constants -protected' '-c -s -l -constants -public' -sysinfo -verbose '-v -public'
    '-v -protected -constants')

if [[ $(javap -version) != 25* ]]; then
    echo "  skipped: dump follows javap 25, and this is $(javap -version). Set JDK."
    exit 0
fi

# Copies the listings that hold no error, and writes the paths of their classes to the file `sound`.
without_errors() {
    LC_ALL=C awk -v top="$PWD/" '
        function finish(i) {
            if (path != "" && !failed) {
                print path > "sound"
                for (i = 0; i < count; i++) print lines[i]
            }
            count = failed = 0
        }
        /^Classfile / { finish(); path = substr($0, 11 + length(top)) }
        /^Error: / { failed = 1 }
        { lines[count++] = $0 }
        END { finish() }'
}

# compare LIST FLAG...: with the file `expected`.
compare() {
    local differences
    run_dump "${@:2}" <"$1" 2>/dev/null | with_faults_of_25 | comparable >actual
    differences=$(diff -a expected actual | tee differences | grep -ac '^[<>]')
    printf '    %-32s %6d classes, %d lines differ\n' "${*:2}" "$(wc -l <"$1")" "$differences"
    head -20 differences
    ((differences == 0)) || failed=1
}

compare_classes() {
    local flags
    find classes -name '*.class' -type f | LC_ALL=C sort >all
    run_javap -v -p <all 2>/dev/null | without_errors | comparable >expected
    LC_ALL=C sort sound | LC_ALL=C comm -23 all - | sed 's|^classes/|    javap reports an error: |'
    compare sound -v -p
    awk -v step=$(($(wc -l <sound) / SPREAD + 1)) '(NR - 1) % step == 0' sound >spread
    for flags in "${FLAG_SETS[@]}"; do
        read -ra flags <<<"$flags"
        run_javap "${flags[@]}" <spread 2>/dev/null | comparable >expected
        compare spread "${flags[@]}"
    done
    rm -rf classes sound
}

cd "$(pwd -P)" || exit 2
failed=0
echo "  assembled classes"
odd_classes classes
compare_classes
for jar in $JARS; do
    echo "  $jar"
    unzip -qo "$jar" '*.class' -d classes || exit 2
    compare_classes
done
exit $failed
