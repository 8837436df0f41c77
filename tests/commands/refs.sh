#!/usr/bin/env bash
# classview refs and which. The scans are threaded.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

shop=$(fixture linked)

# uses TARGET ARG...: "kind Class.member" for each hit, sorted, in the file `uses`.
uses() {
    run 0 refs --json "$@"
    jq -r '"\(.kind) \(.class | ltrimstr("shop.")).\(.method // .field // "")"' out | sort >uses
}

line_of() {
    grep -nF -- "$1" "$TESTS/fixtures/linked/shop/Shop.java" | cut -d: -f1
}

# empty_class NAME SUPER
empty_class() {
    assemble "$1.class" <<<"cafebabe 0000 u2:61 pool 0021 class:$1 class:$2 0000 0000 0000 0000"
}

test_a_method_is_found_through_subclasses_but_not_in_overrides() {
    uses 'shop.Item#price' "$shop"
    assert_file uses <<'END'
call Novel.price
call Shop.sell
handle Shop.later
END
}

test_virtual_adds_the_overridden_methods() {
    uses --virtual 'shop.Item#price' "$shop"
    assert_has uses "call Priced.tax" "call Shop.sell" 'call Shop.lambda$'
    assert_lacks uses checkout
}

test_a_default_method_is_found_through_a_class() {
    run 0 refs 'shop.Priced#tax' "$shop"
    assert_matches out "^call +shop.Shop.sell\(Book\)@15  Shop.java:$(line_of 'book.tax()')  Book.tax\(\)$"
}

test_reads_and_writes_are_told_apart() {
    uses 'shop.Item#stock' "$shop"
    assert_file uses <<'END'
read Item.price
read Shop.sell
write Item.restock
write Item.restock
write Shop.sell
END
    uses --kind read 'shop.Item#stock' "$shop"
    assert_lacks uses write
}

test_a_descriptor_picks_one_overload() {
    run 0 refs --json 'shop.Item#restock' "$shop"
    assert_equal "$(wc -l <out)" 2
    for descriptor in '(I)V' '(I)'; do
        run 0 refs --json "shop.Item#restock:$descriptor" "$shop"
        assert_json '[.target, .line]' "[\"shop.Item#restock:(I)V\",$(line_of 'restock(2)')]"
    done
}

test_lambdas_implement_and_are_used() {
    uses 'java.util.function.IntSupplier#getAsInt' "$shop"
    assert_file uses <<<$'lambda Shop.later\nlambda Shop.muchLater'
    uses "shop.Shop#lambda\$muchLater\$0" "$shop"
    assert_file uses <<<'lambda Shop.muchLater'
}

test_the_uses_of_a_class() {
    run 0 refs --json shop.Book "$shop"
    jq -r '"\(.kind) \(.role) \(.method // .field // .class)"' out >uses
    assert_has uses "type extends shop.Novel" "type signature books" "type declaration sell" \
        "type instanceof greet" "new null main" "call null main" "write null sell" \
        "type descriptor checkout"
    uses shop.Shelf.Slot "$shop"
    assert_has uses "type Shop.slot"
}

test_a_class_is_used_through_the_members_that_it_hands_down() {
    uses shop.Priced "$shop"
    assert_has uses "call Shop.sell" "type Item."
}

test_annotations_use_elements_and_enum_constants() {
    uses 'shop.Retry#times' "$shop"
    assert_file uses <<<'element Shop.sell'
    uses 'shop.Mode#SAFE' "$shop"
    assert_has uses "read Retry.mode"
}

test_polymorphic_and_array_methods() {
    uses 'java.lang.invoke.MethodHandle#invokeExact:([Ljava/lang/Object;)Ljava/lang/Object;' "$shop"
    assert_file uses <<<'call Shop.exotic'
    uses 'java.lang.Object#clone' "$shop"
    assert_file uses <<<$'call Mode.values\ncall Shop.exotic'
}

