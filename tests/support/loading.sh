# shellcheck shell=bash
# For the tests of loading, in which the JVM on the PATH gives each expected value.
# shellcheck source=test.sh
source "$(dirname "${BASH_SOURCE[0]}")/test.sh"

CLASSES=$(fixture loading) || exit
JAVA_HOME=$(default_jdk)
export JAVA_HOME

# pack JAR MANIFEST CLASS...: the manifest is a format for printf, or empty for none.
pack() {
    local class
    rm -rf packed
    mkdir -p packed "$(dirname "$1")"
    for class in "${@:3}"; do write "packed/$class.class" <"$CLASSES/$class.class"; done
    # shellcheck disable=SC2059
    [[ -z $2 ]] || printf "$2" | write packed/META-INF/MANIFEST.MF
    make_jar "$1" packed
}

# app [HEADERS] and lib [MANIFEST]: app.Main needs p.L and p.M.
app() {
    pack app.jar "Main-Class: app.Main\n${1:-}" app/Main
}

lib() {
    pack lib.jar "${1:-}" p/L p/M
}

# jvm ARG...: "ok", or the error that ends the run.
jvm() {
    if java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC "$@" >trace 2>&1; then
        echo ok
    else
        grep -oE 'NoClassDefFoundError|ClassFormatError|IllegalAccessError|SecurityException|ServiceConfigurationError' trace |
            head -n 1 | grep . || echo LaunchError
    fi
}

# verdict OUTCOME ARG...: check has that error and no other.
verdict() {
    run "$([[ $1 == ok ]] && echo 0 || echo 1)" check "${@:2}"
    assert_equal "$(sed -n 's/^error: \([A-Za-z]*\).*/\1/p' out | sort -u)" "${1#ok}"
}

# on_path OUTCOME PATH: both say so of app.jar with that class path. An empty outcome is whichever
# the JVM gives, where releases differ.
on_path() {
    local outcome
    outcome=$(jvm -cp "app.jar:$2" app.Main)
    assert_equal "$outcome" "${1:-$outcome}"
    verdict "$outcome" app.jar --class-path "$2"
}

# as_jar OUTCOME JAR [OPTION...]: the same for java -jar.
as_jar() {
    local outcome
    outcome=$(jvm "${@:3}" -jar "$2")
    assert_equal "$outcome" "${1:-$outcome}"
    verdict "$outcome" "${@:2}"
}
