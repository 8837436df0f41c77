#!/usr/bin/env bash
# Where a JVM looks for a class, and what it may define and launch.
# shellcheck source=../support/loading.sh
source "$(dirname "$0")/../support/loading.sh"

test_a_last_line_with_no_end_is_dropped() {
    lib
    app 'Class-Path: lib.jar'
    as_jar NoClassDefFoundError app.jar
    assert_has out 'last line has no end'
    pack middle.jar 'Class-Path: lib.jar\n  other.jar'
    app
    on_path NoClassDefFoundError middle.jar
    pack app.jar 'Main-Class: app.Main\nA: b\n c' app/Main p/L p/M
    as_jar LaunchError app.jar
    pack app.jar 'A: b\nMain-Class: app.Main' app/Main p/L p/M
    as_jar LaunchError app.jar
}

test_a_main_class_header_that_does_not_count() {
    local header
    for header in MainClass Main_Class Mian-Class ' Main-Class' '\nName: app/\nMain-Class'; do
        pack app.jar "A: b\n$header: app.Main\n" app/Main p/L p/M
        as_jar LaunchError app.jar
        assert_has out 'finds no Main-Class'
    done
    pack app.jar 'MAIN-class: app.Main\nMainClass: other\n' app/Main p/L p/M
    as_jar ok app.jar
    pack app.jar 'X-Main-Class: app.Main\n' app/Main p/L p/M
    verdict ok app.jar
}

test_class_path_holds_urls() {
    local url
    lib
    mkdir 'a b' && cp -r "$CLASSES/p" 'a b'
    for url in gone/../lib.jar a%%20b/ a%%20b/x/.. a%%20b/. "file://$PWD/lib.jar" FILE:lib.jar 'lib.jar#part'; do
        app "Class-Path: $url\n"
        as_jar ok app.jar
    done
    for url in a%%20b '*' lib.jar/; do
        app "Class-Path: $url\n"
        as_jar NoClassDefFoundError app.jar
    done
}

test_only_a_link_on_the_command_line_is_resolved() {
    pack real/middle.jar 'Class-Path: lib.jar\n'
    ln -s real/middle.jar middle.jar
    lib && mv lib.jar real
    app
    on_path ok middle.jar
    app 'Class-Path: middle.jar\n'
    as_jar NoClassDefFoundError app.jar
    mv real/lib.jar .
    as_jar ok app.jar
}

test_a_boot_jar_is_a_library_only_on_purpose() {
    app
    write boot/BOOT-INF/classes/p/L.class <"$CLASSES/p/L.class"
    pack boot/BOOT-INF/lib/m.jar '' p/M
    make_jar boot.jar boot
    on_path NoClassDefFoundError boot.jar
    assert_has out "--class-path 'boot.jar!/'" '1 error'
    verdict ok app.jar boot.jar
    verdict ok app.jar --class-path 'boot.jar!/'
    verdict ok app.jar --class-path 'boot.jar:boot.jar!/BOOT-INF/classes:boot.jar!/BOOT-INF/lib/*'
    verdict ok app.jar --class-path 'boot.jar!/BOOT-INF/classes/:boot.jar!/BOOT-INF/lib/m.jar'
    verdict NoClassDefFoundError app.jar --class-path 'boot.jar!/BOOT-INF/classes:boot.jar!/typo'
    assert_has out 'NoClassDefFoundError: p.M'
    assert_has err 'typo names no jar'
}

test_a_class_file_or_a_jmod_is_no_library() {
    app
    on_path NoClassDefFoundError "$CLASSES/p/L.class:$CLASSES/p/M.class"
    assert_has out 'is a class file'
    write module/module-info.java <<<'module m {}'
    javac -d module module/module-info.java
    cp -r "$CLASSES/p" module
    jmod create --class-path module m.jmod
    on_path NoClassDefFoundError m.jmod
    assert_has out "'m.jmod!/'"
    verdict ok app.jar --class-path 'm.jmod!/'
}

test_classes_with_no_package_among_many_jars() {
    local number
    write module/module-info.java <<<'module m {}'
    write bare/Bare.java <<<'class Bare {}'
    javac -d module module/module-info.java
    javac -d bare bare/Bare.java
    mkdir lib
    make_jar lib/bare.jar bare
    for number in {1..9}; do make_jar "lib/m$number.jar" module; done
    classview which module-info lib >out
    assert_has out lib/m{1..9}.jar
    classview which Bare lib >out
    assert_has out 'loads from lib/bare.jar'
}