test_names_may_be_short_and_members_inherited() {
    uses 'Book#tax' "$shop"
    assert_has err "shop.Book inherits tax from shop.Priced"
    assert_file uses <<<'call Shop.sell'
}

test_a_member_may_be_spelled_as_java_and_the_jvm_do() {
    local spelling
    for spelling in 'shop.Item.restock(int)' 'Item#restock(int count)' 'shop.Item.restock(I)V' \
        "java.lang.NoSuchMethodError: 'void shop.Item.restock(int)'" 'Item.restock(int)@4'; do
        run 0 refs --json "$spelling" "$shop"
        assert_json .target 'shop.Item#restock:(I)V'
    done
    for spelling in Shop.sell shop.Shop::sell 'Shop.sell(Book)' 'int Shop.sell(shop.Book)' \
        $'\tat app//shop.Shop.sell(Shop.java:52) ~[shop.jar:1.0]'; do
        uses "$spelling" "$shop"
        assert_file uses <<<'call Shop.checkout'
    done
    uses Mode.SAFE "$shop"
    assert_has uses "read Retry.mode"
    uses Novel::new "$shop"
    assert_file uses <<<'call Shop.main'
    run 1 refs 'long Shop.sell(Book)' "$shop"
    run 1 refs 'Shop.sell(Book[])' "$shop"
    run 1 refs 'Shop.sell()' "$shop"
}

test_a_short_name_needs_no_library() {
    cp "$shop/shop/Shop.class" "$shop/shop/Novel.class" .
    uses Book.stock Shop.class
    assert_file uses <<<$'read Shop.sell\nwrite Shop.sell'
    run 0 find --json --annotation Retry Shop.class
    assert_json .target $'shop.Retry\nshop.Retry'
    assert_has err "default values are not shown"
    run 0 find --json --subtypes Book Novel.class
    assert_json .class shop.Novel
}

test_an_annotation_is_not_mistaken_for_a_class_of_the_jdk() {
    assemble A.class <<'END'
cafebabe 0000 u2:61 pool 0021 class:A class:java/lang/Object 0000 0000 0000
0001 utf8:RuntimeVisibleAnnotations { 0001 'utf8:Lwire/Component;' 0000 }
END
    run 0 find --json --annotation Component A.class
    assert_json .target wire.Component
}

test_no_use_comes_with_the_likely_reason() {
    run 1 refs Item.LIMIT "$shop"
    assert_has err "compilers copied its value"
    run 1 find --annotation Deprecated "$shop"
    assert_has err "taken to be java.lang.Deprecated"
    run 1 refs HashMap.putt "$shop"
    assert_has err "did you mean put"
}

test_mistakes_are_explained() {
    run 1 refs 'shop.Item#prise' "$shop"
    assert_has err "has no member prise" "did you mean price"
    run 1 refs 'shop.Item#restock:(J)V' "$shop"
    assert_has err "it has ()V, (I)V"
    run 1 refs shop.Iten "$shop"
    assert_has err "did you mean shop.Item"
    run 2 refs List "$shop"
    assert_has err java.util.List java.awt.List
    run 1 refs 'shop.Item#price(int)' "$shop"
    assert_has err "no member price of that type; it has ()I"
    for malformed in 'Item#price(int' 'Item#' '#price' 'price()' 'Item#price:(Q)' 'at (' ''; do
        run 2 refs "$malformed" "$shop"
    done
    run 2 refs --kind cal shop.Item "$shop"
    run 2 refs shop.Item
    run 2 refs
}

test_a_missing_class_is_matched_by_name_and_through_its_heirs() {
    cp -r "$shop" classes
    rm classes/shop/Item.class
    uses 'shop.Item#stock' classes
    assert_file uses <<<$'read Shop.sell\nwrite Shop.sell'
    assert_has err "shop.Item is not on the class path"
}

test_libraries_resolve_but_are_not_searched() {
    cp "$shop/shop/Shop.class" Renamed.class
    mkdir lib
    make_jar lib/shop.jar "$shop"
    uses 'shop.Item#price' Renamed.class --class-path 'lib/*'
    assert_file uses <<<$'call Shop.sell\nhandle Shop.later'
}

