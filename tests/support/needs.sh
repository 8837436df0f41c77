# shellcheck shell=bash
# needs_jars: a jar in jars/ for each package of the fixture. app needs lib, which makes a cycle with
# base; app names driver's class in a string.
needs_jars() {
    local classes name
    classes=$(fixture needs)
    mkdir jars
    for name in app lib-1.2 base_2.12-3.0 driver notes; do
        (cd "$classes" && zip -qrX "$OLDPWD/jars/$name.jar" "${name%%[-_]*}")
    done
}