test_a_jar_in_a_plain_jar_is_not_read() {
    app && lib
    mkdir folder && cp app.jar lib.jar folder
    verdict ok folder
    make_jar all.zip folder
    verdict ok all.zip
    zip -q app.jar lib.jar
    as_jar NoClassDefFoundError app.jar
    assert_has out 'inside another jar' "'app.jar!/lib.jar'"
    verdict ok app.jar 'app.jar!/lib.jar'
}

test_a_class_in_the_file_of_another() {
    app && lib
    cp packed/p/L.class packed/p/M.class
    make_jar lib.jar packed
    on_path NoClassDefFoundError lib.jar
    assert_has trace 'wrong name'
    assert_has out 'wrong name: the file for p.M holds another class, p.L'
    verdict NoClassDefFoundError lib.jar
    lib && zip -qr deep.jar packed
    verdict ok deep.jar
    assert_has out 'warning: NoClassDefFoundError' 'under packed/'
}

test_a_wildcard_has_no_fixed_order() {
    app
    pack libs/a.jar '' p/L p/M
    LC_ALL=C sed -i s/L.java/X.java/ packed/p/L.class
    make_jar libs/b.jar packed
    on_path ok 'libs/*'
    assert_has out 'no fixed order'
    run 0 which p.L --class-path 'libs/*'
    assert_has out 'or from    a different copy in libs/b.jar'
    verdict ok app.jar --class-path 'libs/a.jar:libs/*'
    assert_lacks out 'no fixed order'
}

test_a_sealed_package() {
    app
    pack m.jar '' p/M
    pack l.jar 'Sealed: true\n' p/L
    on_path SecurityException l.jar:m.jar
    assert_has out 'l.jar seals it, and m.jar has'
    pack l.jar 'Sealed: true\n\nName: p/\nSealed: false\n' p/L
    on_path ok l.jar:m.jar
    pack m.jar '\nName: p/\nSealed: true\n' p/M
    on_path SecurityException l.jar:m.jar
    lib 'Sealed: true\n'
    on_path ok lib.jar:m.jar
}

make_keys() {
    local name
    for name in one two; do
        keytool -genkeypair -keystore "$1/keys" -storepass secret -alias $name -dname CN=$name \
            -keyalg RSA -keysize 2048
    done
}

# sign JAR KEY [OPTION...]
sign() {
    jarsigner -J-XX:TieredStopAtLevel=1 -keystore "$(cached signing-keys make_keys)/keys" \
        -storepass secret "${@:3}" "$1" "$2" >/dev/null
}

test_a_signature_that_no_longer_holds() {
    app && lib
    sign lib.jar one
    on_path ok lib.jar
    unzip -qd fat lib.jar
    cp -r fat changed
    unzip -qod fat app.jar
    make_jar fat.jar fat
    as_jar SecurityException fat.jar
    assert_has out 'ONE.SF signs a manifest with other main attributes' '1 error'
    rm fat/META-INF/ONE.RSA
    make_jar fat.jar fat
    as_jar ok fat.jar
    LC_ALL=C sed -i s/L.java/X.java/ changed/p/L.class
    make_jar lib.jar changed
    on_path SecurityException lib.jar
    assert_has out 'changed after lib.jar was signed'
}

test_a_weak_signature_counts_for_nothing() {
    app && lib
    sign lib.jar one -digestalg SHA-1 -sigalg SHA1withRSA
    unzip -qd fat lib.jar
    unzip -qod fat app.jar
    make_jar fat.jar fat
    as_jar ok fat.jar
}

test_a_package_with_two_signers() {
    app
    pack l.jar '' p/L && sign l.jar one
    pack m.jar '' p/M
    on_path SecurityException l.jar:m.jar
    assert_has out 'p.L in l.jar is signed, and this class is not'
    cp m.jar other.jar && sign other.jar two
    on_path SecurityException l.jar:other.jar
    sign m.jar one
    on_path ok l.jar:m.jar
}

# user JAR MANIFEST CLASS: packs class U, whose main loads that class.
user() {
    rm -rf user
    assemble user/U.class <<END
cafebabe 0000 u2:50 pool 0021 class:U class:java/lang/Object 0000 0000
0001 0009 utf8:main 'utf8:([Ljava/lang/String;)V' 0001
utf8:Code { 0001 0001 { 13 class:$3 57 b1 } 0000 0000 } 0000
END
    printf 'Main-Class: U\n%b' "$2" | write user/META-INF/MANIFEST.MF
    make_jar "$1" user
}

