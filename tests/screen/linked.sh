#!/usr/bin/env bash
# Across classes: definitions, usages, hierarchies and finding. The searches are threaded.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"

# open_at NAME [ARG...]: the shop's jar, at a class or member.
open_at() {
    [[ -e shop.jar ]] || make_jar shop.jar "$(fixture linked)"
    screen_start 150 50 shop.jar "${@:2}"
    screen_wait magic
    screen_type "o$1"
    screen_wait "open: $1"
    screen_wait_match "${1#*#}.*shop.jar"
    screen_keys Enter
    screen_wait_gone "open: "
}

go_to() {
    screen_type ":$1"
    screen_keys Enter
}

test_definition_shows_its_path_and_back_returns() {
    open_at Shop
    go_to sell@15
    screen_keys d
    screen_wait 'Book.tax() is inherited: Book → Item → Priced, in shop.jar' idiv
    screen_keys Escape
    screen_wait_styled reverse 'invokevirtual.*tax'
}

test_definition_in_the_jdk() {
    open_at Shop
    go_to exotic@8
    screen_keys d
    screen_wait 'is in java.base; it takes any descriptor' 'native Object invokeExact(Object...)'
}

test_definition_of_a_method_reference_and_of_a_declaration() {
    open_at Shop
    go_to later@6
    screen_keys d
    screen_wait 'Item.price() is in shop.jar'
    screen_keys Escape
    screen_wait_gone 'is in shop.jar'
    go_to checkout@0
    screen_keys 4 d
    screen_wait Definitions 'shop.Novel is in shop.jar' 'shop.Lookalike is in' 'class Novel'
}

test_a_missing_definition_is_explained() {
    make_jar shop.jar "$(fixture linked)"
    zip -qd shop.jar shop/Item.class
    open_at Shop
    go_to sell@15
    screen_keys d
    screen_wait 'Book.tax() may be in shop.Item, which is not on the class path'
}

test_usages_preview_and_unfold_into_callers() {
    open_at 'Item#price'
    screen_keys x
    screen_wait '3 uses of Item.price()' 'handle  Shop.later(Item)' 'invokespecial' \
        'may also be reached through Priced.price()'
    screen_keys j
    screen_wait 'Book.stock'
    screen_keys Right
    screen_wait 'call    Shop.checkout(Novel, Lookalike)'
    screen_keys j Right
    screen_wait 'call    Shop.main(String[])'
    screen_keys j Enter
    screen_wait_gone '3 uses of'
    screen_wait_styled reverse 'invokestatic.*checkout'
    screen_keys Escape
    screen_wait '3 uses of' 'call    Shop.main(String[])'
}

test_usages_of_a_pool_entry_widen_to_all_inputs() {
    open_at Novel
    go_to '#7'
    screen_keys x
    screen_wait 'use of #7 in this class'
    screen_keys x
    screen_wait '3 uses of Item.price()'
}

test_hierarchy_of_a_class_with_a_shadowed_copy() {
    mkdir -p old/shop
    cp "$(fixture linked)/shop/Book.class" old/shop
    open_at Book --class-path old
    screen_keys t
    screen_wait 'Hierarchy of shop.Book' 'loads from shop.jar!/shop/Book.class' \
        'an identical copy in old/shop/Book.class' 'extends        Item' 'implements     Priced' \
        'extended by    Novel'
    screen_keys G
    screen_wait 'class Novel'
}

test_hierarchy_of_a_method() {
    open_at 'Item#price'
    screen_keys t
    screen_wait 'overrides      Priced.price() abstract' 'overridden by  Novel.price()'
    screen_lacks 'Lookalike.price'
}

test_subtypes_past_the_first_screenful_come_once_each() {
    local i
    assemble many/Base.class <<<'cafebabe 0000 u2:52 pool 0021 class:Base class:java/lang/Object 0000*4'
    for i in {100..189}; do
        assemble "many/Sub$i.class" <<<"cafebabe 0000 u2:52 pool 0021 class:Sub$i class:Base 0000*4"
    done
    screen_start 120 110 many
    screen_wait magic
    screen_keys t
    screen_wait 'Hierarchy of Base'
    screen_keys z
    screen_wait 'extended by    Sub100' 'extended by    Sub189'
    screen_wait_gone searching
    diff <(screen_text | sed -n 's/.*extended by  *Sub\([0-9]*\).*/\1/p') <(seq 100 189)
}

test_a_way_in_that_only_a_subclass_opens_follows_the_hits() {
    mkdir sources
    cat >sources/Motor.java <<'END'
public class Motor { public void start() {} static void test() { new Motor().start(); } }
interface Startable { void start(); }
class Car extends Motor implements Startable {}
END
    screen_start 150 50 "$(compiled sources)"
    screen_wait magic
    go_to 'Motor#start'
    screen_wait 'Motor › '
    screen_keys x
    screen_wait '1 use of Motor.start()' 'may also be reached through Startable.start()'
    screen_wait_gone subclasses
}

