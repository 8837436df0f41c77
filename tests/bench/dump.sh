#!/usr/bin/env bash
# dump against one javap process, on all of java.base and on one large class.
# shellcheck source=../support/bench.sh
source "$(dirname "$0")/../support/bench.sh"

jar=$(corpus base.jar)
mapfile -t classes < <(class_names "$jar" | sed 's|^|classes/|; s|$|.class|')
unzip -q "$jar" -d classes

peer "javap -v -p java.base" 1 javap -v -p "${classes[@]}"
ours "dump -v -p base.jar" 7 dump -v -p "$jar"
target_faster 50
target_memory 64

class=$(corpus String.class)
peer "javap -v -p String.class" 5 javap -v -p "$class"
ours "dump -v -p String.class" 31 dump -v -p "$class"
target_faster 50
