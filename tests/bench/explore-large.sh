#!/usr/bin/env bash
# The explorer on MANY_JARS, which the names below take to be Spark, and on TIMES times that.
# shellcheck source=../support/keys.sh
source "$(dirname "$0")/../support/keys.sh"

[[ ${MANY_JARS:-} ]] || exit 0

# Only the index knows the subtypes, which are the last rows.
indexing() {
    printf '%s\n' "wait Overview" idle 'send :scala.collection.AbstractSeq\r' calm "shows tG extended by"
}

# The first screen of an answer has its title. A search that still runs takes one Back to stop it.
questions() {
    local subject
    indexing
    printf '%s\n' "report index" "send ["
    for subject in java.lang.{Object,String,Comparable#compareTo,StringBuilder#append,Runtime#halt} \
        java.lang.Object#{toString,hashCode} java.util.List#size java.io.Serializable \
        scala.{Function1,Function1#apply,Option#get,Product,Product#productArity} \
        org.apache.spark.{SparkContext,internal.Logging#logInfo} org.slf4j.Logger#info; do
        printf '%s\n' "send :$subject\\r" calm "shows t Hierarchy" "rest 0.2" "send [" \
            "shows x use" "send [" "send ["
    done
    echo "report x and t"
}

peer "classview list" 3 "$CLASSVIEW" list "$MANY_JARS"
time_step "the index" --jdk "$JDK" "$MANY_JARS" < <(indexing && echo "report index")
target_within 2
target_memory 200
time_step "then x and t of 17 subjects, the slowest" --jdk "$JDK" "$MANY_JARS" < <(questions)
target "time" "$wall / 1000" at-most 10 " ms"
target_memory 200

time_keys 5 --jdk "$JDK" "$MANY_JARS" < <(
    printf '%s\n' "wait Overview" idle "send o" calm 'send \033' calm
    opened SparkContext e oasRDD org.apache.spark.sql.Dataset aeiost hadoopfs scala.collection.Seq \
        ArrayList inputstream jacksonmapper sslctx
    echo "report fuzzy open"
)

checking() {
    printf '%s\n' "wait Overview" idle "shows ! Read first" "report check"
}

time_step "! on MANY_JARS" --jdk "$JDK" "$MANY_JARS" < <(checking)
single_wall=$wall single_peak=$peak

many=$(multiplied)
time_step "! on $TIMES times that" --jdk "$JDK" "$many" < <(checking)
target "time against one" "$wall / $single_wall" at-most "$TIMES" x
target "memory against one" "$peak / $single_peak" at-most "$TIMES" x

# Back stands for Esc, which a terminal reports only after a pause.
time_step "stopping it" --jdk "$JDK" "$many" < <(
    printf '%s\n' "wait Overview" idle "shows ! so far" "report first finding" "rest 2" \
        "shows [ Stopped" "rest 0.1" "rest 1" "report stop"
)
target "from the key to the screen" "$wall / 1000" at-most 100 " ms"
busy=$(awk '$1 == "rest" { time = $2 } END { print time }' timings)
target "CPU in the second that follows the first 100 ms" "$busy / 1000" at-most 10 " ms"
report "the first finding" "$(awk '$1 == "keys" { print $3; exit }' timings)"
