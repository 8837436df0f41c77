# shellcheck shell=bash
# Holds `deps` to jdeps.

# jdeps_edges LEVEL JAR...: sorted lines "FROM TO", of archives by their file names.
jdeps_edges() {
    local mode=-verbose:$1 release
    [[ $1 != archive ]] || mode=-summary
    release=$(jdeps --version | grep -oE '^[0-9]+')
    jdeps "$mode" -filter:none --multi-release "$release" "${@:2}" |
        awk -v level="$1" '$2 == "->" && (level == "archive") == ($0 !~ /^ /) {
            if (level == "archive") { sub(/.*\//, "", $3); if ($3 == "not") $3 = "not found" }
            for (i = 1; i <= 3; i += 2) { sub(/^[0-9]+\//, "", $i); sub(/^<unnamed>$/, "", $i) }
            if ($1 != $3) print $1, $3
        }' | sed -E 's/ (JDK|jdk8internals)$/ not found/' | sort -u
}

# our_edges LEVEL JAR...: the same, from `deps`.
our_edges() {
    classview deps --json --by "$1" "${@:2}" |
        jq -r '[.from, .to | sub(".*/"; "")] | select(.[0] != .[1]) | join(" ")' | sort -u
}

# unexplained_edges JAR...: of the edges between classes on standard input, those that have a place
# which jdeps should have seen. It overlooks the values in annotations, the components of records,
# the types that only a lambda's call site names and, in JDK 17, the bounds of a class's parameters.
unexplained_edges() {
    sort -u | comm -12 - <(classview deps --json --by class --places "$@" | jq -r '
        select(any(.places[]; (.role | IN("annotation", "descriptor"))
            or (.role == "signature" and .descriptor == null) | not))
        | "\(.from) \(.to)"' | sort -u)
}

# miscounted_edges JAR...: those whose count is not the number of their places.
miscounted_edges() {
    classview deps --json --by class --of '*' --places "$@" |
        jq -r 'select(.uses != (.places | length)) | "\(.from) \(.to)"'
}
