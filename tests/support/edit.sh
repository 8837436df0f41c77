# shellcheck shell=bash
# For the tests of `classview edit`.
# shellcheck source=test.sh
source "$(dirname "${BASH_SOURCE[0]}")/test.sh"

CLASSES=$(fixture editing) || exit

# Packs app.jar, with a manifest and a service.
make_app() {
    mkdir -p files
    cp -r "$CLASSES/app" files
    printf 'Manifest-Version: 1.0\r\nMain-Class: app.Box\r\n\r\n' | write files/META-INF/MANIFEST.MF
    printf '# app.Box\napp.Box # the only one\n' | write files/META-INF/services/app.Shape
    make_jar app.jar files
}

jvm() {
    java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xverify:all "$@"
}

# edited EDIT...: makes new.jar of app.jar, with nothing broken.
edited() {
    [[ -e app.jar ]] || make_app
    run 0 edit app.jar -o new.jar --force "$@"
}

# ran CLASS ARG...: runs a class of new.jar into the file `printed`.
ran() {
    jvm -cp new.jar:library "$@" >printed
}

# verified JAR: a JVM verifies each of its classes, and reflection can read them.
verified() {
    mkdir -p verifier
    cp "$CLASSES/Verify.class" verifier
    assert_equal "$(jvm -cp "$1:verifier" Verify "$1")" "$(unzip -Z1 "$1" | grep -c '^[^-]*\.class$') verified"
}

# refused REASON EDIT...: editing app.jar fails for that reason, and leaves no file behind.
refused() {
    [[ -e app.jar ]] || make_app
    run 2 edit app.jar -o refused.jar "${@:2}"
    assert_has err "$1"
    assert_equal "$(find . -name refused.jar -o -name '.classview-*')" ''
}
