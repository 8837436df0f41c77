#!/usr/bin/env bash
# Edits real jars throughout. A JVM must verify each copy as it does the original, and no edit may
# break linkage.
# shellcheck source=../support/corpus.sh
source "$(dirname "$0")/../support/corpus.sh"

mkdir tools
cp "$(fixture editing)/Verify.class" tools
echo 'public class Trace { public static void enter(String name) {} }' >Trace.java
javac -d tools Trace.java
failed=0

# verdict JAR: how many classes verify, and how many fail with each error.
verdict() {
    java -Xverify:all -cp "$1:tools" Verify "$1" 2>&1 | sed 's/^.*: //' | sort | uniq -c | xargs
}

# try JAR EDIT...
try() {
    if classview edit "$1" -o new.jar --force --drop-signature "${@:2}" >report 2>notes &&
        [[ $(verdict new.jar) == "$expected" ]]; then
        echo "  ${1##*/}: $(head -n 1 report)"
    else
        echo "  ${1##*/}: FAILED ${*:2}"
        head -n 20 report notes
        failed=1
    fi
}

guava=$JAVA_LIBRARIES/guava.jar
expected=$(verdict "$guava")
for name in base.Preconditions collect.ImmutableList collect.ImmutableMap.Builder; do
    try "$guava" --rename-class com.google.common.$name com.google.common.${name}2
done
try "$guava" --rename-member com.google.common.collect.ImmutableCollection#asList listed
try "$guava" --rename-member com.google.common.collect.Multimap#putAll putEach
try "$guava" --rename-package com.google.common shaded.guava
try "$guava" --rename-package com.google.common.collect com.google.common.collect.inner
# Nothing in Guava uses this class.
try "$guava" --remove-class com.google.common.net.HostSpecifier --add-class com.google.common.net.Spare

for jar in $JARS; do
    # A class loader takes the JDK's classes from the JDK alone.
    [[ $(class_names "$jar" | grep -cx java/lang/Object) == 0 ]] || continue
    expected=$(verdict "$jar")
    try "$jar" --hook '*=Trace#enter'
done
exit $failed
