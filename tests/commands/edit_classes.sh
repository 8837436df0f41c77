#!/usr/bin/env bash
# edit --add-class and --remove-class. Each runs threaded.
# shellcheck disable=SC2016 # Names of nested classes hold a $.
# shellcheck source=../support/edit.sh
source "$(dirname "$0")/../support/edit.sh"

SHOP=$(fixture shop) || exit

make_shop() {
    mkdir -p files
    cp -r "$SHOP/com" files
    printf '# tills\r\ncom.shop.Till$Card\r\ncom.shop.Till$Cash # coins' |
        write 'files/META-INF/services/com.shop.Till'
    jar -c -f app.jar -C files .
}

# A jar within a jar, with com.shop.Lookup in both and in a variant.
make_fat() {
    make_shop
    mkdir -p fat/BOOT-INF/{lib,classes/com/shop} files/META-INF/versions/11/com/shop
    cp "$SHOP"/com/shop/Lookup*.class files/META-INF/versions/11/com/shop
    cp "$SHOP"/com/shop/Lookup*.class fat/BOOT-INF/classes/com/shop
    echo 'Multi-Release: true' >manifest
    jar -c -f fat/BOOT-INF/lib/shop.jar -m manifest -C files .
    rm app.jar
    jar -c -0 -f app.jar -C fat .
}

# compile SOURCE: one public class of the package `extra` or another, into more/.
compile() {
    local name=${1#*public class }
    echo "$1" >"${name%% *}.java"
    javac -cp "$SHOP" -d more "${name%% *}.java"
}

test_a_class_goes_with_those_nested_in_it() {
    make_shop
    edited --remove-class Lookup
    assert_has err 'a string still names com.shop.Lookup'
    assert_equal "$(unzip -Z1 new.jar | grep Lookup)" 'com/shop/Lookup$Stranger.class'
    ran com.shop.Main
    assert_has printed 'lookup: none'
}

test_only_a_class_of_the_input_is_suggested() {
    make_shop
    run 2 edit app.jar -o new.jar --remove-class Lookop
    assert_has err 'did you mean com.shop.Lookup?'
    run 2 edit app.jar -o new.jar --remove-class Strng
    assert_lacks err java.lang.String
}

test_a_class_goes_from_nested_jars_and_variants() {
    make_fat
    edited --remove-class com/shop/Lookup.class
    unzip -q new.jar -d new
    assert_equal "$( (unzip -Z1 new.jar && unzip -Z1 new/BOOT-INF/lib/shop.jar) | grep Lookup | grep -v Stranger)" ''
    jvm -cp new/BOOT-INF/lib/shop.jar com.shop.Main >printed
    assert_has printed 'lookup: none'
}

test_lists_forget_a_removed_class() {
    make_shop
    edited --remove-class com.shop.Till.Cash
    ran com.shop.Main
    assert_has printed 'tills: [Card]' 'nested: 1 2 1'
    javap -v -cp new.jar com.shop.Till >listing
    assert_equal "$(sed -n '/^}/,$p' listing | grep -c Cash)" 0
    assert_equal "$(unzip -p new.jar META-INF/services/com.shop.Till)" $'# tills\r\ncom.shop.Till$Card\r'
    edited --remove-class Till.Cash --remove-class Till.Card
    ran com.shop.Main
    assert_has printed 'tills: []' 'nested: 0 1 0' 'sealed: true'
    assert_equal "$(unzip -Z1 new.jar | grep services)" ''
}

test_what_needs_a_removed_class_is_reported() {
    make_shop
    run 1 edit app.jar -o new.jar --remove-class com.shop.stock.Shelf
    assert_has out NoClassDefFoundError 'com.shop.Main' 'linkage now breaks'
    ! ran com.shop.Main 2>thrown || fail 'it ran'
    assert_has thrown 'NoClassDefFoundError: com/shop/stock/Shelf'
}

test_a_damaged_class_is_removed_by_its_path() {
    make_shop
    head -c 20 "$SHOP/com/shop/Lookup.class" >files/com/shop/Lookup.class
    jar -u -f app.jar -C files com/shop/Lookup.class
    edited --remove-class com.shop.Lookup
    assert_equal "$(unzip -Z1 new.jar | grep -c 'Lookup\.class')" 0
}

test_a_module_follows_its_classes() {
    make_shop
    compile 'package extra; public class Spare {}'
    cp -r more/extra files
    echo 'module shop { exports extra; uses com.shop.Till;
        provides com.shop.Till with com.shop.Till.Card, com.shop.Till.Cash; }' >module-info.java
    javac -d files module-info.java
    jar -c -f app.jar -C files .
    edited --remove-class extra.Spare --remove-class Till.Card --add-class com.fresh.Empty
    jvm -p new.jar -m shop/com.shop.Main com.fresh.Empty >printed
    assert_has printed 'tills: [Cash]' 'made: com.fresh.Empty'
    edited --remove-class Till.Cash --remove-class Till.Card
    jvm -p new.jar -m shop/com.shop.Main >printed
    assert_has printed 'tills: []'
}

