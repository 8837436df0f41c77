# shellcheck shell=bash
# Stack traces from a real JVM.

# trace_jars: writes app.jar, which was compiled against shop-1.jar, and shop-2.jar.
trace_jars() {
    local sources=$TESTS/fixtures/trace old
    old=$(compiled "$sources/v1" --release 17 -g)
    make_jar app.jar "$(compiled "$sources/client" --release 17 -g -cp "$old")"
    make_jar shop-1.jar "$old"
    make_jar shop-2.jar "$(compiled "$sources/v2" --release 17 -g)"
}

# java_trace LIBRARY WAY [JAVA_OPTION...]: prints what app.jar does when it fails in that way.
java_trace() {
    LC_ALL=C.UTF-8 java -XX:TieredStopAtLevel=1 "${@:3}" -cp "app.jar:$1" app.Main "$2" 2>&1 || true
}