test_find_takes_text_numbers_annotations_and_supertypes() {
    open_at Item
    screen_type Fwelcome
    screen_keys Enter
    screen_wait '1 match for welcome' 'Shop.greet(String, Object)'
    screen_type F8080
    screen_keys Enter
    screen_wait '2 matches for 8080' 'Item.LIMIT'
    screen_type 'F@Retry'
    screen_keys Enter
    screen_wait '2 matches for @Retry' 'times = 3 by default'
    screen_type 'F<Priced'
    screen_keys Enter
    screen_wait '3 matches for <Priced' 'subtype Novel'
    screen_type 'Fno such ('
    screen_keys Enter
    screen_wait '0 matches for no such (' 'none in the inputs'
}

test_the_outline_includes_inherited_members() {
    open_at Novel
    screen_keys i
    screen_wait '// inherited from shop.Priced' 'public int tax();' 'public String toString();'
    screen_type /tax
    screen_keys Enter Enter
    screen_wait idiv
    screen_keys Escape
    screen_wait '// inherited from'
    screen_keys i
    screen_wait_gone '// inherited from'
}

test_the_opener_finds_a_member_of_another_class() {
    open_at muchLater
    screen_wait 'muchLater(Priced)' invokedynamic
}

test_a_class_with_no_readable_name_says_so() {
    head -c 40 "$(fixture linked)/shop/Book.class" >Book.class
    screen_start 120 40 Book.class
    screen_wait magic
    screen_keys t
    screen_wait "name cannot be read"
    screen_keys d
    screen_wait "Nothing here names"
    screen_keys x
    screen_wait "name cannot be read"
}

test_the_opener_knows_the_libraries() {
    make_jar shop.jar "$(fixture linked)"
    screen_start 120 40 --demo --class-path shop.jar
    screen_wait magic
    screen_type oLookalike
    screen_wait_match 'Lookalike +shop +shop.jar'
    screen_keys Enter
    screen_wait 'shop.Lookalike ›'
    go_to Novel
    screen_wait 'shop.Novel ›'
}

test_the_opener_prefers_the_variant_that_loads() {
    mkdir -p jar/META-INF/versions/17
    cp -r "$(fixture linked)/shop" jar
    cp -r jar/shop jar/META-INF/versions/17
    echo 'Multi-Release: true' >jar/META-INF/MANIFEST.MF
    (cd jar && zip -qr ../shop.jar shop META-INF)
    screen_start 120 40 shop.jar
    screen_wait magic
    screen_type oLookalike
    screen_wait_styled reverse '(Java 17+)'
}

test_a_capital_puts_a_class_before_a_method_of_that_name() {
    open_at Item
    screen_type oPrice
    screen_keys Enter
    screen_wait 'shop.Priced'
}

test_go_to_takes_a_member_of_any_class_and_a_line_of_a_stack_trace() {
    local line
    line=$(grep -n 'restock(int count)' "$TESTS/fixtures/linked/shop/Shop.java" | cut -d: -f1)
    open_at Book
    go_to "at shop.Item.restock(Shop.java:$line)"
    screen_wait 'restock@0' 'void restock(int)'
    go_to 'shop.Shop.sell(Book)@15'
    screen_wait 'sell@15'
    go_to 'Item#stock'
    screen_wait 'shop.Item › stock'
    go_to 'at shop.Shop.greet(Shop.java:1)'
    screen_wait 'has no line 1' 'greet(String, Object)'
    go_to Item.prise
    screen_wait 'did you mean price'
}

test_a_reload_drops_the_index() {
    open_at Book
    screen_keys t
    screen_wait 'extended by    Novel'
    zip -qd shop.jar shop/Novel.class
    screen_wait Reloaded
    screen_keys x
    screen_wait 'uses of shop.Book' 'Shop.sell'
    screen_lacks 'extends: Book'
    screen_keys q
    screen_wait_exit 0
}

test_escape_stops_a_search_and_quitting_does_not_wait() {
    screen_start 150 50 "$(default_jdk)/lib/modules"
    screen_wait magic
    screen_keys F . Enter Escape
    screen_wait 'so far'
    screen_wait_gone searching
    screen_keys t q
    screen_wait_exit 0
}

test_a_check_that_is_stopped_says_so() {
    screen_start 100 30 "$(default_jdk)/lib/modules"
    screen_wait magic
    screen_keys 0 '!' Escape
    screen_wait 'Problems in some of the inputs' 'Stopped. This is only what was found'
}

test_findings_are_listed_while_the_check_goes_on_and_stay_when_it_is_stopped() {
    local jdk
    jdk=$(default_jdk)/lib/modules
    assemble Orphan.class <<<'cafebabe 0000 u2:52 pool 0021 class:Orphan class:no/Such 0000*4'
    screen_start 120 30 Orphan.class "$jdk"{,,,,,,,,,,,,,,,}
    screen_wait Overview
    screen_keys '!'
    screen_wait 'checking links' 'so far' Such
    screen_wait_match 'checking [0-9]+%'
    screen_keys Escape
    screen_wait 'Stopped. This is only what was found' Such
    screen_keys q
    screen_wait_exit 0
}

run_tests
