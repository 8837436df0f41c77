#!/usr/bin/env bash
# Keys in the views of a whole program, and in Java, Source and the reference, on MANY_JARS, which
# the names below take to be Spark, and on TIMES times that. Work that shows its progress is waited
# for, and not timed.
# shellcheck source=../support/keys.sh
source "$(dirname "$0")/../support/keys.sh"

[[ ${MANY_JARS:-} ]] || exit 0

RIGHT='\033[C' LEFT='\033[D' PAGE_DOWN='\033[6~'
MAPPER=com.fasterxml.jackson.databind.ObjectMapper

moves() {
    repeat "$1" G k '\033[5~' g "$PAGE_DOWN" j j k g
}

# Each of the first rows leads to a page, and the largest jars on down to a class.
overview() {
    local row
    moves 2
    for row in {1..9}; do
        repeat 1 '\r' j O '\r' j '\r' G
        printf 'send %s\n' 0 0
        repeat "$row" j
    done
    echo "report Overview"
}

# At each level: archives, packages and classes. Right unfolds a row, and then goes into it.
dependencies() {
    printf '%s\n' "send D" idle
    for _ in 1 2 3; do
        moves 2
        for _ in 1 2 3; do
            repeat 1 "$PAGE_DOWN" j "$RIGHT" "$RIGHT" "$RIGHT" j "$LEFT" "$LEFT"
        done
        echo "time D"
    done
    echo "report Dependencies"
}

reach() {
    printf '%s\n' 'send :org.apache.logging.log4j.core.lookup.JndiLookup\r' calm 'send R' \
        'send \025SparkSubmit#main\r' idle
    repeat 12 j
    repeat 12 k
    printf '%s\n' "report a call path" 'send ['
}

# Each frame is in another class, whose decompiled lines come after its instructions. Any frame has
# a [, in its control sequences.
trace() {
    printf '%s\n' 'send Tspark.log\r' calm
    for _ in {1..60}; do printf '%s\n' 'shows j [' 'rest 0.05'; done
    echo "report a stack trace, to the instructions"
    repeat 60 j
    printf '%s\n' "report a stack trace, to the decompiled lines" 'send ['
}

# text KEY NAME MOVE...: through a class of 97 KB, in the view of that key.
text() {
    printf '%s\n' "send :$MAPPER#readValue\\r" calm "send $1" calm
    moves 2
    repeat 12 '}' j "${@:3}" "$PAGE_DOWN"
    echo "time /"
    typed _verifyNoTrailing
    printf '%s\n' 'time \r' "report $2"
}

reference() {
    printf '%s\n' 'send 3' 'time K'
    moves 2
    echo "time /"
    typed invokedynamic
    printf '%s\n' 'time \r' 'time E' "report the reference"
}

# A frame in each of 200 source files, where it calls a common method.
{
    echo java.lang.IllegalStateException
    "$CLASSVIEW" refs scala.Option#getOrElse "$MANY_JARS" |
        sed -nE 's/^call +([^( ]+)\(.* ([A-Za-z]+\.scala:[0-9]+) .*/\tat \1(\2)/p' |
        awk -F '[(:]' '!seen[$2]++ && ++count <= 200'
} >spark.log
# Decompiled text stands in for the source, which is of about that size.
"$CLASSVIEW" decompile --class "$MAPPER" -d src "$MANY_JARS"/jackson-databind-*.jar >/dev/null

every_view() {
    printf '%s\n' "wait Overview" idle
    overview
    dependencies
    reach
    trace
    text 5 Java "$RIGHT" "$LEFT"
    text 6 Source
    reference
}

time_keys 5 --jdk "$JDK" --source-path src "$MANY_JARS" < <(every_view)
((TIMES > 1)) || exit 0
echo "  on $TIMES times that:"
time_keys 5 --jdk "$JDK" --source-path src "$(multiplied)" < <(every_view)
