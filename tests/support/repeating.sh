# shellcheck shell=bash
# repeating FILE DIGIT: #2 is a String of 60,000 such digits, loaded 16,000 times. An annotation
# holds the text 30,000 times.
repeating() {
    assemble "$1" <<END
quiet:string:$(printf '%060000d' 0 | tr 0 "$2")
cafebabe 0000 u2:49 pool 0021 class:A class:java/lang/Object 0000 0000
0001 0009 utf8:f 'utf8:()V' 0001 utf8:Code { 0001 0000 { 120257*16000 b1 } 0000 0000 }
0001 utf8:RuntimeVisibleAnnotations { 0001 'utf8:LX;' 0001 utf8:v 5b u2:30000 730001*30000 }
END
}
