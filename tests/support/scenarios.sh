# shellcheck shell=bash
# Library upgrades, each tried on a real JVM. The tables are in tests/scenarios.
#
#   scenario NAME OUTCOME ROLE SOURCE [ROLE SOURCE]...
#
# A client in package NAME.app is compiled against the old library in NAME.lib, and run against the
# new one. OUTCOME is the error that this throws, or "ok". SOURCE is one top-level declaration:
#
#   old, new   a class of that version of the library
#   lib        a class of both
#   gone       a class of both that the new version is shipped without
#   app        a class of the client
#   near       a class of the client in the library's package
#   stub       a class of the client as the new library saw it when it was compiled
#   main       the statements that the client runs
#
# `$(scenarios)` is a directory with the classes in old/, new/ and app/, and the file `outcomes`:
# a line "NAME OUTCOME" for each, as the JVM gave it.

scenario_source() {
    local file=$1/$2/$3/$4.java
    [[ -d ${file%/*} ]] || mkdir -p "${file%/*}"
    printf 'package %s.%s; %s\n%s\n' "$2" "$3" "$5" "$6" >"$file"
}

scenario() {
    local name=$1 role source class library='' client=''
    echo "$name $2" >>declared
    shift 2
    [[ " $* " != *' stub '* ]] || client="import $name.app.*;"
    while (($#)); do
        role=$1 source=$2
        shift 2
        if [[ $role == main ]]; then
            source="public class Main { public static void run() throws Throwable { $source } }"
        fi
        [[ $source =~ (class|interface|enum|record)\ ([[:alnum:]]+) ]]
        class=${BASH_REMATCH[2]}
        case $role in
        old | lib | gone)
            scenario_source src/old "$name" lib "$class" '' "$source"
            library="import $name.lib.*;"
            ;;&
        new | lib | gone) scenario_source src/new "$name" lib "$class" "$client" "$source" ;;&
        gone) echo "new/$name/lib/$class.class" >>unshipped ;;
        stub)
            scenario_source src/new "$name" app "$class" '' "$source"
            echo "new/$name/app/$class.class" >>unshipped
            ;;
        near)
            scenario_source src/old "$name" lib "$class" '' "$source"
            echo "$name/lib/$class.class" >>near
            ;;
        app | main) scenario_source src/old "$name" app "$class" "$library" "$source" ;;
        esac
    done
}

build_scenarios() (
    cd "$2" || return
    local table path
    touch unshipped near
    for table in "$1"/*.sh; do
        # shellcheck source=/dev/null
        source "$table"
    done
    cp "$TESTS/scenarios/runner/Runner.java" src/old
    run_javac src/old --release 17 -g -d old || return
    run_javac src/new --release 17 -g -d new || return
    xargs rm -f <unshipped
    mkdir runner
    mv old/Runner.class runner
    cp -r old app
    find app -path 'app/*/lib/*.class' -delete
    rm -r old/*/app
    while read -r path; do mv "old/$path" "app/$path"; done <near
    cut -d ' ' -f 1 declared | xargs java -Xshare:auto -cp runner Runner >outcomes
    diff declared outcomes || die "the JVM (>) does not do what the scenarios say (<)"
)

scenarios() {
    scenarios_in "$TESTS/scenarios"
}

# scenarios_in DIRECTORY: the same for the tables there.
scenarios_in() {
    local key
    key=$(cat "$1"/*.sh "$TESTS"/scenarios/runner/* "${BASH_SOURCE[0]}" |
        checksum "$(realpath "$(command -v javac)")")
    cached "scenarios-$key" build_scenarios "$1"
}

# upgrade_jars: writes app.jar, which was compiled against shop-1.jar and log.jar, and shop-2.jar.
upgrade_jars() {
    local sources=$TESTS/fixtures/upgrade old
    old=$(compiled "$sources/v1" --release 17 -g)
    make_jar app.jar "$(compiled "$sources/client" --release 17 -g -cp "$old")"
    make_jar shop-2.jar "$(compiled "$sources/v2" --release 17 -g)"
    (cd "$old" && zip -qrX "$OLDPWD/shop-1.jar" shop && zip -qrX "$OLDPWD/log.jar" org)
}