test_a_directory_of_jars_on_the_class_path_gets_a_hint() {
    mkdir lib
    make_jar lib/shop.jar "$shop"
    run 1 which shop.Item --class-path lib
    assert_has err "only if it is written 'lib/*'"
    run 0 which shop.Item --class-path "lib/*:$shop"
    assert_empty err
}

test_which_takes_the_class_of_an_error_message() {
    run 0 which --json "java.lang.NoSuchMethodError: 'void shop.Item.clear()'" "$shop"
    assert_json .class shop.Item
}

test_a_directory_may_be_above_or_below_the_package_root() {
    mkdir target
    cp -r "$shop" target/classes
    for directory in target target/classes/shop; do
        uses 'shop.Priced#tax' "$directory"
        assert_file uses <<<'call Shop.sell'
    done
}

test_it_works_without_a_jdk() {
    mkdir nothing
    JAVA_HOME=$PWD/nothing uses 'shop.Item#price' "$shop" --jdk nothing
    assert_has uses "call Shop.sell"
    assert_has err "JDK were not looked up"
}

test_cyclic_hierarchies_and_constants_end() {
    empty_class A B
    empty_class B A
    assemble C.class <<'END'
cafebabe 0000 u2:61 pool 0021 class:C class:A 0000 0000
0001 0009 utf8:f 'utf8:()V' 0001 utf8:Code { 0001 0000
  { b8 'method:A:f:()V' b2 field:B:f:I 13 dynamic:0:x:I b1 } 0000 0000 }
0001 utf8:BootstrapMethods { 0001 'handle:6:method:C:f:()V' 0001 dynamic:0:x:I }
END
    uses 'C#f' .
    assert_has uses "handle C.f"
    assert_lacks uses call read
    run 0 find --subtypes A .
    run 1 refs 'java.lang.Object#f' .
}

test_output_is_the_same_at_any_number_of_jobs() {
    run 0 refs java.lang.Object "$shop" --jobs 1
    mv out one
    run 0 refs java.lang.Object "$shop" --jobs 4
    assert_file out <one
}

test_which_lists_the_copies_in_loading_order() {
    mkdir -p same/shop other
    cp "$shop/shop/Book.class" same/shop
    (cd other && empty_class shop/Book java/lang/Object && empty_class java/util/Map java/lang/Object)
    make_jar app.jar "$shop"
    run 0 which --json shop.Book app.jar --class-path same:other
    assert_json '[.source, .loaded, .differs]' '["app.jar!/shop/Book.class",true,false]
["same/shop/Book.class",false,false]
["other/shop/Book.class",false,true]'
    run 0 which java.util.Map other
    assert_matches out '^  loads from .*java/util/Map.class  \(the JDK\)$'
    assert_matches out '^  shadows +a different copy in other/java/util/Map.class$'
    run 0 which --duplicates --json app.jar --class-path other
    assert_json 'select(.loaded).class' $'java.util.Map\nshop.Book'
    run 1 which --duplicates app.jar
    run 1 which shop.Nothing app.jar
    run 0 which String
}

test_which_says_when_a_file_holds_another_class() {
    mkdir -p lib/shop
    cp "$shop/shop/Book.class" lib/shop/Item.class
    run 1 which shop.Item --class-path lib
    assert_has err "holds another class"
}