test_an_empty_class_has_the_version_of_the_others() {
    edited --add-class app.fresh.Empty
    verified new.jar
    assert_equal "$(javap -v -cp new.jar app.fresh.Empty | grep major)" "$(javap -v -cp new.jar app.Box | grep major)"
    rm app.jar
    make_shop
    edited --class com.fresh.Größe --add-class com.fresh.Größe --add-field 'public int size'
    ran com.shop.Main com.fresh.Größe
    assert_has printed 'made: com.fresh.Größe'
    assert_equal "$(unzip -Z1 new.jar | grep -cx com/fresh/)" 1
    unzip -tq new.jar
}

test_a_file_brings_its_nested_classes() {
    make_shop
    compile 'package extra; public class Spare { { new Object() { { System.out.println("inner"); } }; } }'
    jar -c -f more.jar -C more .
    local file
    for file in more/extra/Spare.class 'more.jar!/extra/Spare.class'; do
        edited --add-class "$file"
        ran com.shop.Main extra.Spare
        assert_has printed inner 'made: extra.Spare'
    done
    run 2 edit app.jar -o more.jar --force --add-class 'more.jar!/extra/Spare.class'
    assert_has err 'never written to'
}

test_a_source_brings_all_its_classes() {
    make_shop
    write Spare.java <<'END'
package extra;

public class Spare {
    { new Helper() { { System.out.println(com.shop.Till.class); } }; }
}

class Helper {}
END
    edited --add-class Spare.java
    assert_has out '3 classes added'
    ran com.shop.Main extra.Spare
    assert_has printed 'com.shop.Till' 'made: extra.Spare'
    refused 'there is no such file' --add-class Absent.java
}

test_a_file_replaces_the_class_where_it_lies() {
    make_fat
    compile 'package com.shop; public class Lookup { public String toString() { return "safe"; } }'
    edited --add-class more/com/shop/Lookup.class
    assert_has err 'is replaced' 'META-INF/versions/11/com/shop/Lookup.class stays'
    unzip -q new.jar -d new
    cmp new/BOOT-INF/classes/com/shop/Lookup.class more/com/shop/Lookup.class
    jvm -Djdk.util.jar.enableMultiRelease=false -cp new/BOOT-INF/lib/shop.jar com.shop.Main >printed
    assert_has printed 'lookup: safe'
}

test_a_new_class_goes_where_the_others_are() {
    local root
    for root in BOOT-INF WEB-INF; do
        mkdir -p "$root/$root/classes"
        cp -r "$SHOP/com" "$root/$root/classes"
        jar -c -f app.jar -C "$root" .
        edited --add-class a.B
        assert_equal "$(unzip -Z1 new.jar | grep B.class)" "$root/classes/a/B.class"
    done
    echo 'module m {}' >module-info.java
    echo 'package p; class P {}' >P.java
    javac -d module module-info.java P.java
    jmod create --class-path module m.jmod
    run 0 edit m.jmod -o new.jmod --add-class a.B
    assert_equal "$(jmod list new.jmod | grep B.class)" classes/a/B.class
    jmod describe new.jmod | grep -qx 'contains a'
}

test_refusals() {
    make_shop
    refused 'no class com/shop/Lokup; did you mean' --remove-class com.shop.Lokup
    refused 'no class java/lang/String' --remove-class java.lang.String
    refused 'there is a class com/shop/Main already' --add-class com.shop.Main
    refused 'from the JDK alone' --add-class java.lang.Mine
    refused 'not a class name' --add-class a..B
    refused 'no such file' --add-class Absent.class
    refused 'not one class' --add-class app.jar
    head -c 99 "$SHOP/com/shop/Main.class" >Cut.class
    refused 'Cut.class is damaged at' --add-class Cut.class
    run 2 edit "$SHOP/com/shop/Main.class" -o Main.class --add-class a.B
    assert_has err 'a single class file'
    run 2 edit "$SHOP/com/shop/Main.class" -o Main.class --remove-class Main
    assert_has err 'a single class file'
}

test_an_archive_grows_past_65535_entries() {
    mkdir many
    (cd many && seq 65535 | xargs touch && zip -q0 -r ../app.jar .)
    edited --add-class a.B --add-class a.C
    unzip -tq new.jar
    assert_equal "$(unzip -Z1 new.jar | wc -l)" 65537
    javap -cp new.jar a.C
}

run_tests
