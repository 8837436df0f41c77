#!/usr/bin/env bash
# shellcheck source=../support/keys.sh
source "$(dirname "$0")/../support/keys.sh"

class=$(corpus String.class)
peer "javap -v -p String.class" 5 javap -v -p "$class"
first_screen "String.class, first screen" 21 magic "$class"
target_faster 40

jar=$(corpus jdk.jar)
peer "unzip -Z1 jdk.jar" 21 unzip -Z1 "$jar"
first_screen "jdk.jar, first screen" 21 Classes "$jar"
target_within 1.5
target_memory 40

# Without -X, zip gives each entry fields for its times and owner, and lists the folders too.
unzip -qo "$jar" -d classes
(cd classes && zip -qr1 ../plain.jar .)
peer "unzip -Z1 of the same from zip -r" 21 unzip -Z1 plain.jar
first_screen "the same from zip -r, first screen" 21 Classes plain.jar
target_within 1.25
