#!/usr/bin/env bash
# check --release and --deprecated. When each member came or went is in the JDK's documentation.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

# compile NAME JAVAC_OPTION...: the source on standard input, into classes/.
compile() {
    write "src/$1.java"
    javac -nowarn -XDignore.symbol.file -d classes "${@:2}" "src/$1.java" 2>javac.log
}

test_what_came_later_is_missing() {
    compile A -source 8 -target 8 <<'END'
class A {
    Object flips(java.nio.ByteBuffer b) { return b.flip(); }
    Object lists() { return java.util.List.of(); }
    Object client() { return java.net.http.HttpClient.class; }
    Object old() { Runnable r = () -> {}; return "a" + r + sun.misc.Unsafe.class + sun.nio.ch.DirectBuffer.class; }
}
END
    run 1 check --json --release 8 classes
    assert_json '[.error, .method, (.reason | test("came after Java 8"))]' \
        '["NoSuchMethodError","flips",true]
["NoSuchMethodError","lists",true]
["NoClassDefFoundError","client",true]'
    run 1 check --json --release 9 classes
    assert_json 'select(.severity == "error").method' client
    run 0 check --release 11 classes
    assert_has out 'checked for Java 11: 0 errors'
}

test_what_has_gone_since_is_there() {
    compile A --release 8 <<'END'
class A { Object f() { new Thread().destroy(); return javax.xml.bind.JAXB.class; } }
END
    run 0 check --release 8 classes
    run 1 check --json classes
    assert_json .error 'NoSuchMethodError
NoClassDefFoundError'
}

test_an_unknown_release_is_not_called_checked() {
    assemble classes/A.class <<<'cafebabe 0000 u2:48 pool 0021 class:A class:java/lang/Object 00*8'
    local release
    for release in 5 99; do
        run 2 check --release "$release" classes
        assert_has err "--release $release cannot be judged"
        assert_lacks out checked
    done
}

test_deprecated_uses() {
    compile Library <<'END'
class Library { @Deprecated(forRemoval = true) int old; @Deprecated void hook() {} int own() { return old; } }
END
    mv classes library
    compile A -cp library <<'END'
class A extends Library {
    @Override void hook() {}
    int reads() { try { return old; } catch (Throwable t) { return 0; } }
    int calls(java.util.Date date) { return date.getYear(); }
    void takes(java.util.Observer observer) {}
}
END
    run 0 check --json classes library
    assert_empty out
    run 0 check --json --deprecated classes library
    assert_json '[.error, .method, .target, .caught]' \
        '["DeprecatedForRemoval","reads","Library#old:I",null]
["Deprecated","calls","java.util.Date#getYear:()I",null]
["Deprecated","hook","Library#hook:()V",null]
["Deprecated","takes","java.util.Observer",null]'
}

run_tests
