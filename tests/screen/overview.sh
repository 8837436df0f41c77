#!/usr/bin/env bash
# The Overview, which a threaded job fills in, and the keys that reach resources.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"
# shellcheck source=../support/overview.sh
source "$(dirname "$0")/../support/overview.sh"

start() {
    distribution
    screen_start 80 24 lib
    screen_wait '[Overview]' '3 archives' 'Java 11 for shop-1.0.jar'
}

# follow TEXT: the next row that has it.
follow() {
    screen_type "/$1"
    screen_keys Enter Enter
}

test_several_archives_open_on_it() {
    start
    screen_wait 'D deps' '! problems' 'T stack trace' 'native code 300 kB'
    screen_wait_match '={12} fast-3.1.jar'
    screen_keys Tab
    screen_wait '[Classes]' 'CA FE BA BE' '0 overview'
    screen_keys Escape
    screen_wait '[Overview]'
    screen_keys q
    screen_wait_exit 0
}

test_one_archive_is_a_key_away() {
    distribution
    screen_start 80 24 lib/shop-1.0.jar
    screen_wait '[Classes]' 'Main › magic' '0 overview'
    screen_keys Enter
    screen_wait '[1 Structure] 2 Pool 3 Code 4 Outline 5 Java'
    screen_keys 0
    screen_wait com.acme:shop:1.0 'acme.shop (automatic)' 'Kotlin 25%'
    screen_wait_gone 'CA FE'
    follow Services
    screen_wait 'java.lang.Runnable by shop.Cart'
    screen_keys Enter
    screen_wait 'Cart › magic'
    screen_keys Escape Left g
    follow Main-Class
    screen_wait 'Main › magic'
}

test_a_lone_class_opens_on_its_bytes() {
    class_in . A
    screen_start 80 24 A.class
    screen_wait 'CA FE BA BE'
    screen_keys 0
    screen_wait 'Overview › A.class' 'Java 8'
    screen_keys 1
    screen_wait 'CA FE BA BE'
}

test_sizes_lead_down_to_a_method_and_back_up() {
    start
    follow ' packed'
    follow shop-1.0
    screen_wait 'Overview › shop-1.0.jar]'
    screen_keys Enter
    screen_wait 'shop-1.0.jar › shop/]'
    screen_keys Enter
    screen_wait_match '8001 +#+ not compiled m8001'
    screen_keys Enter
    screen_wait '[3 Code]' m8001
    screen_keys 0
    screen_wait 'shop/Main.class]'
    screen_keys Left Left
    screen_wait 'Overview › shop-1.0.jar]'
    screen_keys 0
    screen_wait '[Overview]'
}

test_which_jacksons_are_inside() {
    start
    screen_keys Enter
    screen_wait_match 'jackson-core +2.9.1 +shaded in shop-1.0.jar'
    screen_wait_match 'jackson-core +2.15.2 +jackson-core-2.15.2.jar'
    follow 2.9.1
    screen_wait 'jackson/core/]' Parser
}

test_sorting() {
    start
    screen_keys O
    screen_wait 'inflated:'
    screen_keys O G
    screen_wait 'packed:'
    screen_wait_styled reverse 'shop-1.0.jar'
}

test_largest_methods_and_duplicates() {
    start
    follow Largest
    screen_wait '8001  not compiled Main.m8001()' DontCompileHugeMethods
    screen_keys Enter
    screen_wait '[3 Code]' m8001
    screen_keys Escape Escape
    follow Duplicates
    screen_wait 'jackson-core-2.15.2.jar shadows shop-1.0.jar'
    screen_keys Enter
    screen_wait 'differs    common.Twice'
    screen_keys Enter
    screen_wait 'shop-1.0.jar › common.Twice'
}

test_it_follows_a_rebuild() {
    start
    make_jar lib/more.jar json
    screen_wait '4 archives'
    screen_keys Tab
    screen_wait '[Classes]'
    rm lib/more.jar
    screen_wait Reloaded
    screen_keys Escape
    screen_wait '3 archives'
}

test_its_pages_outlive_an_edit() {
    start
    follow Largest
    screen_wait m8001
    screen_keys Enter
    screen_go 0x6
    screen_keys e C-u
    screen_type 56
    screen_keys Enter
    screen_wait 'Java 12'
    screen_keys 0
    screen_wait 'Java 12 for shop-1.0.jar'
    screen_keys Escape
    screen_wait major_version
}

test_it_shows_the_new_side_of_a_comparison() {
    distribution
    screen_start 80 24 diff -i lib/jackson-core-2.15.2.jar lib/shop-1.0.jar
    screen_wait Twice
    screen_keys 0
    screen_wait com.acme:shop:1.0
    screen_keys Tab Tab Escape
    screen_wait_gone Overview
}

test_find_and_open_reach_resources() {
    start
    screen_type Fjdbc:h2
    screen_keys Enter
    screen_wait 'resource db.properties:2' 'user=sa'
    screen_keys Enter
    screen_wait_styled reverse 'url=jdbc:h2:mem'
    screen_type omanifest.mf
    screen_wait META-INF
    screen_keys Enter
    screen_wait 'Main-Class: shop.Main'
}

run_tests
