#!/usr/bin/env bash
# shellcheck source=../support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

guava=$JAVA_LIBRARIES/guava.jar
old=com.google.common.base.Preconditions
new=com.google.common.base.Checks
classes=$(compiled "$TESTS/bench/peers/rename" -cp "$ASM")

peer "ASM's ClassRemapper, Preconditions in Guava" 5 \
    java -cp "$ASM:$classes" Rename "$guava" asm.jar $old $new
ours "edit --rename-class, and its link check" 9 \
    edit "$guava" -o new.jar --force --rename-class $old $new
target_faster 3
target_memory 100
ours "edit --rename-member checkNotNull" 9 \
    edit "$guava" -o new.jar --force --rename-member $old#checkNotNull present
ours "edit --hook, every method of Guava" 5 edit "$guava" -o new.jar --force --hook '*=Trace#enter'
ours "edit --rename-package, all of Guava" 5 \
    edit "$guava" -o new.jar --force --rename-package com.google.common shaded.guava