test_only_the_jdk_defines_under_java() {
    user u.jar '' java/mine/A
    assemble user/java/mine/A.class <<<'cafebabe 0000 u2:50 pool 0021 class:java/mine/A
        class:java/lang/Object 0000 0000 0000 0000'
    make_jar u.jar user
    as_jar SecurityException u.jar
}

test_exports_come_from_the_main_jar_or_an_option() {
    local package=java.base/sun.security.x509
    user u.jar "Add-Exports: $package\n" sun/security/x509/X500Name
    as_jar ok u.jar
    pack main.jar 'Main-Class: U\nClass-Path: u.jar\n'
    assert_equal "$(jvm -jar main.jar)" IllegalAccessError
    verdict IllegalAccessError main.jar u.jar
    assert_has out "only the main jar's counts"
    user u.jar '' sun/security/x509/X500Name
    pack main.jar "Main-Class: U\nClass-Path: u.jar\nAdd-Opens: $package\n"
    assert_equal "$(jvm -jar main.jar)" ok
    verdict ok main.jar u.jar
    as_jar ok u.jar --add-exports $package=ALL-UNNAMED
    as_jar ok u.jar --add-opens=$package=java.sql,ALL-UNNAMED
    as_jar IllegalAccessError u.jar --add-exports $package=java.sql
    run 2 check u.jar --add-exports $package
}

test_a_module_that_is_not_resolved() {
    user u.jar '' jdk/incubator/vector/Vector
    as_jar NoClassDefFoundError u.jar
    assert_has out '--add-modules jdk.incubator.vector'
    as_jar ok u.jar --add-modules java.sql,jdk.incubator.vector
    as_jar ok u.jar --add-modules ALL-SYSTEM
    run 2 check u.jar --add-modules typo
    user u.jar 'Add-Exports: jdk.jcmd/sun.tools.jps\n' sun/tools/jps/Jps
    as_jar NoClassDefFoundError u.jar
    as_jar ok u.jar --add-modules ALL-SYSTEM
    user u.jar 'Add-Exports: jdk.zipfs/jdk.nio.zipfs\n' jdk/nio/zipfs/ZipFileSystemProvider
    as_jar ok u.jar
}

test_extensions_of_java_8_come_first() {
    pack jdk/jre/lib/rt.jar '' app/Main
    pack jdk/jre/lib/ext/e.jar '' p/L
    lib
    run 0 which --json --jdk jdk p.L lib.jar
    assert_json .jdk $'true\nfalse'
}

# launches OUTCOME CLASS: of a jar with that Main-Class, and no library.
launches() {
    mkdir -p mains/app && cp "$CLASSES"/app/Mains* mains/app
    write mains/META-INF/MANIFEST.MF <<<"Main-Class: $2"
    make_jar mains.jar mains
    as_jar "$1" mains.jar
}

# shellcheck disable=SC2016
test_a_main_class() {
    launches ok 'app/Mains$Heir '
    launches ok 'app.Mains$Closed'
    launches LaunchError 'app.Mains$Plain.class'
    assert_has out 'with no .class'
    launches LaunchError 'app.Mains$None'
    launches LaunchError 'app.Mains$Unmade'
    launches '' 'app.Mains$Instance'
    launches NoClassDefFoundError 'app.Mains$Open'
    assert_has out 'app.Mains$Open.take' 'loaded to launch'
}

# serves OUTCOME LINE: of a jar that lists this as a provider.
serves() {
    mkdir -p s/app && cp "$CLASSES"/app/Services* s/app
    write s/META-INF/MANIFEST.MF <<<'Main-Class: app.Services'
    printf '# providers\r\n%s\r\n' "$2" | write "s/META-INF/services/app.Services\$Service"
    write s/META-INF/services/optional.Service <<<gone.Provider
    make_jar s.jar s
    as_jar "$1" s.jar
}

test_a_service_provider() {
    local name
    serves ok " app.Services\$Good # fine"
    for name in Gone Unrelated Abstract Needy 'Good two'; do
        serves ServiceConfigurationError "app.Services\$$name"
        assert_has out "META-INF/services/app.Services\$Service:2"
    done
    serves '' "app.Services\$Wide"
}

run_tests
