#!/usr/bin/env bash
# Renames of what is found by its name: the name comes along, or the edit is refused. They are
# threaded.
# shellcheck disable=SC2016 # Names of nested classes hold a $.
# shellcheck source=../support/edit.sh
source "$(dirname "$0")/../support/edit.sh"

CLASSES=$(fixture lookups) || exit

make_app() {
    mkdir -p files
    cp -r "$CLASSES/app" files
    echo data | write files/app/data.txt
    echo more | write files/app/more/data.txt
    make_jar app.jar files
}

runs_as_before() {
    ran "$1"
    jvm -cp app.jar "$1" | assert_file printed
}

test_strings_that_find_a_member_follow_it() {
    edited --rename-member Found#hits count --rename-member Found#last latest \
        --rename-member 'Found#work(int)' toil --rename-member Base#inherited handed \
        --rename-member RED CRIMSON --rename-member Point#across left
    assert_empty err
    runs_as_before app.Found
}

test_strings_that_find_a_class_or_its_resources_follow_it() {
    edited --rename-class app.Found.Plugin app.Found.Socket --rename-class app.Reader other.Scanner \
        --rename-class app.Found.Other app.Found.Another
    assert_empty err
    runs_as_before app.Found
    javap -p -constants -cp new.jar app.Found >listing
    assert_has listing 'PLUGIN = "app.Found$Socket"'
}

test_names_that_the_platform_fixes() {
    local name
    for name in readObject writeObject readObjectNoData writeReplace serialVersionUID serialPersistentFields; do
        refused "Doubted#$name has the name by which serialisation" --rename-member "Doubted#$name" other
    done
    refused serialisation --rename-member Plain#readResolve other
    refused launcher --rename-member Doubted#main other
    refused agent --rename-member premain other
    refused agent --rename-member agentmain other
    refused "enum's constants" --rename-member Colour#values other
    refused "enum's constants" --rename-member Colour#valueOf other
    refused 'repeated annotations' --rename-member Marks#value other
    edited --rename-member Plain#readObject other --rename-member Mark#value other \
        --rename-member Holder#value other
}

test_strings_that_may_find_it_are_refused() {
    local name
    for name in stored anywhere helped shared listed paired compared; do
        refused "\"$name\"" --rename-member "Doubted#$name" other
        assert_has err --replace-string --ignore-lookups
    done
    refused '"app.Doubted$Named"' --rename-class app.Doubted.Named app.Other
    refused 'through load' --rename-class app.Doubted.Loaded app.Other
    refused 'open may find app/data.txt' --rename-class app.Doubted.Opener other.Opener
    edited --rename-class app.Doubted.Opener app.Doubted.Closer
}

test_a_constructor_that_finds_it_is_named_by_its_class() {
    refused 'through ObjectStreamField' --rename-member Doubted#stored other
}

test_the_ways_past_a_refusal() {
    edited --rename-member Doubted#helped other --replace-string helped other
    edited --replace-string helped other --rename-member Doubted#helped other
    edited --rename-class app.Found.Plugin app.Found.Socket --replace-string 'app.Found$Plugin' 'app.Found$Socket'
    assert_empty err
    runs_as_before app.Found
    refused '"helped"' --rename-member Doubted#helped other --replace-string helped other --class app.Found
    edited --ignore-lookups --rename-member Doubted#helped other --rename-member premain before
    assert_has err 'may find the member by "helped"' 'starts an agent'
}

test_a_lambda_with_several_interfaces() {
    refused 'also implements app/Doubted$Right#call' --rename-member Left#call exec
    refused 'also implements app/Doubted$Left#call' --rename-member Right#call exec
    refused 'clash with app/Doubted$Spare#spare' --class '*Left' --class '*Right' --rename-member call spare
    edited --class '*Left' --class '*Right' --rename-member call exec
    runs_as_before app.Doubted
}

test_a_groovy_call_site() {
    echo 'package org.codehaus.groovy.runtime.callsite; public class CallSiteArray { public CallSiteArray(String[] names) {} }' |
        write src/CallSiteArray.java
    write src/Script.java <<'END'
class Script { Object sites = new org.codehaus.groovy.runtime.callsite.CallSiteArray(new String[] {"greet", "size"}); }
class Target { void greet() {} int getSize() { return 0; } void unused() {} }
END
    make_jar app.jar "$(compiled src)"
    refused 'Groovy call site may find the member by "greet"' --rename-member greet wave
    refused 'Groovy call site may find the member by "size"' --rename-member getSize getLength
    edited --rename-member unused spare
}

