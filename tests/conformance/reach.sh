#!/usr/bin/env bash
# Every class that a real run loads is reached from its entry point: ecj compiles a fixture, Maven
# reads a project, and with MANY_JARS, Apache Spark's, a small job runs. It needs Debian's
# libecj-java and maven. A class that is missed is listed, and fails the run.
# shellcheck source=../support/corpus.sh
source "$(dirname "$0")/../support/corpus.sh"

status=0

# compare LABEL LOG ARG...: the classes in a JVM's log against those that `list ARG...` gives.
compare() {
    grep -vF "$JDK" "$2" | sed -n 's/.*\] \([^ ]*\) source: \(jar:\)\?file:.*/\1/p' | sort -u >loaded
    classview list --json --jdk "$JDK" "${@:3}" | jq -r .class | sort -u >reached
    comm -23 loaded reached >missed
    local inputs=("${@:3}") all
    while [[ ${inputs[0]} == --from ]]; do inputs=("${inputs[@]:2}"); done
    all=$(classview list --json "${inputs[@]}" | jq -r .class | sort -u | wc -l)
    echo "  $1: $(wc -l <loaded) loaded, $(wc -l <missed) of them missed;" \
        "$(wc -l <reached) of $all reached, $((100 - 100 * $(wc -l <reached) / all))% left out"
    sed 's/^/    /' missed
    [[ -s loaded && ! -s missed ]] || status=1
}

ecj=$JAVA_LIBRARIES/ecj.jar
java -Xlog:class+load:ecj.log -cp "$ecj" org.eclipse.jdt.internal.compiler.batch.Main -8 -nowarn \
    -d classes "$TESTS/fixtures/java-8" >/dev/null
compare ecj ecj.log --from 'org.eclipse.jdt.internal.compiler.batch.Main#main' "$ecj"

maven=$(dirname "$(dirname "$(realpath "$(command -v mvn)")")")
cat >pom.xml <<'END'
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>test</groupId><artifactId>test</artifactId><version>1</version>
</project>
END
MAVEN_OPTS=-Xlog:class+load:maven.log JAVA_HOME=$JDK mvn -q --offline -Dmaven.repo.local=none validate &>/dev/null
# The launcher has the name of the second from a file of settings.
compare Maven maven.log --from 'org.codehaus.plexus.classworlds.launcher.Launcher#main' \
    --from 'org.apache.maven.cli.MavenCli#main' "$maven"/{boot,lib}/*.jar

if [[ ${MANY_JARS:-} ]]; then
    make_jar job.jar "$(compiled "$TESTS/conformance/spark" --release 8 -cp "$MANY_JARS/*")"
    SPARK_LOCAL_IP=127.0.0.1 java -Xlog:class+load:spark.log --add-opens=java.base/{sun.nio.ch,java.nio,java.lang.invoke,java.util}=ALL-UNNAMED \
        -cp "$MANY_JARS/*" org.apache.spark.deploy.SparkSubmit --master 'local[1]' \
        --conf=spark.{ui.enabled=false,driver.host=127.0.0.1,driver.bindAddress=127.0.0.1} --class Job job.jar &>spark.out ||
        die "$(tail spark.out)"
    compare Spark spark.log --from 'SparkSubmit#main' --from 'Job#main' job.jar "$MANY_JARS"/*.jar
fi
exit $status
