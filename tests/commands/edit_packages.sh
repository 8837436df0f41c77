#!/usr/bin/env bash
# edit --rename-package. Each runs threaded.
# shellcheck disable=SC2016 # Names of nested classes hold a $.
# shellcheck source=../support/edit.sh
source "$(dirname "$0")/../support/edit.sh"

SHOP=$(fixture shop) || exit

make_shop() {
    mkdir -p files
    cp -r "$SHOP/com" files
    printf 'com.shop.Till$Card\ncom.shop.Till$Cash\n' | write files/META-INF/services/com.shop.Till
    echo apples | write files/com/shop/stock/list.txt
    echo 'greeting=hello' | write files/com/shop/texts8_en.properties
    printf '%s\n' 'Main-Class: com.shop.Main' 'Automatic-Module-Name: com.shop' \
        'Export-Package: com.shop.stock;uses:="com.shop, com.shopping",com.shop;version="1.0",com.other' \
        '' 'Name: com/shop/' 'Implementation-Title: titled' >manifest
    jar -c -f app.jar -m manifest -C files .
}

# same_output OLD NEW: the copy prints what the original does, under the new name.
same_output() {
    edited --rename-package "$1" "$2"
    jvm -jar app.jar | sed "/^stays/!s/$1/$2/g" >expected
    jvm -jar new.jar | assert_file expected
}

test_a_moved_program_does_the_same() {
    make_shop
    same_output com.shop org.moved.store
    assert_has expected 'lookup: found' 'tills: [Card, Cash]' 'apples apples apples hello' \
        'switch: 1 2 0' 'package: titled 1' 'lambda: ok' 'stays: com.shop.debug com.shopping.Cart'
    assert_equal "$(unzip -Z1 new.jar | grep -c com)" 0
    assert_equal "$(unzip -Z1 new.jar | grep '^org.*/$' | sort | xargs)" 'org/ org/moved/ org/moved/store/ org/moved/store/stock/'
    unzip -p new.jar META-INF/MANIFEST.MF | tr -d '\r' | sed -z 's/\n //g' >headers
    assert_has headers 'Automatic-Module-Name: com.shop' \
        'org.moved.store.stock;uses:="org.moved.store, com.shopping",org.moved.store;version="1.0",com.other'
}

# One category with one plug-in, as DataOutput writes them: its key, its class, its name, two flags.
test_the_index_of_log4j_plugins_follows() {
    local index=META-INF/org/apache/logging/log4j/core/config/plugins/Log4j2Plugins.dat
    local form='\0\0\0\1\0\4core\0\0\0\1\0\4till\0%b\0\4Till\1\0'
    # shellcheck disable=SC2059 # The form is the file.
    printf "$form" '\015com.shop.Till' | write "files/$index"
    make_shop
    edited --rename-package com.shop org.moved.store
    # shellcheck disable=SC2059
    cmp <(unzip -p new.jar "$index") <(printf "$form" '\024org.moved.store.Till')
}

test_a_package_moves_into_itself_and_up() {
    make_shop
    same_output com.shop com.shop.stock
    same_output com.shop.stock com.stock
    same_output com.shop läden
    same_output com org.x
}

test_there_and_back_gives_the_same_classes() {
    make_shop
    edited --rename-package 'com/shop/' 'a.b.**' --rename-package a.b com.shop
    unzip -q new.jar -d new
    diff -r files/com new/com
}

test_a_string_can_be_kept() {
    make_shop
    edited --rename-package com.shop a.b --replace-string com.shop.Lookup com.shop.Lookup
    ran a.b.Main
    assert_has printed 'lookup: none'
}

test_a_module_follows() {
    make_shop
    echo 'module com.shop { exports com.shop; opens com.shop.stock; uses com.shop.Till;
        provides com.shop.Till with com.shop.Till.Card; }' >module-info.java
    javac -d files module-info.java
    jar -c -f app.jar -e com.shop.Main -C files .
    edited --rename-package com.shop org.store
    jvm -p new.jar -m com.shop >printed
    assert_has printed 'tills: [Card]' 'apples apples'
    refused 'has a package com/shop already' --rename-package com.shop.stock com.shop
}

test_nested_jars_and_variants_follow_and_pages_stay() {
    make_shop
    mkdir -p war/WEB-INF/{lib,classes} files/META-INF/versions/11/com/shop
    mv files/com/shop/Lookup.class files/META-INF/versions/11/com/shop
    echo 'Multi-Release: true' >manifest
    jar -c -f war/WEB-INF/lib/shop.jar -m manifest -C files .
    echo page | write war/com/shop/index.html
    echo data | write war/WEB-INF/classes/com/shop/data.txt
    echo '<a class="com.shop.Main" scan="com.shop.stock" at="classpath:/com/shop/data.txt"/>' >war/WEB-INF/web.xml
    jar -c -f app.jar -C war .
    edited --rename-package com.shop a.b
    unzip -q new.jar -d new
    cat new/com/shop/index.html new/WEB-INF/classes/a/b/data.txt
    assert_has new/WEB-INF/web.xml '<a class="a.b.Main" scan="a.b.stock" at="classpath:/a/b/data.txt"/>'
    jvm -cp new/WEB-INF/lib/shop.jar a.b.Main >printed
    assert_has printed 'lookup: found'
}

test_classes_outside_the_input() {
    make_shop
    mkdir -p library/com/shop
    mv files/com/shop/stock library/com/shop
    jar -c -f app.jar -C files .
    edited --class-path library --rename-package com.shop a.b
    ran a.b.Main
    assert_has printed 'apples apples apples'

    jar -c -f stock.jar -C library .
    run 0 edit stock.jar -o moved.jar --rename-package com.shop.stock c.d
    edited --rename-package com.shop.stock c.d
    assert_has err 'the copy needs c.d.Shelf'
    jvm -cp new.jar:moved.jar com.shop.Main >printed
    assert_has printed 'apples apples apples'
    refused 'neither has nor uses' --rename-package java.util mine.util
}

test_a_provider_that_was_missing_is_no_new_fault() {
    make_shop
    echo com.shop.Absent | write files/META-INF/services/java.lang.Runnable
    jar -c -f app.jar -C files .
    edited --rename-package com.shop a.b
    assert_has err 'the copy needs a.b.Absent'
}

test_refusals() {
    make_shop
    refused 'neither has nor uses' --rename-package com.sho a
    refused 'its name already' --rename-package com.shop com/shop
    refused 'not a package name' --rename-package com.shop ''
    refused 'not a package name' --rename-package com.shop ../up
    refused 'from the JDK alone' --rename-package com.shop java.shop
    refused 'there is a class a/Main already' --add-class a.Main --rename-package com.shop a
    echo pears | write files/a/stock/list.txt
    echo '{"main": "com.shop.Main"}' >files/com/shop/app.json
    jar -u -f app.jar -C files a -C files com/shop/app.json
    refused 'app.json names com.shop' --rename-package com.shop b
    refused 'already has a/stock/list.txt' --ignore-lookups --rename-package com.shop a
    edited --ignore-lookups --rename-package com.shop b
    unzip -p new.jar b/app.json | cmp - files/com/shop/app.json
}

run_tests
