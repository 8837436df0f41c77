#!/usr/bin/env bash
# A recorded run has the same pcs, depths and variables as the JDK's debugger interface sees, for
# the programs in tests/fixtures/steps at SIZE (12), from two releases of the class-file format.
# shellcheck source=../support/corpus.sh
source "$(dirname "$0")/../support/corpus.sh"
# shellcheck source=../support/stepper.sh
source "$TESTS/support/stepper.sh"

status=0
for release in 8 17; do
    classes=$(compiled "$TESTS/fixtures/steps" -g --release "$release") || exit 2
    for source in "$TESTS"/fixtures/steps/*.java; do
        name=$(basename "$source" .java)
        compare_steps "$classes" "$name" "${SIZE:-12}" || status=1
        echo "  $name for Java $release: $(wc -l <expected) steps, $(grep -c '^[-+]{' differences) differ"
    done
done
exit $status
