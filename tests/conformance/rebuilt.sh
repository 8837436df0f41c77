#!/usr/bin/env bash
# Two large programs, decompiled and compiled again, do just what they did: ecj writes the same
# bytes for the source of Guava as we decompile it, and Rhino gives the same results on scripts.
# It needs Debian's libecj-java, librhino-java and ant.
# shellcheck source=../support/corpus.sh
source "$(dirname "$0")/../support/corpus.sh"
set -e

# rebuild NAME: NAME.jar with its classes made anew, in the folder NAME.
rebuild() {
    local jar=$JAVA_LIBRARIES/$1.jar
    classview decompile --jdk "$JDK" --class-path "$JAVA_LIBRARIES/ant.jar" -d "$1-source" "$jar"
    unzip -q -d "$1" "$jar" -x '*.class'
    run_javac "$1-source" -cp "$JAVA_LIBRARIES/ant.jar" -d "$1" 2>log || die "$(cat log)"
    echo "  $1: $(find "$1" -name '*.class' | wc -l) classes rebuilt"
}

# compile_with ECJ FOLDER
compile_with() {
    java -cp "$1" org.eclipse.jdt.internal.compiler.batch.Main -8 -g -nowarn -proc:none \
        -proceedOnError -encoding UTF-8 -d "$2" source >"$2.log" 2>&1 || true
}

# run_with RHINO OPTIMISATION: as its interpreter (-1), or as the classes that it generates (9).
run_with() {
    java -cp "$1" org.mozilla.javascript.tools.shell.Main -version 200 -opt "$2" \
        "$TESTS/conformance/programs/scripts.js"
}

rebuild ecj
classview decompile --jdk "$JDK" -d source "$JAVA_LIBRARIES"/{guava,ecj,js}.jar
compile_with "$JAVA_LIBRARIES/ecj.jar" before
compile_with ecj after
diff -r before after
diff before.log after.log
echo "  ecj: the same $(find after -name '*.class' | wc -l) classes from $(find source -name '*.java' | wc -l) files"

rebuild js
for level in -1 9; do
    run_with "$JAVA_LIBRARIES/js.jar" $level >expected
    run_with js $level | diff expected -
    echo "  Rhino at -opt $level: the same $(wc -l <expected) lines"
done
