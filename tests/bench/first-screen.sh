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
