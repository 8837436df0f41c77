#!/usr/bin/env bash
# Inputs of odd shapes, each at two sizes: four times the input may take six times as long, where a
# quadratic algorithm takes sixteen.
# shellcheck source=../support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

shapes=({methods,fields,constants,overloads}-30000 {edited,grown,interfaces}-3000)
maker=$(compiled "$TESTS/bench/shapes" -cp "$ASM")

# grows SHAPE-SIZE ARG...: an argument that starts with @ stands for the jar at each size.
grows() {
    local small=${1%-*}-$((${1#*-} / 4)) arguments=("${@:2}")
    [[ -f $1-old.jar ]] || java -cp "$maker:$ASM" Shapes "$1" "$small"
    peer "classview $2, $small" 5 "$CLASSVIEW" "${arguments[@]/#@/$small}" --jdk "$JDK"
    ours "$2, $1" 5 "${arguments[@]/#@/$1}" --jdk "$JDK"
    target_within 6
}

for shape in "${shapes[@]}"; do
    grows "$shape" diff @-old.jar @-new.jar
done
for shape in overloads-30000 grown-3000 interfaces-3000; do
    grows "$shape" check @-old.jar
    grows "$shape" refs 'p.C0#root' @-old.jar
done