test_virtual_follows_bridges_and_the_interfaces_of_subclasses() {
    write src/Main.java <<'END'
import java.util.function.*;
class Sink implements Consumer<String> { public void accept(String text) {} }
class Base { public void run() {} public String get() { return ""; } }
class Heir extends Base implements Runnable, Supplier<String> {}
class Other extends Base implements AutoCloseable { public void close() {} }
public class Main {
    void bridged(Consumer<String> sink) { sink.accept(""); }
    void direct(Runnable task) { task.run(); }
    Object both(Supplier<String> source) { return source.get(); }
    Runnable rival() { return () -> {}; }
    void unrelated(IntConsumer sink, Thread thread) { sink.accept(1); thread.run(); }
}
END
    local classes
    classes=$(compiled src)
    uses --virtual 'Sink#accept(String)' "$classes"
    assert_file uses <<<$'call Main.bridged\ncall Sink.accept'
    uses --virtual 'Base#run' "$classes"
    assert_file uses <<<'call Main.direct'
    uses --virtual 'Base#get' "$classes"
    assert_file uses <<<$'call Heir.get\ncall Main.both'
    run 1 refs 'Base#run' "$classes"
    uses --virtual 'java.lang.Runnable#run' "$classes"
    assert_has uses 'lambda Main.rival'
}

# As javac 21 writes `switch (hue) { case RED ...` and `switch (object) { case p.Hue.BLUE ...`.
test_the_enum_labels_of_pattern_switches_are_uses() {
    local switches=method:java/lang/runtime/SwitchBootstraps of='handle:6:method:java/lang'
    local invoke="handle:6:method:java/lang/invoke/ConstantBootstraps:invoke:()V"
    assemble A.class <<END
cafebabe 0000 u2:65 pool 0021 class:A class:java/lang/Object 0000 0000 0001
0009 utf8:f 'utf8:()V' 0001 utf8:Code { 0002 0000 {
    01 03 ba 'indy:0:enumSwitch:(Lp/Hue;I)I' 0000 57
    01 03 ba 'indy:1:typeSwitch:(Ljava/lang/Object;I)I' 0000 57 b1 } 0000 0000 }
0001 utf8:BootstrapMethods { 0004
    'handle:6:$switches:enumSwitch:()V' 0001 string:RED
    'handle:6:$switches:typeSwitch:()V' 0002 string:GREEN 'dynamic:2:invoke:LD;'
    '$invoke' 0003 '$of/Enum\$EnumDesc:of:()V' 'dynamic:3:invoke:LC;' string:BLUE
    '$invoke' 0002 '$of/constant/ClassDesc:of:()V' string:p.Hue }
END
    run 0 refs --json 'p.Hue#RED' A.class
    assert_json '[.pc, .kind, .role]' '[2,"read","case"]'
    run 0 refs --json 'p.Hue#BLUE' A.class
    assert_json '[.pc, .target]' '[10,"p.Hue#BLUE:Lp/Hue;"]'
    run 1 refs 'p.Hue#GREEN' A.class
    run 1 refs 'p.Other#RED' A.class
    run 0 explain A.class f@10
    assert_has out '"GREEN", Hue.BLUE.'
}

# Line 21 is from line 3 of this file, 22 from another file and inlined at line 7, 24 from nowhere.
test_kotlins_line_map_gives_the_lines_of_the_file() {
    local map=$'SMAP\nA.kt\nKotlin\n*S Kotlin\n*F\n+ 1 A.kt\nA\n+ 2 B.kt\nB\n*L\n1#1,11:1\n3#1:21\n'
    map+=$'90#2,3:22\n*S KotlinDebug\n*F\n+ 1 A.kt\nA\n*L\n6#1:21\n7#1:22,2\n*E\n'
    local call="b8 'method:B:g:()V'"
    assemble A.class <<END
cafebabe 0000 u2:49 pool 0021 class:A class:java/lang/Object 0000 0000 0001
0009 utf8:f 'utf8:()V' 0001 utf8:Code { 0000 0000 { $call $call $call $call $call b1 } 0000 0001
    utf8:LineNumberTable { 0005 0000 u2:5 0003 u2:21 0006 u2:22 0009 u2:23 000c u2:24 } }
0002 utf8:SourceFile { utf8:A.kt }
utf8:SourceDebugExtension { $(printf %s "$map" | od -An -v -tx1 | xargs) }
END
    run 0 refs --json 'B#g' A.class
    assert_json .line $'5\n3\n7\n7\nnull'
    run 0 explain --json A.class 'at A.f(A.kt:22)'
    assert_has out invokestatic 'f@6'
}

run_tests
