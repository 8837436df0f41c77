#!/usr/bin/env bash
# diff -i: the tree of changes, and both versions side by side. The comparison is threaded.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"
# shellcheck source=../support/scenarios.sh
source "$TESTS/support/scenarios.sh"

# start COLUMNS ROWS
start() {
    make_jar old.jar "$(compiled "$TESTS/fixtures/upgrade/old" --release 17 -g)"
    make_jar new.jar "$(compiled "$TESTS/fixtures/upgrade/new" --release 17 -g)"
    screen_start "$1" "$2" diff -i old.jar new.jar
    screen_wait 'old.jar' 'Cart'
}

test_a_large_screen_shows_tree_and_both_versions() {
    start 200 50
    screen_wait '~ ! Cart' '+ Coupon' '- ! Legacy' 'old: old.jar' '[new: new.jar]' \
        '! breaking, NoSuchMethodError: clear is no longer found in shop.Cart'
    screen_wait_match '- constant 10 +│ \+ constant 20'
    screen_wait_match '- +7 bipush 7 +│ \+ +7 bipush 9'
    screen_wait_styled foreground '7 bipush 9'
    screen_lacks Shuffled
    screen_keys j j
    screen_wait_match '- public class shop.Legacy +│'
    screen_keys q
    screen_wait_exit 0
}

test_used_by_shows_the_places() {
    upgrade_jars
    screen_start 160 40 diff -i shop-1.jar shop-2.jar --used-by app.jar
    screen_wait 'call at app.Checkout.main(Checkout.java:7)  [app.jar]'
}

test_used_by_follows_a_rebuild() {
    upgrade_jars
    cp shop-1.jar next.jar
    screen_start 160 40 diff -i shop-1.jar next.jar --used-by app.jar
    screen_wait 'No differences.'
    cp app.jar copy.jar
    mv copy.jar app.jar
    mv shop-2.jar next.jar
    screen_wait 'call at app.Checkout.main(Checkout.java:7)  [app.jar]'
}

test_used_by_says_if_nothing_uses_the_library() {
    upgrade_jars
    screen_start 160 40 diff -i shop-1.jar shop-2.jar --used-by "$(fixture hello)"
    screen_wait 'nothing in --used-by uses shop-1.jar'
}

test_a_small_screen_stacks_the_preview_and_widens_on_enter() {
    start 80 24
    screen_wait_match '│ - constant 10 +[│┃]$'
    screen_wait_match '│ \+ constant 20 +[│┃]$'
    screen_keys Enter
    screen_wait_match '- constant 10 +│ \+ constant 20'
    screen_keys Escape
    screen_wait '[Changes]'
}

test_what_is_cut_can_be_read() {
    start 80 24
    screen_keys Enter j j
    screen_wait '- @java.lang.Deprecated(since = "1")' '+ @java.lang.Deprecated(since = "2")'
    screen_keys /
    screen_type 'signature'
    screen_keys Enter
    screen_wait 'java.util.List<java.lang.CharSequence> items'
    screen_keys L
    screen_wait '+ e List<CharSequence> items'
}

test_enter_opens_either_version_and_back_returns() {
    start 200 50
    screen_keys Enter /
    screen_type bipush
    screen_keys Enter Enter
    screen_wait 'new.jar › shop.Cart › total@7' '[3 Code]'
    screen_keys '['
    screen_wait '[new: new.jar]'
    screen_keys Left Enter
    screen_wait 'old.jar › shop.Cart › total@7'
}

test_unchanged_code_unfolds() {
    start 200 50
    screen_wait '▸ 2 unchanged lines'
    screen_lacks Math.abs
    screen_keys Enter /
    screen_type unchanged
    screen_keys Enter Enter
    screen_wait_match 'Math.abs\(int\): int +│ .*Math.abs'
}

test_the_filter_and_the_summary() {
    start 120 40
    screen_keys '!'
    screen_wait '[Breaking changes]' Legacy
    screen_wait_gone Coupon
    screen_keys l
    screen_wait '- ! clear()'
    screen_keys g
    screen_wait '1 added, 1 removed, 1 changed' '3 breaking changes'
}

test_no_colour_and_no_unicode() {
    NO_COLOR=1 LC_ALL=C start 200 50
    screen_wait 'old.jar -> new.jar'
    screen_wait_match '- constant 10 +\| \+ constant 20'
}

test_a_rebuilt_input_is_compared_again() {
    start 120 40
    cp old.jar before.jar
    cp new.jar copy.jar
    mv copy.jar old.jar
    screen_wait 'No differences.'
    screen_keys Enter j Tab Enter y x d
    mv before.jar new.jar
    screen_wait '+ Legacy'
    screen_keys q
    screen_wait_exit 0
}

test_a_small_screen_tells_packages_apart_and_has_the_verdict() {
    local version package number
    for version in 1 2; do
        for package in readers writers; do
            for number in {1..21}; do
                echo "package org.example.product.formats.$package;
                    class C$number { int f() { return $version; } }" |
                    write "src$version/$package/C$number.java"
            done
        done
    done
    make_jar old.jar "$(compiled src1 --release 8)"
    make_jar new.jar "$(compiled src2 --release 17)"
    screen_start 80 14 diff -i old.jar new.jar
    screen_wait 'o.e.p.formats.readers' 'o.e.p.formats.writers' 'Clients:' '42 changed' \
        'org.example.product.formats.readers'
}

run_tests