test_metadata_matters_where_it_is_read() {
    echo 'package kotlin; public @interface Metadata {}' | write src/Metadata.java
    echo 'package app; @kotlin.Metadata class Data { int size; }' | write src/Data.java
    echo 'package kotlin.reflect.jvm.internal; class ReflectionFactoryImpl {}' | write reader/Reader.java
    make_jar app.jar "$(compiled src)"
    edited --rename-member size length --rename-class app.Data app.Facts
    refused kotlin-reflect --class-path "$(compiled reader)" --rename-member size length
    refused kotlin-reflect --class-path "$(compiled reader)" --rename-class app.Data app.Facts
}

# descriptors CLASS DIRECTORY
descriptors() {
    printf 'a.Key=\\\n  %s,\\\n  app.ReaderTwo,my.app.Reader\n' "$1" | write "$2/META-INF/spring.factories"
    printf '# app.Reader\n%s\n' "$1" | write "$2/META-INF/spring/$1.imports"
    printf '%s.ConditionalOnClass=a.B\n' "$1" | write "$2/META-INF/spring-autoconfigure-metadata.properties"
    printf '<servlet-class>%s</servlet-class>\n' "$1" | write "$2/WEB-INF/web.xml"
    printf '<bean class="%s" init-method="read"/>\n' "$1" | write "$2/beans.xml"
    printf 'Bundle-Name: app.Reader\r\nBundle-Activator: %s\r\n\r\n' "$1" | write "$2/META-INF/MANIFEST.MF"
    echo 'See app.Reader.' | write "$2/README"
}

test_descriptors_follow_a_class() {
    descriptors app.Reader files
    descriptors app.Scanner expected
    edited --rename-class app.Reader app.Scanner
    unzip -q new.jar -x 'app/*' -d found
    diff -r expected found
    refused 'beans.xml names the member' --rename-member Reader#read scan
}

test_other_files_that_name_a_class() {
    echo '(new app.Reader)' | write files/start.clj
    printf '\xAC\xED\0\5sr\0\x17app.Found$Colour' | write files/state.ser
    echo 'key=value' | write 'files/app/Found$Base_de.properties'
    refused 'start.clj names app.Reader' --rename-class app.Reader app.Scanner
    refused 'state.ser names' --rename-class app.Found.Colour app.Found.Hue
    refused 'resource bundle' --rename-class app.Found.Base app.Found.Root
}

make_module() {
    write src/module-info.java <<'END'
module m { exports api; opens api to java.logging; exports two; provides Runnable with impl.Maker; }
END
    echo 'package api; public class Api {}' | write src/api/Api.java
    echo 'package two; public class One {}' | write src/two/One.java
    echo 'package two; public class Two {}' | write src/two/Two.java
    echo 'package impl; public class Maker { public static Runnable provider() { return null; } }' |
        write src/impl/Maker.java
    jar --create --file app.jar -C "$(compiled src --release 17)" .
}

test_a_module_follows_its_packages() {
    make_module
    edited --rename-class api.Api moved.Api --rename-class two.Two second.Two
    jvm -p new.jar --describe-module m | sed '1d; /^requires/d' | sort >description
    assert_file description <<'END'
contains impl
exports moved
exports second
exports two
provides java.lang.Runnable with impl.Maker
qualified opens moved to java.logging
END
    refused 'without a package' --rename-class two.Two Two
    refused 'exports two more widely than impl' --rename-class two.Two impl.Two
    refused 'opens api more widely than two' --rename-class api.Api two.Api
    refused ServiceLoader --rename-member provider make
}

test_the_labels_of_pattern_switches() {
    javac --release 21 --version >/dev/null 2>&1 || skip 'needs a JDK 21'
    write src/app/Main.java <<'END'
package app;
public class Main {
    sealed interface Sign {}
    enum Hue implements Sign { RED, BLUE }
    static int typed(Sign sign) { return switch (sign) { case Hue.RED -> 1; default -> 0; }; }
    static int again(Object any) { return switch (any) { case Hue.RED -> 2; default -> 0; }; }
    static int plain(Hue hue) { return switch (hue) { case RED -> 3; case Hue other -> 0; }; }
    public static void main(String[] a) { System.out.println("" + typed(Hue.RED) + again(Hue.RED) + plain(Hue.RED)); }
}
END
    make_jar app.jar "$(compiled src --release 21)"
    edited --rename-class app.Main.Hue app.Tint --rename-member RED PINK
    assert_empty err
    ran app.Main
    assert_equal "$(cat printed)" 123
}

run_tests
