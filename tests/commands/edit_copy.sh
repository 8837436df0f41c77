#!/usr/bin/env bash
# edit --copy-method, with the classes that a method needs. Each runs threaded.
# shellcheck disable=SC2016 # Names of nested classes hold a $.
# shellcheck source=../support/patching.sh
source "$(dirname "$0")/../support/patching.sh"

# Release 8 has accessors, and 17 has nests.
test_from_a_later_version_of_the_class() {
    local release
    for release in 8 17; do
        app copy --release $release
        edited --class app.Shop --copy-method "$(sources donors --release $release)/app/Shop.class#work"
        prints app.Shop <<<'kept 3, word3 6 4 work Till, old'
        verified new.jar
    done
}

test_into_a_nested_class() {
    local release
    for release in 8 17; do
        app copy --release $release
        edited --class 'app.Shop$Till' \
            --copy-method "$(sources donors --release $release)/app/Shop\$Till.class#work"
        prints app.Shop <<<'kept 3, old, large 3'
        verified new.jar
    done
}

test_an_accessor_that_the_outer_class_lacks() {
    app copy --release 8
    refused 'it uses a private member of app/Shop, which has no accessor for that' \
        --class 'app.Shop$Till' --copy-method "$(sources donors --release 8)/app/Shop\$Till.class#other"
}

test_from_another_class() {
    local release
    for release in 8 17; do
        app copy --release $release
        make_jar donors.jar "$(sources donors --release $release)"
        edited --class app.Shop --copy-method 'donors.jar!/app/Donor.class#work'
        assert_has out '2 classes added, 1 class changed'
        prints app.Shop <<<'kept 3, running 3, old'
        verified new.jar
        assert_equal "$(unzip -p new.jar | grep -ac Donor\\$)" 0
    done
}

test_a_source_is_compiled_against_the_input_and_for_its_release() {
    app copy --release 8
    write Fix.java <<'END'
package app;

class Fix {
    private int stock;

    Object work() {
        return new Object() {
            @Override
            public String toString() { return Shop.Size.LARGE + " " + stock; }
        };
    }
}
END
    edited --add-class app.Spare --class app.Shop --copy-method 'Fix.java#work'
    prints app.Shop <<<'kept 3, LARGE 3, old'
    listed 'app.Shop$2'
    assert_has listing 'major version: 52'
    assert_lacks listing StringConcatFactory
    sed -i 's/Shop.Size.LARGE/java.util.List.of()/' Fix.java
    refused 'compiled for Java 8, to suit the input: Fix.java:9' --class app.Shop \
        --copy-method 'Fix.java#work'
}

# target BODY: app.jar, whose class prints what work() gives after that has been serialised.
target() {
    write src/T.java <<END
import java.io.*;
import java.util.function.Supplier;

public class T {
    interface Kept extends Supplier<Object>, Serializable {}
    static Kept work() { return null; }
    static Kept other() { $1 }

    static Object stored(Kept kept) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(kept);
        kept = (Kept) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        return kept == null ? null : kept.get();
    }

    public static void main(String[] a) throws Exception {
        System.out.println(stored(work()) + " " + stored(other()));
    }
}
END
    rm -f app.jar
    make_jar app.jar "$(compiled src)"
}

test_a_serialisable_lambda_can_be_restored() {
    echo 'class Fix { static T.Kept work() {
        long n = System.nanoTime() * 0 + 7; int[] a = {8}; return () -> n + " " + a[0]; } }' >Fix.java
    target 'return null;'
    edited --class T --copy-method 'Fix.java#work'
    prints T <<<'7 8 null'
    target 'return () -> "old";'
    edited --class T --copy-method 'Fix.java#work'
    prints T <<<'7 8 old'
}

test_nothing_is_left_to_a_source_that_will_not_be_there() {
    target 'return null;'
    echo 'class Fix { static boolean fails() { return false; }
        static T.Kept work() { assert fails() : "asserted"; return null; } }' >Fix.java
    edited --class T --copy-method 'Fix.java#work'
    prints T <<<'null null'
    ! jvm -ea -cp new.jar T 2>thrown || fail 'the assertion held'
    assert_has thrown 'AssertionError: asserted'
    echo 'class Fix { static T.Kept kept; static T.Kept work() { return kept; } }' >Fix.java
    run 1 edit app.jar -o new.jar --force --class T --copy-method 'Fix.java#work'
    assert_has out NoSuchFieldError T.kept
    echo 'class Fix { static class Box {} static T.Kept work() { new Box(); return null; } }' >Fix.java
    refused 'it needs the member class Fix$Box' --class T --copy-method 'Fix.java#work'
}

test_a_single_class_file_goes_on_using_the_donors_classes() {
    local donors
    donors=$(sources donors --release 8)
    mkdir -p new/app
    run 0 edit "$(sources copy --release 8)/app/Shop.class" -o new/app/Shop.class \
        --copy-method "$donors/app/Donor.class#main"
    assert_has err 'the copy needs app.Donor$'
    assert_equal "$(jvm -cp "new:$donors" app.Shop)" 'from the donor'
}

test_a_class_that_is_not_beside_the_donor() {
    app copy
    cp "$(sources donors)/app/Donor.class" "$(sources copy)/app/Shop.class" .
    refused 'it needs the class app/Donor$1, which is not beside the donor' --class app.Shop \
        --copy-method 'Donor.class#work'
    # The input has this one.
    edited --class app.Shop --flags 'work=+final' --copy-method 'Shop.class#kept'
    prints app.Shop <<<'kept 3, old, old'
}

run_tests
