#!/usr/bin/env bash
# edit --trap and --return. Each runs threaded.
# shellcheck disable=SC2016 # Names of nested classes hold a $.
# shellcheck source=../support/patching.sh
source "$(dirname "$0")/../support/patching.sh"

test_reads_writes_and_calls_from_other_classes() {
    app traps
    edited --trap 'read:Cart#total=Hooks#read' --trap 'write:Cart#total=Hooks#write' \
        --trap 'Cart#add(int)=Hooks#call'
    prints Main shopping <<'END'
write 10
add 5
read 10
write 15
read 15
15
END
    edited --class Main --trap 'Cart#total=Hooks#read'
    prints Main shopping <<<$'read 10\nread 15\n15'
}

test_what_comes_with_the_hook_is_not_trapped() {
    echo 'public class A { A(int n) {} static int one() { return 1; }
        public static void main(String[] a) { new A(3); System.out.println(one()); } }' |
        write src/A.java
    make_jar app.jar "$(compiled src)"
    echo 'class H { static int one() { return Help.one() + 10; }
        static A make(int n) { System.out.println(n); return null; } }
        class Help { static int one() { return A.one(); } }' >H.java
    edited --add-class H.java --trap 'A#one=H#one' --trap 'new:A(int)=H#make'
    prints A <<<$'3\n11'
}

test_fields_of_each_size() {
    local field traps=()
    app traps
    for field in rate currency weight flags owner; do traps+=(--trap "write:Cart#$field=Hooks#twice"); done
    edited "${traps[@]}"
    prints Main sizes <<<'3.0eureur 0 12 6bb'
    edited "${traps[@]/write:/read:}"
    prints Main sizes <<<'3.0eureur 10 32 6bb'
}

test_a_write_before_super_has_no_receiver() {
    local release
    for release in 8 17; do
        app traps --release $release
        edited --trap 'Cart$Line#this$0=Hooks#outer' --trap 'read:Cart#secret=Hooks#read'
        prints Main inner <<<$'receiver none\nreceiver some\nread 1\n1'
    done
}

test_calls_of_each_kind() {
    local hook release name result
    app traps
    edited --trap 'Cart#add=Hooks#instead' --trap 'call:Cart#clear=Hooks#instead' \
        --trap 'Cart#describe=Hooks#instead' --trap 'Priced#price=Hooks#instead'
    prints Main calls <<<$'instead of clear\n-2 -3 none -1'
    edited --trap 'Cart#add(long, double)=Hooks#after' --trap 'Cart#describe=Hooks#after' \
        --trap 'Priced#price=Hooks#after'
    prints Main calls <<<'1 -3 c7c7 1005'
    for hook in 8:instead:-1 8:after:1005 17:instead:-1 17:after:1005; do
        IFS=: read -r release name result <<<"$hook"
        app traps --release "$release"
        edited --trap "Cart#hidden=Hooks#$name"
        prints Main calls <<<"1 3 c7 $result"
    done
}

test_overrides_and_super() {
    app traps
    # A hook cannot make the call of super.add, so that stays.
    edited --trap 'Cart#add(int)=Hooks#call'
    prints Main overrides <<<$'add 1\nadd 1\n102 104'
    edited --trap 'Cart#add(int)=Hooks#sum'
    prints Main overrides <<<$'sum 102\nsum 102\nsum 104\nsum 104\n102 104'
}

test_creations() {
    app traps
    edited --trap 'Cart#<init>(int)=Hooks#instead'
    prints Main creations <<<'20 300 100'
    edited --trap 'new:Cart#<init>(int)=Hooks#after'
    prints Main creations <<<'22 363 100'
    refused 'Hooks needs public static shop.Cart instead(), which makes the object' \
        --trap 'new:Cart=Hooks#instead'
}

test_method_and_constructor_references() {
    app traps
    edited --trap 'Cart#<init>(int)=Hooks#instead' --trap 'Cart#add(int)=Hooks#call' \
        --trap 'Priced#price=Hooks#after'
    prints Main references <<<$'add 2\nadd 3\n12 1005 106'
    edited --trap 'Cart#<init>(int)=Hooks#after' --trap 'Priced#price=Hooks#instead'
    prints Main references <<<'13 -1 106'
}

test_a_wrong_hook_is_refused_with_the_right_one() {
    app traps
    refused 'Hooks needs public static long read(shop.Cart, long)' --trap 'Cart#weight=Hooks#read'
    refused 'public static int notStatic(shop.Cart, int)' --trap 'Cart#total=Hooks#notStatic'
    refused 'public static java.lang.String absent(java.lang.String, long), which runs in its place' \
        --trap 'Cart#describe=Hooks#absent'
    assert_has err 'absent(java.lang.String, long, java.lang.String), which runs after it'
    refused 'there is no class' --trap 'Cart#total=no.Hooks#read'
    refused 'expected TARGET=CLASS#HOOK' --trap 'Cart#total'
    refused 'no selected class uses that' --trap 'Cart#LIMIT=Hooks#read'
    refused 'did you mean' --trap 'Cart#totl=Hooks#read'
    refused 'expected a member' --trap 'read:Cart=Hooks#read'
}

test_each_kind_of_value_is_returned() {
    local value edits=()
    app returns
    zip -qj app.jar "$(sources bare)/Run.class"
    for value in aBoolean=true aByte=-128 aChar=x aDouble=1e3 aFloat=0.1 aLong=Long.MAX_VALUE \
        'aString=a=b é' aVoid anInt=0xFF box=7 constant=Thread.State.NEW empty=Collections.EMPTY_LIST \
        fail=null number=2.5f outside=Calendar.DECEMBER rows=null; do
        edits+=(--return "Values#$value")
    done
    edited "${edits[@]}" --return 'Values.Name#get="tab\there"'
    prints Run Values <<END
aBoolean true
aByte -128
aChar x
aDouble 1000.0
aFloat 0.1
aLong 9223372036854775807
aString a=b é
aVoid null
anInt 255
box 7
constant NEW
empty []
fail null
number 2.5
outside 11
rows null
viaBridge tab$(printf '\t')here
END
    listed Values
    assert_has listing 'static java.util.List<java.lang.String> empty();' 'line 19: 0'
}

test_a_value_that_does_not_fit_is_refused() {
    app returns
    refused 'aByte returns byte: that number is out of the range' --return 'aByte=128'
    refused 'expected true or false' --return 'aBoolean=1'
    refused 'anInt returns int: expected int, found a value of type double' --return 'anInt=1.5'
    refused 'anInt returns int; give a value' --return anInt
    refused 'anInt returns int' --return 'anInt=null'
    refused 'aVoid returns nothing' --return 'aVoid=1'
    refused 'no constant or static field of that type' --return 'constant=Thread.State.OLD'
    refused 'no constant or static field of that type' --return 'rows=1'
    refused 'a constructor must call another' --return 'Values#<init>'
    refused 'not abstract' --return 'size=1'
}

run_tests
