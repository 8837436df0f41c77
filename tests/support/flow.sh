# shellcheck shell=bash
# Inputs that the tests of `frames` and of the Code view share.

# flow_class: copies Flow.class here, away from its source.
flow_class() {
    cp "$(fixture flow)/flow/Flow.class" .
}

# bad_class [SOURCE_FILE]: writes Bad.class. Its method adds a float to an int, then has dead code.
bad_class() {
    assemble Bad.class <<END
cafebabe 0000 u2:49 pool 0021 class:Bad class:java/lang/Object 0000 0000
0001 0009 utf8:f 'utf8:()I' 0001 utf8:Code { 0002 0000 { 04 0c 60 ac 00 } 0000
    0001 utf8:LineNumberTable { 0001 0000 0001 } }
0001 utf8:SourceFile { 'utf8:${1:-Bad.java}' }
END
}
