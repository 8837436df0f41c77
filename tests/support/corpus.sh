# shellcheck shell=bash
# Large real inputs and the peers' tools, for the benchmarks and the comparisons. JDK names the JDK
# that supplies both; by default it is the one on the PATH.
# shellcheck source=paths.sh
source "$(dirname "${BASH_SOURCE[0]}")/paths.sh"

JDK=${JDK:-$(default_jdk)}
JAVA_LIBRARIES=${JAVA_LIBRARIES:-/usr/share/java}
ASM=$JAVA_LIBRARIES/asm-all.jar
export JDK JAVA_LIBRARIES ASM PATH=$JDK/bin:$PATH LC_ALL=C.UTF-8

pack_jdk() {
    local module
    jimage extract --dir "$1/modules" --include 'regex:.*\.class' "$JDK/lib/modules" || return
    for module in "$1"/modules/*/; do
        (cd "$module" && find . -type f ! -name module-info.class | LC_ALL=C sort |
            zip -qX -g -@ "$1/jdk.jar" &>/dev/null)
    done
    make_jar "$1/base.jar" "$1/modules/java.base"
    cp "$1/modules/java.base/java/lang/String.class" "$1"
    rm -rf "$1/modules"
}

# corpus NAME: the path of base.jar (java.base), jdk.jar (every module) or String.class.
corpus() {
    local directory
    directory=$(cached "jdk-$(checksum "$JDK" <"$JDK/release")" pack_jdk) || exit 2
    echo "$directory/$1"
}

# class_names JAR: the entries that are classes, without their ending.
class_names() {
    unzip -Z1 "$1" | sed -n 's/\.class$//p'
}

# run_scripts DIRECTORY [NAME...]: runs DIRECTORY/NAME.sh, or every script there, one at a time and
# each in an empty directory. Prints how many passed.
run_scripts() {
    local directory=$1 names=("${@:2}") name script work passed=0 failed=0
    if ((${#names[@]} == 0)); then
        for script in "$directory"/*.sh; do names+=("$(basename "$script" .sh)"); done
    fi
    for name in "${names[@]}"; do
        [[ -f $directory/$name.sh ]] || die "$directory has no $name.sh"
        printf '\n%s\n' "$name"
        work=$(mktemp -d)
        if (cd "$work" && bash "$directory/$name.sh"); then ((++passed)); else ((++failed)); fi
        rm -rf "$work"
    done
    printf '\n%d passed, %d failed\n' $passed $failed
    ((failed == 0))
}
